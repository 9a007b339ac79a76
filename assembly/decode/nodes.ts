// Reading the compiled schema, and the stored numbers that it describes. The schema is trusted.

import { CellField, MemberField, NodeField, NodeFlag, Storage } from "./schema-layout";
import { TABLE_ENTRY_BYTES, TABLE_HASH, TableField } from "./schema-layout";

/** Returns the value that `table` has for `key`, or 0. */
@inline
export function lookUp(table: usize, key: u32): u32 {
  const shift = load<u32>(table, TableField.Shift);
  let index = (key * <u32>TABLE_HASH) >>> shift;
  let entry: usize;
  let value: u32;
  do {
    entry = table + index * TABLE_ENTRY_BYTES;
    value = load<u32>(entry, TableField.Entries + 4);
    index = (index + 1) & (u32.MAX_VALUE >>> shift);
  } while (load<u32>(entry, TableField.Entries) != key && value);
  return value;
}


@inline
export function getKind(node: usize): u32 {
  return load<u8>(node, NodeField.Kind);
}


@inline
export function hasFlag(node: usize, flag: NodeFlag): bool {
  return (load<u8>(node, NodeField.Flags) & flag) != 0;
}


@inline
export function getChild(node: usize): usize {
  return load<u32>(node, NodeField.Child);
}


@inline
export function getMembersEnd(node: usize): usize {
  return load<u32>(node, NodeField.Table) + load<u32>(node, NodeField.Count) * MemberField.End;
}


@inline
export function getStorageBytes(node: usize): u32 {
  return min<u32>(1 << ((<u32>load<u8>(node, NodeField.Storage)) >> 1), 4);
}

/** Reads the node's `Storage`, sign-extended. It may load past the value, into the padding that every buffer has. */
@inline
export function readInteger(node: usize, address: usize): u32 {
  const unusedBits = 32 - getStorageBytes(node) * 8;
  const raised = load<u32>(address) << unusedBits;
  const isSigned = load<u8>(node, NodeField.Storage) & Storage.I8;
  return isSigned ? <u32>((<i32>raised) >> unusedBits) : raised >> unusedBits;
}

/** The value of a `Number` node, scaled. */
export function readNumber(node: usize, address: usize): f64 {
  const storage = load<u8>(node, NodeField.Storage);
  const integer = readInteger(node, address);
  const stored: f64 =
    storage == Storage.F32 ? <f64>load<f32>(address) : storage == Storage.U32 ? <f64>integer : <f64>(<i32>integer);
  const divisor = load<u32>(node, NodeField.Mask);
  return divisor ? (stored * <f64>load<u32>(node, NodeField.Operand)) / <f64>divisor : stored;
}

/** The value of a `Boolean` or `Enum` node. */
@inline
export function readMaskedInteger(node: usize, address: usize): u32 {
  const mask = load<u32>(node, NodeField.Mask);
  return (readInteger(node, address) & mask) >> ctz(mask);
}

/** The case of a `Union` or `Select` node for `selector`. */
@inline
export function findCase(node: usize, selector: u32): usize {
  const selected = lookUp(load<u32>(node, NodeField.Table), selector & load<u32>(node, NodeField.Mask));
  return selected ? selected : getChild(node);
}


@inline
export function resolveSelect(node: usize, address: usize): usize {
  return findCase(node, readInteger(node, address + load<i32>(node, NodeField.Operand)));
}

/** The number of bytes before the first zero among the `length` at `address`. */
@inline
export function measureText(address: usize, length: u32): u32 {
  let index: u32 = 0;
  for (; index < length; index += 16) {
    const zeros = i8x16.bitmask(i8x16.eq(v128.load(address + index), i8x16.splat(0)));
    if (zeros) {
      index += ctz(zeros);
      break;
    }
  }
  return min(index, length);
}

/** Leaves `Next` as it is. */
@inline
export function writeCell(cell: usize, node: usize, address: usize, length: usize): void {
  store<u32>(cell, node, CellField.Node);
  store<u32>(cell, address, CellField.Address);
  store<u32>(cell, length, CellField.Length);
}
