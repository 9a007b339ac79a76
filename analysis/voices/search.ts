import type { FormKey } from "../../bindings/formid/index.js";
import { Tes5Error } from "../../bindings/io/index.js";
import type { Condition } from "../../bindings/records/index.js";
import {
  createSubstringMatcher,
  deduplicate,
  type Dialogue,
  type Line,
  normalizeSearchText,
  parseVoiceFile,
  voiceFilesOf,
} from "../dialogue/index.js";
import { resolveScope, type ScopeOptions } from "./scope.js";
import { matchesFileName } from "./recordings.js";
import { VoiceFileResolver, getFilePath } from "./required-voice-files.js";
import { createVoiceTypeMatcher } from "./voice-filter.js";

/** Search filters. A line must match every filter that is set. */
export interface SearchQuery extends ScopeOptions {
  /** A substring of a response or prompt, the editor ID or form key of a line or topic, or a voice file name. */
  readonly text?: string;
  readonly voiceType?: string;
  /** An NPC who may say the line, or whom the line specifies as its speaker. */
  readonly speaker?: string;
  readonly quest?: string;
  /** A substring of one of the line's formatted conditions, such as "GetStage(MQ101)". A comparison matches by value. */
  readonly condition?: string;
  /** The maximum number of hits to return. `total` counts all matches. */
  readonly limit?: number;
}

export interface SearchHit {
  readonly key: FormKey;
  readonly editorId: string | null;
  /** The name of the plugin that has the winning version. */
  readonly plugin: string;
  readonly quest: string | null;
  readonly topic: string;
  readonly prompt: string | null;
  /** The text of all responses, concatenated. */
  readonly text: string;
  readonly conditions: string[];
  /** The voice types of the line, without unknown ones. */
  readonly voiceTypes: string[];
  /** The existing audio files. `file` is relative to Data, and `origin` is the loose file or the archive. */
  readonly audio: { readonly file: string; readonly origin: string; readonly isLoose: boolean }[];
}

export interface SearchResult {
  readonly total: number;
  readonly hits: SearchHit[];
}

type LineFilter = (lines: readonly Line[]) => readonly Line[];

export function searchDialogue(dialogue: Dialogue, query: SearchQuery): SearchResult {
  const { text, voiceType, speaker, quest, condition, limit = Infinity } = query;
  if (!(limit >= 0))
    throw new Tes5Error("bad-argument", `Invalid limit ${limit}: expected a number greater than or equal to 0.`);
  const voiceFileResolver = new VoiceFileResolver(dialogue);
  // Filters run in order of increasing cost. Creating them all first validates every name before any line is read.
  const filters = [
    quest !== undefined && createQuestFilter(dialogue, quest),
    text !== undefined && createTextFilter(dialogue, text),
    condition !== undefined && createConditionFilter(condition),
    voiceType !== undefined && createVoiceTypeFilter(dialogue, voiceFileResolver, voiceType),
    speaker !== undefined && createSpeakerFilter(dialogue, voiceFileResolver, speaker),
  ].filter((filter) => filter !== false);
  const lines = filters.reduce(
    (remainingLines, filter) => filter(remainingLines),
    resolveScope(dialogue.model, query).lines,
  );
  return { total: lines.length, hits: lines.slice(0, limit).map((line) => createHit(line, voiceFileResolver)) };
}

function createQuestFilter(dialogue: Dialogue, name: string): LineFilter {
  const quest = dialogue.findQuest(name);
  return (lines) => lines.filter((line) => line.quest === quest);
}

function createTextFilter({ order }: Dialogue, text: string): LineFilter {
  const normalizedText = normalizeSearchText(text);
  const containsText = createSubstringMatcher(text);
  const matchingIds = new Set([
    order.idOf(text),
    ...order.findEditorId(text, ["INFO", "DIAL"]).map((record) => order.idOf(record)),
  ]);
  const voiceFile = parseVoiceFile(text.trim());
  const fileName = voiceFile && normalizedText.replace(/^.*[\\/]|\.\w+$/g, "");
  const usesVoiceFile = (line: Line): boolean => voiceFilesOf(line).some((file) => matchesFileName(file, fileName!));
  return (lines) =>
    lines.filter(
      (line) =>
        matchingIds.has(line.id) ||
        matchingIds.has(line.topic.id) ||
        containsText(line.text) ||
        containsText(line.prompt ?? "") ||
        (voiceFile && usesVoiceFile(line)),
    );
}

/** The left side of `text` matches as a substring. Its operator and value, if present, must be equal. */
function createConditionFilter(text: string): LineFilter {
  const normalize = (value: unknown): string => String(value).toLowerCase().replaceAll(" ", "");
  const query = normalize(text.replace(/\sOR\s*$/i, ""));
  const [, call, operator, value] = /^(.*?)([!<>=]=|[<>=])(.*)$/.exec(query) ?? [];
  const hasValue = (condition: Condition): boolean =>
    typeof condition.value === "number"
      ? Math.fround(condition.value) === Math.fround(Number(value))
      : normalize(String(condition).replace(/ OR$/, "")).endsWith(normalize(condition.operator) + value);
  const matches = (condition: Condition): boolean =>
    operator === undefined
      ? normalize(condition).includes(query)
      : normalize(condition.call).includes(call) &&
        condition.operator === (operator === "=" ? "==" : operator) &&
        (value === "" || hasValue(condition));
  return (lines) => lines.filter(({ record }) => record.conditions.some(matches));
}

function createVoiceTypeFilter(dialogue: Dialogue, voiceFileResolver: VoiceFileResolver, name: string): LineFilter {
  const matches = createVoiceTypeMatcher(dialogue, name);
  return (lines) => lines.filter((line) => voiceFileResolver.resolveLine(line).some(matches));
}

/** Also keeps a line that specifies the speaker but cannot be said, because users search for such broken lines. */
function createSpeakerFilter(dialogue: Dialogue, voiceFileResolver: VoiceFileResolver, name: string): LineFilter {
  const speaker = dialogue.findSpeaker(name);
  const isNamedSpeaker = (line: Line): boolean => {
    const { voices, precision } = voiceFileResolver.lineVoices.resolveLine(line);
    return precision === "exact" && voices.values().some((actors) => actors.includes(speaker.id));
  };
  return (lines) => {
    const verdicts = dialogue.verdicts(lines, { speaker });
    return lines.filter((line, lineIndex) => verdicts[lineIndex].verdict !== "no" || isNamedSpeaker(line));
  };
}

function createHit(line: Line, voiceFileResolver: VoiceFileResolver): SearchHit {
  const requiredFiles = voiceFileResolver.resolveLines([line]);
  return {
    key: line.key,
    editorId: line.editorId ?? null,
    plugin: line.plugin.name,
    quest: line.quest?.label ?? null,
    topic: line.topic.label,
    prompt: line.prompt ?? null,
    text: line.text,
    conditions: line.record.conditions.map(String),
    voiceTypes: deduplicate(requiredFiles.flatMap(({ voiceType }) => voiceType ?? [])),
    audio: requiredFiles.flatMap((requiredFile) =>
      requiredFile.audio
        ? {
            file: getFilePath(requiredFile)!,
            origin: requiredFile.audio.asset.origin,
            isLoose: requiredFile.audio.asset.isLoose,
          }
        : [],
    ),
  };
}
