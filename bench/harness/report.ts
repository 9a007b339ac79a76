// Formats results as tables, for a terminal or for docs/benchmarks.md.

import { formatTable } from "../../apps/cli/terminal/layout.js";
import { BASELINE, FILE_READ, STREAMED_READ } from "./reference-cases.js";
import type { ComparisonResult, Medians, Result, TargetResult } from "./results.js";

export interface Report {
  /** Sentences that describe the input, the machine and the method. */
  notes: string[];
  results: Result[];
  failures: { name: string; error: string }[];
}

interface Table {
  title: string;
  headings: string[];
  rows: string[][];
}

const SHORT_NAMES: Record<string, string> = { [BASELINE]: "B", [FILE_READ]: "file read", [STREAMED_READ]: "read" };
const LEFT_ALIGNED_HEADINGS = ["Work", "Interface", "Ratio", "Target"];

const formatNumber = (value: number, maximumSignificantDigits = 3): string =>
  value.toLocaleString("en", { maximumSignificantDigits });

const formatQuantity = (value: number | undefined, unit: string): string =>
  value === undefined ? "" : `${formatNumber(value)} ${unit}`;

/** Returns "cold / warm ms", or only the cold time if there is no warm time. */
export const formatTimes = ({ coldMs, warmMs }: Medians): string =>
  `${formatNumber(coldMs)}${warmMs === undefined ? "" : ` / ${formatNumber(warmMs)}`} ms`;

function formatRatio(ratio: number, { of, plus }: TargetResult): string {
  if (plus !== undefined) return `read + ${formatNumber(Math.max(ratio, 0))} × Node`;
  const name = SHORT_NAMES[of] ?? `"${of}"`;
  return ratio < 1 ? `${name} / ${formatNumber(1 / ratio)}` : `${formatNumber(ratio)} × ${name}`;
}

function formatTarget(target: TargetResult): string {
  const { maxRatio, isWarm, maxPeakMb, isMet } = target;
  const limits = [formatRatio(maxRatio, target), isWarm && "warm", maxPeakMb && `${maxPeakMb} MB`];
  return limits.filter(Boolean).join(", ") + (isMet ? "" : ": **missed**");
}

function createSuiteTable(title: string, results: Result[]): Table {
  const rows = results.map(({ name, coldMs, warmMs, peakMb, samples, target }) => {
    const coldTimes = samples.map((sample) => sample.coldMs);
    return [
      name,
      formatQuantity(coldMs, "ms"),
      `${formatNumber(Math.min(...coldTimes))} to ${formatNumber(Math.max(...coldTimes))}`,
      formatQuantity(warmMs, "ms"),
      formatQuantity(peakMb && Math.round(peakMb), "MB"),
      ...(target ? [formatRatio(target.ratio, target), formatTarget(target)] : ["", ""]),
    ];
  });
  return { title, headings: ["Work", "Cold", "Range", "Warm", "Peak", "Ratio", "Target"], rows };
}

function formatSpeedUpTarget({ minColdSpeedUp, minWarmSpeedUp, missed }: ComparisonResult): string {
  const limits = minColdSpeedUp ? `${minColdSpeedUp} / ${minWarmSpeedUp}` : `${minWarmSpeedUp}, warm`;
  return missed.length === 0 ? limits : `${limits}: **missed** (${missed.join(", ")})`;
}

function createComparisonTable(title: string, results: Result[]): Table {
  const rows = results.map((result) => {
    const comparison = result.comparison!;
    const { workload, api, mutagen, coldSpeedUp, warmSpeedUp } = comparison;
    return [
      workload,
      api,
      formatTimes(mutagen),
      formatTimes(result),
      `${formatNumber(coldSpeedUp, 2)} / ${formatNumber(warmSpeedUp, 2)}`,
      formatSpeedUpTarget(comparison),
      formatQuantity(Math.round(mutagen.peakMb!), "MB"),
      formatQuantity(Math.round(result.peakMb!), "MB"),
    ];
  });
  return {
    title,
    headings: ["Work", "Interface", "Mutagen", "tes5", "Speed-up", "Target", "Mutagen peak", "tes5 peak"],
    rows,
  };
}

/** Returns the comparisons with Mutagen, and then one table for each suite with its other results. */
function createTables(results: Result[]): Table[] {
  const selectComparisons = (isFastest: boolean): Result[] =>
    results.filter(({ comparison }) => comparison?.isFastest === isFastest);
  const otherResults = results.filter(({ kind, comparison }) => kind !== "mutagen" && !comparison);
  return [
    createComparisonTable("Against Mutagen: the fastest interface (cold / warm)", selectComparisons(true)),
    createComparisonTable("Against Mutagen: a plain loop over views (cold / warm)", selectComparisons(false)),
    ...Array.from(
      Map.groupBy(otherResults, ({ suite }) => suite),
      ([title, suiteResults]) => createSuiteTable(title, suiteResults),
    ),
  ].filter(({ rows }) => rows.length > 0);
}

function formatTextTable({ title, headings, rows }: Table): string {
  const lines = [headings, ...rows].map((row) => row.map((cell) => cell.replace("**missed**", "MISSED")));
  const widths = headings.map((_, column) => Math.max(...lines.map((row) => row[column].length)));
  const alignCell = (cell: string, column: number): string =>
    LEFT_ALIGNED_HEADINGS.includes(headings[column]) ? cell : cell.padStart(widths[column]);
  return [title, ...formatTable(lines.map((row) => row.map(alignCell)))].join("\n");
}

function formatMarkdownTable({ title, headings, rows }: Table): string {
  const alignments = headings.map((heading) => (LEFT_ALIGNED_HEADINGS.includes(heading) ? "---" : "--:"));
  return [`## ${title}`, "", ...[headings, alignments, ...rows].map((row) => `| ${row.join(" | ")} |`)].join("\n");
}

export function formatReport({ notes, results, failures }: Report, format: "text" | "markdown"): string {
  return [
    notes.join("\n"),
    ...createTables(results).map(format === "text" ? formatTextTable : formatMarkdownTable),
    ...failures.map(({ name, error }) => `"${name}" failed. ${error}`),
  ].join("\n\n");
}
