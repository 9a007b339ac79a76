// Compiles the schema's values to nodes.

import { BYTES_LEFT, CountKind, MAX_VARIABLES, NodeFlag, NodeKind } from "../../assembly/decode/schema-layout.js";
import {
  type Count,
  isValueless,
  signatureOf,
  STORAGE_BYTES,
  STRING_TABLE_KINDS,
  type ValueNode,
} from "../language/index.js";
import { addConditionNode } from "./condition-node.js";
import { ALL_BITS, type NodeFields, type NodeWriter } from "./node-writer.js";
import type { TableRow } from "./schema-writer.js";

type NodeOfKind<Kind> = Extract<ValueNode, { kind: Kind }>;

export class ValueCompiler {
  readonly #writer: NodeWriter;
  readonly #nodes = new Map<ValueNode, number>();
  readonly #variables = new Map<string, number>();

  constructor(writer: NodeWriter) {
    this.#writer = writer;
  }

  /** Returns the address of the value's node. */
  compile(value: ValueNode): number {
    return this.#nodes.getOrInsertComputed(value, () => this.#translate(value));
  }

  /** The node of a field whose subrecord is absent: empty for a list or flags, and otherwise none. */
  compileAbsent(value: ValueNode): number {
    if (value.kind === "capture") return this.compileAbsent(value.value);
    if (value.kind === "union") {
      const areAllLists = Object.values(value.cases).every((item) => this.compileAbsent(item) !== 0);
      return areAllLists ? this.compileAbsent(value.otherwise) : 0;
    }
    return value.kind === "array" || value.kind === "flags" ? this.compile(value) : 0;
  }

  /** The node that gives a zero, an empty text or a null link, for a field that the types declare as always present. */
  compileZero(value: ValueNode): number {
    switch (value.kind) {
      case "number":
      case "boolean":
      case "link":
      case "text":
      case "constant":
        return this.compile(value);
      case "enum":
        return this.#writer.addEnum("u8", {});
      case "localized":
        return this.#addRestText();
      case "capture":
        return this.compileZero(value.value);
      case "union":
        return this.compileZero(value.otherwise);
      default:
        return this.compileAbsent(value);
    }
  }

  #translate(value: ValueNode): number {
    const writer = this.#writer;
    switch (value.kind) {
      case "number":
        return writer.addScalar(NodeKind.Number, value.storage, {
          operand: value.scale?.numerator,
          mask: value.scale?.denominator,
        });
      case "boolean":
        return writer.addScalar(NodeKind.Boolean, value.storage, { mask: ALL_BITS });
      case "enum":
        return writer.addEnum(value.storage, value.names);
      case "flags":
        return writer.addFlags(value.storage, value.masks);
      case "link":
        return writer.addLink(value.targets);
      case "constant":
        // With a mask of 0, the stored value is always 0.
        return typeof value.constant === "string"
          ? writer.addEnum("u8", [value.constant], { size: 0, mask: 0 })
          : writer.addNode({ kind: value.constant ? NodeKind.True : NodeKind.Boolean, size: 0 });
      case "skip":
        return writer.addNode({ kind: NodeKind.Skip, size: value.size === "rest" ? undefined : value.size });
      case "text":
        return writer.addNode({ kind: NodeKind.Text, ...this.#getCountFields(value.length, 1) });
      case "localized":
        return writer.addNode({
          kind: NodeKind.Localized,
          child: this.#addRestText(),
          operand: STRING_TABLE_KINDS.indexOf(value.table),
        });
      case "numbers": {
        const { storage, count, width } = value;
        const elementCount = typeof count === "number" ? count * width : count;
        const child = writer.addScalar(NodeKind.Number, storage);
        return writer.addNode({
          kind: NodeKind.Numbers,
          child,
          operand: width,
          ...this.#getCountFields(elementCount, STORAGE_BYTES[storage]),
        });
      }
      case "array": {
        const child = this.compile(value.item);
        const itemBytes = writer.getFixedSize(child);
        const kind = itemBytes === undefined ? NodeKind.List : NodeKind.Array;
        return writer.addNode({ kind, child, ...this.#getCountFields(value.count, itemBytes) });
      }
      case "struct":
        return this.#translateStruct(value);
      case "capture":
        return writer.addNode({
          kind: NodeKind.Capture,
          storage: value.storage,
          operand: this.#getVariable(value.variable),
          child: this.compile(value.value),
        });
      case "union":
        return this.#translateUnion(value);
      case "condition":
        return addConditionNode(writer);
    }
  }

  #addRestText(): number {
    return this.#writer.addNode({ kind: NodeKind.Text, countKind: CountKind.Rest });
  }

  #getVariable(name: string): number {
    const index = this.#variables.getOrInsert(name, this.#variables.size);
    if (index >= MAX_VARIABLES) throw new Error(`The schema has more than ${MAX_VARIABLES} variables.`);
    return index;
  }

  /** `itemBytes` is undefined if the items are not fixed. */
  #getCountFields(count: Count | "terminated", itemBytes: number | undefined): Partial<NodeFields> {
    if (typeof count === "number") return { count, size: itemBytes === undefined ? undefined : count * itemBytes };
    if (count === "rest") return { countKind: CountKind.Rest };
    if (count === "terminated") return { countKind: CountKind.Terminated };
    return "prefix" in count
      ? { countKind: CountKind.Prefix, storage: count.prefix }
      : { countKind: CountKind.Variable, count: this.#getVariable(count.variable) };
  }

  #translateStruct({ fields }: NodeOfKind<"struct">): number {
    const writer = this.#writer;
    const entries = Object.entries(fields).map(([name, value]) => ({
      name: isValueless(value) ? undefined : name,
      node: this.compile(value),
    }));
    // After a backward seek, the total size would no longer bound every field.
    if (!entries.every(({ node }) => (writer.getFixedSize(node) ?? -1) >= 0)) return writer.addObject(entries);

    let size = 0;
    const members = entries.map((entry) => {
      const offset = size;
      size += writer.getFixedSize(entry.node)!;
      return { ...entry, offset };
    });
    return writer.addMembers(
      members.filter(({ name }) => name !== undefined),
      { kind: NodeKind.Struct, size },
    );
  }

  #translateUnion({ selector, cases, otherwise }: NodeOfKind<"union">): number {
    const child = this.compile(otherwise);
    if (selector.by === "recordType") {
      const [[type, link], ...otherCases] = Object.entries(cases);
      if (link.kind !== "link" || otherCases.length > 0 || otherwise.kind !== "number") {
        throw new Error("Invalid union by record type: expected one link as its case, and a number as its default.");
      }
      const operand = this.#getVariable(selector.variable);
      return this.#writer.addNode({
        kind: NodeKind.GuardedLink,
        flags: NodeFlag.HasLinks,
        table: this.compile(link),
        mask: signatureOf(type),
        operand,
        child,
      });
    }
    const rows = Object.entries(cases).map(([key, value]): TableRow => [Number(key), this.compile(value)]);
    const source =
      selector.by === "bytesLeft"
        ? { operand: BYTES_LEFT }
        : { operand: this.#getVariable(selector.variable), mask: selector.mask ?? ALL_BITS };
    return this.#writer.addCases(rows, { kind: NodeKind.Union, child, ...source });
  }
}
