import type { VoiceAudit } from "tes5";
import { formatCount, formatNumber } from "../../../presentation/index.js";
import { colors } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { formatTable } from "../../terminal/layout.js";
import { printLine } from "../../terminal/output.js";

/** Consecutive entries with the same heading are printed under it together. */
type FileEntry = [heading: string, name: string, ...details: string[]];

const BAR_WIDTH = 20;
const UNKNOWN_VOICE_TYPE = "(unknown voice type)";

const getDirectoryPrefix = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
const getFileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

function printCoverage({ coverage }: VoiceAudit): void {
  const rows = coverage.map(({ voiceType, needed, present }) => {
    // Both values are rounded down, so that only a complete set shows a full bar and 100%.
    const filledWidth = Math.floor((BAR_WIDTH * present) / needed);
    const percentage = Math.floor((100 * present) / needed);
    const bar = colors.green("#".repeat(filledWidth)) + colors.dim(".".repeat(BAR_WIDTH - filledWidth));
    return [escapeText(voiceType ?? UNKNOWN_VOICE_TYPE), present, "of", needed, `${bar} ${percentage}%`];
  });
  printLine(colors.bold("Recorded"));
  for (const line of formatTable(rows)) printLine(`  ${line}`);
  printLine();
}

function printSection<File>(
  title: string,
  files: readonly File[],
  limit: number,
  toEntry: (file: File) => FileEntry,
): void {
  if (files.length === 0) return;
  printLine(colors.bold(`${title} (${formatNumber(files.length)})`));
  let previousHeading: string | undefined;
  for (const [heading, name, ...details] of files.slice(0, limit).map(toEntry)) {
    if (heading !== previousHeading) printLine(`  ${colors.cyan(escapeText(heading))}`);
    previousHeading = heading;
    printLine(`    ${escapeText(name)}`);
    for (const detail of details) printLine(`      ${escapeText(detail)}`);
  }
  if (files.length > limit) printLine(`  and ${formatNumber(files.length - limit)} more, which --all lists.`);
  printLine();
}

function toFileEntry({ file, origin, reason }: VoiceAudit["invalid"][number]): FileEntry {
  return [getDirectoryPrefix(file) + (/\.bsa$/i.test(origin) ? ` in ${origin}` : ""), getFileName(file), reason];
}

function toMisnamedEntry(misnamed: VoiceAudit["misnamed"][number]): FileEntry {
  const { file, shouldBe: expectedPath } = misnamed;
  const [heading, name, reason] = toFileEntry(misnamed);
  const isInExpectedDirectory =
    getDirectoryPrefix(file).toLowerCase() === getDirectoryPrefix(expectedPath).toLowerCase();
  return isInExpectedDirectory
    ? [heading, name, `should be ${getFileName(expectedPath)}`]
    : [heading, name, `should be ${expectedPath}`, reason];
}

function toMissingEntry({ file, fileName, voiceType, key, response, text }: VoiceAudit["missing"][number]): FileEntry {
  const name = fileName === null ? `Response ${response} of ${key}` : `${fileName}.fuz`;
  return [file === null ? (voiceType ?? UNKNOWN_VOICE_TYPE) : getDirectoryPrefix(file), `${name}  "${text}"`];
}

function formatSummary({ coverage, missing, misnamed, invalid, orphaned, damagedPlugins }: VoiceAudit): string {
  const requiredCount = coverage.reduce((sum, { needed }) => sum + needed, 0);
  const problemCounts = Object.entries({ missing, misnamed, "not playable": invalid, orphaned })
    .filter(([, files]) => files.length > 0)
    .map(([kind, files]) => `${formatNumber(files.length)} ${kind}`);
  const prefix = `${formatCount(requiredCount, "voice file")} needed`;
  if (damagedPlugins.length > 0) return "The audit is incomplete: the lines of a damaged plugin could not be checked.";
  if (problemCounts.length > 0) return `${prefix}: ${problemCounts.join(", ")}.`;
  return requiredCount === 0 ? "No line needs a voice file." : colors.green(`${prefix}, and none is missing.`);
}

/** Prints at most `limit` files in each section. */
export function printVoiceAudit(audit: VoiceAudit, limit: number): void {
  if (audit.coverage.length > 0) printCoverage(audit);
  // "~" sorts unknown voice types last.
  const missingByVoiceType = audit.missing.toSorted(({ voiceType: a }, { voiceType: b }) =>
    a === b ? 0 : (a ?? "~") < (b ?? "~") ? -1 : 1,
  );
  printSection("Missing", missingByVoiceType, limit, toMissingEntry);
  printSection("Misnamed", audit.misnamed, limit, toMisnamedEntry);
  printSection("Not playable", audit.invalid, limit, toFileEntry);
  printSection("Orphaned", audit.orphaned, limit, toFileEntry);
  for (const { reason, files } of audit.warnings)
    printSection(`Warning: ${reason}`, files, limit, (file) => [getDirectoryPrefix(file), getFileName(file)]);
  printSection("Damaged plugins", audit.damagedPlugins, limit, ({ code, reason }) => [`[${code}]`, reason]);
  printLine(formatSummary(audit));
}
