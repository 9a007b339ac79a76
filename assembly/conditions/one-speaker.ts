// Evaluates every list for one speaker, in three passes: look up each query once, compare each test once (four at a
// time), and fold the steps without branching.

import { findCase, getColumn, columns, selectRange } from "./columns";
import { compareRange, compareRangeVectors } from "./compare";
import { NO, NO_SPEAKER, TraceWord, YES } from "./layout";
import { ALWAYS, ENDS_GROUP, ENDS_LIST, getFirstStep, lists, STEP_TEST_SHIFT, steps, getTest, tests } from "./program";
import { reserveExchange, Table } from "./table";

const ranges = new Table(8);
const testVerdicts = new Table(1);
const traceRows = new Table(TraceWord.Count * 4);

/** Returns the address of one verdict byte for each list. */
export function evaluateAllLists(lane: i32): usize {
  lookUpQueries(lane);
  compareTests();
  const verdicts = reserveExchange(lists.count);
  foldSteps(verdicts);
  return verdicts;
}

function lookUpQueries(lane: i32): void {
  ranges.resize(columns.count);
  for (let query = 0; query < columns.count; query++) {
    const column = getColumn(query);
    store<u64>(ranges.start + ((<usize>query) << 3), selectRange(column, findCase(column, lane)));
  }
}


@inline
function loadRangePair(first: i32, second: i32): v128 {
  const start = ranges.start;
  return i64x2(load<i64>(start + ((<usize>first) << 3)), load<i64>(start + ((<usize>second) << 3)));
}

function compareTests(): void {
  testVerdicts.resize(tests.count);
  const last = tests.count - 1;
  for (let test = 0; test <= last; test += 4) {
    const a = getTest(test);
    const b = getTest(min(test + 1, last));
    const c = getTest(min(test + 2, last));
    const d = getTest(min(test + 3, last));
    const front = loadRangePair(a.query, b.query);
    const back = loadRangePair(c.query, d.query);
    const comparandFront = loadRangePair(a.comparand, b.comparand);
    const comparandBack = loadRangePair(c.comparand, d.comparand);
    const verdicts = compareRangeVectors(
      v128.shuffle<f32>(front, back, 0, 2, 4, 6),
      v128.shuffle<f32>(front, back, 1, 3, 5, 7),
      v128.shuffle<f32>(comparandFront, comparandBack, 0, 2, 4, 6),
      v128.shuffle<f32>(comparandFront, comparandBack, 1, 3, 5, 7),
      i32x4(a.accepted, b.accepted, c.accepted, d.accepted),
    );
    const halves = i16x8.narrow_i32x4_u(verdicts, verdicts);
    v128.store32_lane(testVerdicts.start + test, i8x16.narrow_i16x8_u(halves, halves), 0);
  }
}

function foldSteps(verdicts: usize): void {
  const testVerdictsStart = testVerdicts.start;
  let group = NO;
  let list = YES;
  for (let address = steps.start, end = steps.getAddress(steps.count); address < end; address += 4) {
    const step = load<i32>(address);
    group = max(group, <i32>load<u8>(testVerdictsStart + (step >> STEP_TEST_SHIFT)));
    list = min(list, select(group, YES, step & ENDS_GROUP));
    group = select(NO, group, step & ENDS_GROUP);
    // Every step stores a verdict, but only the last step of a list advances the output address.
    store<u8>(verdicts, list);
    verdicts += <usize>((step & ENDS_LIST) != 0);
    list = select(YES, list, step & ENDS_LIST);
  }
}

/** Returns the verdict of `list` for the speaker in `lane`, and writes a `TraceWord` row for each condition. */
export function traceList(list: i32, lane: i32): i32 {
  traceRows.resize(0);
  let group = NO;
  let verdict = YES;
  for (let address = getFirstStep(list), step = 0; !(step & ENDS_LIST); address += 4) {
    step = load<i32>(address);
    if (step >> STEP_TEST_SHIFT == ALWAYS) break;
    const test = getTest(step >> STEP_TEST_SHIFT);
    const column = getColumn(test.query);
    const caseIndex = lane == NO_SPEAKER ? -1 : findCase(column, lane);
    const result = compareRange(test, selectRange(column, caseIndex));

    const row = traceRows.appendRow();
    store<i32>(row, test.query, TraceWord.Query * 4);
    store<i32>(row, test.comparand, TraceWord.Comparand * 4);
    store<i32>(row, test.accepted, TraceWord.Accepted * 4);
    store<i32>(row, step & ENDS_GROUP, TraceWord.EndsGroup * 4);
    store<i32>(row, caseIndex, TraceWord.Case * 4);
    store<i32>(row, result, TraceWord.Verdict * 4);

    group = max(group, result);
    if (step & ENDS_GROUP) {
      verdict = min(verdict, group);
      group = NO;
    }
  }
  return verdict;
}

export function getTraceTable(): usize {
  return traceRows.start;
}

export function getTraceLength(): i32 {
  return traceRows.count;
}
