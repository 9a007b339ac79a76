import type { FormKey } from "../../bindings/formid/index.js";
import { describeProblem, Tes5Error } from "../../bindings/io/index.js";
import type { Dialogue, VoiceFile } from "../dialogue/index.js";
import { type AudioWarning, checkAudio } from "./audio-check.js";
import { findDamagedPlugins } from "./damaged-plugins.js";
import type { Recording } from "./recordings.js";
import { findSubjectPlugin, resolveScope, type ScopeOptions } from "./scope.js";
import { type UnmatchedVoiceFile, findUnmatchedVoiceFiles } from "./unmatched-voice-files.js";
import {
  type RequiredVoiceFile,
  VoiceFileResolver,
  getFileName,
  needsRecording,
  getFilePath,
  getResponseText,
} from "./required-voice-files.js";

export interface VoiceCoverage {
  /** Null for responses whose voice type is unknown. */
  readonly voiceType: string | null;
  readonly needed: number;
  /** The number of required files that exist, are correctly named and are not damaged. */
  readonly present: number;
}

export interface MissingAudio {
  readonly key: FormKey;
  /** The response number. */
  readonly response: number;
  readonly voiceType: string | null;
  /** The file name without extension. Null if it contains an editor ID from a missing master. */
  readonly fileName: string | null;
  /** The path relative to Data. Null if `voiceType` or `fileName` is null. */
  readonly file: string | null;
  readonly text: string;
}

export interface FaultyFile {
  /** The path relative to Data. */
  readonly file: string;
  /** The loose file, or the archive that contains the file. */
  readonly origin: string;
  readonly reason: string;
}

export interface MisnamedFile extends FaultyFile {
  /** The correct path, relative to Data. */
  readonly shouldBe: string;
  readonly key: FormKey;
}

/** One cause, and the files that have it. They still play. */
export interface VoiceWarning extends AudioWarning {
  /** The paths relative to Data. */
  readonly files: string[];
}

/** A plugin of which a part or all could not be read, so that the audit is incomplete. */
export interface UnreadPlugin {
  readonly code: "plugin-damaged";
  readonly plugin: string;
  readonly reason: string;
}

export interface VoiceAudit {
  readonly coverage: VoiceCoverage[];
  /** Excludes responses whose audio exists but is misnamed or damaged. */
  readonly missing: MissingAudio[];
  readonly misnamed: MisnamedFile[];
  readonly invalid: FaultyFile[];
  /** Files that no line uses. They are harmless. */
  readonly orphaned: FaultyFile[];
  readonly warnings: VoiceWarning[];
  readonly damagedPlugins: UnreadPlugin[];
}

export function createNoDirectoryError(): Tes5Error {
  return new Tes5Error("no-folder", "Cannot check audio files: the plugins were opened without their directory.");
}

const createFaultyFile = ({ asset }: Recording, reason: string): FaultyFile => ({
  file: asset.path,
  origin: asset.origin,
  reason,
});

/** Compares the voice files that lines require with the loose and archived files. Reads the headers of each that exists. */
export async function auditVoices(dialogue: Dialogue, options: ScopeOptions = {}): Promise<VoiceAudit> {
  if (!dialogue.files.voices) throw createNoDirectoryError();
  const { order } = dialogue;
  const scope = resolveScope(dialogue.model, options);
  const voiceFileResolver = new VoiceFileResolver(dialogue);
  const allFiles = voiceFileResolver.resolveLines(scope.lines);
  const requiredFiles = filterNeededFiles(allFiles);
  const unmatchedFiles = findUnmatchedVoiceFiles(dialogue, scope, voiceFileResolver, allFiles);

  const invalid: FaultyFile[] = [];
  const warningsByReason = new Map<string, VoiceWarning>();
  const damagedFiles = new Set<RequiredVoiceFile>();
  for (const requiredFile of requiredFiles) {
    const { audio } = requiredFile;
    if (!audio) continue;
    const { damage, warnings } = await checkAudio({ ...requiredFile, audio }, voiceFileResolver.recordings);
    for (const warning of warnings)
      warningsByReason
        .getOrInsertComputed(warning.reason, () => ({ ...warning, files: [] }))
        .files.push(audio.asset.path);
    if (damage === undefined) continue;
    invalid.push(createFaultyFile(audio, damage));
    damagedFiles.add(requiredFile);
  }

  const attributedFiles = unmatchedFiles.filter(
    (unmatchedFile): unmatchedFile is UnmatchedVoiceFile & { requiredFile: RequiredVoiceFile } =>
      unmatchedFile.requiredFile !== undefined,
  );
  const attributedRequiredFiles = new Set(
    attributedFiles.filter(({ recording }) => recording.extension !== "lip").map(({ requiredFile }) => requiredFile),
  );
  return {
    coverage: computeCoverage(requiredFiles, damagedFiles),
    missing: requiredFiles
      .filter((requiredFile) => !requiredFile.audio && !attributedRequiredFiles.has(requiredFile))
      .map(toMissingAudio),
    misnamed: attributedFiles.flatMap(({ recording, reason, requiredFile, shouldBe }) =>
      shouldBe ? { ...createFaultyFile(recording, reason), shouldBe, key: requiredFile.file.line.key } : [],
    ),
    invalid: [
      ...invalid,
      ...attributedFiles.filter((file) => !file.shouldBe).map((file) => createFaultyFile(file.recording, file.reason)),
    ],
    orphaned: unmatchedFiles
      .filter(({ requiredFile }) => !requiredFile)
      .map(({ recording, reason }) => createFaultyFile(recording, reason)),
    warnings: [...warningsByReason.values()],
    damagedPlugins: findDamagedPlugins(order, findSubjectPlugin(order, options)).map(({ plugin, problem }) => ({
      code: "plugin-damaged",
      plugin,
      reason: describeProblem({ ...problem, file: plugin }),
    })),
  };
}

/** Keeps the files that exist or must be recorded. The files of one response are adjacent, and are tested once. */
function filterNeededFiles(requiredFiles: readonly RequiredVoiceFile[]): RequiredVoiceFile[] {
  let [lastFile, isNeeded]: [VoiceFile | undefined, boolean] = [undefined, false];
  return requiredFiles.filter(({ audio, file, referringLine }) => {
    if (audio) return true;
    if (file !== lastFile) [lastFile, isNeeded] = [file, needsRecording(referringLine, file.response)];
    return isNeeded;
  });
}

function toMissingAudio(requiredFile: RequiredVoiceFile): MissingAudio {
  const { file, voiceType } = requiredFile;
  const [fileName, text] = [getFileName(requiredFile), getResponseText(requiredFile)];
  return { key: file.line.key, response: file.number, voiceType, fileName, file: getFilePath(requiredFile), text };
}

function computeCoverage(
  requiredFiles: readonly RequiredVoiceFile[],
  damagedFiles: ReadonlySet<RequiredVoiceFile>,
): VoiceCoverage[] {
  const coverage = new Map<string | undefined, { voiceType: string | null; needed: number; present: number }>();
  for (const requiredFile of requiredFiles) {
    const { voiceType, voiceKey } = requiredFile;
    const counts = coverage.getOrInsertComputed(voiceKey, () => ({ voiceType, needed: 0, present: 0 }));
    counts.needed++;
    if (requiredFile.audio && !damagedFiles.has(requiredFile)) counts.present++;
  }
  return [...coverage.values()].sort(
    (a, b) => Number(a.voiceType === null) - Number(b.voiceType === null) || b.needed - a.needed,
  );
}
