// Takes one sample of a case, in a new process.

import { spawnSync, type StdioOptions } from "node:child_process";
import { join } from "node:path";
import { runMutagenDriver } from "../../scripts/mutagen.js";
import type { ChildRequest, Sample } from "./child.js";
import { CHILD_SCRIPT, COMMAND_PRELOAD_SCRIPT, type LoadedSuite } from "./load-suites.js";
import { ROOT } from "./paths.js";
import type { Case, Input } from "./suite.js";

/** A case with its prepared input. */
export interface Benchmark {
  suite: LoadedSuite;
  case: Case;
  input: Input;
}

const CLI_SCRIPT = join(ROOT, "dist/cli/tes5.js");
/** `lint` and `voices` exit with 1 when they find errors. */
const COMMAND_EXIT_CODES = [0, 1];

/** The minimum total duration of Mutagen's warm calls. Its tiered JIT compiler needs several seconds to settle. */
const MUTAGEN_WARM_MS = 5000;

/** Node's variables can slow down every start: NODE_EXTRA_CA_CERTS adds 60 ms. No case needs any. */
const ENVIRONMENT = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("NODE_")));

/** Returns the text written to each file descriptor. Throws if the exit code is not one of `exitCodes`. */
function runNode(nodeArguments: string[], stdio: StdioOptions, exitCodes: number[]): (string | null)[] {
  const { status, signal, error, output, stderr } = spawnSync(process.execPath, nodeArguments, {
    stdio,
    encoding: "utf8",
    maxBuffer: Infinity,
    env: ENVIRONMENT,
  });
  if (error) throw error;
  if (status !== null && exitCodes.includes(status)) return output;
  throw new Error(`The process ended with ${signal ?? `exit code ${status}`}.\n${stderr}`);
}

function measureCommand(commandArguments: string[]): Sample {
  const nodeArguments = ["--require", COMMAND_PRELOAD_SCRIPT, CLI_SCRIPT, ...commandArguments];
  const startedAt = performance.now();
  const [, , , peakMb] = runNode(nodeArguments, ["ignore", "ignore", "pipe", "pipe"], COMMAND_EXIT_CODES);
  return { coldMs: performance.now() - startedAt, peakMb: Number(peakMb) };
}

export function takeSample({ suite, case: benchmarkCase, input }: Benchmark): Sample {
  switch (benchmarkCase.kind) {
    case "command":
      return measureCommand(benchmarkCase.getArguments(input));
    case "library": {
      const request: ChildRequest = { suiteUrl: suite.url, name: benchmarkCase.name, input };
      const [, stdout] = runNode([CHILD_SCRIPT, JSON.stringify(request)], ["ignore", "pipe", "pipe"], [0]);
      return JSON.parse(stdout!) as Sample;
    }
    case "mutagen": {
      const { workloadId, threadCounts, getWorkloadInput } = benchmarkCase;
      const request = { workload: workloadId, input: getWorkloadInput(input), threadCounts, warmMs: MUTAGEN_WARM_MS };
      return JSON.parse(runMutagenDriver("benchmark", JSON.stringify(request))) as Sample;
    }
  }
}
