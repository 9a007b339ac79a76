import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { SCHEMAS } from "../../schema/records/record-types.js";
import { buildPlugin, buildVoiceType } from "../../scripts/builder/index.js";
import { CLI_PATH } from "../support/command.js";
import { createTemporaryDirectory } from "../support/temporary.js";

/** Returns whether `command` loads a file that contains the decoder. V8's coverage report lists every loaded file. */
function loadsDecoder(command: string, ...rest: string[]) {
  const data = createTemporaryDirectory(buildPlugin("Mod.esp", [buildVoiceType("Gruff")]).files);
  const reports = createTemporaryDirectory();
  const env = { ...process.env, NODE_V8_COVERAGE: reports };
  expect(spawnSync(process.execPath, [CLI_PATH, command, join(data, "Mod.esp"), ...rest], { env }).status).toBe(0);
  return readdirSync(reports)
    .flatMap((report) => JSON.parse(readFileSync(join(reports, report), "utf8")).result)
    .some(({ url }) => url.startsWith("file:") && readFileSync(new URL(url), "utf8").includes("decodeSingleRecord"));
}

it("does not load the decoder for the scan command, which uses tes5/scan", () => {
  expect([loadsDecoder("scan"), loadsDecoder("show", "Gruff")]).toEqual([false, true]);
});

it.for(["node", "browser"])("has the schemas only in compiled form in the %s bundle", (platform) => {
  const fieldName = "cloudLayerCount";
  expect(JSON.stringify(SCHEMAS.WTHR)).toContain(fieldName);
  const directory = join(CLI_PATH, "../..", platform);
  const files = readdirSync(directory);
  expect(files).toContain("index.js");
  expect(files.filter((file) => readFileSync(join(directory, file), "utf8").includes(fieldName))).toEqual([]);
});

it("compiles no WebAssembly and loads no worker support on import", () => {
  const script = `
    WebAssembly.Module = WebAssembly.compile = WebAssembly.instantiate = undefined;
    const { RECORD_TYPES } = await import("tes5");
    const hasWorkers = process.moduleLoadList.includes("NativeModule worker_threads");
    console.log(RECORD_TYPES.includes("NPC_"), hasWorkers);`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "--eval", script], {
    encoding: "utf8",
    env: { ...process.env, NO_COLOR: "1" },
  });
  expect({ stdout, stderr }).toEqual({ stdout: "true false\n", stderr: "" });
});
