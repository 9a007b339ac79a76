import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const CLI_PATH = fileURLToPath(new URL("../../dist/cli/tes5.js", import.meta.url));

/** Runs the built CLI in a child process. `json()` parses its standard output. */
export function runCli(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI_PATH, ...args], {
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}
