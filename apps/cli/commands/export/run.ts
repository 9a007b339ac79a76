import { type CsvOptions, openDialogue, recordingScript, type ScriptRow, scriptToCsv } from "tes5";
import { formatCount } from "../../../presentation/index.js";
import { openSource } from "../../input/open-source.js";
import type { OutputOptions } from "../../options/output.js";
import type { SourceOptions } from "../../options/source.js";
import { writeOutputFile } from "../../output/write-files.js";
import { escapeText } from "../../terminal/escape.js";
import { toJsonChunks } from "../../terminal/json.js";
import { printChunks, printDiagnostic } from "../../terminal/output.js";

export interface ExportOptions extends SourceOptions, OutputOptions, CsvOptions {
  readonly voice?: string[];
  readonly quest?: string[];
  readonly missing?: boolean;
  readonly since?: string;
  readonly json?: boolean;
}

function reportIncompleteRows(rows: readonly ScriptRow[]): void {
  const unknownVoiceCount = rows.filter(({ voiceType }) => voiceType === null).length;
  const unknownNameCount = rows.filter(({ fileName }) => fileName === null).length;
  if (unknownVoiceCount > 0)
    printDiagnostic(
      `The voice type of ${formatCount(unknownVoiceCount, "row")} is unknown: it is in a missing master, or the speaker is determined at run time.`,
    );
  if (unknownNameCount > 0)
    printDiagnostic(
      `The file name of ${formatCount(unknownNameCount, "row")} is unknown: it requires the editor ID of a quest or topic in a missing master.`,
    );
}

export async function runExport(source: string, options: ExportOptions): Promise<void> {
  const { voice: voiceTypes, quest: quests, missing: missingOnly, since, out: outputPath } = options;
  const dialogue = await openDialogue(await openSource(source, options));
  const rows = await recordingScript(dialogue, { voiceTypes, quests, missingOnly, since });
  const chunks = options.json
    ? toJsonChunks(rows)
    : scriptToCsv(rows, { ...options, escapeText: outputPath === undefined ? escapeText : undefined });

  if (outputPath === undefined) await printChunks(chunks);
  else {
    await writeOutputFile({ path: outputPath, chunks }, "export", dialogue.order, options);
    printDiagnostic(`Wrote ${formatCount(rows.length, "row")} to ${outputPath}.`);
  }
  reportIncompleteRows(rows);
}
