// Evaluates lists for all speakers at once. Each speaker is one bit lane in a pair of planes, "must pass" followed by
// "may pass", on which three-valued AND and OR are the bitwise operations.

import {
  CASE_BYTES,
  revision,
  getColumn,
  getGroupPlane,
  groupsRevision,
  planeBytes,
  getCaseRange,
  getCaseSelector,
} from "./columns";
import { compareRange } from "./compare";
import { NO, YES } from "./layout";
import { ENDS_GROUP, ENDS_LIST, getFirstStep, lists, STEP_TEST_SHIFT, Test, getTest, tests } from "./program";
import { reserveExchange, Table } from "./table";

/** With fewer cases than this, recomputing a test's planes is cheaper than touching new memory to cache them. */
const MIN_CASES_TO_CACHE = 6;


@unmanaged
class CachedPair {
  pair: usize;
  planeBytes: i32;
  /** The global `revision` at which the planes were computed. */
  revision: i32;
}

const cache = new Table(offsetof<CachedPair>());
/** Three plane pairs: the accumulated result, the current OR group, and one uncached test. */
const workPlanes = new Table(1);

/** Resets the result so that every speaker passes. Returns the address of its plane pair. */
export function resetSpeakerMasks(): usize {
  cache.resize(tests.count);
  workPlanes.resize(6 * planeBytes);
  fillPair(workPlanes.start, YES);
  return workPlanes.start;
}

/** Combines the result with the speakers that pass `list`, by three-valued AND. */
export function intersectSpeakerMasks(list: i32): void {
  const result = workPlanes.start;
  const group = result + 2 * planeBytes;
  const temporaryPair = group + 2 * planeBytes;
  let groupIsOpen = false;
  for (let offset = getFirstStep(list), step = 0; !(step & ENDS_LIST); offset += 4) {
    step = load<i32>(offset);
    let pair = getTestMasks(step >> STEP_TEST_SHIFT, temporaryPair);
    if (groupIsOpen) {
      unionPair(group, pair);
      pair = group;
    } else if (!(step & ENDS_GROUP)) {
      memory.copy(group, pair, 2 * planeBytes);
    }
    groupIsOpen = !(step & ENDS_GROUP);
    if (!groupIsOpen) intersectPair(result, pair);
  }
}

/** Returns the number of speakers in the group `selector` whose bit is set in `plane`. */
export function countLanes(plane: usize, selector: i32): i32 {
  const mask = getGroupPlane(selector);
  let sums = i32x4.splat(0);
  for (let offset = 0, size = planeBytes; offset < size; offset += 16) {
    const bytes = i8x16.popcnt(v128.and(v128.load(plane + offset), v128.load(mask + offset)));
    sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(bytes)));
  }
  sums = i32x4.add(sums, v128.shuffle<i32>(sums, sums, 2, 3, 0, 1));
  return i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1);
}

/**
 * Counts the speakers in the group `selector` for every list. Returns the address of two columns with one word per
 * list: the `YES` counts, then the `MAYBE` counts.
 */
export function countSpeakersPerList(selector: i32): usize {
  const counts = reserveExchange(lists.count << 3);
  for (let list = 0; list < lists.count; list++) {
    const pair = resetSpeakerMasks();
    intersectSpeakerMasks(list);
    const mustPass = countLanes(pair, selector);
    store<i32>(counts + ((<usize>list) << 2), mustPass);
    store<i32>(counts + ((<usize>(lists.count + list)) << 2), countLanes(pair + planeBytes, selector) - mustPass);
  }
  return counts;
}

/** Returns the address of a test's plane pair, either cached or computed into `temporaryPair`. */
function getTestMasks(testIndex: i32, temporaryPair: usize): usize {
  const test = getTest(testIndex);
  if (getColumn(test.query).caseCount < MIN_CASES_TO_CACHE) return computeTestMasks(test, temporaryPair);
  const cached = changetype<CachedPair>(cache.getAddress(testIndex));
  if (cached.revision >= max(groupsRevision, max(getColumn(test.query).revision, getColumn(test.comparand).revision)))
    return cached.pair;
  if (cached.planeBytes != planeBytes) cached.pair = heap.alloc(2 * planeBytes);
  cached.planeBytes = planeBytes;
  cached.revision = revision;
  return computeTestMasks(test, cached.pair);
}

function computeTestMasks(test: Test, pair: usize): usize {
  const column = getColumn(test.query);
  fillPair(pair, compareRange(test, column.range));
  for (let offset = column.cases, end = offset + column.caseCount * CASE_BYTES; offset < end; offset += CASE_BYTES) {
    const verdict = compareRange(test, getCaseRange(offset));
    writeMaskBits(pair, getCaseSelector(offset), verdict == YES);
    writeMaskBits(pair + planeBytes, getCaseSelector(offset), verdict != NO);
  }
  return pair;
}


@inline
function writeMaskBits(plane: usize, selector: i32, isSet: bool): void {
  if (selector >= 0) {
    const byte = plane + (selector >> 3);
    const bit = 1 << (selector & 7);
    store<u8>(byte, isSet ? load<u8>(byte) | bit : load<u8>(byte) & ~bit);
    return;
  }
  const mask = getGroupPlane(selector);
  const bits = splatBoolean(isSet);
  for (let offset = 0, size = planeBytes; offset < size; offset += 16) {
    v128.store(plane + offset, v128.bitselect(bits, v128.load(plane + offset), v128.load(mask + offset)));
  }
}


@inline
function splatBoolean(isSet: bool): v128 {
  return i32x4.splat(-(<i32>isSet));
}

function fillPair(pair: usize, verdict: i32): void {
  const mustPass = splatBoolean(verdict == YES);
  const mayPass = splatBoolean(verdict != NO);
  for (let offset = 0, size = planeBytes; offset < size; offset += 16) {
    v128.store(pair + offset, mustPass);
    v128.store(pair + size + offset, mayPass);
  }
}

function intersectPair(target: usize, pair: usize): void {
  for (let offset = 0, size = 2 * planeBytes; offset < size; offset += 16) {
    v128.store(target + offset, v128.and(v128.load(target + offset), v128.load(pair + offset)));
  }
}

function unionPair(target: usize, pair: usize): void {
  for (let offset = 0, size = 2 * planeBytes; offset < size; offset += 16) {
    v128.store(target + offset, v128.or(v128.load(target + offset), v128.load(pair + offset)));
  }
}
