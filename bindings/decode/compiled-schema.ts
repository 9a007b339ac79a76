// Reads the compiled schema (assembly/decode/schema-layout.ts). Types, nodes and names are identified by address.

import {
  MemberField,
  NodeField,
  NodeKind,
  SchemaField,
  Selection,
  StepField,
} from "../../assembly/decode/schema-layout.js";
import { type NodeFlag, TABLE_ENTRY_BYTES, TableField, TypeField } from "../../assembly/decode/schema-layout.js";
import { decodeText } from "../io/index.js";
import { compileCore } from "../wasm/index.js";
import { readSchemaSection } from "./decoder.js";
import { BINARY } from "./generated/binary.js";

/** A field of a `Struct` or an `Object`. */
export interface Member {
  readonly name: string;
  readonly nameAddress: number;
  readonly node: number;
  readonly offset: number;
  readonly defaultNode: number;
}

export class CompiledSchema {
  readonly module = compileCore(BINARY);
  readonly #bytes = new Uint8Array(readSchemaSection(this.module));
  readonly #words = new Uint32Array(this.#bytes.buffer);
  readonly #names = new Map<number, string>();
  readonly #tables = new Map<number, ReadonlyMap<number, number>>();
  readonly #members = new Map<number, readonly Member[]>();

  getWord(address: number): number {
    return this.#words[address >>> 2];
  }

  getByte(address: number): number {
    return this.#bytes[address];
  }

  getKind(node: number): NodeKind {
    return this.#bytes[node + NodeField.Kind];
  }

  hasFlag(node: number, flag: NodeFlag): boolean {
    return (this.#bytes[node + NodeField.Flags] & flag) !== 0;
  }

  getChild(node: number): number {
    return this.getWord(node + NodeField.Child);
  }

  getName(address: number): string {
    return this.#names.getOrInsertComputed(address, () =>
      decodeText(this.#bytes, address + 4, address + 4 + this.getWord(address)),
    );
  }

  /** Names are ASCII, so most are rejected by their length, without being decoded. */
  #isName(address: number, name: string): boolean {
    return this.getWord(address) === name.length && this.getName(address) === name;
  }

  /** The entries of the table whose address is stored at `pointer`. Keys are unsigned. */
  getTable(pointer: number): ReadonlyMap<number, number> {
    return this.#tables.getOrInsertComputed(this.getWord(pointer), (table) => {
      const entries = new Map<number, number>();
      const start = table + TableField.Entries;
      const end = start + 2 ** (32 - this.getWord(table + TableField.Shift)) * TABLE_ENTRY_BYTES;
      for (let entry = start; entry < end; entry += TABLE_ENTRY_BYTES) {
        if (this.getWord(entry + 4) !== 0) entries.set(this.getWord(entry), this.getWord(entry + 4));
      }
      return entries;
    });
  }

  /** The fields of a `Struct` or an `Object`, without the entries that give no value. */
  getMembers(node: number): readonly Member[] {
    return this.#members.getOrInsertComputed(node, () => this.findMembers(node));
  }

  /** Like `getMembers`, but only those with `name` if it is given. */
  findMembers(node: number, name?: string): Member[] {
    const members: Member[] = [];
    const first = this.getWord(node + NodeField.Table);
    const end = first + this.getWord(node + NodeField.Count) * MemberField.End;
    for (let member = first; member < end; member += MemberField.End) {
      const nameAddress = this.getWord(member + MemberField.Name);
      if (nameAddress === 0 || (name !== undefined && !this.#isName(nameAddress, name))) continue;
      members.push({
        name: this.getName(nameAddress),
        nameAddress,
        node: this.getWord(member + MemberField.Node),
        offset: this.getWord(member + MemberField.Offset),
        defaultNode: this.getWord(member + MemberField.Default),
      });
    }
    return members;
  }

  /** Types by record signature. */
  get types(): ReadonlyMap<number, number> {
    return this.getTable(SchemaField.Types);
  }

  /** The type of the records with `signature`. One that the game does not use has only the common fields. */
  getType(signature: number): number {
    return this.types.get(signature) ?? this.getWord(SchemaField.UnknownType);
  }

  /** The nodes that a value of any of `nodes` can decode to, apart from absence. */
  listDecodedNodes(nodes: Iterable<number>): number[] {
    const pending = new Set(nodes);
    const decoded: number[] = [];
    for (const node of pending) {
      const kind = this.getKind(node);
      if (kind === NodeKind.Union || kind === NodeKind.Select) {
        for (const item of this.getTable(node + NodeField.Table).values()) pending.add(item);
      }
      if (WRAPPER_KINDS.includes(kind) || kind === NodeKind.Localized) pending.add(this.getChild(node));
      if (!WRAPPER_KINDS.includes(kind) && kind !== NodeKind.Skip) decoded.push(node);
    }
    return decoded;
  }

  /** Returns a `Selection` for each action, such that the steps of `types` that `isSelected` accepts are decoded. */
  select(types: Iterable<number>, isSelected: (step: number) => boolean): Uint8Array {
    const selection = new Uint8Array(this.getWord(SchemaField.ActionCount));
    for (const type of types) {
      for (const step of this.readList(type + TypeField.Steps)) {
        const action = this.getWord(step + StepField.Action);
        if (isSelected(step)) selection[action] = selection[this.getWord(type + TypeField.Action)] = Selection.Decode;
        else if (this.getWord(step + StepField.SharesVariable)) selection[action] = Selection.Capture;
      }
    }
    return selection;
  }

  /** Like `select`, for the steps that store one of the top-level `fields`. */
  selectFields(types: readonly number[], fields: ReadonlySet<string>): Uint8Array {
    const words = this.#words;
    const names = [...fields];
    const selection = this.select(types, (step) => {
      for (let index = words[(step + StepField.RecordFields) >>> 2] >>> 2; words[index] !== 0; index++)
        for (let field = 0; field < names.length; field++) if (this.#isName(words[index], names[field])) return true;
      return false;
    });
    if (fields.size === 1 && fields.has("editorId"))
      for (const type of types) selection[this.getWord(type + TypeField.Action)] = Selection.EditorId;
    return selection;
  }

  selectAll(): Uint8Array {
    return new Uint8Array(this.getWord(SchemaField.ActionCount)).fill(Selection.Decode);
  }

  /** The words of the zero-terminated list whose address is stored at `pointer`. */
  readList(pointer: number): Uint32Array {
    const first = this.getWord(pointer) >>> 2;
    return this.#words.subarray(first, this.#words.indexOf(0, first));
  }
}

/** These decode to their child or to one of their cases, never to themselves. */
const WRAPPER_KINDS = [NodeKind.Union, NodeKind.Select, NodeKind.Capture, NodeKind.Condition, NodeKind.TextReference];

let schema: CompiledSchema | undefined;

/** Loaded on first use. */
export function getSchema(): CompiledSchema {
  return (schema ??= new CompiledSchema());
}
