// Samples all cases in rounds, so that a drift in the machine's speed affects them equally.

import { isDeepStrictEqual } from "node:util";
import type { Sample } from "./child.js";
import type { Benchmark } from "./measure.js";

export interface Measurement extends Benchmark {
  samples: Sample[];
  /** Why the case failed. A failed case is not sampled again, and has no result. */
  error?: string;
}

export interface RoundOptions {
  roundCount: number;
  takeSample(benchmark: Benchmark): Sample;
  /** Called after each attempt to take a sample. `round` starts at 1. */
  onProgress?(round: number, measurement: Measurement): void;
}

/** One round of Mutagen takes longer than a round of everything else. */
export const MUTAGEN_ROUND_INTERVAL = 3;

/** A case that throws, or whose answer differs from the first with its `answerKey`, fails without ending the run. */
export function runRounds(benchmarks: Benchmark[], options: RoundOptions): Measurement[] {
  const measurements = benchmarks.map((benchmark): Measurement => ({ ...benchmark, samples: [] }));
  const firstAnswers = new Map<string, { name: string; answer: unknown }>();

  function checkAnswer({ name, answerKey }: Benchmark["case"], answer: unknown): void {
    if (answerKey === undefined) return;
    if (answer === undefined) throw new Error("The case returned no answer.");
    const expected = firstAnswers.getOrInsert(answerKey, { name, answer });
    if (isDeepStrictEqual(answer, expected.answer)) return;
    throw new Error(
      `The answer is ${JSON.stringify(answer)}, but that of "${expected.name}" is ${JSON.stringify(expected.answer)}.`,
    );
  }

  for (let round = 1; round <= options.roundCount; round++) {
    for (const measurement of measurements) {
      const { kind } = measurement.case;
      if (measurement.error || (kind === "mutagen" && (round - 1) % MUTAGEN_ROUND_INTERVAL !== 0)) continue;
      try {
        // The first run of a command fills Node's compile cache.
        if (kind === "command" && round === 1) options.takeSample(measurement);
        const sample = options.takeSample(measurement);
        checkAnswer(measurement.case, sample.answer);
        measurement.samples.push(sample);
      } catch (error) {
        measurement.error = (error as Error).message;
      }
      options.onProgress?.(round, measurement);
    }
  }
  return measurements;
}
