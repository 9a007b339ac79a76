// Turns the decoder's cells into JavaScript values. The core has checked every size, so nothing here can overrun. Each
// node of the compiled schema becomes a closure on first use: generated code would fail on a page that forbids eval.

import { CellField, NodeField, NodeFlag, NodeKind, Storage } from "../../assembly/decode/schema-layout.js";
import { STRING_TABLE_KINDS } from "../../schema/language/index.js";
import { getSchema, type Member } from "../decode/index.js";
import { decodeText } from "../io/index.js";
import type { ValueSource } from "./cell-cursor.js";
import { createConditionReader } from "./condition-reader.js";
import { createLink } from "./record-types.js";
import { createScalarReader, getStorageReader, type Reader } from "./scalar-readers.js";
import { resolveLocalizedText } from "./text-fields.js";

/** Reads the value that is described by the cell at `cell`. */
export type CellReader<Source = ValueSource> = (cursor: Source, cell: number) => unknown;

const EMPTY_LIST: readonly unknown[] = Object.freeze([]);

const TYPED_ARRAYS = {
  [Storage.U8]: Uint8Array,
  [Storage.I8]: Int8Array,
  [Storage.U16]: Uint16Array,
  [Storage.I16]: Int16Array,
  [Storage.U32]: Uint32Array,
  [Storage.I32]: Int32Array,
  [Storage.F32]: Float32Array,
};

const readers = new Map<number, Reader>();

export function getReader(node: number): Reader {
  return readers.getOrInsertComputed(node, createReader);
}

function createReader(node: number): Reader {
  const schema = getSchema();
  const operand = schema.getWord(node + NodeField.Operand);
  switch (schema.getKind(node)) {
    case NodeKind.Text:
      return readText;
    case NodeKind.TextReference:
      return (cursor, address) =>
        readText(
          cursor,
          cursor.view.getUint32(address + operand, true),
          cursor.view.getUint32(address + operand + 4, true),
        );
    case NodeKind.Localized:
      return ({ plugin, view }, address) =>
        resolveLocalizedText(plugin, STRING_TABLE_KINDS[operand], view.getUint32(address, true));
    case NodeKind.Link: {
      const targets = schema.getName(operand).split(" ").filter(Boolean);
      return ({ plugin, view }, address) => createLink(plugin, view.getUint32(address, true), targets);
    }
    case NodeKind.GuardedLink:
      return createGuardedLinkReader(node);
    case NodeKind.Select:
      return createSelectReader(node);
    case NodeKind.Numbers:
      return createTypedArrayReader(schema.getChild(node));
    case NodeKind.Array:
      return createArrayReader(schema.getChild(node));
    case NodeKind.List:
      return createListReader();
    case NodeKind.Object:
      return createObjectReader(schema.getMembers(node));
    case NodeKind.Struct:
      return schema.hasFlag(node, NodeFlag.IsCondition)
        ? createConditionReader(schema.getMembers(node), getReader)
        : createStructReader(schema.getMembers(node));
    default:
      return createScalarReader(node);
  }
}

/** A cell that was never written reads as `defaultNode` at address 0, which holds zeros. */
export function createCellReader(defaultNode = 0): CellReader {
  let lastNode = -1;
  let read: Reader;
  return (cursor, cell) => {
    const { view } = cursor;
    const node = view.getInt32(cell + CellField.Node, true) || defaultNode;
    if (node !== lastNode) read = getReader((lastNode = node));
    return read(cursor, view.getInt32(cell + CellField.Address, true), view.getUint32(cell + CellField.Length, true));
  };
}

function readText({ bytes, plugin }: ValueSource, address: number, byteLength: number): string {
  // Fast path: every response has two notes, and nearly all are empty.
  if (bytes[address] === 0) return "";
  return decodeText(bytes, address, address + byteLength, plugin.resolver.codePage);
}

function createGuardedLinkReader(node: number): Reader {
  const schema = getSchema();
  const signature = schema.getWord(node + NodeField.Mask);
  const readLink = getReader(schema.getWord(node + NodeField.Table));
  const readNumber = getReader(schema.getChild(node));
  return (cursor, address, guardFormId) => {
    const isLink = guardFormId !== 0 && cursor.plugin.resolver.getSignature(guardFormId) === signature;
    return (isLink ? readLink : readNumber)(cursor, address, 0);
  };
}

