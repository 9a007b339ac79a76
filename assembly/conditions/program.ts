// Compiles CTDA lists into one sequence of steps, each of which refers to a test.

import { Ctda, CTDA_BYTES, CTDA_OPERATOR_SHIFT, CtdaFlag, RunOn } from "./ctda-layout";
import { appendColumn, columns } from "./columns";
import { FUNCTION_COUNT, FunctionFlag, GET_GLOBAL_VALUE, ListFlag, LITERAL, ONE_AS_BITS, Outcome } from "./layout";
import { TARGET_IS_PLAYER, UNREADABLE_FUNCTION } from "./layout";
import { RowSet, Table } from "./table";

/** The leading fields of a row of `tests`. */
@unmanaged
export class Test {
  query: i32;
  comparand: i32;
  /** The `Outcome` bits that pass. */
  accepted: i32;
}

/** A step is a test index shifted left past these two bits. A list's last step has both, regardless of its OR flag. */
export const ENDS_GROUP = 1;
export const ENDS_LIST = 2;
export const STEP_TEST_SHIFT = 2;

const QUERY_FLAGS = CtdaFlag.UsesAliases | CtdaFlag.UsesPackageData | CtdaFlag.SwapsSubjectAndTarget;

/** By operator: ==, !=, >, >=, <, <=, and the two undefined ones, which pass. */
const ACCEPTED = memory.data<u8>([
  <u8>Outcome.Equal,
  <u8>(Outcome.Less | Outcome.Greater),
  <u8>Outcome.Greater,
  <u8>(Outcome.Greater | Outcome.Equal),
  <u8>Outcome.Less,
  <u8>(Outcome.Less | Outcome.Equal),
  <u8>Outcome.Any,
  <u8>Outcome.Any,
]);

/** `FunctionFlag` bits by function index. The bindings fill it. */
const functionFlags = heap.alloc(FUNCTION_COUNT);
const queries = new RowSet();
const distinctTests = new RowSet();
export const tests = distinctTests.rows;
export const steps = new Table(4);
/** The index of each list's first step. */
export const lists = new Table(4);

/** The query for the literal 1, the most common comparand. */
const ONE = internLiteral(ONE_AS_BITS);

/**
 * A test that always passes. It is the only step of an empty list, so loops need no special case. No condition compiles
 * to it.
 */
export const ALWAYS = distinctTests.intern(i32x4(internLiteral(0), internLiteral(0), Outcome.Any, 1), i32x4.splat(0));


@inline
export function getTest(test: i32): Test {
  return changetype<Test>(tests.getAddress(test));
}


@inline
export function getFirstStep(list: i32): usize {
  return steps.getAddress(load<i32>(lists.getAddress(list)));
}

export function getQueryCount(): i32 {
  return queries.rows.count;
}

export function getQueryTable(): usize {
  return queries.rows.start;
}

export function getFunctionFlagTable(): usize {
  return functionFlags;
}

/**
 * Compiles `listCount` lists. `conditions` has their CTDAs, with load-order FormIDs. The other arguments are arrays with
 * an element for each list: a u32 position of its first condition, counted from any origin and followed by that of the
 * end; the u32 ID of its quest; and a byte of `ListFlag`. Returns the union of those flags.
 */
export function compileLists(conditions: usize, offsets: usize, quests: usize, flags: usize, listCount: i32): i32 {
  let allFlags = 0;
  for (let list = 0; list < listCount; list++, offsets += 4, quests += 4, flags++) {
    const end = conditions + (load<u32>(offsets, 4) - load<u32>(offsets)) * CTDA_BYTES;
    const listFlags = compileList(conditions, end, load<i32>(quests), load<u8>(flags));
    store<u8>(flags, listFlags);
    allFlags |= listFlags;
    conditions = end;
  }
  return allFlags;
}

