// Finds the files in voice directories that the game will not play, and the reason for each.

import { formatFormKey } from "../../bindings/formid/index.js";
import {
  AUDIO_EXTENSIONS,
  deduplicate,
  type Dialogue,
  formatList,
  type Line,
  parseVoiceFile,
  VOICE_ROOT,
  voiceFilesOf,
} from "../dialogue/index.js";
import { type Recording, equalsIgnoreCase, listSortedDirectories, matchesFileName } from "./recordings.js";
import { findDamagedPlugins } from "./damaged-plugins.js";
import type { Scope } from "./scope.js";
import { type RequiredVoiceFile, type VoiceFileResolver, getFilePath } from "./required-voice-files.js";

export interface UnmatchedVoiceFile {
  readonly recording: Recording;
  readonly reason: string;
  /** The missing voice file that the recording was intended to be. Undefined for an orphaned file. */
  readonly requiredFile?: RequiredVoiceFile;
  /** The correct path. Undefined if renaming the file would not fix it. */
  readonly shouldBe?: string;
}

const UNPLAYABLE_EXTENSIONS = ["mp3", "ogg", "flac", "m4a", "wma"];
const VOICE_EXTENSIONS = new Set<string>([...AUDIO_EXTENSIONS, "lip", ...UNPLAYABLE_EXTENSIONS]);

/** `requiredFiles` may include files that need not be recorded, such as those of a missing master's line. */
export function findUnmatchedVoiceFiles(
  dialogue: Dialogue,
  scope: Scope,
  voiceFileResolver: VoiceFileResolver,
  requiredFiles: readonly RequiredVoiceFile[],
): UnmatchedVoiceFile[] {
  const { order, files } = dialogue;
  const damagedPlugins = new Set(findDamagedPlugins(order, undefined).map(({ plugin }) => plugin));
  const directoryNames = listSortedDirectories(files.voices, VOICE_ROOT);
  if (directoryNames.length === 0) return [];
  const classifier = new VoiceFileClassifier(dialogue, voiceFileResolver, damagedPlugins);
  const matchedRecordings = new Set(requiredFiles.map(({ audio }) => audio));
  const missingByResponseKey = Map.groupBy(
    requiredFiles.filter(({ audio }) => !audio),
    ({ responseKey }) => responseKey,
  );
  const pluginsInScope = new Set<unknown>(scope.plugins);
  const unmatchedFiles: UnmatchedVoiceFile[] = [];
  const assignedPaths = new Set<string | undefined>();

  for (const name of directoryNames) {
    // Audio can also be under a master, as some export scripts put it, or under the previous name of a renamed plugin.
    const plugin = order.plugin(name);
    const isInScope = pluginsInScope.has(plugin);
    if (!isInScope && missingByResponseKey.size === 0) continue;
    const directory = `${VOICE_ROOT}/${plugin?.name ?? name}`;
    for (const recording of voiceFileResolver.recordings.listRecordings(directory)) {
      const candidates = missingByResponseKey.get(recording.responseKey!);
      if (matchedRecordings.has(recording) || !VOICE_EXTENSIONS.has(recording.extension)) continue;
      if (!isInScope && !candidates) continue;
      const reason = plugin && classifier.explainUnplayed(recording, plugin.name);
      if (plugin && reason === undefined) continue;
      // Without the expected editor IDs, a name matches by object ID, which an unrelated plugin can share.
      const matches = candidates
        ?.filter(({ file }) => file.name !== undefined || plugin)
        .map((requiredFile) => classifier.matchRequiredFile(requiredFile, recording, directory));
      const match = matches?.find(
        (candidate) => candidate && (!candidate.shouldBe || !assignedPaths.has(candidate.shouldBe)),
      );
      assignedPaths.add(match?.shouldBe);
      if (match) unmatchedFiles.push(match);
      else if (isInScope && reason !== undefined) unmatchedFiles.push({ recording, reason });
    }
  }
  return unmatchedFiles;
}

class VoiceFileClassifier {
  /** The editor IDs of all loaded voice types, in lower case. */
  readonly #voiceTypes: ReadonlySet<string | undefined>;
  readonly #areAllMastersLoaded: boolean;
  readonly #exactVoiceTypesByLine = new Map<Line, string[] | null>();

