// Resolves a path such as "responses.text" to the type of its column. A field can hold values of several kinds: by
// record type, by subrecord, or by a union in the schema. Those that one column cannot hold become variants.

import { NodeField, NodeKind, Storage } from "../../assembly/decode/schema-layout.js";
import { getSchema, type Member } from "../decode/index.js";

export type ColumnType =
  /** One field of a struct. It is no column by itself. */
  | { readonly kind: "field"; readonly nameAddress: number; readonly type: ColumnType }
  /** Without `storage`, the values are scaled or differ in storage, and are converted to f64. */
  | { readonly kind: "number"; readonly storage: Storage | undefined }
  | { readonly kind: "boolean" | "enum" | "link" | "text" }
  | { readonly kind: "conditionBytes"; readonly texts: ColumnType; readonly textWords: ColumnType }
  | { readonly kind: "flags" | "guardedLink"; readonly node: number }
  | { readonly kind: "list"; readonly item: ColumnType; readonly isPacked: boolean }
  | { readonly kind: "struct"; readonly fields: readonly (readonly [name: string, type: ColumnType])[] }
  | { readonly kind: "union"; readonly variants: readonly Variant[] };

export interface Variant {
  readonly nodes: readonly number[];
  readonly type: ColumnType;
}

/** Returns undefined if no value of `nodes` has the path. `segments` are its parts. */
export function resolveColumnType(nodes: Iterable<number>, segments: readonly string[]): ColumnType | undefined {
  const classes = Map.groupBy(getSchema().listDecodedNodes(nodes), classifyNode);
  const variants = [...classes.values()].flatMap((classNodes) => {
    const type = resolveClass(classNodes, segments);
    return type ? [{ nodes: classNodes, type }] : [];
  });
  return variants.length > 1 ? { kind: "union", variants } : variants[0]?.type;
}

/** Every path below `nodes`, each before those that extend it. */
export function listPaths(nodes: Iterable<number>): string[] {
  const schema = getSchema();
  const decoded = schema.listDecodedNodes(nodes);
  const items = decoded.filter((node) => classifyNode(node) === NodeKind.List).map((node) => schema.getChild(node));
  const members = groupMembers(decoded.filter((node) => classifyNode(node) === NodeKind.Struct));
  const fieldPaths = [...members].flatMap(([name, sources]) =>
    sources.every(isInternal) ? [] : [name, ...listPaths(listMemberNodes(sources)).map((path) => `${name}.${path}`)],
  );
  return [...new Set([...fieldPaths, ...(items.length > 0 ? listPaths(items) : [])])];
}

/** Nodes with equal results can share a column. */
function classifyNode(node: number): NodeKind | string {
  const schema = getSchema();
  const kind = schema.getKind(node);
  switch (kind) {
    case NodeKind.Flags:
      return `flags ${schema.getWord(node + NodeField.Table)}`;
    case NodeKind.True:
      return NodeKind.Boolean;
    case NodeKind.Localized:
      return NodeKind.Text;
    case NodeKind.Array:
      return NodeKind.List;
    case NodeKind.Numbers:
      return `numbers ${schema.getChild(node)}`;
    case NodeKind.Object:
      return NodeKind.Struct;
    default:
      return kind;
  }
}

/** The stored bytes of a condition are for the evaluator. */
function isInternal({ node }: Member): boolean {
  return getSchema().getKind(node) === NodeKind.ConditionBytes;
}

function groupMembers(structs: readonly number[]): Map<string, Member[]> {
  return Map.groupBy(
    structs.flatMap((node) => getSchema().getMembers(node)),
    ({ name }) => name,
  );
}

function listMemberNodes(members: readonly Member[]): number[] {
  return members.flatMap(({ node, defaultNode }) => [node, defaultNode]);
}

function resolveField(members: readonly Member[], segments: readonly string[]): ColumnType | undefined {
  const type = resolveColumnType(listMemberNodes(members), segments);
  return type && { kind: "field", nameAddress: members[0].nameAddress, type };
}

function resolveClass(nodes: readonly number[], segments: readonly string[]): ColumnType | undefined {
  const schema = getSchema();
  const [node] = nodes;
  const kind = schema.getKind(node);
  if (kind === NodeKind.List || kind === NodeKind.Array || kind === NodeKind.Numbers) {
    const item = resolveColumnType(
      nodes.map((list) => schema.getChild(list)),
      segments,
    );
    return item && { kind: "list", item, isPacked: kind === NodeKind.Numbers };
  }
  if (kind === NodeKind.Struct || kind === NodeKind.Object) {
    if (segments.length > 0)
      return resolveField(
        nodes.flatMap((struct) => schema.findMembers(struct, segments[0])),
        segments.slice(1),
      );
    const fields = [...groupMembers(nodes)].filter(([, sources]) => !sources.every(isInternal));
    return { kind: "struct", fields: fields.map(([name, sources]) => [name, resolveField(sources, [])!]) };
  }
  return segments.length > 0 ? undefined : describeLeaf(kind, nodes);
}

function describeLeaf(kind: NodeKind, nodes: readonly number[]): ColumnType {
  const schema = getSchema();
  switch (kind) {
    case NodeKind.Number: {
      const getStorage = (node: number): Storage | undefined =>
        schema.getWord(node + NodeField.Mask) === 0 ? schema.getByte(node + NodeField.Storage) : undefined;
      const storage = getStorage(nodes[0]);
      return { kind: "number", storage: nodes.every((node) => getStorage(node) === storage) ? storage : undefined };
    }
    case NodeKind.Flags:
      return { kind: "flags", node: nodes[0] };
    case NodeKind.GuardedLink:
      return { kind: "guardedLink", node: nodes[0] };
    case NodeKind.Enum:
      return { kind: "enum" };
    case NodeKind.Link:
      return { kind: "link" };
    case NodeKind.Text:
    case NodeKind.Localized:
      return { kind: "text" };
    case NodeKind.ConditionBytes:
      return { kind: "conditionBytes", texts: { kind: "text" }, textWords: { kind: "number", storage: Storage.U32 } };
    default:
      return { kind: "boolean" };
  }
}
