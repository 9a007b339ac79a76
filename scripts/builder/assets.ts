// The SEQ and voice files that accompany a plugin's dialogue.

import type { BuiltPlugin } from "./plugin.js";
import { encodeAscii, encodeUint16, encodeUint32 } from "./values.js";
import { toBytes, type Link } from "./writer.js";

/** Builds a SEQ file with the FormIDs of `quests` as stored in `owner`. */
export const buildSeqFile = (owner: BuiltPlugin, quests: readonly Link[]): Uint8Array =>
  toBytes(quests.map((quest) => encodeUint32(owner.getFormId(quest))));

/** Builds a FUZ file: the header, `lip`, then `audio`. */
export const buildFuzFile = (audio: Uint8Array, lip = new Uint8Array()): Uint8Array =>
  toBytes(encodeAscii("FUZE"), encodeUint32(1, lip.length), lip, audio);

export interface WavOptions {
  /** 1 is PCM, and 3 is floating point. */
  formatTag?: number;
  channelCount?: number;
  sampleRate?: number;
  bitsPerSample?: number;
  frameCount?: number;
}

/** Builds a silent WAV file, by default in the format of the game's voices. */
export function buildWavFile(options: WavOptions = {}): Uint8Array {
  const { formatTag = 1, channelCount = 1, sampleRate = 44_100, bitsPerSample = 16, frameCount = 8 } = options;
  const frameBytes = (channelCount * bitsPerSample) / 8;
  const encodeChunk = (id: string, data: Uint8Array): Uint8Array =>
    toBytes(encodeAscii(id), encodeUint32(data.length), data);
  const format = toBytes(
    encodeUint16(formatTag, channelCount),
    encodeUint32(sampleRate, sampleRate * frameBytes),
    encodeUint16(frameBytes, bitsPerSample),
  );
  const samples = new Uint8Array(frameCount * frameBytes);
  return encodeChunk("RIFF", toBytes(encodeAscii("WAVE"), encodeChunk("fmt ", format), encodeChunk("data", samples)));
}
