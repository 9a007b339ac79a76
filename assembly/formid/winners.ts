// The winner table: a chained hash table from a load-order FormID to every version of that form. A form's winner
// precedes its other versions in the chain, so the lookup time does not depend on the number of overrides.

import { CELL, DIAL, isCellType, RecordFlag, RunWord, WRLD } from "../container/layout";
import { ARMA, ARMO, hashFormId, NO_ENTRY, OverrideStatus, WinnerPass } from "./layout";

const RUN_BYTES: usize = RunWord.Count * 4;

// Columns with one word per entry, except for `statuses`, which has one byte.
let ids: usize = 0;
let types: usize = 0;
let nextInChain: usize = 0;
let statuses: usize = 0;
let buckets: usize = 0;
let bucketBits: u32 = 0;

let pluginStart: i32 = 0;
let needsOriginals = false;
let firstOwnId: u32 = 0;
let ownIdCount: u32 = 0;
let ownIdsAreUnused = false;
/** Whether the current run has a new ID that an earlier plugin could have used. */
let hasInjectedId = false;

/** `bucketCount` must be a power of two, every bucket `NO_ENTRY`, and every status `Winner` or `Unlisted`. */
export function setWinnerTable(
  idColumn: usize,
  typeColumn: usize,
  chainColumn: usize,
  statusColumn: usize,
  bucketList: usize,
  bucketCount: u32,
): void {
  ids = idColumn;
  types = typeColumn;
  nextInChain = chainColumn;
  statuses = statusColumn;
  buckets = bucketList;
  bucketBits = ctz(bucketCount);
}


@inline
function getCellAddress(column: usize, row: i32): usize {
  return column + ((<usize>row) << 2);
}


@inline
function getBucketAddress(id: u32): usize {
  return getCellAddress(buckets, hashFormId(id, bucketBits));
}

/** Inserts `entry` into a chain at `link`, the address of a bucket or of another entry's `nextInChain`. */
@inline
function insertEntry(link: usize, entry: i32): void {
  store<i32>(getCellAddress(nextInChain, entry), load<i32>(link));
  store<i32>(link, entry);
}


@inline
function isPartial(type: u32, flags: u32): bool {
  return (flags & RecordFlag.Partial) != 0 && (type == CELL || type == DIAL || type == WRLD);
}


@inline
function isArmor(type: u32): bool {
  return type == ARMO || type == ARMA;
}

/**
 * Starts the next plugin, which owns `idCount` IDs from `firstId`. `areUnused` means that no earlier plugin can contain
 * any of them. `hasMasters` means that it has masters and all are loaded, so any other new ID is injected.
 */
export function startPlugin(firstEntry: i32, hasMasters: bool, firstId: u32, idCount: u32, areUnused: bool): void {
  pluginStart = firstEntry;
  needsOriginals = hasMasters;
  firstOwnId = firstId;
  ownIdCount = idCount;
  ownIdsAreUnused = areUnused;
}


@inline
function isOwnId(id: u32): bool {
  return id - firstOwnId < ownIdCount;
}

/**
 * Returns the current winner for `id`, or `NO_ENTRY`. The current plugin's entries come first in each chain, so the
 * search for an ID that earlier plugins cannot contain stops before it reaches uncached memory.
 */
@inline
function findCurrentWinner(id: u32, bucket: usize): i32 {
  const minEntry = ownIdsAreUnused && isOwnId(id) ? pluginStart : 0;
  for (let entry = load<i32>(bucket); entry >= minEntry; entry = load<i32>(getCellAddress(nextInChain, entry))) {
    if (load<u32>(getCellAddress(ids, entry)) == id) return entry;
  }
  return NO_ENTRY;
}

/**
 * Adds the entries of those of the `count` `RunWord` rows at `runs` that belong to `pass`. `endRow` is the exclusive end
 * row of the last run. Overwrites `runs` with the type of each run that has an injected ID, and returns their count.
 */
export function addRuns(runs: usize, count: i32, endRow: i32, pass: WinnerPass): i32 {
  let injectedCount = 0;
  for (let run = runs; count > 0; count--, run += RUN_BYTES) {
    const type = load<u32>(run, RunWord.Type * 4);
    if (isCellType(type) != (pass == WinnerPass.CellTypes)) continue;
    const partial = isPartial(type, load<u32>(run, RunWord.Flags * 4));
    const end = pluginStart + (count == 1 ? endRow : load<i32>(run + RUN_BYTES, RunWord.FirstRow * 4));
    hasInjectedId = false;
    for (let entry = pluginStart + load<i32>(run, RunWord.FirstRow * 4); entry < end; entry++) {
      addEntry(entry, type, partial);
    }
    if (hasInjectedId) store<u32>(getCellAddress(runs, injectedCount++), type);
  }
  return injectedCount;
}


@inline
function addEntry(entry: i32, type: u32, partial: bool): void {
  store<u32>(getCellAddress(types, entry), type);
  const id = load<u32>(getCellAddress(ids, entry));
  // A record with a null FormID cannot be referenced or overridden.
  if (!id) return;

  const bucket = getBucketAddress(id);
  const previousWinner = findCurrentWinner(id, bucket);
  let status = OverrideStatus.Winner;
  if (previousWinner != NO_ENTRY) status = resolveOverride(entry, previousWinner, type, partial);
  else if (partial && needsOriginals && !isOwnId(id)) status = OverrideStatus.PartialWithoutOriginal;
  else if (!ownIdsAreUnused || !isOwnId(id)) hasInjectedId = true;

  store<u8>(statuses + entry, status);
  if (status == OverrideStatus.Winner) {
    insertEntry(bucket, entry);
    if (previousWinner != NO_ENTRY)
      store<u8>(
        statuses + previousWinner,
        previousWinner < pluginStart ? OverrideStatus.Overridden : OverrideStatus.Duplicate,
      );
  } else if (status == OverrideStatus.PartialOverride) {
    insertEntry(getCellAddress(nextInChain, previousWinner), entry);
  }
}


@inline
function resolveOverride(entry: i32, winner: i32, type: u32, partial: bool): OverrideStatus {
  const winnerType = load<u32>(getCellAddress(types, winner));
  if (type != winnerType && !(isArmor(type) && isArmor(winnerType))) return OverrideStatus.TypeMismatch;
  return partial ? OverrideStatus.PartialOverride : <OverrideStatus>load<u8>(statuses + entry);
}
