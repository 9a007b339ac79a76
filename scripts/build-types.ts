// Writes one declaration file for each entry, and compares the public surface with its report in api/.
// With `--update`, the report is rewritten instead.

import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";

const ENTRIES = ["index", "scan"];
const DECLARATIONS = "generated/declarations";
const TSC = join(dirname(createRequire(import.meta.url).resolve("@typescript/native/package.json")), "bin/tsc");
const shouldUpdate = process.argv.includes("--update");

function extractEntry(entry: string): boolean {
  const config = ExtractorConfig.prepare({
    configObject: {
      projectFolder: resolve("."),
      mainEntryPointFilePath: resolve(DECLARATIONS, "entries", `${entry}.d.ts`),
      newlineKind: "lf",
      compiler: {
        overrideTsconfig: {
          compilerOptions: { module: "nodenext", lib: ["esnext", "dom"], types: [], strict: true, skipLibCheck: true },
        },
      },
      dtsRollup: { enabled: true, untrimmedFilePath: resolve("dist/types", `${entry}.d.ts`) },
      apiReport: {
        enabled: true,
        reportFileName: entry,
        reportFolder: resolve("api"),
        reportTempFolder: resolve("generated/api"),
      },
      messages: { extractorMessageReporting: { default: { logLevel: ExtractorLogLevel.None } } },
    },
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve("package.json"),
  });
  return Extractor.invoke(config, { localBuild: shouldUpdate }).succeeded;
}

for (const directory of [DECLARATIONS, "dist/types"]) rmSync(directory, { recursive: true, force: true });
execFileSync(process.execPath, [TSC, "-p", "tsconfig.types.json", "--outDir", DECLARATIONS], { stdio: "inherit" });
if (!ENTRIES.map(extractEntry).every(Boolean)) process.exitCode = 1;
