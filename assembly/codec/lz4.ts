// Decodes one LZ4 frame, the format of a compressed file in a version 105 archive. All blocks share one output buffer,
// so linked blocks, whose matches refer to earlier blocks, need no special case. Copies move whole vectors and may
// overrun into the padding after the input and the output.

import { Lz4Status } from "./lz4-layout";
import { copyMatch } from "./match";
import { computeXxHash32 } from "./xxhash";

const FRAME_MAGIC: u32 = 0x184d2204;
const WORD_BYTES: usize = 4;
const VECTOR_BYTES: usize = 16;

/** The flag byte and the block size byte, which follow the magic number. */
const DESCRIPTOR_BYTES: usize = 2;
const CONTENT_SIZE_BYTES: usize = 8;
const HEADER_CHECKSUM_BYTES: usize = 1;

const VERSION_MASK: u32 = 0xc0;
const VERSION_1: u32 = 0x40;
const HAS_BLOCK_CHECKSUMS: u32 = 0x10;
const HAS_CONTENT_SIZE: u32 = 0x08;
const HAS_CONTENT_CHECKSUM: u32 = 0x04;
const HAS_DICTIONARY: u32 = 0x01;

const BLOCK_IS_STORED: u32 = 0x80000000;
/** The maximum of a token's 4-bit length fields. It indicates that more length bytes follow. */
const LENGTH_CONTINUES: usize = 15;
const MIN_MATCH_LENGTH: usize = 4;
const DISTANCE_BYTES: usize = 2;

let outputStart: usize = 0;
let outputEnd: usize = 0;
let outputCursor: usize = 0;

/** Returns `Ok` only if the frame fills `output` exactly and all block and content checksums match. */
export function decodeLz4Frame(input: usize, inputSize: usize, output: usize, outputSize: usize): Lz4Status {
  if (inputSize < WORD_BYTES + DESCRIPTOR_BYTES || load<u32>(input) != FRAME_MAGIC) return Lz4Status.NotAFrame;
  const flags = <u32>load<u8>(input + WORD_BYTES);
  if ((flags & VERSION_MASK) != VERSION_1) return Lz4Status.NotAFrame;
  if (flags & HAS_DICTIONARY) return Lz4Status.NeedsDictionary;
  const headerSize =
    WORD_BYTES + DESCRIPTOR_BYTES + (flags & HAS_CONTENT_SIZE ? CONTENT_SIZE_BYTES : 0) + HEADER_CHECKSUM_BYTES;
  if (inputSize < headerSize) return Lz4Status.Truncated;

  outputStart = outputCursor = output;
  outputEnd = output + outputSize;
  const end = input + inputSize;
  const checksumSize: usize = flags & HAS_BLOCK_CHECKSUMS ? WORD_BYTES : 0;
  let cursor = input + headerSize;
  while (true) {
    if (end - cursor < WORD_BYTES) return Lz4Status.Truncated;
    const blockHeader = load<u32>(cursor);
    cursor += WORD_BYTES;
    if (blockHeader == 0) break;
    const size = <usize>(blockHeader & ~BLOCK_IS_STORED);
    if (end - cursor < size + checksumSize) return Lz4Status.Truncated;
    if (checksumSize && load<u32>(cursor + size) != computeXxHash32(cursor, size)) return Lz4Status.BadChecksum;
    const status = blockHeader & BLOCK_IS_STORED ? copyBlock(cursor, size) : decodeBlock(cursor, cursor + size);
    if (status != Lz4Status.Ok) return status;
    cursor += size + checksumSize;
  }

  if (outputCursor != outputEnd) return Lz4Status.TooShort;
  if (!(flags & HAS_CONTENT_CHECKSUM)) return Lz4Status.Ok;
  if (end - cursor < WORD_BYTES) return Lz4Status.Truncated;
  return load<u32>(cursor) == computeXxHash32(output, outputSize) ? Lz4Status.Ok : Lz4Status.BadChecksum;
}

function copyBlock(cursor: usize, size: usize): Lz4Status {
  if (size > outputEnd - outputCursor) return Lz4Status.TooLong;
  memory.copy(outputCursor, cursor, size);
  outputCursor += size;
  return Lz4Status.Ok;
}

/** Decodes a block: a series of sequences, each of literals followed by a match. The last has no match. */
function decodeBlock(cursor: usize, end: usize): Lz4Status {
  const windowStart = outputStart;
  const limit = outputEnd;
  let destination = outputCursor;
  while (true) {
    if (cursor == end) return Lz4Status.Truncated;
    const token = <usize>load<u8>(cursor++);

    let literalCount = <u64>(token >> 4);
    if (literalCount == LENGTH_CONTINUES) {
      const lengthEnd = findLengthEnd(cursor, end);
      if (lengthEnd > end) return Lz4Status.Truncated;
      literalCount += readExtraLength(cursor, lengthEnd);
      cursor = lengthEnd;
    }
    if (literalCount > end - cursor) return Lz4Status.Truncated;
    if (literalCount > limit - destination) return Lz4Status.TooLong;
    copyVectors(destination, cursor, <usize>literalCount);
    destination += <usize>literalCount;
    cursor += <usize>literalCount;
    if (cursor == end) break;

    if (end - cursor < DISTANCE_BYTES) return Lz4Status.Truncated;
    const distance = <usize>load<u16>(cursor);
    cursor += DISTANCE_BYTES;
    if (distance == 0 || distance > destination - windowStart) return Lz4Status.BadDistance;
    let length = <u64>(token & LENGTH_CONTINUES);
    if (length == LENGTH_CONTINUES) {
      const lengthEnd = findLengthEnd(cursor, end);
      if (lengthEnd > end) return Lz4Status.Truncated;
      length += readExtraLength(cursor, lengthEnd);
      cursor = lengthEnd;
    }
    length += MIN_MATCH_LENGTH;
    if (length > limit - destination) return Lz4Status.TooLong;
    copyMatch(destination, <u32>distance, <u32>length);
    destination += <usize>length;
  }
  outputCursor = destination;
  return Lz4Status.Ok;
}

/**
 * Returns the end of a length extension: any number of 255 bytes and one smaller byte. The result is greater than `end`
 * if the extension is truncated.
 */
@inline function findLengthEnd(cursor: usize, end: usize): usize {
  while (cursor < end && load<u8>(cursor) == u8.MAX_VALUE) cursor++;
  return cursor + 1;
}

/** Returns the sum of the extension bytes as a u64, because 17 MB of them would overflow a u32. */
@inline function readExtraLength(start: usize, end: usize): u64 {
  return <u64>(end - start - 1) * u8.MAX_VALUE + load<u8>(end - 1);
}


@inline function copyVectors(destination: usize, source: usize, size: usize): void {
  for (let offset: usize = 0; offset < size; offset += VECTOR_BYTES)
    v128.store(destination + offset, v128.load(source + offset));
}
