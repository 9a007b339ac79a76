import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join, resolve } from "node:path";
import { InvalidArgumentError, Option, program } from "commander";
import { openPlugin } from "tes5/scan";
// In this process "tes5" resolves to the portable entry's source, and a suite's `prepare` may pass paths to it.
import "../bindings/platform/node/install.js";
import { isDotnetAvailable, runMutagenDriver } from "../scripts/mutagen.js";
import { readWholeFile } from "./baselines/file-read.js";
import { type LoadedSuite, loadSuites, selectCases } from "./harness/load-suites.js";
import { type Benchmark, takeSample } from "./harness/measure.js";
import { CACHE } from "./harness/paths.js";
import { formatReport, formatTimes, type Report } from "./harness/report.js";
import { computeResults } from "./harness/results.js";
import { type Measurement, MUTAGEN_ROUND_INTERVAL, runRounds } from "./harness/rounds.js";
import type { Input } from "./harness/suite.js";
import { getSyntheticData } from "./synthetic-data/index.js";
import { MASTER_NAME, SYNTHETIC_DESCRIPTION } from "./synthetic-data/master-header.js";

interface Options {
  data?: string;
  seed: number;
  runs: number;
  only?: string[];
  mutagen: boolean;
  json?: boolean;
  markdown?: boolean;
}

function parsePositiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Expected a positive integer.");
  return Number(text);
}

function resolveInput({ data: dataOption, seed }: Options): Input {
  // npm runs a script in the package directory, and stores the user's working directory in INIT_CWD.
  const data = dataOption === undefined ? getSyntheticData(seed) : resolve(process.env.INIT_CWD ?? ".", dataOption);
  const master = join(data, MASTER_NAME);
  if (!existsSync(master)) throw new Error(`${data} has no ${MASTER_NAME}. --data must be the game's Data directory.`);
  return { data, master, seed };
}

async function describeInput({ master }: Input): Promise<string> {
  const size = `${(statSync(master).size / 1e6).toFixed(1)} MB`;
  return (await openPlugin(master)).header.description === SYNTHETIC_DESCRIPTION
    ? `Input: a synthetic ${MASTER_NAME} (${size}), not the game's file. Pass --data to measure that.`
    : `Input: ${master} (${size}). The mods are synthetic, and so is the master that they are loaded with.`;
}

/** Builds the driver and returns Mutagen's version. Returns undefined if Mutagen is not needed or cannot be run. */
function prepareMutagen(suites: LoadedSuite[]): string | undefined {
  if (!suites.some(({ cases }) => cases.some(({ kind }) => kind === "mutagen"))) return undefined;
  if (isDotnetAvailable()) return runMutagenDriver("version").trim();
  console.error("Skipping Mutagen: put the dotnet command of the .NET 11 SDK on PATH.");
  return undefined;
}

async function prepareBenchmarks(suites: LoadedSuite[], input: Input, hasMutagen: boolean): Promise<Benchmark[]> {
  const benchmarks: Benchmark[] = [];
  for (const suite of suites) {
    if (suite.skipReason) {
      console.error(`Skipping "${suite.title}": ${suite.skipReason}.`);
      continue;
    }
    const suiteInput = { ...input, ...(await suite.prepare?.(input)) };
    const cases = suite.cases.filter(({ kind }) => hasMutagen || kind !== "mutagen");
    benchmarks.push(...cases.map((benchmarkCase) => ({ suite, case: benchmarkCase, input: suiteInput })));
  }
  return benchmarks;
}

function formatProgress({ case: { name, kind }, samples, error }: Measurement): string {
  const outcome = error === undefined ? formatTimes(samples.at(-1)!) : `FAILED. ${error}`;
  return `${name}${kind === "mutagen" ? " (Mutagen)" : ""}: ${outcome}`;
}

async function runBenchmarks(options: Options): Promise<Report> {
  const { runs } = options;
  const suites = selectCases(await loadSuites(), options.only ?? []);
  const input = resolveInput(options);
  const mutagenVersion = options.mutagen ? prepareMutagen(suites) : undefined;
  const benchmarks = await prepareBenchmarks(suites, input, mutagenVersion !== undefined);
  // Loads the file into the operating system's cache.
  readWholeFile(input.master);
  const measurements = runRounds(benchmarks, {
    roundCount: runs,
    takeSample,
    onProgress: (round, measurement) =>
      console.error(`[round ${round}/${runs}, ${Math.round(process.uptime())} s] ${formatProgress(measurement)}`),
  });

  const processCounts = mutagenVersion
    ? `${runs}; for Mutagen ${mutagenVersion}, ${Math.ceil(runs / MUTAGEN_ROUND_INTERVAL)}`
    : runs;
  const processor = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores`;
  return {
    notes: [
      await describeInput(input),
      `Machine: ${processor}, Node ${process.versions.node} on ${process.platform}.`,
      `Processes for each median: ${processCounts}.`,
      "Cold is the first call in a process, and warm is the fastest later call.",
    ],
    results: computeResults(measurements),
    failures: measurements.flatMap(({ case: { name }, error }) => (error === undefined ? [] : [{ name, error }])),
  };
}

async function main(options: Options): Promise<void> {
  const report = await runBenchmarks(options);
  const json = JSON.stringify(report, undefined, 2);
  const markdown = formatReport(report, "markdown");
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(join(CACHE, "report.json"), `${json}\n`);
  writeFileSync(join(CACHE, "report.md"), `${markdown}\n`);
  console.log(options.json ? json : options.markdown ? markdown : `\n${formatReport(report, "text")}`);
  if (report.failures.length > 0) process.exitCode = 1;
}

await program
  .name("npm run bench --")
  .description(
    "Times tes5, Mutagen and plain JavaScript baselines, and compares the ratios with the targets. " +
      "Also writes the report to bench/.cache/report.md and report.json.",
  )
  .option("--data <directory>", "the game's Data directory (default: generate a synthetic Skyrim.esm)")
  .option("--seed <number>", "the seed of the synthetic data", parsePositiveInteger, 1)
  .option("--runs <number>", "the number of rounds; Mutagen runs in every third", parsePositiveInteger, 3)
  .option("--only <text...>", "the name of a file in bench/suites, such as scan, or part of a case's name")
  .option("--no-mutagen", "do not run Mutagen")
  .option("--json", "print the report as JSON")
  .addOption(new Option("--markdown", "print the report as Markdown").conflicts("json"))
  .action((options: Options) => main(options).catch((error: Error) => program.error(`error: ${error.message}`)))
  .parseAsync();
