// Decodes the bytes of one subrecord into cells. The subrecord is untrusted: every size is checked against its end.

import { CTDA_BYTES } from "../conditions/ctda-layout";
import { allocate, arenaTop } from "./arena";
import { findCase, getChild, getKind, getMembersEnd, getStorageBytes, hasFlag } from "./nodes";
import { measureText, readInteger, writeCell } from "./nodes";
import { MAX_CELL_BYTES } from "./output-layout";
import { BYTES_LEFT, CellField, CountKind, MAX_VARIABLES, MemberField } from "./schema-layout";
import { NodeField, NodeFlag, NodeKind, TEXT_REFERENCE_BYTES } from "./schema-layout";

/** Variables start as 0 in each record, and keep their values from one of its subrecords to the next. */
const VARIABLES = memory.data(MAX_VARIABLES * 4, 16);
const STRING_ID_BYTES: u32 = 4;

let areVariablesClear = true;
let isLocalized = false;
let cellLimit: usize = 0;
let cursor: usize = 0;
let end: usize = 0;

/** The copy of the last CTDA, which a CIS1 or CIS2 completes. 0 if there is none, or it was malformed. */
export let lastCondition: usize = 0;

export function setLocalized(hasStringTables: bool): void {
  isLocalized = hasStringTables;
}


@inline
export function startValues(): void {
  lastCondition = 0;
  cellLimit = arenaTop + MAX_CELL_BYTES;
  if (areVariablesClear) return;
  memory.fill(VARIABLES, 0, MAX_VARIABLES * 4);
  areVariablesClear = true;
}


@inline
export function isOverCellLimit(): bool {
  return arenaTop > cellLimit;
}


@inline
export function setCursor(address: usize, byteLength: u32): void {
  cursor = address;
  end = address + byteLength;
}


@inline
export function getBytesLeft(): u32 {
  return <u32>(end - cursor);
}


@inline
function getVariable(index: u32): u32 {
  return load<u32>(VARIABLES + (index << 2));
}

/** Returns `count` cells that are marked as never written. */
@inline
export function allocateCells(count: u32): usize {
  const cells = allocate(count * CellField.End);
  for (let cell = cells; cell < arenaTop; cell += CellField.End) v128.store(cell, i32x4.splat(0));
  return cells;
}

/** Appends the cell `item` to the `List` in the cell `list`, which may never have been written. */
@inline
export function appendCell(list: usize, listNode: usize, item: usize): void {
  const first = load<u32>(list, CellField.Address);
  if (first) store<u32>(load<u32>(list, CellField.Length), item, CellField.Next);
  writeCell(list, listNode, first ? first : item, item);
}

/** Decodes the value at the cursor into `cell`. Returns false, and leaves `cell` as it is, if the bytes run out. */
@inline
export function decodeValue(node: usize, cell: usize): bool {
  if (!hasFlag(node, NodeFlag.IsFixed)) return decodeVariableValue(node, cell);
  const size = load<i32>(node, NodeField.Size);
  if (size > <i32>getBytesLeft()) return false;
  writeCell(cell, node, cursor, load<u32>(node, NodeField.Count));
  cursor += size;
  return true;
}

/** Calls nest only as deep as the schema does. */
function decodeVariableValue(node: usize, cell: usize): bool {
  const operand = load<u32>(node, NodeField.Operand);
  switch (getKind(node)) {
    case NodeKind.Text:
      return decodeRun(node, cell, 1, 1);
    case NodeKind.Array:
      return decodeRun(node, cell, load<u32>(getChild(node), NodeField.Size), 1);
    case NodeKind.Numbers:
      return decodeRun(node, cell, load<u32>(getChild(node), NodeField.Size) * operand, operand);
    case NodeKind.Localized:
      return isLocalized ? takeBytes(node, cell, STRING_ID_BYTES, 0) : decodeRun(getChild(node), cell, 1, 1);
    case NodeKind.GuardedLink:
      return takeBytes(node, cell, 4, getVariable(operand));
    case NodeKind.List:
      return decodeList(node, cell);
    case NodeKind.Object:
      return decodeObject(node, cell);
    case NodeKind.Condition:
      return decodeCondition(node, cell);
    case NodeKind.Capture: {
      if (getBytesLeft() < getStorageBytes(node)) return false;
      store<u32>(VARIABLES + (operand << 2), readInteger(node, cursor));
      areVariablesClear = false;
      return decodeValue(getChild(node), cell);
    }
    case NodeKind.Union:
      return decodeValue(findCase(node, operand == <u32>BYTES_LEFT ? getBytesLeft() : getVariable(operand)), cell);
    default:
      return takeBytes(node, cell, getBytesLeft(), 0);
  }
}


