import { inspectFuz, inspectWave, type SampleFormat } from "../../bindings/assets/index.js";
import type { Recording, RecordingIndex } from "./recordings.js";
import type { RequiredVoiceFile } from "./required-voice-files.js";

const VOICE_SAMPLE_RATE = 44_100;
const VOICE_BITS_PER_SAMPLE = 16;
const LIP_EFFECT = "so the speaker's mouth does not move";

/** A defect of a file that still plays. Files with the same cause get the same `reason`. */
export interface AudioWarning {
  readonly code: "lip-data-missing" | "sample-format-unusual";
  readonly reason: string;
}

export interface AudioCheck {
  /** Why the game cannot play the file. */
  readonly damage?: string;
  readonly warnings: readonly AudioWarning[];
}

const LIP_WARNINGS = {
  fuz: { code: "lip-data-missing", reason: `The FUZ file was packed without lip data, ${LIP_EFFECT}.` },
  loose: { code: "lip-data-missing", reason: `There is no LIP file beside the audio, ${LIP_EFFECT}.` },
} as const satisfies Record<string, AudioWarning>;

/** Reads the headers of the `audio` of a required file. */
export async function checkAudio(
  { audio, file, referringLine, responseKey }: RequiredVoiceFile & { readonly audio: Recording },
  recordings: RecordingIndex,
): Promise<AudioCheck> {
  const needsLipData = !referringLine.has("noLipFile") && !file.line.has("noLipFile");
  if (audio.extension === "fuz") {
    const { damage, lipSize } = await inspectFuz(audio.asset);
    return { damage, warnings: needsLipData && lipSize === 0 ? [LIP_WARNINGS.fuz] : [] };
  }

  const { damage, format } = await inspectWave(audio.asset);
  if (damage !== undefined) return { damage, warnings: [] };
  if (format && (format.encoding !== "PCM" || format.bitsPerSample !== VOICE_BITS_PER_SAMPLE)) {
    const actual = `${format.bitsPerSample}-bit ${format.encoding}`;
    return { damage: `The samples are ${actual}. The game expects ${VOICE_BITS_PER_SAMPLE}-bit PCM.`, warnings: [] };
  }
  const hasLipFile = recordings
    .findRecordings(file.folder, responseKey)
    .some(({ extension, name, voiceKey }) => extension === "lip" && name === audio.name && voiceKey === audio.voiceKey);
  const lipWarnings = needsLipData && !hasLipFile ? [LIP_WARNINGS.loose] : [];
  return { warnings: format ? [...lipWarnings, ...checkChannelsAndRate(format)] : lipWarnings };
}

function checkChannelsAndRate({ channelCount, sampleRate }: SampleFormat): AudioWarning[] {
  if (channelCount === 1 && sampleRate === VOICE_SAMPLE_RATE) return [];
  const actual = `${channelCount === 1 ? "mono" : `${channelCount} channels`} at ${sampleRate} Hz`;
  const reason = `The audio is ${actual}. The game's own voices are mono at ${VOICE_SAMPLE_RATE} Hz.`;
  return [{ code: "sample-format-unusual", reason }];
}
