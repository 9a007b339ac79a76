// Finds the queries that an evaluation still needs. A list that fails while some of its queries can have any value also
// fails with their actual values, so the bindings need not compute those.

import { getColumn, resetColumns } from "./columns";
import { ENDS_LIST, getFirstStep, getTest, lists, STEP_TEST_SHIFT } from "./program";
import { Table } from "./table";

const pendingQueries = new Table(4);
/** A byte for each list: 0xff once all of its queries are known to have values. */
const completeLists = new Table(1);

/** Discards the values of all queries. */
export function resetQueries(): void {
  resetColumns();
  memory.fill(completeLists.start, 0, completeLists.count);
}

/**
 * Lists the queries without values in the lists whose byte at `verdicts` is not `NO`. Returns their count. They are
 * distinct i32 values at `getPendingQueryTable`.
 */
export function listPendingQueries(verdicts: usize): i32 {
  pendingQueries.resize(0);
  completeLists.resize(lists.count);
  const completeStart = completeLists.start;
  for (let list = 0; list < lists.count; list++) {
    // `NO` is 0. One test for both bytes is predictable, and a test of the verdict alone is not.
    if (!(load<u8>(verdicts + list) & ~load<u8>(completeStart + list))) continue;
    let pendingCount = 0;
    for (let address = getFirstStep(list), step = 0; !(step & ENDS_LIST); address += 4) {
      step = load<i32>(address);
      const test = getTest(step >> STEP_TEST_SHIFT);
      pendingCount += <i32>addIfPending(test.query) + <i32>addIfPending(test.comparand);
    }
    if (pendingCount == 0) store<u8>(completeStart + list, 0xff);
  }
  for (let index = 0; index < pendingQueries.count; index++)
    getColumn(load<i32>(pendingQueries.getAddress(index))).isListed = false;
  return pendingQueries.count;
}

export function getPendingQueryTable(): usize {
  return pendingQueries.start;
}

/** Returns whether `query` is pending. */
@inline
function addIfPending(query: i32): bool {
  const column = getColumn(query);
  if (column.isSupplied) return false;
  if (!column.isListed) store<i32>(pendingQueries.appendRow(), query);
  column.isListed = true;
  return true;
}
