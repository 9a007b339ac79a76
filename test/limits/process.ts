import { spawnSync } from "node:child_process";
import { expect } from "vitest";

/**
 * Returns code that samples resident memory on a separate thread, and kills the process when it exceeds `megabytes`.
 */
const createMemoryWatchdog = (megabytes: number) => `
  new (await import("node:worker_threads")).Worker(
    'setInterval(() => process.memoryUsage.rss() > ${megabytes}e6 && process.kill(process.pid, "SIGKILL"), 2)',
    { eval: true, execArgv: [] },
  ).unref();`;

/** Runs the module `script` in a child process with a memory limit and a timeout, and parses its output as JSON. */
export function runWithLimits(script: string, { megabytes, seconds }, ...args: string[]) {
  const flags = ["--expose-gc", "--input-type=module", "--eval", createMemoryWatchdog(megabytes) + script];
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, [...flags, ...args], {
    encoding: "utf8",
    timeout: seconds * 1000,
  });
  expect({ status, signal, stderr }).toEqual({ status: 0, signal: null, stderr: "" });
  return JSON.parse(stdout);
}
