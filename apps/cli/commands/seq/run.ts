import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { makeSeq, type Seq } from "tes5";
import { formatCount } from "../../../presentation/index.js";
import { openSource } from "../../input/open-source.js";
import { isDirectory } from "../../input/paths.js";
import type { OutputOptions } from "../../options/output.js";
import type { SourceOptions } from "../../options/source.js";
import { writeOutputFile } from "../../output/write-files.js";
import { colors } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { printJson, printLine } from "../../terminal/output.js";

export interface SeqOptions extends SourceOptions, OutputOptions {
  readonly json?: boolean;
}

/**
 * Joins `name` to `directory` in the letter case of an existing entry, to avoid a duplicate on a case-sensitive file
 * system.
 */
function joinIgnoringCase(directory: string, name: string): string {
  const existingNames = isDirectory(directory) ? readdirSync(directory) : [];
  return join(
    directory,
    existingNames.find((existingName) => existingName.toLowerCase() === name.toLowerCase()) ?? name,
  );
}

/** `outOption` is a file, a directory, or undefined for the game's location relative to the plugin `source`. */
function getOutputPath({ path }: Seq, source: string, outOption: string | undefined): string {
  if (outOption === undefined) return path.split("/").reduce(joinIgnoringCase, dirname(source));
  return isDirectory(outOption) || /[\\/]$/.test(outOption) ? joinIgnoringCase(outOption, basename(path)) : outOption;
}

export async function runSeq(source: string, options: SeqOptions): Promise<void> {
  const order = await openSource(source, options);
  const seq = makeSeq(order);
  const { plugin, quests } = seq;
  const outputPath = getOutputPath(seq, source, options.out);
  // An empty file is written only on request, or to replace a stale one.
  const shouldWrite = quests.length > 0 || options.out !== undefined || existsSync(outputPath);
  if (shouldWrite) await writeOutputFile({ path: outputPath, chunks: [seq.bytes] }, "seq", order, options);

  if (options.json) return printJson({ plugin, file: shouldWrite ? outputPath : null, quests });
  if (!shouldWrite) return printLine(`${escapeText(plugin)} adds no Start Game Enabled quest, and needs no SEQ file.`);
  printLine(
    `Wrote ${escapeText(outputPath)} with ${formatCount(quests.length, "quest")}${quests.length > 0 ? ":" : "."}`,
  );
  for (const { key, editorId, isPrecaution } of quests) {
    const suffix = isPrecaution
      ? " (its master is missing, so it is listed in case it is newly Start Game Enabled)"
      : "";
    printLine(`  ${colors.dim(escapeText(key))}  ${escapeText(editorId ?? "")}${suffix}`);
  }
  if (basename(outputPath).toLowerCase() !== basename(seq.path).toLowerCase())
    printLine(`The game expects this file at ${escapeText(seq.path)}.`);
}
