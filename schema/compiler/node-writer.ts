// Writes nodes, the compiled form of values, and derives each one's size and flags from its parts.

import { CellField, CountKind, EnumFormat, MemberField, NodeField } from "../../assembly/decode/schema-layout.js";
import { NodeFlag, NodeKind, Storage as StorageCode } from "../../assembly/decode/schema-layout.js";
import { type Storage, STORAGE_BYTES } from "../language/index.js";
import { SchemaWriter, type TableRow, toWords } from "./schema-writer.js";

export const ALL_BITS = 0xffffffff;

const STORAGE_CODES: Readonly<Record<Storage, StorageCode>> = {
  u8: StorageCode.U8,
  i8: StorageCode.I8,
  u16: StorageCode.U16,
  i16: StorageCode.I16,
  u32: StorageCode.U32,
  i32: StorageCode.I32,
  f32: StorageCode.F32,
};

export interface NodeFields {
  readonly kind: NodeKind;
  /** Given only for a fixed value. */
  readonly size?: number;
  readonly flags?: number;
  readonly storage?: Storage;
  readonly countKind?: CountKind;
  readonly count?: number;
  readonly child?: number;
  readonly table?: number;
  readonly mask?: number;
  readonly operand?: number;
}

export interface Member {
  /** Undefined for an entry that gives no value. */
  readonly name: string | undefined;
  readonly node: number;
  readonly offset: number;
  readonly defaultNode?: number;
}

export class NodeWriter extends SchemaWriter {
  addNode({ kind, size, flags = 0, storage = "u8", countKind = CountKind.Fixed, ...fields }: NodeFields): number {
    const allFlags = flags | (size === undefined ? 0 : NodeFlag.IsFixed) | this.getLinkFlag([fields.child ?? 0]);
    const packedBytes =
      (kind << (NodeField.Kind * 8)) |
      (allFlags << (NodeField.Flags * 8)) |
      (STORAGE_CODES[storage] << (NodeField.Storage * 8)) |
      (countKind << (NodeField.CountKind * 8));
    return this.addFields(
      {
        [NodeField.Kind]: packedBytes,
        [NodeField.Size]: size,
        [NodeField.Count]: fields.count,
        [NodeField.Child]: fields.child,
        [NodeField.Table]: fields.table,
        [NodeField.Mask]: fields.mask,
        [NodeField.Operand]: fields.operand,
      },
      NodeField.End,
    );
  }

  /** A node that reads one stored number. */
  addScalar(kind: NodeKind, storage: Storage, fields: Partial<NodeFields> = {}): number {
    return this.addNode({ kind, storage, size: STORAGE_BYTES[storage], ...fields });
  }

  addEnum(storage: Storage, names: Readonly<Record<number, string>>, fields: Partial<NodeFields> = {}): number {
    const table = this.addTable(Object.entries(names).map(([value, name]) => [Number(value), this.addName(name)]));
    return this.addScalar(NodeKind.Enum, storage, { table, mask: ALL_BITS, operand: EnumFormat.Number, ...fields });
  }

  addFlags(storage: Storage, masks: Readonly<Record<string, number>>): number {
    // Of two names for one bit, the later counts.
    const names = new Map(Object.entries(masks).map(([name, mask]) => [mask, this.addName(name)]));
    return this.addScalar(NodeKind.Flags, storage, { table: this.addTable([...names]) });
  }

  addLink(targets: readonly string[]): number {
    return this.addScalar(NodeKind.Link, "u32", { flags: NodeFlag.HasLinks, operand: this.addName(targets.join(" ")) });
  }

  /** A `Union` or a `Select`. `fields.child` is the default case. */
  addCases(cases: readonly TableRow[], fields: NodeFields): number {
    const flags = this.getLinkFlag(cases.map(([, node]) => node));
    return this.addNode({ mask: ALL_BITS, ...fields, flags, table: this.addTable(cases) });
  }

  /** A `Struct` or an `Object`. */
  addMembers(members: readonly Member[], fields: NodeFields): number {
    const rows = members.flatMap(({ name, node, offset, defaultNode }) =>
      toWords(
        {
          [MemberField.Name]: name === undefined ? 0 : this.addName(name),
          [MemberField.Node]: node,
          [MemberField.Offset]: offset,
          [MemberField.Default]: defaultNode,
        },
        MemberField.End,
      ),
    );
    const flags = (fields.flags ?? 0) | this.getLinkFlag(members.map(({ node }) => node));
    return this.addNode({ ...fields, flags, count: members.length, table: this.addWords(rows) });
  }

  /** An `Object` with one cell for each member, in order. */
  addObject(members: readonly Omit<Member, "offset">[]): number {
    const withOffsets = members.map((member, index) => ({ ...member, offset: index * CellField.End }));
    return this.addMembers(withOffsets, { kind: NodeKind.Object });
  }

  /** Undefined unless the node is fixed. */
  getFixedSize(node: number): number | undefined {
    return this.#getFlags(node) & NodeFlag.IsFixed ? this.getWord(node + NodeField.Size) | 0 : undefined;
  }

  getLinkFlag(nodes: readonly number[]): number {
    return nodes.reduce((flags, node) => flags | this.#getFlags(node), 0) & NodeFlag.HasLinks;
  }

  #getFlags(node: number): number {
    return (this.getWord(node) >>> (NodeField.Flags * 8)) & 0xff;
  }
}
