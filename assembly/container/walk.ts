// Indexes a plugin one window at a time, reading only headers. Every size is checked against its container by
// subtraction, which cannot overflow. After an error, the walk resumes at the nearest reliable offset.

import { reportError, reportErrorAtOffset, fileToMemory, mapFile } from "./parse-errors";
import {
  ParseErrorCode,
  GRUP,
  GroupField,
  GroupWord,
  HEADER_BYTES,
  MAX_DEPTH,
  MAX_RECORD_BYTES,
  NO_ROW,
} from "./layout";
import { CELL, CellGroupMode, GroupType, isCellType, WRLD } from "./layout";
import { RecordColumn, RecordField, RunWord, WALK_STATE_BYTES, WINDOW_ROWS } from "./layout";
import { Container, WalkState, canContainGroup, canContainRecord, getParentSignature } from "./walk-state";

const HEADER: u32 = HEADER_BYTES;
const COLUMN_BYTES = WINDOW_ROWS * 4;

/** The output addresses of the next record (in the first column), the next run row and the next group row. */
let nextRecord: usize = 0;
let nextRun: usize = 0;
let nextGroup: usize = 0;
let cellGroupMode = CellGroupMode.Index;

/** Indexes the valid records of one run that start at or before `lastStart`. This is the walk's hot loop. */
@inline
function indexRun(walk: WalkState, container: Container, lastStart: u32): void {
  const toMemory = fileToMemory;
  const lastPossibleStart = container.end - HEADER;
  let position = walk.position;
  let output = nextRecord;
  const signature = load<u32>(position + toMemory, RecordField.Signature);
  const flags = load<u32>(position + toMemory, RecordField.Flags);
  if (!signature || (container.allowsOnlyCellTypes && !isCellType(signature))) return;

  do {
    const header = position + toMemory;
    const size = load<u32>(header, RecordField.Size);
    if (load<u32>(header, RecordField.Signature) != signature || load<u32>(header, RecordField.Flags) != flags) break;
    if (size > lastPossibleStart - position || size > <u32>MAX_RECORD_BYTES) break;
    store<u32>(output, load<u32>(header, RecordField.FormId), RecordColumn.FormId * COLUMN_BYTES);
    store<u32>(output, position, RecordColumn.Offset * COLUMN_BYTES);
    output += 4;
    position += HEADER + size;
  } while (position <= lastStart);
  if (output == nextRecord) return;

  store<u32>(nextRun, walk.recordCount, RunWord.FirstRow * 4);
  store<u32>(nextRun, signature, RunWord.Type * 4);
  store<u32>(nextRun, flags, RunWord.Flags * 4);
  store<i32>(nextRun, container.groupRow, RunWord.Group * 4);
  store<u32>(nextRun, position, RunWord.End * 4);
  nextRun += RunWord.Count * 4;
  walk.runCount++;
  walk.recordCount += (<u32>(output - nextRecord)) >> 2;
  walk.position = position;
  walk.lastSignature = signature;
  walk.lastFormId = load<u32>(output - 4, RecordColumn.FormId * COLUMN_BYTES);
  nextRecord = output;
}

/**
 * Reports a record that `indexRun` rejected, and skips it. If its size is unusable, the next record cannot be located,
 * so the rest of `container` is skipped too.
 */
function skipBadRecord(walk: WalkState, container: Container, header: usize, fileSize: u32): void {
  const size = load<u32>(header, RecordField.Size);
  const remainingBytes = container.end - walk.position - HEADER;
  if (!load<u32>(header, RecordField.Signature)) {
    reportErrorAtOffset(ParseErrorCode.ZeroedHeader, walk.position, 0, remainingBytes + HEADER);
    walk.position = container.end;
  } else if (size > remainingBytes) {
    reportError(ParseErrorCode.RecordPastContainer, header, size, remainingBytes, <u32>(container.end == fileSize));
    walk.position = container.end;
  } else {
    const code = size > <u32>MAX_RECORD_BYTES ? ParseErrorCode.RecordTooLarge : ParseErrorCode.RecordMisplaced;
    reportError(code, header, MAX_RECORD_BYTES, size);
    walk.position += HEADER + size;
  }
}

/** Returns the row of the most recent record with `signature`, or -1. Like the game, it ignores the group's label. */
function findParent(walk: WalkState, header: usize, signature: u32): i32 {
  const parent = walk.getParent(signature);
  if (walk.lastSignature == signature) {
    parent.rowPlusOne = walk.recordCount;
    parent.formId = walk.lastFormId;
  }
  const label = load<u32>(header, GroupField.Label);
  if (!parent.rowPlusOne) reportError(ParseErrorCode.GroupWithoutParent, header, 0, label, signature);
  else if (label != parent.formId)
    reportError(ParseErrorCode.GroupLabelMismatch, header, parent.formId, label, signature);
  return <i32>parent.rowPlusOne - 1;
}

