// Inflates a whole zlib stream (RFC 1950 and 1951) of known inflated size. It does not support streaming, and requires
// `PADDING` bytes after both buffers. It therefore needs only one loop, which checks its bounds once per iteration and
// may overrun into the padding, and no slower loop for the ends of the buffers.

import { computeAdler32 } from "./adler32";
import { getBytePosition, readBits, refillBuffer, refillCount, refillInput } from "./bits";
import { saveBits, savedBuffer, savedCount, savedInput, seekByte } from "./bits";
import { DISTANCE_BITS, DISTANCE_CODE, MAIN_BITS, MAIN_CODE, readDynamicCodes, buildFixedCodes } from "./block-codes";
import {
  END_OF_BLOCK,
  INVALID,
  LONG_CODE,
  TABLE,
  isLiteral,
  findLongCodeEntry,
  getEntryOffset,
  decodeValue,
} from "./huffman";
import { InflateStatus } from "./layout";
import { copyMatch } from "./match";

const HEADER_BYTES: usize = 2;
const CHECKSUM_BYTES: usize = 4;
/** The maximum number of bytes by which the bit reader's input leads the decoded position. */
const READ_AHEAD: usize = 8;

const enum BlockType {
  Stored,
  Fixed,
  Dynamic,
}

let inputEnd: usize = 0;
let inputLimit: usize = 0;
let outputStart: usize = 0;
let outputEnd: usize = 0;
let savedOutput: usize = 0;

// A table's address is the load's constant offset, because an addition would lengthen the dependency chain.

@inline
function loadMainEntry(buffer: u64): u32 {
  return load<u32>(getEntryOffset(MAIN_BITS, buffer), MAIN_CODE + TABLE);
}


@inline
function loadDistanceEntry(buffer: u64): u32 {
  return load<u32>(getEntryOffset(DISTANCE_BITS, buffer), DISTANCE_CODE + TABLE);
}

/**
 * Each iteration starts with a full buffer and its first entry loaded, so that the refill overlaps the lookup. At most
 * 48 bits (one match) are consumed between refills, which leaves enough to look up the next entry.
 */
function inflateSymbols(): InflateStatus {
  let buffer = refillBuffer(savedBuffer, savedCount, savedInput);
  let input = savedInput;
  let count = savedCount;
  let output = savedOutput;
  let entry = loadMainEntry(buffer);
  let status = InflateStatus.TooLong;

  // The bounds stay in globals, which leaves the registers to the loop's variables.
  while (output <= outputEnd) {
    if (input > inputLimit) break;
    buffer = refillBuffer(buffer, count, input);
    input = refillInput(count, input);
    count = refillCount(count);

    if (isLiteral(entry)) {
      store<u8>(output++, entry >> 16);
      buffer >>= entry;
      count -= entry;
      entry = loadMainEntry(buffer);
      if (isLiteral(entry)) {
        store<u8>(output++, entry >> 16);
        buffer >>= entry;
        count -= entry;
        entry = loadMainEntry(buffer);
        if (isLiteral(entry)) {
          store<u8>(output++, entry >> 16);
          buffer >>= entry;
          count -= entry;
          entry = loadMainEntry(buffer);
          continue;
        }
      }
      buffer = refillBuffer(buffer, count, input);
      input = refillInput(count, input);
      count = refillCount(count);
    }

    if (entry & (END_OF_BLOCK | LONG_CODE | INVALID)) {
      if (entry & LONG_CODE) {
        entry = findLongCodeEntry(MAIN_CODE, MAIN_BITS, buffer);
        continue;
      }
      buffer >>= entry;
      count -= entry;
      status = entry & END_OF_BLOCK ? InflateStatus.Ok : InflateStatus.BadSymbol;
      break;
    }

    const length = decodeValue(entry, buffer);
    buffer >>= entry;
    count -= entry;
    entry = loadDistanceEntry(buffer);
    if (entry & (LONG_CODE | INVALID)) {
      if (entry & LONG_CODE) entry = findLongCodeEntry(DISTANCE_CODE, DISTANCE_BITS, buffer);
      if (entry & INVALID) {
        // Consume the symbol's bits, so that the caller can detect a read past the end of the stream.
        count -= entry;
        status = InflateStatus.BadSymbol;
        break;
      }
    }
    const distance = decodeValue(entry, buffer);
    buffer >>= entry;
    count -= entry;
    entry = loadMainEntry(buffer);
    if (distance > output - outputStart) {
      status = InflateStatus.BadDistance;
      break;
    }
    copyMatch(output, distance, length);
    output += length;
  }

  saveBits(input, buffer, count);
  savedOutput = output;
  return output > outputEnd ? InflateStatus.TooLong : status;
}

function copyStoredBlock(): InflateStatus {
  const header = getBytePosition();
  const start = header + 4;
  const length = <usize>load<u16>(header);
  seekByte(start);
  if (length != (load<u16>(header, 2) ^ 0xffff)) return InflateStatus.BadBlock;
  if (start > inputEnd || length > inputEnd - start) return InflateStatus.Truncated;
  if (length > outputEnd - savedOutput) return InflateStatus.TooLong;
  memory.copy(savedOutput, start, length);
  savedOutput += length;
  seekByte(start + length);
  return InflateStatus.Ok;
}

function inflateBlock(type: u32): InflateStatus {
  if (type == BlockType.Stored) return copyStoredBlock();
  if (type == BlockType.Fixed) buildFixedCodes();
  else if (type != BlockType.Dynamic) return InflateStatus.BadBlock;
  else if (!readDynamicCodes(inputLimit)) return InflateStatus.BadCodeLengths;
  return inflateSymbols();
}


@inline
function isZlibHeader(header: u32): bool {
  const isDeflate = (header & 0x8f00) == 0x0800;
  const needsDictionary = (header & 0x20) != 0;
  return isDeflate && !needsDictionary && header % 31 == 0;
}

/** Inflates only the first `outputLength` bytes, or a few more into the padding. Returns false if that fails. */
export function inflatePrefix(input: usize, inputLength: usize, output: usize, outputLength: usize): bool {
  return inflateZlib(input, inputLength, output, outputLength) == InflateStatus.TooLong && savedOutput >= outputEnd;
}

/** Returns `Ok` if the stream fills `output` exactly. Ignores bytes after the checksum, which real files have. */
export function inflateZlib(input: usize, inputLength: usize, output: usize, outputLength: usize): InflateStatus {
  inputEnd = input + inputLength;
  inputLimit = inputEnd + READ_AHEAD;
  savedOutput = outputStart = output;
  outputEnd = output + outputLength;
  if (inputLength < HEADER_BYTES) return InflateStatus.Truncated;
  if (!isZlibHeader(bswap<u16>(load<u16>(input)))) return InflateStatus.BadHeader;

  seekByte(input + HEADER_BYTES);
  let isLast = false;
  while (!isLast) {
    const header = <u32>readBits(3);
    isLast = (header & 1) != 0;
    const status = inflateBlock(header >> 1);
    // Truncation takes precedence: any other error may result from decoding bytes past the end of the stream.
    if (getBytePosition() > inputEnd) return InflateStatus.Truncated;
    if (status != InflateStatus.Ok) return status;
  }

  if (savedOutput < outputEnd) return InflateStatus.TooShort;
  const checksum = getBytePosition();
  if (inputEnd - checksum < CHECKSUM_BYTES) return InflateStatus.Truncated;
  return bswap<u32>(load<u32>(checksum)) == computeAdler32(output, outputEnd)
    ? InflateStatus.Ok
    : InflateStatus.ChecksumMismatch;
}
