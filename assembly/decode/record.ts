// Decodes the selected subrecords of a record into a tree of cells. Columns, JSON and views all read that tree, so the
// rules for repeated, misplaced and malformed subrecords exist only here.

import { errorTotal, reportError } from "../container/parse-errors";
import { bodyStart } from "../container/body";
import { ParseErrorCode, SUBRECORD_HEADER_BYTES } from "../container/layout";
import { subrecordSignature, subrecordSize, subrecordStart } from "../container/subrecords";
import { allocate } from "./arena";
import { getChild, getMembersEnd, writeCell } from "./nodes";
import { MAX_CELL_BYTES } from "./output-layout";
import { CellField, GroupField, MAX_RECORD_FIELDS, MemberField, NodeField, RecordSlot } from "./schema-layout";
import { Selection, StepField, StepKind, TypeField } from "./schema-layout";
import {
  getSelection,
  readNextStep,
  recordType,
  requiresLeadingEditorId,
  startRecord,
  UNKNOWN_SUBRECORD,
} from "./steps";
import { allocateCells, appendCell, decodeValue, endsBeforeMember, getBytesLeft } from "./values";
import { isOverCellLimit, lastCondition } from "./values";

const MAX_GROUP_DEPTH = 8;

/** The cells of the current record's fields. */
export const RECORD_CELLS = memory.data(MAX_RECORD_FIELDS * CellField.End, 16);
/** By depth, the cells of the objects that are open. */
const OPEN_OBJECTS = memory.data(MAX_GROUP_DEPTH * 4, 4);
const DISCARDED_CELL = memory.data(CellField.End, 16);

/**
 * A type can have a hundred fields of which a record sets three, so the record cells in use are chained through `Next`,
 * and only those are cleared. The chain ends at `DISCARDED_CELL`.
 */
let firstUsedCell: usize = DISCARDED_CELL;

/** Fills `RECORD_CELLS`, which stay valid until the next record. `header` is 0 for a record that could not be read. */
export function decodeRecord(header: usize): void {
  clearRecordCells();
  const errorsBefore = errorTotal;
  if (!header || !startRecord(header)) return;
  for (let step = readNextStep(); step; step = readNextStep()) {
    if (step == UNKNOWN_SUBRECORD) appendUndecoded();
    else if (getSelection(step) == Selection.Capture) decodeValue(load<u32>(step, StepField.Node), DISCARDED_CELL);
    else if (!runStep(step) || getBytesLeft()) {
      appendUndecoded();
      if (!isOverCellLimit())
        reportError(ParseErrorCode.SubrecordMalformed, header, 0, subrecordSize, subrecordSignature);
    }
    if (!isOverCellLimit()) continue;
    reportError(ParseErrorCode.TooManyValues, header, MAX_CELL_BYTES);
    break;
  }
  if (errorTotal != errorsBefore)
    writeCell(getCell(0, getSlotOffset(RecordSlot.IsDamaged)), getSlotNode(RecordSlot.IsDamaged), 0, 0);
}


@inline
function clearRecordCells(): void {
  for (let cell = firstUsedCell; cell != DISCARDED_CELL;) {
    const next = load<u32>(cell, CellField.Next);
    v128.store(cell, i32x4.splat(0));
    cell = next;
  }
  firstUsedCell = DISCARDED_CELL;
}

/** The cell at `offset` in the object that is open at `depth`. */
@inline
function getCell(depth: u32, offset: u32): usize {
  if (depth) return load<u32>(OPEN_OBJECTS + (depth << 2)) + offset;
  const cell = RECORD_CELLS + offset;
  if (!load<u32>(cell, CellField.Next)) {
    store<u32>(cell, firstUsedCell, CellField.Next);
    firstUsedCell = cell;
  }
  return cell;
}


@inline
function getSlotOffset(slot: RecordSlot): u32 {
  return slot * CellField.End;
}

function getSlotNode(slot: RecordSlot): usize {
  const members = load<u32>(load<u32>(recordType, TypeField.Record), NodeField.Table);
  return load<u32>(members + slot * MemberField.End, MemberField.Node);
}

/** Returns false if the subrecord is too short. */
@inline
function runStep(step: usize): bool {
  const groups = load<u32>(step, StepField.Groups);
  if (groups) enterGroups(groups, load<u32>(step, StepField.OpensItems) != 0);
  const node = load<u32>(step, StepField.Node);
  const depth = load<u32>(step, StepField.Depth);
  const offset = load<u32>(step, StepField.Offset);
  switch (load<u32>(step, StepField.Kind)) {
    case StepKind.Assign:
      return decodeValue(node, getCell(depth, offset));
    case StepKind.Spread:
      return spreadMembers(node, depth);
    case StepKind.Append: {
      const item = allocateCells(1);
      if (!decodeValue(node, item)) return false;
      appendCell(getCell(depth, offset), load<u32>(step, StepField.List), item);
      return true;
    }
    case StepKind.EditorId: {
      if (requiresLeadingEditorId() && subrecordStart != bodyStart + SUBRECORD_HEADER_BYTES) break;
      const cell = getCell(0, offset);
      if (!load<u32>(cell, CellField.Node))
        writeCell(cell, getSlotNode(RecordSlot.EditorId), subrecordStart, subrecordSize);
      break;
    }
    case StepKind.ConditionText: {
      if (!lastCondition) return true;
      store<u32>(lastCondition + offset, subrecordStart);
      store<u32>(lastCondition + offset, subrecordSize, 4);
      break;
    }
  }
  return decodeValue(node, DISCARDED_CELL);
}

function enterGroups(groups: usize, opensItems: bool): void {
  for (let group = groups; load<u32>(group, GroupField.Object); group += GroupField.End) {
    const depth = load<u32>(group, GroupField.Depth);
    const listNode = load<u32>(group, GroupField.List);
    let cell = getCell(depth, load<u32>(group, GroupField.Offset));
    if (listNode) {
      if (opensItems || !load<u32>(cell, CellField.Address)) appendCell(cell, listNode, allocateCells(1));
      cell = load<u32>(cell, CellField.Length);
    }
    if (!load<u32>(cell, CellField.Node)) {
      const node = load<u32>(group, GroupField.Object);
      writeCell(cell, node, allocateCells(load<u32>(node, NodeField.Count)), 0);
    }
    store<u32>(OPEN_OBJECTS + ((depth + 1) << 2), load<u32>(cell, CellField.Address));
  }
}

function spreadMembers(node: usize, depth: u32): bool {
  const membersEnd = getMembersEnd(node);
  for (let member: usize = load<u32>(node, NodeField.Table); member < membersEnd; member += MemberField.End) {
    if (endsBeforeMember(node, member)) break;
    const isField = load<u32>(member, MemberField.Name) != 0;
    const cell = isField ? getCell(depth, load<u32>(member, MemberField.Offset)) : DISCARDED_CELL;
    if (!decodeValue(load<u32>(member, MemberField.Node), cell)) return false;
  }
  return true;
}

function appendUndecoded(): void {
  const signature = allocate(CellField.End);
  store<u32>(signature, subrecordSignature);
  const listNode = getSlotNode(RecordSlot.Undecoded);
  const item = allocateCells(1);
  writeCell(item, getChild(listNode), signature, 0);
  appendCell(getCell(0, getSlotOffset(RecordSlot.Undecoded)), listNode, item);
}
