import { basename } from "node:path";
import { describeProblem } from "tes5/scan";
import { formatBytes, formatCount, formatNumber } from "../../../presentation/index.js";
import { colors, formatSeverity } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { formatTable } from "../../terminal/layout.js";
import { printLine, printLines } from "../../terminal/output.js";
import type { ScanResult } from "./scan-file.js";

const TYPES_PER_ROW = 6;
const MAX_PROBLEMS_PER_FILE = 20;

function printTypeCounts(typeCounts: ScanResult["types"]): void {
  const cellPairs = Object.entries(typeCounts)
    .sort(([, a], [, b]) => b - a)
    .map(([type, count]) => [`  ${colors.cyan(escapeText(type))}`, count]);
  const rows = [];
  for (let start = 0; start < cellPairs.length; start += TYPES_PER_ROW)
    rows.push(cellPairs.slice(start, start + TYPES_PER_ROW).flat());
  printLines(formatTable(rows));
}

function printFileDetails(result: ScanResult): void {
  const { file, bytes, version, flags, masters, records, groups, compressed, subrecords, payloadBytes } = result;
  const attributes = [formatBytes(bytes), `version ${version?.toFixed(2)}`, ...flags];
  printLine(`${colors.bold(escapeText(basename(file)))}  ${attributes.join(", ")}`);
  printLine(`  Masters: ${escapeText(masters.join(", ")) || "none"}`);
  printLine(
    `  ${formatCount(records, "record")} in ${formatCount(groups, "group")}, ${formatNumber(compressed)} compressed`,
  );
  if (subrecords !== undefined)
    printLine(`  ${formatCount(subrecords, "subrecord")} with ${formatBytes(payloadBytes!)} of data`);
  if (records > 0) printLine();
  printTypeCounts(result.types);
}

function printFileTable(results: readonly ScanResult[], isDeep: boolean): void {
  const columns = ["bytes", "records", "groups", "compressed", ...(isDeep ? (["subrecords"] as const) : [])] as const;
  const heading = ["Plugin", ...columns.map((name) => (name[0].toUpperCase() + name.slice(1)).padStart(11))];
  const rows = results.map((result) => [
    escapeText(basename(result.file)),
    ...columns.map((name) => result[name] ?? 0),
    result.problems.length > 0 ? colors.red(formatCount(result.problems.length, "problem")) : "",
  ]);
  const totals = ["Total", ...columns.map((name) => results.reduce((sum, result) => sum + (result[name] ?? 0), 0))];
  printLines(formatTable([heading.map(colors.bold), ...rows, totals]));
}

function printProblems({ file, problems }: ScanResult): void {
  for (const problem of problems.slice(0, MAX_PROBLEMS_PER_FILE))
    printLine(`${formatSeverity(problem.severity)} ${escapeText(describeProblem(problem))}`);
  const omittedCount = problems.length - MAX_PROBLEMS_PER_FILE;
  if (omittedCount > 0)
    printLine(`${escapeText(file)} has ${formatCount(omittedCount, "more problem")}, which --json lists.`);
}

export function printScanResults(results: readonly ScanResult[]): void {
  const isDeep = results[0].subrecords !== undefined;
  if (results.length === 1 && results[0].version !== null) printFileDetails(results[0]);
  else printFileTable(results, isDeep);
  printLine();
  results.forEach(printProblems);

  const problemCount = results.reduce((sum, { problems }) => sum + problems.length, 0);
  const totalMs = formatNumber(Math.ceil(results.reduce((sum, { ms }) => sum + ms, 0)));
  const summary = problemCount === 0 ? colors.green("No problems") : formatCount(problemCount, "problem");
  printLine(
    isDeep
      ? `${summary} found in ${totalMs} ms.`
      : `${summary} found in the headers, in ${totalMs} ms. --deep also checks the records' contents.`,
  );
}
