import { InflateStatus, MAX_INFLATE_RATIO } from "../../assembly/codec/layout.js";
import { Lz4Status, MAX_LZ4_RATIO } from "../../assembly/codec/lz4-layout.js";
import { acquireArena, INFLATE_FAILURES, inflateZlib } from "../wasm/index.js";
import type { ArchiveVersion } from "./archive-header.js";

/** `failure` is a clause that completes "cannot be read, because ...". */
type DecompressionResult = { bytes: Uint8Array } | { failure: string };

interface Codec {
  /** The codec's maximum expansion ratio. A larger declared size is rejected before any memory is allocated. */
  readonly maxRatio: number;
  readonly decompress: (compressed: Uint8Array, size: number) => DecompressionResult;
}

const LZ4_FAILURES: Readonly<Record<Exclude<Lz4Status, Lz4Status.Ok>, string>> = {
  [Lz4Status.NotAFrame]: "it does not start as an LZ4 frame",
  [Lz4Status.NeedsDictionary]: "its LZ4 frame needs a dictionary",
  [Lz4Status.Truncated]: INFLATE_FAILURES[InflateStatus.Truncated],
  [Lz4Status.BadDistance]: INFLATE_FAILURES[InflateStatus.BadDistance],
  [Lz4Status.TooLong]: INFLATE_FAILURES[InflateStatus.TooLong],
  [Lz4Status.TooShort]: INFLATE_FAILURES[InflateStatus.TooShort],
  [Lz4Status.BadChecksum]: INFLATE_FAILURES[InflateStatus.ChecksumMismatch],
};

function decompressLz4(frame: Uint8Array, size: number): DecompressionResult {
  const core = acquireArena();
  const input = core.copyIn(frame);
  const output = core.allocate(size);
  const status: Lz4Status = core.exports.decodeLz4Frame(input, frame.length, output, size);
  return status === Lz4Status.Ok
    ? { bytes: core.bytes.slice(output, output + size) }
    : { failure: LZ4_FAILURES[status] };
}

function decompressZlib(stream: Uint8Array, size: number): DecompressionResult {
  const { bytes, status } = inflateZlib(stream, size);
  return status === InflateStatus.Ok ? { bytes } : { failure: INFLATE_FAILURES[status] };
}

const ZLIB: Codec = { maxRatio: MAX_INFLATE_RATIO, decompress: decompressZlib };

export const CODECS: Readonly<Record<ArchiveVersion, Codec>> = {
  103: ZLIB,
  104: ZLIB,
  105: { maxRatio: MAX_LZ4_RATIO, decompress: decompressLz4 },
};
