import { RunWord } from "../../assembly/container/layout.js";
import { ARMA, ARMO, NO_ENTRY, OverrideStatus, WinnerPass } from "../../assembly/formid/layout.js";
import type { RecordIndex } from "../plugin/index.js";
import type { Arena } from "../wasm/index.js";
import { computeBucketCount, computeBucketIndex, findRangeIndex } from "./buckets.js";
import type { Fixup } from "./fixup.js";
import type { LoadOrderFormId, Slot } from "./slots.js";
import { TableMemory } from "./table-memory.js";

export { NO_ENTRY };

export interface PluginInput {
  readonly index: RecordIndex;
  readonly fixup: Fixup;
  /** If false, a record that appears to be injected may override a record in a missing master. */
  readonly hasAllMasters: boolean;
  /** Rows that the game ignores if they are overrides. */
  readonly unlistedRows: readonly number[];
}

/** A large plugin is added in several calls, because engines switch to optimised code only between calls. */
const CHUNK_RUN_WORDS = 1024 * RunWord.Count;

/** The records of all plugins as one list of entries, and the winning version of each form. */
export class WinnerTable {
  readonly ids: Uint32Array;
  /** The record signature of each entry. */
  readonly types: Uint32Array;
  /** The `OverrideStatus` of each entry. */
  readonly statuses: Uint8Array;
  /** The first entry of each plugin, followed by the total entry count. */
  readonly starts: Uint32Array;
  /** The types that have a record whose ID is new to this table, but could be in use in an earlier plugin. */
  readonly injectedTypes = new Set<number>();
  readonly #nextInChain: Int32Array;
  readonly #buckets: Int32Array;

  /** `plugins` must be in load order. Without `hasCellTypes`, the entries of those types are left unresolved. */
  constructor(plugins: readonly PluginInput[], hasCellTypes: boolean) {
    const starts = (this.starts = new Uint32Array(plugins.length + 1));
    plugins.forEach(({ index }, plugin) => (starts[plugin + 1] = starts[plugin] + index.count));
    const count = starts[plugins.length];
    const bucketCount = computeBucketCount(count);

    const memory = new TableMemory(count);
    const { core } = memory;
    const [ids, types, nextInChain] = [0, 1, 2].map(() => core.allocate(count * 4));
    const statuses = core.allocate(count);
    const buckets = core.allocate(bucketCount * 4);
    core.bytes.fill(OverrideStatus.Winner, statuses, statuses + count);
    core.getWords(buckets, bucketCount).fill(NO_ENTRY);
    core.exports.setWinnerTable(ids, types, nextInChain, statuses, buckets, bucketCount);

    const runs = core.allocate(CHUNK_RUN_WORDS * 4);
    const usedSlots = new Set<Slot>();
    plugins.forEach(({ index, fixup, hasAllMasters, unlistedRows }, plugin) => {
      // No earlier plugin contains this plugin's IDs, unless it loads after a dependent or shares slot 0 with the
      // engine.
      const ownSlot = fixup.owners.at(-1)!;
      const isSlotUnused = !usedSlots.has(ownSlot) && ownSlot.base !== 0;
      for (const slot of fixup.owners) usedSlots.add(slot);
      core.exports.startPlugin(
        starts[plugin],
        hasAllMasters && fixup.masterCount > 0,
        ownSlot.base,
        ownSlot.objectMask + 1,
        isSlotUnused,
      );
      for (const row of unlistedRows) core.bytes[statuses + starts[plugin] + row] = OverrideStatus.Unlisted;
      fixup.remapIntoMemory(core, ids + starts[plugin] * 4, index.formIds);

      this.#addRuns(core, runs, index, WinnerPass.OtherTypes);
      if (hasCellTypes) this.#addRuns(core, runs, index, WinnerPass.CellTypes);
      if (plugin === 0) this.injectedTypes.clear();
    });
    // Each of these two types can override the other.
    if (this.injectedTypes.has(ARMO) || this.injectedTypes.has(ARMA)) this.injectedTypes.add(ARMO).add(ARMA);

    this.ids = memory.retainArray(Uint32Array, ids, count);
    this.types = memory.retainArray(Uint32Array, types, count);
    this.statuses = memory.retainArray(Uint8Array, statuses, count);
    this.#nextInChain = memory.retainArray(Int32Array, nextInChain, count);
    this.#buckets = memory.retainArray(Int32Array, buckets, bucketCount);
  }

  /** Returns the index in `plugins` of the plugin that contains `entry`. */
  getPluginIndex(entry: number): number {
    return findRangeIndex(this.starts, entry);
  }

  /** Returns the winning entry for `id`, or `NO_ENTRY` if no record has that ID. */
  findWinner(id: LoadOrderFormId): number {
    return this.#findInChain(id, this.#buckets[computeBucketIndex(id, this.#buckets.length)]);
  }

  /** Returns the entries for `id` that the game loads, in load order. */
  findVersions(id: LoadOrderFormId): number[] {
    const entries: number[] = [];
    for (let entry = this.findWinner(id); entry !== NO_ENTRY; entry = this.#findInChain(id, this.#nextInChain[entry])) {
      entries.push(entry);
    }
    return entries.sort((a, b) => a - b);
  }

  /** `buffer` is the address of `CHUNK_RUN_WORDS` words. */
  #addRuns(core: Arena, buffer: number, { runWords, count }: RecordIndex, pass: WinnerPass): void {
    for (let first = 0, end; first < runWords.length; first = end) {
      end = Math.min(first + CHUNK_RUN_WORDS, runWords.length);
      core.words.set(runWords.subarray(first, end), buffer >>> 2);
      const endRow = runWords.at(end + RunWord.FirstRow) ?? count;
      const typeCount = core.exports.addRuns(buffer, (end - first) / RunWord.Count, endRow, pass);
      for (let index = 0; index < typeCount; index++) this.injectedTypes.add(core.words[(buffer >>> 2) + index]);
    }
  }

  #findInChain(id: LoadOrderFormId, entry: number): number {
    while (entry !== NO_ENTRY && this.ids[entry] !== id) entry = this.#nextInChain[entry];
    return entry;
  }
}
