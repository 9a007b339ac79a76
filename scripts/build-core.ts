// Generates the TypeScript modules that embed the WebAssembly binaries, the compiled schema and the worker scripts, so
// that nothing is fetched at run time, and the types of the binaries' exports.

import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Plugin } from "rollup";
import { bundleScript } from "./bundling.js";
import { writeGenerated } from "./generated.js";
import { MAX_SCHEMA_BYTES, SCHEMA_SECTION } from "../assembly/decode/schema-layout.js";
import { compileSchema } from "../schema/compiler/compile-schema.js";

interface CoreModule {
  readonly entry: string;
  readonly outputDirectory: string;
  /** Whether the binary carries the compiled schema, and leaves the start of its memory free for it. */
  readonly hasSchema?: boolean;
}

/** The decoder and the evaluator are separate modules, so that a program loads only what it uses. */
const MODULES: readonly CoreModule[] = [
  { entry: "assembly/index.ts", outputDirectory: "bindings/wasm/generated" },
  { entry: "assembly/decode/index.ts", outputDirectory: "bindings/decode/generated", hasSchema: true },
  { entry: "assembly/conditions/index.ts", outputDirectory: "bindings/conditions/generated" },
];

/** Each exports a `task`. Its script precedes the worker's own, so a bundle has only the tasks that it runs. */
const TASKS = ["bindings/plugin/deep-scan-task.ts", "bindings/decode/decode-task.ts", "bindings/decode/json-task.ts"];

const WORKERS = [
  { entry: "bindings/platform/worker/web-entry.ts", platform: "browser", output: "bindings/wasm/generated/worker.ts" },
  {
    entry: "bindings/platform/node/worker-entry.ts",
    platform: "node",
    output: "bindings/platform/node/generated/worker.ts",
  },
] as const;

/**
 * A worker receives the compiled module and starts no workers, so its script needs none of the generated modules. An
 * index.ts can lead to one that has not been written yet.
 */
const omitGenerated: Plugin = {
  name: "omit-generated",
  resolveId: (source) => (source.includes("/generated/") ? { id: "\0generated", syntheticNamedExports: true } : null),
  load: (id) => (id === "\0generated" ? "export default {};" : null),
};

/**
 * Node arguments for `asc`, which is largely WebAssembly. Optimising it, or running it under tsx, takes longer than the
 * compilation.
 */
const COMPILER_ARGUMENTS = [
  "--liftoff-only",
  "--enable-source-maps",
  createRequire(import.meta.url).resolve("assemblyscript/bin/asc.js"),
];

function encodeLeb128(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...encodeLeb128(value >>> 7)];
}

/** A custom section has ID 0, and may follow all others. */
function encodeCustomSection(name: string, contents: Uint8Array): Uint8Array {
  const payload = Buffer.concat([Uint8Array.from(encodeLeb128(name.length)), Buffer.from(name), contents]);
  return Buffer.concat([Uint8Array.of(0, ...encodeLeb128(payload.length)), payload]);
}

/** Compiles `entry`, and writes binary.ts and exports.ts to `outputDirectory`. */
function buildModule({ entry, outputDirectory, hasSchema }: CoreModule): void {
  using temporaryDirectory = mkdtempDisposableSync(join(tmpdir(), "tes5-asc-"));
  const binaryPath = join(temporaryDirectory.path, "module.wasm");
  const options = ["--config", "asconfig.json", "--bindings", "raw", "--outFile", binaryPath];
  if (hasSchema) options.push("--memoryBase", String(MAX_SCHEMA_BYTES));
  execFileSync(process.execPath, [...COMPILER_ARGUMENTS, entry, ...options], { stdio: "inherit" });
  const sections = hasSchema ? [encodeCustomSection(SCHEMA_SECTION, compileSchema())] : [];
  const binary = Buffer.concat([readFileSync(binaryPath), ...sections]);
  writeGenerated(join(outputDirectory, "binary.ts"), entry, "BINARY", binary.toBase64());

  // Only the declarations of asc's bindings are used: their JavaScript instantiates asynchronously.
  const declarations = readFileSync(join(temporaryDirectory.path, "module.d.ts"), "utf8");
  const exportsType = "export type Exports = Awaited<ReturnType<typeof instantiate>>;";
  writeFileSync(
    join(outputDirectory, "exports.ts"),
    `// Generated from ${entry}. Do not edit.\n${declarations}${exportsType}\n`,
  );
}

MODULES.forEach(buildModule);

for (const entry of TASKS) {
  const script = await bundleScript(entry, { globalName: "WORKER_TASK" }, omitGenerated);
  writeGenerated(join(dirname(entry), "generated", basename(entry)), entry, "TASK_SCRIPT", script);
}

for (const { entry, platform, output } of WORKERS) {
  writeGenerated(output, entry, "WORKER_SOURCE", await bundleScript(entry, platform, omitGenerated));
}
