import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { type Dialogue, type Line, type VoiceFile, voiceFilesOf } from "../dialogue/index.js";
import { type ActorsByVoice, type VoiceTypeSet, UNKNOWN_VOICE_TYPE } from "./voice-set.js";
import { LineVoiceResolver } from "./line-voice-resolver.js";
import { type Recording, RecordingIndex, getResponseKey } from "./recordings.js";
import { listPlayingLines } from "./spoken-lines.js";
import { VoiceTypeNames } from "./voice-type-names.js";

interface RequiredVoice {
  readonly voice: LoadOrderFormId;
  /** The voice type's name. Null if neither the plugins nor the audio directories determine it. */
  readonly voiceType: string | null;
  /** `voiceType` in lower case. */
  readonly voiceKey: string | undefined;
  /** Up to `MAX_ACTORS_PER_VOICE` actors per voice who could say the line. */
  readonly actors: readonly LoadOrderFormId[];
}

interface NamedVoices {
  readonly named: readonly RequiredVoice[];
  readonly unnamed: readonly LoadOrderFormId[];
}

/** The audio file for one response in one voice type. */
export interface RequiredVoiceFile extends RequiredVoice {
  /** The line that plays the file. If it uses a shared info, `file.line` is the shared info. */
  readonly referringLine: Line;
  readonly file: VoiceFile;
  readonly responseKey: number;
  readonly precision: VoiceTypeSet["precision"];
  readonly audio: Recording | undefined;
}

export const getResponseText = ({ file }: RequiredVoiceFile): string =>
  String(file.line.record.responses[file.response].text ?? "");

/** Returns the file name without extension, or null if it depends on a missing master and no audio file exists. */
export function getFileName({ file, audio }: RequiredVoiceFile): string | null {
  return file.name ?? audio?.asset.path.replace(/^.*\/|\.[^.]*$/g, "") ?? null;
}

/** Returns the path relative to Data of the existing audio file or the FUZ file to create, or null if it is unknown. */
export function getFilePath(requiredFile: RequiredVoiceFile): string | null {
  const extension = requiredFile.audio?.extension ?? "fuz";
  const name = getFileName(requiredFile);
  return requiredFile.voiceType === null || name === null
    ? null
    : `${requiredFile.file.folder}/${requiredFile.voiceType}/${name}.${extension}`;
}

export const isExcludedFromExport = ({ quest }: Line): boolean =>
  quest?.record?.questFlags.includes("excludeFromDialogueExport") ?? false;

/**
 * Returns true if the response at index `response` needs audio or, without that index, if any response does. A blank
 * response is intentionally silent, and a missing master ships its own audio.
 */
export function needsRecording(referringLine: Line, response?: number): boolean {
  const { responseSource } = referringLine;
  if (!responseSource || responseSource.missingMaster || isExcludedFromExport(referringLine)) return false;
  return responseSource.record.responses.some(
    ({ text = "", sound }, responseIndex) =>
      (response ?? responseIndex) === responseIndex && !sound && /\S/.test(String(text)),
  );
}

export const isAudioMissing = ({ audio, referringLine, file }: RequiredVoiceFile): boolean =>
  !audio && needsRecording(referringLine, file.response);

/** Computes the voice files that lines require, and matches them with the existing audio files. */
export class VoiceFileResolver {
  readonly recordings: RecordingIndex;
  readonly lineVoices: LineVoiceResolver;
  readonly #dialogue: Dialogue;
  readonly #voiceTypeNames: VoiceTypeNames;
  readonly #namedVoicesCache = new Map<ActorsByVoice, NamedVoices>();

  constructor(dialogue: Dialogue) {
    this.#dialogue = dialogue;
    this.lineVoices = new LineVoiceResolver(dialogue);
    this.recordings = new RecordingIndex(dialogue.files.voices);
    this.#voiceTypeNames = new VoiceTypeNames(dialogue, this.lineVoices, this.recordings);
  }

