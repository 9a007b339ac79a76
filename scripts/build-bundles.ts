// Bundles the library for Node and for browsers, and the command line.

import { rmSync, writeFileSync } from "node:fs";
import { type OutputPlugin, rollup } from "rollup";
import manifest from "../package.json" with { type: "json" };
import { type Platform, createInputOptions } from "./bundling.js";
import { Licenses } from "./licenses.js";

/** One non-Latin-1 character makes V8 store a whole module with two bytes per character, which is slower to load. */
const escapeNonAscii: OutputPlugin = {
  name: "escape-non-ascii",
  renderChunk: (code) =>
    code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
};

async function bundleLibrary(platform: Platform, suffix: string): Promise<void> {
  const dir = `dist/${platform}`;
  rmSync(dir, { recursive: true, force: true });
  const licenses = new Licenses();
  const input = { index: `entries/index${suffix}.ts`, scan: `entries/scan${suffix}.ts` };
  const bundle = await rollup({ input, ...createInputOptions(platform, licenses.collector()) });
  await bundle.write({ dir, chunkFileNames: "shared-[hash].js", plugins: [escapeNonAscii] });
  writeFileSync(`${dir}/LICENSES.txt`, String(licenses));
}

/** The command line imports the library by its public names, as any other program would. */
async function bundleCommandLine(): Promise<void> {
  rmSync("dist/cli", { recursive: true, force: true });
  const external = [/^node:/, /^tes5(\/|$)/, ...Object.keys(manifest.dependencies)];
  const bundle = await rollup({ input: { tes5: "apps/cli/main.ts" }, ...createInputOptions("node"), external });
  await bundle.write({ dir: "dist/cli", banner: ({ isEntry }) => (isEntry ? "#!/usr/bin/env node" : "") });
}

await bundleLibrary("node", ".node");
await bundleLibrary("browser", "");
await bundleCommandLine();
