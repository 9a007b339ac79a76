// A WAV or XWM file is a RIFF container: a header, then chunks that each have an ID and a size.

import { signatureText } from "../../schema/language/index.js";
import { unwrapProblem } from "../io/index.js";
import { createDataView } from "../plugin/index.js";
import type { Asset, AssetBytes } from "./asset.js";

/** "RIFF", the size of the rest, and "WAVE" or "XWMA". */
const RIFF_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const FORMAT_BYTES = 16;
/** An extensible format stores its real tag here, at the start of a GUID. */
const EXTENSIBLE_TAG_OFFSET = 24;
/** Audio editors write a few metadata chunks. The limit bounds the reads of a file that has only padding. */
const MAX_CHUNKS = 64;

const EXTENSIBLE_TAG = 0xfffe;
const ENCODINGS: Readonly<Record<number, string>> = { 1: "PCM", 2: "ADPCM", 3: "floating point", 0x55: "MP3" };

export interface SampleFormat {
  /** "PCM", "floating point", or another codec. */
  readonly encoding: string;
  readonly channelCount: number;
  /** In hertz. */
  readonly sampleRate: number;
  readonly bitsPerSample: number;
}

/** Why a file is damaged, or else its sample format. An intact xWMA file has neither. */
export interface WaveInfo {
  readonly damage?: string;
  readonly format?: SampleFormat;
}

const readView = async (bytes: AssetBytes, byteOffset: number, byteLength: number): Promise<DataView> =>
  createDataView(await bytes.read(byteOffset, byteLength));

const readId = (view: DataView, byteOffset: number): string => signatureText(view.getUint32(byteOffset, true));

/** Reads the headers of a WAV or XWM file. As in the game, the contents determine which it is, and not the extension. */
export async function inspectWave(asset: Asset): Promise<WaveInfo> {
  try {
    const bytes = await asset.open();
    if (bytes.size < RIFF_HEADER_BYTES)
      return { damage: `The file has ${bytes.size} bytes, but a RIFF header needs ${RIFF_HEADER_BYTES}.` };
    const header = await readView(bytes, 0, RIFF_HEADER_BYTES);
    if (readId(header, 0) !== "RIFF") return { damage: 'The file does not start with "RIFF".' };
    if (readId(header, 8) === "WAVE") return await inspectChunks(bytes);
    if (readId(header, 8) !== "XWMA") return { damage: "The file is neither WAV nor xWMA audio." };
    return { damage: describeTruncation(bytes.size, CHUNK_HEADER_BYTES + header.getUint32(4, true)) };
  } catch (error) {
    return { damage: unwrapProblem(error).message };
  }
}

export function describeTruncation(actualSize: number, declaredSize: number): string | undefined {
  return declaredSize > actualSize ? `The audio is truncated: ${actualSize} of ${declaredSize} bytes.` : undefined;
}

async function inspectChunks(bytes: AssetBytes): Promise<WaveInfo> {
  let format: SampleFormat | undefined;
  let chunkOffset = RIFF_HEADER_BYTES;
  for (let chunk = 0; chunk < MAX_CHUNKS && chunkOffset + CHUNK_HEADER_BYTES <= bytes.size; chunk++) {
    const header = await readView(bytes, chunkOffset, CHUNK_HEADER_BYTES);
    const [id, size, dataOffset] = [readId(header, 0), header.getUint32(4, true), chunkOffset + CHUNK_HEADER_BYTES];
    const truncation = describeTruncation(bytes.size, dataOffset + size);
    if (truncation) return { damage: truncation };
    if (id === "data") {
      if (!format) return { damage: "The samples are not preceded by a format chunk." };
      return size === 0 ? { damage: "The file has no samples." } : { format };
    }
    if (id === "fmt " && size >= FORMAT_BYTES)
      format = decodeFormat(await readView(bytes, dataOffset, Math.min(size, EXTENSIBLE_TAG_OFFSET + 2)));
    // Chunks start at even offsets.
    chunkOffset = dataOffset + size + (size % 2);
  }
  return { damage: "The file has no data chunk." };
}

function decodeFormat(view: DataView): SampleFormat {
  const isExtensible = view.getUint16(0, true) === EXTENSIBLE_TAG && view.byteLength === EXTENSIBLE_TAG_OFFSET + 2;
  const tag = view.getUint16(isExtensible ? EXTENSIBLE_TAG_OFFSET : 0, true);
  return {
    encoding: ENCODINGS[tag] ?? `codec ${tag}`,
    channelCount: view.getUint16(2, true),
    sampleRate: view.getUint32(4, true),
    bitsPerSample: view.getUint16(14, true),
  };
}