  /**
   * Returns the voice files of `lines`, without duplicates. A shared info needs the voices of the lines that use it.
   */
  resolveLines(lines: readonly Line[]): RequiredVoiceFile[] {
    if (lines.length > this.#dialogue.model.lines.length / 2) this.#dialogue.lists.addAll();
    const requiredFiles: RequiredVoiceFile[] = [];
    const voiceKeysByResponse = new Map<string, Set<string | undefined>>();
    for (const line of lines) {
      let [lastFile, seenVoiceKeys]: [VoiceFile?, Set<string | undefined>?] = [];
      for (const requiredFile of this.resolveLine(line)) {
        const { file, referringLine, voiceKey } = requiredFile;
        if (file.line !== referringLine || file.line.topic.kind === "shared") {
          if (file !== lastFile)
            seenVoiceKeys = voiceKeysByResponse.getOrInsert(`${file.line.id} ${file.response}`, new Set());
          lastFile = file;
          if (seenVoiceKeys!.size === seenVoiceKeys!.add(voiceKey).size) continue;
        }
        requiredFiles.push(requiredFile);
      }
    }
    return requiredFiles;
  }

  resolveLine(line: Line): RequiredVoiceFile[] {
    const requiredFiles: RequiredVoiceFile[] = [];
    for (const referringLine of listPlayingLines(this.#dialogue.model, line)) {
      const files =
        referringLine.isDeleted || referringLine.responseSource?.isDeleted ? [] : voiceFilesOf(referringLine);
      if (files.length === 0) continue;
      const voiceSet = this.lineVoices.resolveLine(referringLine);
      const requiredVoices = this.#listRequiredVoices(referringLine, voiceSet);
      for (const file of files) {
        const responseKey = getResponseKey(file);
        const recordings = this.recordings.findAudio(file);
        for (const { voice, voiceType, voiceKey, actors } of requiredVoices) {
          const audio = recordings.find((recording) => recording.voiceKey === voiceKey);
          const { precision } = voiceSet;
          requiredFiles.push({
            referringLine,
            file,
            responseKey,
            voice,
            voiceType,
            voiceKey,
            actors,
            precision,
            audio,
          });
        }
      }
    }
    return requiredFiles;
  }

  #listRequiredVoices(line: Line, { voices }: VoiceTypeSet): readonly RequiredVoice[] {
    const { named, unnamed } = this.#namedVoicesCache.getOrInsertComputed(voices, this.#nameVoices);
    if (unnamed.length === 0) return named;

    const actors = unnamed.flatMap((voice) => voices.get(voice)!);
    const directories = this.#voiceTypeNames.listRecordedDirectories(line);
    const inferred = [...directories]
      .filter(([key]) => !named.some(({ voiceKey }) => voiceKey === key))
      .map(([voiceKey, voiceType]): RequiredVoice => ({ voice: UNKNOWN_VOICE_TYPE, voiceType, voiceKey, actors }));
    // Each voice type of a missing master needs a directory of its own, but its NPCs may share one.
    const identified = unnamed.filter((voice) => voice !== UNKNOWN_VOICE_TYPE);
    const voiceTypeCount = identified.filter((voice) => !voices.get(voice)!.includes(voice)).length;
    const isIncomplete =
      directories.size === 0 || inferred.length < Math.max(voiceTypeCount, Math.sign(identified.length));
    const unknown = isIncomplete ? [{ voice: UNKNOWN_VOICE_TYPE, voiceType: null, voiceKey: undefined, actors }] : [];
    return [...named, ...inferred, ...unknown];
  }

  readonly #nameVoices = (voices: ActorsByVoice): NamedVoices => {
    const named = new Map<string, RequiredVoice>();
    const unnamed: LoadOrderFormId[] = [];
    for (const [voice, actors] of voices) {
      const voiceType = this.#voiceTypeNames.getName(voice);
      const voiceKey = voiceType?.toLowerCase();
      if (voiceKey === undefined) unnamed.push(voice);
      else named.getOrInsert(voiceKey, { voice, voiceType, voiceKey, actors });
    }
    return { named: [...named.values()], unnamed };
  };
}
