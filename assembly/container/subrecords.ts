// A cursor over the subrecords of one record:
//
//   openRecord(header, freeAddress);
//   while (readNextSubrecord()) use(subrecordSignature, subrecordStart, subrecordSize);

import { bodyEnd, bodyStart, unpackRecord } from "./body";
import { reportError } from "./parse-errors";
import { ParseErrorCode, SUBRECORD_HEADER_BYTES, XXXX } from "./layout";

const HEADER: u32 = SUBRECORD_HEADER_BYTES;
const SIZE_PREFIX_BYTES: u32 = HEADER + 4;

export let subrecordSignature: u32 = 0;
export let subrecordStart: usize = 0;
export let subrecordSize: u32 = 0;
let recordHeader: usize = 0;
let cursor: usize = 0;

/** Moves the cursor to the start of the record at `header`. A compressed record is inflated to `freeAddress`. */
@inline
export function openRecord(header: usize, freeAddress: usize): void {
  unpackRecord(header, freeAddress);
  recordHeader = header;
  cursor = bodyStart;
}

/** Advances to the next subrecord. Returns false at the end of the record, or after reporting a parse error. */
@inline
export function readNextSubrecord(): bool {
  let address = cursor;
  if (address == bodyEnd) return false;
  if (bodyEnd - address < HEADER)
    return reportSubrecordError(ParseErrorCode.SubrecordHeaderTruncated, HEADER, address, 0);

  let size = <u32>load<u16>(address, 4);
  // A size above 16 bits is stored in an XXXX subrecord that precedes the subrecord it describes.
  if (load<u32>(address) == XXXX) {
    if (size != 4 || bodyEnd - address < SIZE_PREFIX_BYTES + HEADER)
      return reportSubrecordError(ParseErrorCode.BadSizePrefix, size, address, XXXX);
    size = load<u32>(address, HEADER);
    address += SIZE_PREFIX_BYTES;
  }

  const start = address + HEADER;
  if (size > bodyEnd - start)
    return reportSubrecordError(ParseErrorCode.SubrecordPastRecord, size, start, load<u32>(address));
  subrecordSignature = load<u32>(address);
  subrecordStart = start;
  subrecordSize = size;
  cursor = start + size;
  return true;
}

function reportSubrecordError(code: ParseErrorCode, expected: u32, address: usize, signature: u32): bool {
  reportError(code, recordHeader, expected, <u32>(bodyEnd - address), signature);
  return false;
}