/** Returns `listFlags`, with `HasUnknownFunction` added if it applies. */
function compileList(start: usize, end: usize, quest: i32, listFlags: i32): i32 {
  store<i32>(lists.appendRow(), steps.count);
  if (listFlags & ListFlag.IsDamaged) {
    const query = internQuery(i32x4(UNREADABLE_FUNCTION, 0, 0, 0), i32x4.splat(0));
    addStep(distinctTests.intern(i32x4(query, ONE, Outcome.Equal, 0), i32x4.splat(0)), ENDS_LIST | ENDS_GROUP);
    return listFlags;
  }
  if (start == end) addStep(ALWAYS, ENDS_LIST | ENDS_GROUP);
  const targetFlag = listFlags & ListFlag.TargetIsPlayer ? TARGET_IS_PLAYER : 0;
  for (let ctda = start; ctda < end; ctda += CTDA_BYTES) {
    if (!(loadFunctionFlags(ctda) & FunctionFlag.IsKnown)) listFlags |= ListFlag.HasUnknownFunction;
    const continuesGroup = loadOperatorAndFlags(ctda) & CtdaFlag.Or;
    const endFlags = ctda + CTDA_BYTES == end ? ENDS_LIST | ENDS_GROUP : continuesGroup ? 0 : ENDS_GROUP;
    addStep(internTest(ctda, quest, targetFlag), endFlags);
  }
  return listFlags;
}


@inline
function addStep(test: i32, endFlags: i32): void {
  store<i32>(steps.appendRow(), (test << STEP_TEST_SHIFT) | endFlags);
}


@inline
function loadFunctionFlags(ctda: usize): i32 {
  return load<u8>(functionFlags + load<u16>(ctda, Ctda.Function));
}


@inline
function loadOperatorAndFlags(ctda: usize): i32 {
  return load<u8>(ctda, Ctda.OperatorAndFlags);
}


@inline
function internTest(ctda: usize, quest: i32, targetFlag: i32): i32 {
  const operatorAndFlags = loadOperatorAndFlags(ctda);
  const value = load<i32>(ctda, Ctda.Value);
  const comparand =
    operatorAndFlags & CtdaFlag.UsesGlobal
      ? internQuery(i32x4(GET_GLOBAL_VALUE, 0, value, 0), i32x4.splat(0))
      : value == ONE_AS_BITS
        ? ONE
        : internLiteral(value);
  const accepted = <i32>load<u8>(ACCEPTED + (operatorAndFlags >> CTDA_OPERATOR_SHIFT));
  return distinctTests.intern(
    i32x4(internConditionQuery(ctda, quest, targetFlag), comparand, accepted, 0),
    i32x4.splat(0),
  );
}

/** Returns a condition's query index. Fields that cannot affect the result are zeroed, so more queries are shared. */
@inline
function internConditionQuery(ctda: usize, quest: i32, targetFlag: i32): i32 {
  const functionIndex = <i32>load<u16>(ctda, Ctda.Function);
  const parameter1 = load<i32>(ctda, Ctda.Parameter1);
  const runOn = load<i32>(ctda, Ctda.RunOn);
  const hasSelector = runOn >= RunOn.QuestAlias;
  let flags = loadOperatorAndFlags(ctda) & QUERY_FLAGS;

  // A first parameter that is a null reference means the target.
  const mayNeedTarget = runOn == RunOn.Target || (flags & CtdaFlag.SwapsSubjectAndTarget) != 0 || parameter1 == 0;
  if (mayNeedTarget) flags |= targetFlag;
  const needsQuest =
    hasSelector || (flags & CtdaFlag.UsesAliases) != 0 || (loadFunctionFlags(ctda) & FunctionFlag.NeedsQuest) != 0;
  const argument =
    runOn == RunOn.Reference ? load<i32>(ctda, Ctda.Reference) : hasSelector ? load<i32>(ctda, Ctda.RunOnSelector) : 0;

  return internQuery(
    i32x4(functionIndex, flags, parameter1, load<i32>(ctda, Ctda.Parameter2)),
    i32x4(runOn, argument, needsQuest ? quest : 0, 0),
  );
}

function internLiteral(bits: i32): i32 {
  return internQuery(i32x4(LITERAL, 0, bits, 0), i32x4.splat(0));
}

function internQuery(front: v128, back: v128): i32 {
  const query = queries.intern(front, back);
  if (query == columns.count) appendColumn();
  return query;
}
