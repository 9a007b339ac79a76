import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";

it("a short run of the fuzzer finds no failure in any target", { timeout: 600_000 }, () => {
  const args = ["--import=tsx", "test/fuzz/main.ts", "--cases", "5000"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout.match(/^\w+: [1-9]\d* cases, 0 failed$/gm)).toHaveLength(11);
});
