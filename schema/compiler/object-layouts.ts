// Lays out the fields of a record or a group as cells. Several subrecords can write to one field.

import { CellField, NodeKind } from "../../assembly/decode/schema-layout.js";
import { CONDITION_MEMBERS, type GroupNode, isValueless, type MemberNode, type ValueNode } from "../language/index.js";
import type { NodeWriter } from "./node-writer.js";
import type { TableRow } from "./schema-writer.js";
import type { ValueCompiler } from "./value-compiler.js";

export interface FieldLayout {
  readonly name: string;
  readonly node: number;
  readonly defaultNode: number;
}

export interface ObjectLayout {
  /** The address of the `Object` node. */
  readonly node: number;
  /** The byte offset of each field's cell. */
  readonly offsets: ReadonlyMap<string, number>;
}

export const isConditionList = (group: GroupNode): boolean => group.members === CONDITION_MEMBERS;

export class ObjectLayouts {
  readonly #writer: NodeWriter;
  readonly #values: ValueCompiler;
  readonly #groups = new Map<GroupNode, ObjectLayout>();

  constructor(writer: NodeWriter, values: ValueCompiler) {
    this.#writer = writer;
    this.#values = values;
  }

  layOutRecord(commonFields: readonly FieldLayout[], members: readonly MemberNode[]): ObjectLayout {
    return this.#layOut(commonFields, members, false);
  }

  layOutGroup(group: GroupNode): ObjectLayout {
    return this.#groups.getOrInsertComputed(group, () => this.#layOut([], group.members, group.openerCount !== "any"));
  }

  /** The `List` node of a repeating field or group. A condition is its list's item, without an object around it. */
  addListNode(member: Extract<MemberNode, { repeats: boolean }>): number {
    const child =
      member.kind === "field"
        ? this.#values.compile(member.value)
        : isConditionList(member)
          ? this.#values.compile({ kind: "condition" })
          : this.layOutGroup(member).node;
    return this.#writer.addNode({ kind: NodeKind.List, child });
  }

  /** With `hasOpener`, the types declare the first member's fields as always present, so they default to zeros. */
  #layOut(commonFields: readonly FieldLayout[], members: readonly MemberNode[], hasOpener: boolean): ObjectLayout {
    const fields = members.flatMap((member, index) => this.#listFields(member, hasOpener && index === 0));
    const groupNames = members.flatMap((member) => (member.kind === "group" ? [member.name] : []));
    const merged = Array.from(
      Map.groupBy([...commonFields, ...fields], ({ name }) => name),
      ([name, sources]) => {
        const [node, ...otherNodes] = new Set(sources.map((source) => source.node));
        if (otherNodes.length === 0) return sources[0];
        // The decoder writes into an existing group by offset, so the field must not hold anything else.
        if (groupNames.includes(name)) throw new Error(`The group "${name}" shares its name with another layout.`);
        // Never decoded: this union only tells the bindings which nodes the cell can hold.
        const cases = otherNodes.map((otherNode, index): TableRow => [index, otherNode]);
        return { ...sources[0], node: this.#writer.addCases(cases, { kind: NodeKind.Union, child: node }) };
      },
    );
    return {
      node: this.#writer.addObject(merged),
      offsets: new Map(merged.map(({ name }, index) => [name, index * CellField.End])),
    };
  }

  #listFields(member: MemberNode, isOpener: boolean): FieldLayout[] {
    const values = this.#values;
    const toField = (name: string, value: ValueNode): FieldLayout => ({
      name,
      node: values.compile(value),
      defaultNode: isOpener ? values.compileZero(value) : values.compileAbsent(value),
    });
    if (member.kind === "spread") {
      return Object.entries(member.value.fields).flatMap(([name, value]) =>
        isValueless(value) ? [] : [toField(name, value)],
      );
    }
    if (member.kind !== "field" && member.kind !== "group") return [];
    const { name } = member;
    if (member.repeats) {
      const node = this.addListNode(member);
      return [{ name, node, defaultNode: node }];
    }
    return [
      member.kind === "field"
        ? toField(name, member.value)
        : { name, node: this.layOutGroup(member).node, defaultNode: 0 },
    ];
  }
}
