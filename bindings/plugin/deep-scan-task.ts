import { acquireArena, setCoreModule } from "../wasm/index.js";
import { loadBatch } from "./batch.js";
import type { BatchTask } from "./job.js";
import { takeParseErrors } from "./parse-errors.js";

export interface SubrecordTotals {
  /** The subrecord count, excluding those of `TES4` and the `XXXX` size prefixes. */
  readonly subrecords: number;
  /** The total size of their data, after inflating. */
  readonly payloadBytes: number;
}

export const task: BatchTask<undefined, undefined, SubrecordTotals> = {
  prepare(module) {
    setCoreModule(module);
    acquireArena();
  },
  startJob() {
    const totals = { subrecords: 0, payloadBytes: 0 };
    return {
      runBatch(chunk, offsets) {
        const { core } = loadBatch(chunk, offsets);
        totals.subrecords += core.exports.scanSubrecords(core.freeAddress);
        totals.payloadBytes += core.exports.payloadBytes.value;
        return takeParseErrors(core);
      },
      finish: () => totals,
    };
  },
};
