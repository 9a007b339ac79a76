// Builds dist/explorer.html: one file that embeds the script, the worker, the styles, the example and the licences.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import type { Plugin } from "rollup";
import type { EmbeddedResources } from "../apps/explorer/embedded.js";
import { bundleScript } from "./bundling.js";
import { Licenses } from "./licenses.js";

const SOURCE_DIRECTORY = "apps/explorer";
const EXAMPLE_DIRECTORY = "dist/example/Data";
const ENTRY_SOURCES = new Map([
  ["tes5", "entries/index.ts"],
  ["tes5/scan", "entries/scan.ts"],
]);

const licenses = new Licenses();

/** Bundles tes5 from source, so that the licence collector sees its dependencies. */
const librarySourcePlugin: Plugin = {
  name: "library-source",
  resolveId: (id) => (ENTRY_SOURCES.has(id) ? resolve(ENTRY_SOURCES.get(id)!) : null),
};

function readExampleFiles(): EmbeddedResources["exampleFiles"] {
  const paths = readdirSync(EXAMPLE_DIRECTORY, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => statSync(join(EXAMPLE_DIRECTORY, path)).isFile());
  return Object.fromEntries(
    files.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(EXAMPLE_DIRECTORY, path), "base64")]),
  );
}

const computePolicyHash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const script = await bundleScript(`${SOURCE_DIRECTORY}/main.tsx`, "browser", librarySourcePlugin, licenses.collector());
if (/<\/script|<!--/i.test(script))
  throw new Error("The bundled script contains </script or <!--, which would corrupt its inline script element.");
const styles = buildSync({
  entryPoints: [`${SOURCE_DIRECTORY}/styles/index.css`],
  bundle: true,
  minify: true,
  write: false,
}).outputFiles[0].text;
const resources: EmbeddedResources = {
  workerScript: await bundleScript(
    `${SOURCE_DIRECTORY}/backend/main.ts`,
    "browser",
    librarySourcePlugin,
    licenses.collector(),
  ),
  exampleFiles: readExampleFiles(),
  licenses: String(licenses),
};

// The Content Security Policy blocks all network requests, and any script injected through a plugin's text.
const policy = [
  "default-src 'none'",
  `script-src ${computePolicyHash(script)} 'wasm-unsafe-eval'`,
  `style-src ${computePolicyHash(styles)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const htmlByPlaceholder: Readonly<Record<string, string>> = {
  head: `<meta http-equiv="Content-Security-Policy" content="${policy}" /><style>${styles}</style>`,
  body:
    `<script type="application/json" id="embedded">${JSON.stringify(resources).replaceAll("<", "\\u003c")}</script>` +
    `<script>${script}</script>`,
};
const template = readFileSync(`${SOURCE_DIRECTORY}/page.html`, "utf8");
writeFileSync(
  "dist/explorer.html",
  template.replace(/<!-- (head|body) -->/g, (_, placeholder: string) => htmlByPlaceholder[placeholder]),
);
