// The values of each query: a default range, and cases that override it for single speakers or groups.

import { CaseWord, ColumnWord, LANES_PER_VECTOR } from "./layout";
import { Table } from "./table";

export const CASE_BYTES = CaseWord.Count * 4;


@unmanaged
export class Column {
  /** The default range. Every range in this module is two f32 values, low then high. */
  range: u64;
  cases: usize;
  caseCount: i32;
  caseCapacity: i32;
  /** The global `revision` of the last change to this column. */
  revision: i32;
  /** Until the bindings supply its values, a column has `ANY_RANGE` for every speaker. */
  isSupplied: bool;
  /** Scratch space for `listPendingQueries`. */
  isListed: bool;
}

/** From minus infinity to infinity. */
const ANY_RANGE: u64 = 0x7f800000ff800000;

export const columns = new Table((offsetof<Column>() + 7) & ~7);
/** One plane for each group of speakers. */
const groups = new Table(1);
/** The size of each plane. */
export let planeBytes: i32 = 0;
/** Incremented on every change, to detect stale cached planes. */
export let revision: i32 = 0;
export let groupsRevision: i32 = 0;


@inline
export function getColumn(query: i32): Column {
  return changetype<Column>(columns.getAddress(query));
}


@inline
export function getGroupPlane(selector: i32): usize {
  return groups.start + <usize>~selector * planeBytes;
}


@inline
export function getCaseSelector(caseAddress: usize): i32 {
  return load<i32>(caseAddress, CaseWord.Selector * 4);
}


@inline
export function getCaseRange(caseAddress: usize): u64 {
  return load<u64>(caseAddress, CaseWord.Low * 4);
}

export function appendColumn(): void {
  changetype<Column>(columns.appendRow()).range = ANY_RANGE;
}

/** Discards the values of all columns. */
export function resetColumns(): void {
  revision++;
  for (let query = 0; query < columns.count; query++) {
    const column = getColumn(query);
    column.revision = revision;
    column.isSupplied = false;
    column.range = ANY_RANGE;
    column.caseCount = 0;
  }
}

/** Replaces `count` columns with those serialized at `input`. See `ColumnWord`. */
export function setColumns(input: usize, count: i32): void {
  revision++;
  for (; count > 0; count--) {
    const column = getColumn(load<i32>(input, ColumnWord.Query * 4));
    column.revision = revision;
    column.isSupplied = true;
    column.range = load<u64>(input, ColumnWord.Low * 4);
    column.caseCount = load<i32>(input, ColumnWord.CaseCount * 4);
    if (column.caseCount > column.caseCapacity) {
      column.caseCapacity = max(column.caseCount, column.caseCapacity * 2);
      column.cases = heap.alloc(column.caseCapacity * CASE_BYTES);
    }
    input += ColumnWord.Count * 4;
    memory.copy(column.cases, input, column.caseCount * CASE_BYTES);
    input += column.caseCount * CASE_BYTES;
  }
}

/**
 * Sets the plane size and returns the address of the group planes, which the bindings fill. Their contents are
 * preserved if the plane size is unchanged.
 */
export function reserveGroups(groupCount: i32, laneCount: i32): usize {
  groupsRevision = ++revision;
  planeBytes = (laneCount / LANES_PER_VECTOR) * 16;
  groups.resize(groupCount * planeBytes);
  return groups.start;
}

/** Returns the index of the last case of `column` that selects the speaker in `lane`, or -1. */
@inline
export function findCase(column: Column, lane: i32): i32 {
  let caseIndex = column.caseCount - 1;
  for (; caseIndex >= 0; caseIndex--) {
    const selector = getCaseSelector(column.cases + caseIndex * CASE_BYTES);
    if (selector >= 0 ? selector == lane : (load<u8>(getGroupPlane(selector) + (lane >> 3)) >> ((<u8>lane) & 7)) & 1)
      break;
  }
  return caseIndex;
}


@inline
export function selectRange(column: Column, caseIndex: i32): u64 {
  return caseIndex < 0 ? column.range : getCaseRange(column.cases + caseIndex * CASE_BYTES);
}
