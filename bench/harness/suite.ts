// What a file in bench/suites exports. Suites are bundled, and their imports of "tes5" resolve to the built package.

export interface Input {
  /** The path of a Data directory: the user's or the synthetic one. */
  data: string;
  /** The path of its Skyrim.esm. */
  master: string;
  seed: number;
}

/** An upper limit on a case's time, relative to the cold time of the case named `of`. That is B by default. */
export type Target = ({ times: number } | { over: number }) & {
  of?: string;
  /** The name of a case whose cold time is added to the limit. */
  plus?: string;
  /** Whether the limit applies to the warm time instead of the cold time. */
  isWarm?: boolean;
  maxPeakMb?: number;
};

/** Pairs a case with the Mutagen case named `workload`, and gives the minimum speed-ups over it. */
export interface Comparison {
  workload: string;
  /** The interface of tes5 that the case uses, such as "columns". */
  api: string;
  /** Whether that is the fastest interface for the workload. If so, the peak memory must also be below Mutagen's. */
  isFastest: boolean;
  minColdSpeedUp?: number;
  minWarmSpeedUp: number;
}

/** The timed function, which may be async. It returns a small answer that can be serialized as JSON. */
export type TimedCall = () => unknown;

interface BaseCase {
  /** Unique among all suites. */
  name: string;
  target?: Target;
  comparison?: Comparison;
  /** Cases with the same key must return equal answers. */
  answerKey?: string;
}

/** A function that is called in a new Node process. */
export interface LibraryCase<Extra = object> extends BaseCase {
  kind: "library";
  /** Not timed. The cold time includes the import of tes5 only if the returned function does that import. */
  setup(input: Input & Extra): TimedCall | Promise<TimedCall | { run: TimedCall; close(): Promise<void> }>;
  /** Whether to repeat the call, for a warm time. */
  isRepeated?: boolean;
  /** Whether the work is done in another process, so that this one's peak memory is meaningless. */
  isOutOfProcess?: boolean;
}

/** A run of the CLI, timed from the start of its process to the end. */
export interface CommandCase<Extra = object> extends BaseCase {
  kind: "command";
  getArguments(input: Input & Extra): string[];
}

/** A workload of mutagen/Benchmark/Workloads.cs. */
export interface MutagenCase<Extra = object> extends BaseCase {
  kind: "mutagen";
  workloadId: string;
  /** The cold call uses the first count. The warm calls use each in turn. */
  threadCounts: number[];
  getWorkloadInput(input: Input & Extra): { data: string; plugins?: string; key?: string };
}

export type Case<Extra = object> = LibraryCase<Extra> | CommandCase<Extra> | MutagenCase<Extra>;

export interface Suite<Extra = object> {
  title: string;
  /** If set, the suite is skipped. It tells the user what to install. */
  skipReason?: string;
  /** Runs once. Its result is serialized as JSON and merged into the input of every case. */
  prepare?(input: Input): Extra | Promise<Extra>;
  cases: Case<NoInfer<Extra>>[];
}

export const defineSuite = <Extra = object>(suite: Suite<Extra>): Suite<Extra> => suite;

/** Returns a case without a setup step, so that all of `run` is timed, including its imports. */
export function createCase<Extra = object>(
  name: string,
  run: (input: Input & Extra) => unknown,
  options?: Omit<LibraryCase, "kind" | "name" | "setup">,
): LibraryCase<Extra> {
  return { kind: "library", name, ...options, setup: (input) => () => run(input) };
}
