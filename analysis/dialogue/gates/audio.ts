import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import type { DialogueFiles } from "../model/dialogue-files.js";
import type { Line } from "../model/types.js";
import { AUDIO_EXTENSIONS, type VoiceFile, voiceFilesOf } from "../model/voice-files.js";
import { formatList } from "./format.js";
import { type GateResult, createFailResult, createPassResult, createUnknownResult } from "./gate.js";

const MISSING_AUDIO_EFFECT = "The line is still selected, but it is silent and its subtitle is too brief to read.";

export function checkAudio({ context, evaluator, speaker }: SpeakerEvaluation, line: Line): GateResult {
  const { files, order } = context;
  const requiredFiles = line.isDeleted ? [] : voiceFilesOf(line);
  if (!line.responseSource) return createUnknownResult("Not checked: its shared info is not loaded.");
  if (requiredFiles.length === 0) return createPassResult("The line requires no voice file.");
  if (!files.voices) return createUnknownResult("Not checked: the plugins were opened without their Data directory.");

  const [{ folder, line: owner }] = requiredFiles;
  if (owner.missingMaster)
    return createUnknownResult(`Not checked: the audio belongs to ${owner.missingMaster}, which is missing.`);
  const plugin = owner.origin;
  const unnumbered = requiredFiles.find(({ number }) => number === 0);
  if (unnumbered) {
    const detail = `Response ${unnumbered.response + 1} has the number 0, but voice file numbers start at 1. ${MISSING_AUDIO_EFFECT}`;
    return createFailResult(detail, "Number the response from 1.", owner.plugin.name);
  }

  const { ids, complete } = evaluator.speakers.getVoiceTypes(speaker);
  const voiceTypes = speaker.kind === "any" ? [] : ids.flatMap((id) => order.get(id, "VTYP")?.editorId || []);
  if (voiceTypes.length === 0) return checkAnyVoiceType(files, requiredFiles, plugin);

  const missing = voiceTypes.flatMap((voiceType) =>
    requiredFiles
      .filter((file) => !hasAudioFile(files, file, voiceType))
      .map((file) => `${folder}/${voiceType}/${formatFileName(file)}`),
  );
  if (missing.length > 0) {
    const detail = `${formatList(missing)} ${missing.length === 1 ? "is" : "are"} missing. ${MISSING_AUDIO_EFFECT}`;
    return createFailResult(
      detail,
      `Record the audio. If the file exists under another name, tes5 voices finds it.`,
      plugin,
    );
  }
  const foundDetail = `Found for ${formatList(voiceTypes)}.`;
  return complete && voiceTypes.length === ids.length
    ? createPassResult(foundDetail)
    : createUnknownResult(`${foundDetail} A missing master may add other voice types.`);
}

/** For an unknown voice type: searches the directories of all voice types for `requiredFiles`. */
function checkAnyVoiceType(files: DialogueFiles, requiredFiles: readonly VoiceFile[], plugin: string): GateResult {
  const [first] = requiredFiles;
  const recordedVoiceTypes = files
    .voices!.folders(first.folder)
    .filter((voice) => requiredFiles.every((file) => hasAudioFile(files, file, voice)));
  if (recordedVoiceTypes.length > 0)
    return createUnknownResult(`Found for ${formatList(recordedVoiceTypes)}; the speaker's voice type is not known.`);
  const detail = `No voice type under ${first.folder} has ${formatList(requiredFiles.map(formatFileName))}. ${MISSING_AUDIO_EFFECT}`;
  return createFailResult(
    detail,
    `Record the audio. If the file exists under another name, tes5 voices finds it.`,
    plugin,
  );
}

const formatFileName = ({ name, suffix }: VoiceFile): string => `${name ?? `*${suffix}`}.fuz`;

function hasAudioFile(files: DialogueFiles, { folder, name, suffix }: VoiceFile, voiceType: string): boolean {
  if (name !== undefined) return files.findAudio(folder, voiceType, name) !== undefined;
  const suffixes = AUDIO_EXTENSIONS.map((extension) => `${suffix}.${extension}`.toLowerCase());
  return files
    .voices!.files(`${folder}/${voiceType}`)
    .some(({ path }) => suffixes.some((end) => path.toLowerCase().endsWith(end)));
}
