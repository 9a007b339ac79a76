// Feeds seeded malformed input to every parser. A case fails if it traps, hangs, throws an error other than a
// `Tes5Error`, or has an outcome that depends on stale memory in the core. The case number is the seed that reproduces
// it.

import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Option, program } from "commander";
import { parsePositiveInteger } from "../../apps/cli/options/parsers.js";
import { Random } from "../../scripts/builder/random.js";
import { assertDeterministic } from "./outcome.js";
import { TARGETS } from "./targets.js";

const CASE_TIMEOUT_MS = 60_000;

const { cases, first, only } = program
  .name("npm run fuzz --")
  .option("--cases <n>", "the number of cases to run", parsePositiveInteger, 1_000_000)
  .option("--first <n>", "the number of each target's first case", parsePositiveInteger, 1)
  .addOption(new Option("--only <target>", "run all cases on one target").choices(Object.keys(TARGETS)))
  .parse()
  .opts();

/**
 * The target index and the case number. The watchdog is a thread, because a timer cannot interrupt an infinite loop.
 */
const currentCase = new Int32Array(new SharedArrayBuffer(8));
const watchdog = new Worker(
  `const { currentCase, targetNames, timeoutMs } = require("node:worker_threads").workerData;
   let previousOptions;
   setInterval(() => {
     const options = "--only " + targetNames[currentCase[0]] + " --first " + currentCase[1];
     if (options !== previousOptions) return void (previousOptions = options);
     require("node:fs").writeSync(2, "Timeout: npm run fuzz -- " + options + " --cases 1\\n");
     process.kill(process.pid, "SIGKILL");
   }, timeoutMs);`,
  {
    eval: true,
    execArgv: [],
    workerData: { currentCase, targetNames: Object.keys(TARGETS), timeoutMs: CASE_TIMEOUT_MS },
  },
);
await once(watchdog, "online");

/** Only the first failure with each top stack frame is printed. */
const failedFrames = new Set();
for (const [targetIndex, [name, { weight, createCase }]] of Object.entries(TARGETS).entries()) {
  if (only && only !== name) continue;
  const caseCount = only ? cases : Math.ceil((cases * weight) / 1000);
  let failureCount = 0;
  for (let caseNumber = first; caseNumber < first + caseCount; caseNumber++) {
    currentCase.set([targetIndex, caseNumber]);
    const runCase = createCase(new Random(caseNumber));
    try {
      await assertDeterministic(runCase);
    } catch (error) {
      failureCount++;
      const topFrame = error.stack.split("\n").find((line) => /^\s+at /.test(line));
      if (!failedFrames.has(topFrame))
        console.error(`npm run fuzz -- --only ${name} --first ${caseNumber} --cases 1\n${error.stack}\n`);
      failedFrames.add(topFrame);
    }
  }
  console.log(`${name}: ${caseCount} cases, ${failureCount} failed`);
}
await watchdog.terminate();
process.exitCode = failedFrames.size > 0 ? 1 : 0;