  constructor(
    private readonly dialogue: Dialogue,
    private readonly voiceFileResolver: VoiceFileResolver,
    /** A line that these plugins lack may be in the part that cannot be read. */
    private readonly damagedPlugins: ReadonlySet<string>,
  ) {
    const { order } = dialogue;
    this.#voiceTypes = new Set(Array.from(order.records("VTYP"), ({ editorId }) => editorId?.toLowerCase()));
    this.#areAllMastersLoaded = order.plugins.every(({ missing }) => !missing);
  }

  /** Returns why the game will not play `recording`, a file in the directory of `plugin`, or undefined if it may. */
  explainUnplayed(recording: Recording, plugin: string): string | undefined {
    const { model, order } = this.dialogue;
    const parts = parseVoiceFile(recording.asset.path);
    if (!parts) return "The file name does not end in a FormID and a response number.";
    const key = formatFormKey(parts.objectId, plugin);
    const line = model.findLine(order.idOf(key));
    if (!line) return this.damagedPlugins.has(plugin) ? undefined : `There is no line ${key}.`;
    if (line.isDeleted) return `${line.plugin.name} deletes the line ${key}.`;
    if (line.responseSource !== line) return `The line ${key} uses a shared info.`;

    const file = voiceFilesOf(line).find(({ number }) => number === parts.number);
    if (!file) return `The line ${key} has no spoken response ${parts.number}.`;
    if (!matchesFileName(file, recording.name))
      return `The file name is outdated. The game expects ${file.name ?? `*${file.suffix}`}.`;
    if (UNPLAYABLE_EXTENSIONS.includes(recording.extension))
      return `The game does not play .${recording.extension} files.`;

    const exactVoiceTypes = this.#exactVoiceTypesByLine.getOrInsertComputed(line, this.#getExactVoiceTypes);
    if (exactVoiceTypes && !exactVoiceTypes.some((voiceType) => equalsIgnoreCase(voiceType, recording.voiceType)))
      return `The line ${key} is only for ${formatList(exactVoiceTypes)}.`;
    const isUnknown = this.#areAllMastersLoaded && !this.#voiceTypes.has(recording.voiceKey);
    return isUnknown ? `No voice type is named ${recording.voiceType}.` : undefined;
  }

  /**
   * Matches `recording` to `requiredFile` if at most one of the plugin directory, voice type and name differs. Returns
   * undefined if they do not match.
   */
  matchRequiredFile(
    requiredFile: RequiredVoiceFile,
    recording: Recording,
    directory: string,
  ): UnmatchedVoiceFile | undefined {
    const { extension } = recording;
    const voiceType = requiredFile.voiceType ?? recording.voiceType;
    const isDirectoryCorrect = requiredFile.file.folder === directory;
    const isVoiceTypeCorrect = equalsIgnoreCase(voiceType, recording.voiceType);
    const isNameCorrect = matchesFileName(requiredFile.file, recording.name);
    if (Number(isDirectoryCorrect) + Number(isVoiceTypeCorrect) + Number(isNameCorrect) < 2) return undefined;
    // A file in the directory of another existing voice type belongs to another actor.
    if (!isVoiceTypeCorrect && this.#voiceTypes.has(recording.voiceKey)) return undefined;

    if (UNPLAYABLE_EXTENSIONS.includes(extension)) {
      return {
        recording,
        requiredFile,
        reason: `The game does not play .${extension} files. Convert it to FUZ, XWM or WAV.`,
      };
    }
    const reason = !isDirectoryCorrect
      ? `The audio of a line belongs in the directory of the plugin that first defines it, ${requiredFile.file.line.origin}.`
      : !isVoiceTypeCorrect
        ? `The line's voice type is ${voiceType}.`
        : "The file name does not match the current quest, topic and FormID of the line.";
    return {
      recording,
      requiredFile,
      reason,
      shouldBe: getFilePath({ ...requiredFile, voiceType, audio: recording })!,
    };
  }

  /** Returns the voice types of `line`, or null unless they are all known and no other can say it. */
  readonly #getExactVoiceTypes = (line: Line): string[] | null => {
    const requiredFiles = this.voiceFileResolver.resolveLine(line);
    const isExact =
      requiredFiles.length > 0 &&
      requiredFiles.every(({ precision, voiceType }) => precision === "exact" && voiceType !== null);
    return isExact ? deduplicate(requiredFiles.map(({ voiceType }) => voiceType!)) : null;
  };
}