function isCellGroup(header: usize): bool {
  const label = load<u32>(header, GroupField.Label);
  return load<u32>(header, GroupField.Type) == GroupType.Top && (label == CELL || label == WRLD);
}

function openGroup(walk: WalkState, outer: Container, header: usize, fileSize: u32): void {
  const size = load<u32>(header, GroupField.Size);
  const remainingBytes = outer.end - walk.position;
  const hasInvalidSize = size < HEADER || size > remainingBytes;
  const end = hasInvalidSize ? outer.end : walk.position + size;
  if (size < HEADER) reportError(ParseErrorCode.GroupTooSmall, header, HEADER, size);
  // In a truncated file, every open group extends past the end. Only the outermost is reported.
  else if (size > remainingBytes && !outer.hasInvalidSize)
    reportError(ParseErrorCode.GroupPastContainer, header, size, remainingBytes, <u32>(end == fileSize));

  if (walk.depth == <u32>MAX_DEPTH) {
    reportError(ParseErrorCode.GroupTooDeep, header, MAX_DEPTH);
    walk.position = end;
    return;
  }

  let allowsOnlyCellTypes = outer.allowsOnlyCellTypes;
  if (!walk.depth && cellGroupMode != CellGroupMode.Index) {
    // A parent in another top group would depend on which groups are skipped.
    walk.clearParents();
    allowsOnlyCellTypes = isCellGroup(header);
    if (allowsOnlyCellTypes && cellGroupMode == CellGroupMode.Skip) {
      walk.skippedGroupCount++;
      walk.position = end;
      return;
    }
  }

  const type = load<u32>(header, GroupField.Type);
  const signature = getParentSignature(type);
  const group = walk.getContainer(++walk.depth);
  group.end = end;
  group.type = type;
  group.groupRow = walk.groupCount++;
  group.parentRow = signature ? findParent(walk, header, signature) : outer.parentRow;
  group.hasInvalidSize = hasInvalidSize;
  group.allowsOnlyCellTypes = allowsOnlyCellTypes;

  store<u32>(nextGroup, type, GroupWord.Type * 4);
  store<u32>(nextGroup, load<u32>(header, GroupField.Label), GroupWord.Label * 4);
  store<u32>(nextGroup, walk.position, GroupWord.Offset * 4);
  store<i32>(nextGroup, outer.groupRow, GroupWord.ParentGroup * 4);
  store<i32>(nextGroup, group.parentRow, GroupWord.ParentRecord * 4);
  nextGroup += GroupWord.Count * 4;
  walk.position += HEADER;
  walk.lastSignature = 0;
}

function canContainHeader(container: Container, header: usize): bool {
  const signature = load<u32>(header, RecordField.Signature);
  return signature == GRUP
    ? canContainGroup(container.type, load<u32>(header, GroupField.Type))
    : canContainRecord(container.type, signature);
}

/**
 * Indexes the headers that end in `window`, which holds the file from `byteOffset`. Windows must be passed in order.
 * Only those that end at or before the walk's position may be left out. `start` is the end offset of the `TES4` record.
 * `records`, `runs` and `groups` receive this window's rows.
 */
export function walkWindow(
  window: usize,
  byteOffset: u32,
  byteLength: u32,
  start: u32,
  fileSize: u32,
  mode: CellGroupMode,
  records: usize,
  runs: usize,
  groups: usize,
): void {
  const walk = changetype<WalkState>(window - WALK_STATE_BYTES);
  const windowEnd = byteOffset + byteLength;
  mapFile(window, byteOffset);
  nextRecord = records;
  nextRun = runs;
  nextGroup = groups;
  cellGroupMode = mode;

  if (!walk.position) {
    const file = walk.getContainer(0);
    file.end = fileSize;
    file.groupRow = file.parentRow = NO_ROW;
    walk.position = start;
  }

  while (true) {
    const container = walk.getContainer(walk.depth);
    const position = walk.position;
    const header = position + fileToMemory;
    const remainingBytes = container.end - position;

    if (remainingBytes < HEADER) {
      if (remainingBytes)
        reportErrorAtOffset(
          ParseErrorCode.HeaderTruncated,
          position,
          HEADER,
          remainingBytes,
          <u32>(container.end == fileSize),
        );
      walk.position = container.end;
      if (!walk.depth) break;
      walk.depth--;
    } else if (position + HEADER > windowEnd) {
      break;
    } else if (container.hasInvalidSize && !canContainHeader(container, header)) {
      walk.depth--;
    } else if (load<u32>(header, RecordField.Signature) == GRUP) {
      openGroup(walk, container, header, fileSize);
    } else {
      const isSingleRecordRun = container.hasInvalidSize || !walk.depth;
      indexRun(walk, container, isSingleRecordRun ? position : min(container.end, windowEnd) - HEADER);
      if (walk.position == position) skipBadRecord(walk, container, header, fileSize);
      else if (!walk.depth) reportError(ParseErrorCode.RecordOutsideGroup, header);
    }
  }
  memory.copy(window - HEADER, window + byteLength - HEADER, HEADER);
}