function createSelectReader(node: number): Reader {
  const schema = getSchema();
  const readSelector = getStorageReader(node);
  const selectorOffset = schema.getWord(node + NodeField.Operand) | 0;
  const mask = schema.getWord(node + NodeField.Mask) | 0;
  const cases: (Reader | undefined)[] = [];
  for (const [key, item] of schema.getTable(node + NodeField.Table)) cases[key] = getReader(item);
  const readDefault = getReader(schema.getChild(node));
  return (cursor, address) =>
    (cases[(readSelector(cursor, address + selectorOffset) & mask) >>> 0] ?? readDefault)(cursor, address, 0);
}

function createTypedArrayReader(item: number): Reader {
  const TypedArray = TYPED_ARRAYS[getSchema().getByte(item + NodeField.Storage) as Storage];
  return ({ bytes }, address, length) =>
    new TypedArray(bytes.slice(address, address + length * TypedArray.BYTES_PER_ELEMENT).buffer);
}

function createArrayReader(item: number): Reader {
  const schema = getSchema();
  const read = getReader(item);
  const itemBytes = schema.getWord(item + NodeField.Size);
  const itemLength = schema.getWord(item + NodeField.Count);
  return (cursor, address, length) => {
    if (length === 0) return EMPTY_LIST;
    const items = new Array<unknown>(length);
    for (let index = 0; index < length; index++) items[index] = read(cursor, address + index * itemBytes, itemLength);
    return items;
  };
}

function createListReader(): Reader {
  const readCell = createCellReader();
  return (cursor, firstCell) => {
    if (firstCell === 0) return EMPTY_LIST;
    const items = [readCell(cursor, firstCell)];
    for (let cell = firstCell; (cell = cursor.view.getInt32(cell + CellField.Next, true)) !== 0;)
      items.push(readCell(cursor, cell));
    return items;
  };
}

function createStructReader(members: readonly Member[]): Reader {
  const schema = getSchema();
  const fields = members.map(({ name, node, offset }) => ({
    name,
    offset,
    read: getReader(node),
    length: schema.getWord(node + NodeField.Count),
  }));
  if (fields.map(({ name }) => name).join() === "x,y,z") {
    // Fast path: every placed record has two vectors, and an object literal is much faster than keyed stores.
    const [x, y, z] = fields;
    return (cursor, address) => ({
      x: x.read(cursor, address + x.offset, x.length),
      y: y.read(cursor, address + y.offset, y.length),
      z: z.read(cursor, address + z.offset, z.length),
    });
  }
  const template = createTemplate(members, () => undefined);
  return (cursor, address) => {
    const struct = cloneTemplate(template);
    for (let index = 0; index < fields.length; index++) {
      const { name, offset, read, length } = fields[index];
      struct[name] = read(cursor, address + offset, length);
    }
    return struct;
  };
}

/** `cellReaders` has one reader for each of `members`, which is called only for a cell that was written. */
export function createObjectReader<Source extends ValueSource>(
  members: readonly Member[],
  cellReaders: readonly CellReader<Source>[] = members.map(() => createCellReader()),
): (cursor: Source, cells: number) => object {
  let template: Fields | undefined;
  return (cursor, cells) => {
    template ??= readDefaults(cursor, members);
    const object = cloneTemplate(template);
    for (let index = 0; index < members.length; index++) {
      const cell = cells + members[index].offset;
      if (cursor.view.getInt32(cell + CellField.Node, true) !== 0)
        object[members[index].name] = cellReaders[index](cursor, cell);
    }
    return object;
  };
}

type Fields = Record<string, unknown>;

/** No default value is mutable or depends on a record, so all objects share them. */
function readDefaults(cursor: ValueSource, members: readonly Member[]): Fields {
  return createTemplate(members, ({ defaultNode }) => getReader(defaultNode)(cursor, 0, 0));
}

function createTemplate(members: readonly Member[], getValue: (member: Member) => unknown): Fields {
  return Object.fromEntries(members.map((member) => [member.name, getValue(member)]));
}

/** V8 copies the whole object at once here. A spread of this many shapes copies one property at a time. */
function cloneTemplate(template: Fields): Fields {
  return Object.assign({}, template);
}
