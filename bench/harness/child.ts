// Measures one library case in this process: child.js REQUEST. Prints a `Sample` as JSON.

import { readPeakMb } from "./peak-memory.js";
import type { Input, LibraryCase, Suite, TimedCall } from "./suite.js";

export interface ChildRequest {
  suiteUrl: string;
  name: string;
  input: Input;
}

/** The measurements of one process. */
export interface Sample {
  /** The duration of the first call. */
  coldMs: number;
  /** The duration of the fastest later call. */
  warmMs?: number;
  /** The peak memory at the end of the first call. */
  peakMb?: number;
  answer?: unknown;
}

/** The minimum total duration of the warm calls. */
const WARM_MS = 1000;

async function timeWarmCalls(run: TimedCall): Promise<number> {
  const { Bench } = await import("tinybench");
  const bench = new Bench({ warmup: false, iterations: 1, time: WARM_MS, throws: true });
  const [{ result }] = await bench.add("", run, { async: true }).run();
  if (result.state !== "completed") throw new Error(`Expected the state "completed", got "${result.state}".`);
  return result.latency.min;
}

const { suiteUrl, name, input } = JSON.parse(process.argv[2]) as ChildRequest;
const suite = ((await import(suiteUrl)) as { default: Suite }).default;
const libraryCase = suite.cases.find((other) => other.name === name) as LibraryCase;
const work = await libraryCase.setup(input);
const { run, close } = typeof work === "function" ? { run: work, close: undefined } : work;

const startedAt = performance.now();
const answer = await run();
const sample: Sample = { coldMs: performance.now() - startedAt, answer };
if (!libraryCase.isOutOfProcess) sample.peakMb = readPeakMb();
if (libraryCase.isRepeated) sample.warmMs = await timeWarmCalls(run);
console.log(JSON.stringify(sample));
await close?.();
