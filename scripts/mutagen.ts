// Builds and runs the C# driver in mutagen/, for the benchmarks and the tests.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PROJECT_DIRECTORY = join(import.meta.dirname, "../mutagen");
const OUTPUT_DIRECTORY = join(PROJECT_DIRECTORY, "bin/driver");
const SOURCE_HASH_PATH = join(OUTPUT_DIRECTORY, "source-hash.txt");
const MIN_SDK_VERSION = 11;

/** Returns whether PATH has a `dotnet` whose SDK can build the driver. */
export function isDotnetAvailable(): boolean {
  const { status, stdout } = spawnSync("dotnet", ["--version"], { encoding: "utf8" });
  return status === 0 && Number.parseInt(stdout) >= MIN_SDK_VERSION;
}

function computeSourceHash(): string {
  const hash = createHash("sha256");
  const paths = globSync("**/*.{cs,csproj}", { cwd: PROJECT_DIRECTORY, exclude: ["bin", "obj"] });
  for (const path of paths.sort()) hash.update(path).update(readFileSync(join(PROJECT_DIRECTORY, path)));
  return hash.digest("hex");
}

/** Builds the driver if its source changed since the last build. Returns the assembly's path, for `dotnet` to run. */
export function buildMutagenDriver(): string {
  const sourceHash = computeSourceHash();
  if (!existsSync(SOURCE_HASH_PATH) || readFileSync(SOURCE_HASH_PATH, "utf8") !== sourceHash) {
    // Without --disable-build-servers, the compiler and MSBuild keep running after the build.
    const buildArguments = ["build", "-c", "Release", "-o", OUTPUT_DIRECTORY, "--disable-build-servers"];
    const { status, stdout, error } = spawnSync("dotnet", buildArguments, {
      cwd: PROJECT_DIRECTORY,
      env: { ...process.env, DOTNET_CLI_TELEMETRY_OPTOUT: "1", DOTNET_NOLOGO: "1" },
      encoding: "utf8",
    });
    if (status !== 0) throw new Error(`dotnet build failed in ${PROJECT_DIRECTORY}:\n${error?.message ?? stdout}`);
    writeFileSync(SOURCE_HASH_PATH, sourceHash);
  }
  return join(OUTPUT_DIRECTORY, "Driver.dll");
}

/** Runs a subcommand of mutagen/Program.cs and returns its standard output. Throws if its exit code is not 0. */
export function runMutagenDriver(subcommand: string, ...subcommandArguments: string[]): string {
  return execFileSync("dotnet", [buildMutagenDriver(), subcommand, ...subcommandArguments], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}
