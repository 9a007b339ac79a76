// Bundles the suites, so that a measured process loads only plain JavaScript, and selects their cases.

import { readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { CACHE, ROOT } from "./paths.js";
import { BASELINE } from "./reference-cases.js";
import type { Case, Suite } from "./suite.js";

const SUITE_DIRECTORY = join(ROOT, "bench/suites");
const BUNDLE_DIRECTORY = join(CACHE, "bundles");
export const CHILD_SCRIPT = join(BUNDLE_DIRECTORY, "harness/child.js");
export const COMMAND_PRELOAD_SCRIPT = join(BUNDLE_DIRECTORY, "command-preload.cjs");

export interface LoadedSuite extends Suite {
  /** The file name without its extension. */
  id: string;
  url: string;
}

/** Returns all suites, starting with the one that has the baseline. */
export async function loadSuites(): Promise<LoadedSuite[]> {
  const ids = readdirSync(SUITE_DIRECTORY).map((name) => basename(name, ".ts"));
  await bundleSuites(ids);
  const suites: LoadedSuite[] = [];
  for (const id of ids.sort()) {
    const url = pathToFileURL(join(BUNDLE_DIRECTORY, "suites", `${id}.js`)).href;
    suites.push({ ...((await import(url)) as { default: Suite }).default, id, url });
  }
  const hasBaseline = ({ cases }: Suite): boolean => cases.some(({ name }) => name === BASELINE);
  return suites.sort((a, b) => Number(hasBaseline(b)) - Number(hasBaseline(a)));
}

async function bundleSuites(ids: string[]): Promise<void> {
  rmSync(BUNDLE_DIRECTORY, { recursive: true, force: true });
  const shared = { absWorkingDir: join(ROOT, "bench"), bundle: true, platform: "node", packages: "external" } as const;
  await build({
    ...shared,
    entryPoints: ["harness/child.ts", ...ids.map((id) => `suites/${id}.ts`)],
    external: ["tes5", "tes5/*"],
    format: "esm",
    splitting: true,
    outdir: BUNDLE_DIRECTORY,
  });
  await build({
    ...shared,
    entryPoints: ["harness/command-preload.ts"],
    format: "cjs",
    outfile: COMMAND_PRELOAD_SCRIPT,
  });
}

/** Returns the names of the cases that a case is compared with. */
function listReferences({ target, comparison }: Case): string[] {
  return [target && (target.of ?? BASELINE), target?.plus, comparison?.workload].filter((name) => name !== undefined);
}

/**
 * Returns `suites` with only the cases that match one of `filters`, and the cases that those are compared with.
 * A filter is the ID of a suite, or part of a case's name. Without filters, every case matches.
 */
export function selectCases(suites: LoadedSuite[], filters: string[]): LoadedSuite[] {
  const suiteIds = suites.map(({ id }) => id);
  const casesByName = new Map<string, Case>();
  const selected = new Set<Case>();
  for (const { id, cases } of suites) {
    for (const benchmarkCase of cases) {
      const { name } = benchmarkCase;
      if (casesByName.has(name)) throw new Error(`Two cases are named "${name}".`);
      casesByName.set(name, benchmarkCase);
      const matchesFilter = (filter: string): boolean =>
        suiteIds.includes(filter) ? id === filter : name.toLowerCase().includes(filter.toLowerCase());
      if (filters.length === 0 || filters.some(matchesFilter)) selected.add(benchmarkCase);
    }
  }
  if (selected.size === 0) throw new Error(`No case matches --only. The suites are: ${suiteIds.join(", ")}.`);
  for (const benchmarkCase of selected) {
    for (const name of listReferences(benchmarkCase)) {
      if (!casesByName.has(name)) throw new Error(`"${benchmarkCase.name}" refers to the unknown case "${name}".`);
      selected.add(casesByName.get(name)!);
    }
  }
  return suites
    .map((suite) => ({ ...suite, cases: suite.cases.filter((benchmarkCase) => selected.has(benchmarkCase)) }))
    .filter(({ cases }) => cases.length > 0);
}
