// Reduces samples to medians, and checks them against the targets.

import type { Sample } from "./child.js";
import { BASELINE } from "./reference-cases.js";
import type { Measurement } from "./rounds.js";
import type { Case, Comparison, Target } from "./suite.js";

/** The medians over a case's samples. */
export type Medians = Omit<Sample, "answer">;

export interface TargetResult extends Pick<Target, "plus" | "isWarm" | "maxPeakMb"> {
  of: string;
  /** The case's time, minus that of the case `plus`, divided by that of the case `of`. */
  ratio: number;
  maxRatio: number;
  isMet: boolean;
}

export interface ComparisonResult extends Comparison {
  mutagen: Medians;
  coldSpeedUp: number;
  warmSpeedUp: number;
  /** The criteria that are not met. */
  missed: ("cold" | "warm" | "memory")[];
}

export interface Result extends Medians {
  suite: string;
  name: string;
  kind: Case["kind"];
  samples: Sample[];
  /** Absent if the case has none, or if a case that it refers to has no result. The same holds for `comparison`. */
  target?: TargetResult;
  comparison?: ComparisonResult;
}

/** Returns undefined if the samples lack `metric`. */
function computeMedian(samples: Sample[], metric: keyof Medians): number | undefined {
  const sorted = samples.flatMap((sample) => sample[metric] ?? []).sort((a, b) => a - b);
  return sorted.length === 0 ? undefined : (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const computeMedians = (samples: Sample[]): Medians => ({
  coldMs: computeMedian(samples, "coldMs")!,
  warmMs: computeMedian(samples, "warmMs"),
  peakMb: computeMedian(samples, "peakMb"),
});

function checkTarget(target: Target, medians: Medians, mediansByName: Map<string, Medians>): TargetResult | undefined {
  const { of = BASELINE, plus, isWarm, maxPeakMb } = target;
  const referenceMs = mediansByName.get(of)?.coldMs;
  const allowanceMs = plus === undefined ? 0 : mediansByName.get(plus)?.coldMs;
  if (referenceMs === undefined || allowanceMs === undefined) return undefined;
  const ratio = ((isWarm ? medians.warmMs! : medians.coldMs) - allowanceMs) / referenceMs;
  const maxRatio = "times" in target ? target.times : 1 / target.over;
  const isMet = ratio <= maxRatio && (maxPeakMb === undefined || medians.peakMb! <= maxPeakMb);
  return { of, plus, isWarm, maxPeakMb, ratio, maxRatio, isMet };
}

function checkComparison(comparison: Comparison, medians: Medians, mutagen: Medians): ComparisonResult {
  const coldSpeedUp = mutagen.coldMs / medians.coldMs;
  const warmSpeedUp = mutagen.warmMs! / medians.warmMs!;
  const missed: ComparisonResult["missed"] = [];
  if (coldSpeedUp < (comparison.minColdSpeedUp ?? 0)) missed.push("cold");
  if (warmSpeedUp < comparison.minWarmSpeedUp) missed.push("warm");
  if (comparison.isFastest && medians.peakMb! >= mutagen.peakMb!) missed.push("memory");
  return { ...comparison, mutagen, coldSpeedUp, warmSpeedUp, missed };
}

/** Returns a result for each of `measurements` that did not fail. */
export function computeResults(measurements: Measurement[]): Result[] {
  const completed = measurements.filter(({ error }) => error === undefined);
  const mediansByName = new Map(completed.map(({ case: { name }, samples }) => [name, computeMedians(samples)]));
  return completed.map(({ suite, case: { name, kind, target, comparison }, samples }) => {
    const medians = mediansByName.get(name)!;
    const mutagen = comparison && mediansByName.get(comparison.workload);
    return {
      suite: suite.title,
      name,
      kind,
      ...medians,
      samples,
      target: target && checkTarget(target, medians, mediansByName),
      comparison: mutagen && checkComparison(comparison, medians, mutagen),
    };
  });
}
