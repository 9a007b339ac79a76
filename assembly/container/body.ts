import { inflatePrefix, inflateZlib } from "../codec/inflate";
import { InflateStatus, MAX_INFLATE_RATIO } from "../codec/layout";
import { reserveMemory } from "../runtime/memory";
import { reportError } from "./parse-errors";
import { ParseErrorCode, HEADER_BYTES, MAX_RECORD_BYTES, RecordField, RecordFlag } from "./layout";

const SIZE_BYTES: u32 = 4;

/** The address range of the subrecords, set by `unpackRecord`. */
export let bodyStart: usize = 0;
export let bodyEnd: usize = 0;


@inline
export function isCompressed(header: usize): bool {
  return (load<u32>(header, RecordField.Flags) & RecordFlag.Compressed) != 0;
}

/**
 * Sets `bodyStart` and `bodyEnd` for the record at `header`. A compressed record is inflated to `freeAddress`; if that
 * fails, its body is empty.
 */
@inline
export function unpackRecord(header: usize, freeAddress: usize): void {
  bodyStart = header + HEADER_BYTES;
  bodyEnd = bodyStart + load<u32>(header, RecordField.Size);
  // A deleted record may have the compressed flag but no data.
  if (isCompressed(header) && bodyEnd > bodyStart) {
    bodyEnd = freeAddress + inflateBody(header, freeAddress);
    bodyStart = freeAddress;
  }
}

/**
 * Returns the signature of the first subrecord of the compressed record at `header`, inflating no more than that to
 * `freeAddress`. Returns 0 if the record is damaged or too short.
 */
export function peekFirstSignature(header: usize, freeAddress: usize): u32 {
  const storedSize = load<u32>(header, RecordField.Size);
  if (storedSize < SIZE_BYTES) return 0;
  reserveMemory(freeAddress + sizeof<u32>());
  const stream = header + HEADER_BYTES + SIZE_BYTES;
  return inflatePrefix(stream, storedSize - SIZE_BYTES, freeAddress, sizeof<u32>()) ? load<u32>(freeAddress) : 0;
}

function inflateBody(header: usize, output: usize): u32 {
  const storedSize = load<u32>(header, RecordField.Size);
  if (storedSize < SIZE_BYTES) {
    reportError(ParseErrorCode.InflatedSizeMissing, header, SIZE_BYTES, storedSize);
    return 0;
  }

  const size = load<u32>(header, HEADER_BYTES);
  const streamSize = storedSize - SIZE_BYTES;
  const limit = <u32>min<u64>(<u64>streamSize * MAX_INFLATE_RATIO, MAX_RECORD_BYTES);
  if (!size) return 0;
  if (size > limit) {
    reportError(ParseErrorCode.InflatedSizeExceedsLimit, header, limit, size);
    return 0;
  }

  reserveMemory(output + size);
  const status = inflateZlib(header + HEADER_BYTES + SIZE_BYTES, streamSize, output, size);
  if (status != InflateStatus.Ok) reportError(ParseErrorCode.BadStream, header, size, 0, status);
  return status <= InflateStatus.ChecksumMismatch ? size : 0;
}
