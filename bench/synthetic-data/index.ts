// Skyrim.esm cannot be shipped, so the benchmarks generate a synthetic file with its published shape, and cache it.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CACHE, ROOT } from "../harness/paths.js";
import type { GeneratorJob } from "./generate.js";
import { generateMods } from "./mods.js";

const SYNTHETIC_DATA_DIRECTORY = join(CACHE, "synthetic-data");
const SOURCE_DIRECTORY = join(ROOT, "bench/synthetic-data");
const GENERATOR_ARGUMENTS = ["--import=tsx", "--max-semi-space-size=64", "bench/synthetic-data/generate.ts"];

let cacheKey: string | undefined;

/**
 * Hashes the generator's source and one generated mod. The mod represents the plugin builder, which is shared with the
 * tests, and whose source changes far more often than its output.
 */
function computeCacheKey(): string {
  const [mod] = generateMods(1, 1);
  const hash = createHash("sha256").update(mod.data);
  for (const name of readdirSync(SOURCE_DIRECTORY).sort()) hash.update(readFileSync(join(SOURCE_DIRECTORY, name)));
  return hash.digest("hex").slice(0, 12);
}

/** Returns the cache directory `name`, creating it atomically. Removes the output of other generator versions. */
function getOrGenerate(name: string, description: string, job: GeneratorJob): string {
  const versionDirectory = join(SYNTHETIC_DATA_DIRECTORY, (cacheKey ??= computeCacheKey()));
  const directory = join(versionDirectory, name);
  if (existsSync(directory)) return directory;
  const temporaryDirectory = join(versionDirectory, "temporary");
  rmSync(existsSync(versionDirectory) ? temporaryDirectory : SYNTHETIC_DATA_DIRECTORY, {
    recursive: true,
    force: true,
  });
  mkdirSync(temporaryDirectory, { recursive: true });
  console.error(`Generating ${description}. Later runs reuse the result.`);
  execFileSync(process.execPath, [...GENERATOR_ARGUMENTS, temporaryDirectory, JSON.stringify(job)], {
    cwd: ROOT,
    stdio: "inherit",
  });
  renameSync(temporaryDirectory, directory);
  return directory;
}

/** Returns the path of a Data directory with the synthetic Skyrim.esm and its string tables. */
export function getSyntheticData(seed: number): string {
  return join(getOrGenerate(`seed-${seed}`, "a synthetic Skyrim.esm", { seed }), "Data");
}

/** Returns a Data directory that also has `modCount` mods, and the plugins.txt that activates them. */
export function getSyntheticLoadOrder(modCount: number, seed: number): { data: string; plugins: string } {
  const job = { seed, modCount, masterData: getSyntheticData(seed) };
  const directory = getOrGenerate(`seed-${seed}-mods-${modCount}`, `${modCount} synthetic mods`, job);
  return { data: join(directory, "Data"), plugins: join(directory, "plugins.txt") };
}
