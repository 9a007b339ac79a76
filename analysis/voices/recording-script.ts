import type { FormKey, LoadOrderFormId } from "../../bindings/formid/index.js";
import { type FileInput, Tes5Error } from "../../bindings/io/index.js";
import type { Dialogue, Line, VoiceFile } from "../dialogue/index.js";
import { MAX_ACTORS_PER_VOICE } from "./voice-set.js";
import { type Change, createChangeDetector } from "./changes.js";
import { sortByConversationOrder } from "./conversation-order.js";
import { findSubjectPlugin, resolveScope, type ScopeOptions } from "./scope.js";
import {
  type RequiredVoiceFile,
  VoiceFileResolver,
  getFileName,
  isExcludedFromExport,
  getFilePath,
  getResponseText,
} from "./required-voice-files.js";
import { createNoDirectoryError } from "./voice-audit.js";
import { createVoiceTypeMatcher } from "./voice-filter.js";

export interface ScriptOptions extends ScopeOptions {
  readonly voiceTypes?: readonly string[];
  /** Keeps only these quests. A quest with Exclude From Dialogue Export is omitted unless it is listed here. */
  readonly quests?: readonly string[];
  /** Keeps only the rows that have no audio file. */
  readonly missingOnly?: boolean;
  /** An older version of the plugin, with any file name. Keeps only the rows that must be recorded again. */
  readonly since?: FileInput;
}

/** One response in one voice type. */
export interface ScriptRow {
  /** The form key of the line that owns the audio, which may be a shared info. */
  readonly key: FormKey;
  /** The response number, which is the last part of the file name. */
  readonly response: number;
  /** Null if the voice type is in a missing master, or the speaker is determined only at runtime. */
  readonly voiceType: string | null;
  /** The file name without extension. Null if it contains an editor ID from a missing master. */
  readonly fileName: string | null;
  /**
   * The path relative to Data of the existing audio file, or of the FUZ file to create. Null if `voiceType` or
   * `fileName` is null.
   */
  readonly file: string | null;
  readonly text: string;
  readonly speaker: string;
  readonly quest: string;
  readonly topic: string;
  /** The preceding text: the line's previous response, or the last response of the line that precedes it. */
  readonly cue: string;
  /** What the player says. */
  readonly prompt: string;
  /** The emotion and its strength, such as "Happy 50". */
  readonly emotion: string;
  readonly notes: string;
  /** Null if the plugins were opened without their directory, or the audio belongs to a missing master. */
  readonly hasAudio: boolean | null;
  /** Present only with the `since` option. */
  readonly change?: Change;
}

/** Returns one row for each response and voice type to record, in playback order. */
export async function recordingScript(dialogue: Dialogue, options: ScriptOptions = {}): Promise<ScriptRow[]> {
  const plugin = findSubjectPlugin(dialogue.order, options);
  const scope = resolveScope(dialogue.model, options);
  if (options.missingOnly && !dialogue.files.voices) throw createNoDirectoryError();
  if (options.since !== undefined && !plugin) {
    throw new Tes5Error(
      "plugin-needed",
      "An older version can only be compared with one plugin. Pass a plugin file as the source.",
    );
  }
  const quests = new Set(options.quests?.map((name) => dialogue.findQuest(name)));
  const voiceTypes = options.voiceTypes?.map((name) => createVoiceTypeMatcher(dialogue, name)) ?? [];
  const detectChange =
    options.since === undefined ? undefined : await createChangeDetector(dialogue, plugin!, options.since);

  const lines = scope.lines.filter((line) => (quests.size > 0 ? quests.has(line.quest!) : !isExcludedFromExport(line)));
  const previousByLine = sortByConversationOrder(dialogue.model, lines);
  const responseFieldsByFile = new Map<VoiceFile, ResponseFields>();
  const speakers = new Map<readonly LoadOrderFormId[], string>();
  return new VoiceFileResolver(dialogue).resolveLines([...previousByLine.keys()]).flatMap((requiredFile) => {
    if (
      options.missingOnly &&
      (hasAudio(dialogue, requiredFile) !== false || getResponseText(requiredFile).trim() === "")
    )
      return [];
    if (voiceTypes.length > 0 && !voiceTypes.some((matches) => matches(requiredFile))) return [];
    const change = detectChange?.(requiredFile);
    if (detectChange && !change) return [];
    const responseFields = responseFieldsByFile.getOrInsertComputed(requiredFile.file, () =>
      getResponseFields(requiredFile, previousByLine.get(requiredFile.referringLine)),
    );
    const speaker = speakers.getOrInsertComputed(requiredFile.actors, () => formatSpeakerNames(dialogue, requiredFile));
    const row = createRow(dialogue, requiredFile, responseFields, speaker);
    return change ? { ...row, change } : row;
  });
}

type ResponseFields = Pick<ScriptRow, "key" | "text" | "quest" | "topic" | "cue" | "prompt" | "emotion" | "notes">;

/** Returns the row fields that are the same for every voice type of a response. */
function getResponseFields(requiredFile: RequiredVoiceFile, previousLine: Line | undefined): ResponseFields {
  const { referringLine, file } = requiredFile;
  const { responses } = file.line.record;
  const { emotion = "neutral", emotionStrength = 0, actorNotes = "" } = responses[file.response];
  const previousResponse =
    file.response > 0 ? responses[file.response - 1] : previousLine?.responseSource?.record.responses.at(-1);
  return {
    key: file.line.key,
    text: getResponseText(requiredFile),
    quest: referringLine.quest?.label ?? "",
    topic:
      referringLine.topic.editorId ??
      (referringLine.topic.kind === "conversation" ? undefined : referringLine.topic.subtype) ??
      referringLine.topic.key,
    cue: String(previousResponse?.text ?? ""),
    prompt: referringLine.prompt ?? "",
    emotion: `${String(emotion).replace(/^./, (firstLetter) => firstLetter.toUpperCase())} ${emotionStrength}`,
    notes: actorNotes,
  };
}

function createRow(
  dialogue: Dialogue,
  requiredFile: RequiredVoiceFile,
  responseFields: ResponseFields,
  speaker: string,
): ScriptRow {
  const { key, text, quest, topic, cue, prompt, emotion, notes } = responseFields;
  return {
    key,
    response: requiredFile.file.number,
    voiceType: requiredFile.voiceType,
    fileName: getFileName(requiredFile),
    file: getFilePath(requiredFile),
    text,
    speaker,
    quest,
    topic,
    cue,
    prompt,
    emotion,
    notes,
    hasAudio: hasAudio(dialogue, requiredFile),
  };
}

function hasAudio({ files }: Dialogue, { audio, file }: RequiredVoiceFile): boolean | null {
  return audio !== undefined || (files.voices && !file.line.missingMaster ? false : null);
}

function formatSpeakerNames({ evaluator: { speakers } }: Dialogue, { actors }: RequiredVoiceFile): string {
  const shownSpeakers = actors.slice(0, MAX_ACTORS_PER_VOICE - 1).flatMap((actor) => speakers.findByForm(actor) ?? []);
  const names = new Set(shownSpeakers.map((speaker) => speakers.getDisplayName(speaker) || speaker.label));
  return [...names].join(", ") + (actors.length >= MAX_ACTORS_PER_VOICE ? " and others" : "");
}
