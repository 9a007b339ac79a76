// Readers of the values that are one stored number.

import { NodeField, NodeKind, Storage } from "../../assembly/decode/schema-layout.js";
import { createFlagDecoder, formatEnumValue, getFlagMasks, getSchema } from "../decode/index.js";
import type { ValueSource } from "./cell-cursor.js";

/** Reads the value of one node. `address` and `length` are as in a cell. */
export type Reader = (cursor: ValueSource, address: number, length: number) => unknown;
type NumberReader = (cursor: ValueSource, address: number) => number;

const STORAGE_READERS: Readonly<Record<Storage, NumberReader>> = {
  [Storage.U8]: ({ view }, address) => view.getUint8(address),
  [Storage.I8]: ({ view }, address) => view.getInt8(address),
  [Storage.U16]: ({ view }, address) => view.getUint16(address, true),
  [Storage.I16]: ({ view }, address) => view.getInt16(address, true),
  [Storage.U32]: ({ view }, address) => view.getUint32(address, true),
  [Storage.I32]: ({ view }, address) => view.getInt32(address, true),
  [Storage.F32]: ({ view }, address) => view.getFloat32(address, true),
};

export function getStorageReader(node: number): NumberReader {
  return STORAGE_READERS[getSchema().getByte(node + NodeField.Storage) as Storage];
}

/** Any other kind of node reads as undefined. */
export function createScalarReader(node: number): Reader {
  const schema = getSchema();
  const read = getStorageReader(node);
  const mask = schema.getWord(node + NodeField.Mask);
  switch (schema.getKind(node)) {
    case NodeKind.Number: {
      const multiplier = schema.getWord(node + NodeField.Operand);
      return mask === 0 ? read : (cursor, address) => (read(cursor, address) * multiplier) / mask;
    }
    case NodeKind.Boolean:
      return (cursor, address) => (read(cursor, address) & mask) !== 0;
    case NodeKind.True:
      return () => true;
    case NodeKind.Enum:
      return createEnumReader(node, read, mask);
    case NodeKind.Flags: {
      const decodeFlags = createFlagDecoder(getFlagMasks(node));
      return (cursor, address) => decodeFlags(read(cursor, address));
    }
    default:
      return () => undefined;
  }
}

/** Values below this index an array of names. Few valid values are larger. */
const MAX_INDEXED_VALUE = 1024;

function createEnumReader(node: number, read: NumberReader, mask: number): Reader {
  const shift = 31 - Math.clz32(mask & -mask);
  const names: (string | number)[] = [];
  return (cursor, address) => {
    const value = (read(cursor, address) & mask) >>> shift;
    return value < MAX_INDEXED_VALUE ? (names[value] ??= formatEnumValue(node, value)) : formatEnumValue(node, value);
  };
}
