import type { Problem } from "../io/index.js";
import { getCoreModule } from "../wasm/index.js";
import { type SubrecordTotals, task } from "./deep-scan-task.js";
import { TASK_SCRIPT } from "./generated/deep-scan-task.js";
import type { PluginFile } from "./plugin-file.js";
import { type WorkOptions, runBatches } from "./run-batches.js";

export interface DeepScan extends SubrecordTotals {
  /** All problems of the file, including those found while indexing. */
  readonly problems: readonly Problem[];
  /** The number of threads that took part, including the calling thread. */
  readonly threads: number;
}

export async function runDeepScan(file: PluginFile, options?: WorkOptions): Promise<DeepScan> {
  await file.loadIndex(options?.signal);
  const request = { task, script: TASK_SCRIPT, module: getCoreModule(), input: undefined };
  const jobs = await runBatches(request, [{ file, createInput: () => undefined }], options);
  const sumField = (key: keyof SubrecordTotals): number => jobs.reduce((sum, { output }) => sum + output[key], 0);
  return {
    subrecords: sumField("subrecords"),
    payloadBytes: sumField("payloadBytes"),
    problems: [...file.problems],
    threads: jobs.at(-1)?.threadCount ?? 1,
  };
}