@inline
function takeBytes(node: usize, cell: usize, byteLength: u64, length: u32): bool {
  if (byteLength > getBytesLeft()) return false;
  writeCell(cell, node, cursor, length);
  cursor += <usize>byteLength;
  return true;
}

/** Returns the node's number of items, or `u32.MAX_VALUE`, which never fits, if its prefix is cut off. */
@inline
function readCount(node: usize, itemBytes: u32): u32 {
  switch (<u32>load<u8>(node, NodeField.CountKind)) {
    case CountKind.Rest: {
      // A partial item makes an array malformed as a whole, but only leaves bytes over after packed numbers.
      const roundUp = getKind(node) == NodeKind.Array ? itemBytes - 1 : 0;
      return itemBytes == 1 ? getBytesLeft() : (getBytesLeft() + roundUp) / itemBytes;
    }
    case CountKind.Prefix: {
      if (getBytesLeft() < getStorageBytes(node)) return u32.MAX_VALUE;
      const count = readInteger(node, cursor);
      cursor += getStorageBytes(node);
      return count;
    }
    case CountKind.Variable:
      return getVariable(load<u32>(node, NodeField.Count));
    case CountKind.Terminated:
      return min(measureText(cursor, getBytesLeft()) + 1, getBytesLeft());
    default:
      return load<u32>(node, NodeField.Count);
  }
}

/** A counted run of fixed items, which are not visited. Each item is `itemLength` elements of the decoded value. */
function decodeRun(node: usize, cell: usize, itemBytes: u32, itemLength: u32): bool {
  const count = readCount(node, itemBytes);
  return takeBytes(node, cell, <u64>count * itemBytes, count * itemLength);
}

function decodeList(node: usize, cell: usize): bool {
  const takesRest = load<u8>(node, NodeField.CountKind) == CountKind.Rest;
  const count = readCount(node, 1);
  // No item is empty, so this refuses a false count before anything is allocated for it.
  if (count > getBytesLeft()) return false;
  const list = allocateCells(1);
  for (let index: u32 = 0; takesRest ? cursor < end : index < count; index++) {
    const item = allocateCells(1);
    if (isOverCellLimit() || !decodeValue(getChild(node), item)) return false;
    appendCell(list, node, item);
  }
  writeCell(cell, node, load<u32>(list, CellField.Address), load<u32>(list, CellField.Length));
  return true;
}

function decodeObject(node: usize, cell: usize): bool {
  const cells = allocate(load<u32>(node, NodeField.Count) * CellField.End);
  const membersEnd = getMembersEnd(node);
  for (let member: usize = load<u32>(node, NodeField.Table); member < membersEnd; member += MemberField.End) {
    if (!decodeValue(load<u32>(member, MemberField.Node), cells + load<u32>(member, MemberField.Offset))) return false;
  }
  writeCell(cell, node, cells, 0);
  return true;
}

function decodeCondition(node: usize, cell: usize): bool {
  lastCondition = 0;
  // Other sizes belong to other games, whose functions have other numbers.
  if (getBytesLeft() != <u32>CTDA_BYTES) return false;
  const copy = (lastCondition = allocate(CTDA_BYTES + 2 * TEXT_REFERENCE_BYTES));
  v128.store(copy, v128.load(cursor));
  v128.store(copy, v128.load(cursor, 16), 16);
  v128.store(copy, i32x4.splat(0), CTDA_BYTES);
  writeCell(cell, getChild(node), copy, 0);
  cursor = end;
  return true;
}

/** Whether a `Spread` step ends before `member`: an older layout stops between two fields. */
@inline
export function endsBeforeMember(node: usize, member: usize): bool {
  if (cursor != end || member == load<u32>(node, NodeField.Table)) return false;
  // An entry that steps back reads the same bytes again.
  return load<i32>(load<u32>(member, MemberField.Node), NodeField.Size) >= 0;
}
