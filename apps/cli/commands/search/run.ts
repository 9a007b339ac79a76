import { openDialogue, searchDialogue, type SearchHit, Tes5Error } from "tes5";
import { formatCount, formatNumber } from "../../../presentation/index.js";
import { openSource } from "../../input/open-source.js";
import type { SourceOptions } from "../../options/source.js";
import { colors } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { printDiagnostic, printJson, printLine } from "../../terminal/output.js";
import { suggestLanguages } from "./suggest-languages.js";

export interface SearchOptions extends SourceOptions {
  readonly voice?: string;
  readonly speaker?: string;
  readonly quest?: string;
  readonly condition?: string;
  readonly limit?: number;
  readonly json?: boolean;
}

const DEFAULT_LIMIT = 50;
const MAX_LISTED_FILES = 3;

/** Escapes `text` and colors the first case-insensitive occurrence of `query`. */
function highlightMatch(text: string, query = ""): string {
  const start = query === "" ? -1 : text.toLowerCase().indexOf(query.toLowerCase());
  if (start < 0) return escapeText(text);
  const end = start + query.length;
  return (
    escapeText(text.slice(0, start)) + colors.yellow(escapeText(text.slice(start, end))) + escapeText(text.slice(end))
  );
}

function printVoiceFiles({ audio, voiceTypes }: SearchHit): void {
  const printDetail = (text: string): void => printLine(`  ${colors.dim(escapeText(text))}`);
  for (const { file, origin, isLoose } of audio.slice(0, MAX_LISTED_FILES))
    printDetail(isLoose ? file : `${file} in ${origin}`);
  if (audio.length > MAX_LISTED_FILES) printDetail(`and ${formatCount(audio.length - MAX_LISTED_FILES, "more file")}`);
  if (audio.length > 0) return;
  const voiceList =
    voiceTypes.length > MAX_LISTED_FILES ? formatCount(voiceTypes.length, "voice type") : voiceTypes.join(", ");
  printDetail(voiceList ? `No voice file for ${voiceList}` : "No voice file");
}

function printHit(hit: SearchHit, textQuery: string | undefined, conditionQuery: string | undefined): void {
  const location = [hit.quest, hit.topic, hit.editorId].filter((name) => name !== null).join(" > ");
  printLine(`${colors.cyan(escapeText(hit.key))}  ${escapeText(location)}`);
  if (hit.prompt) printLine(`  Player: ${highlightMatch(hit.prompt, textQuery)}`);
  printLine(`  "${colors.bold(highlightMatch(hit.text, textQuery))}"`);
  if (conditionQuery !== undefined)
    for (const condition of hit.conditions) printLine(`  if ${highlightMatch(condition, conditionQuery)}`);
  printVoiceFiles(hit);
  printLine();
}

export async function runSearch(source: string, text: string | undefined, options: SearchOptions): Promise<void> {
  const { voice: voiceType, speaker, quest, condition, limit = options.json ? undefined : DEFAULT_LIMIT } = options;
  if ((text ?? voiceType ?? speaker ?? quest ?? condition) === undefined)
    throw new Tes5Error("bad-argument", "Expected a search text, or --voice, --speaker, --quest or --condition.");
  const dialogue = await openDialogue(await openSource(source, options, { isOnDemand: true }));
  const { total, hits } = searchDialogue(dialogue, { text, voiceType, speaker, quest, condition, limit });
  const isTruncated = hits.length < total;
  const suffix = isTruncated ? `, of which the first ${formatNumber(hits.length)} are shown. --limit shows more` : "";
  const summary = total === 0 ? "No line matches." : `${formatCount(total, "line")}${suffix}.`;
  if (options.json) {
    printJson(hits);
    if (isTruncated) printDiagnostic(summary);
  } else {
    for (const hit of hits) printHit(hit, text, condition);
    printLine(summary);
  }
  if (total === 0 && text !== undefined) suggestLanguages(dialogue, text);
}
