// A batch is a byte range of a file, copied into memory, and the file offsets of the records in it.

import { reportErrorAtOffset, fileToMemory, mapFile } from "./parse-errors";
import { ParseErrorCode, HEADER_BYTES, RecordField } from "./layout";

export let batchCount: u32 = 0;
let batchEnd: usize = 0;
let batchOffsets: usize = 0;

export function setBatch(address: usize, byteOffset: u32, byteLength: u32, offsets: usize, count: u32): void {
  mapFile(address, byteOffset);
  batchEnd = address + byteLength;
  batchOffsets = offsets;
  batchCount = count;
}

/**
 * Returns the address of a record's header. The bytes were read after the index was built, so the file may have
 * changed: reports an error and returns 0 if the record extends past the batch.
 */
@inline
export function getBatchRecord(recordIndex: u32): usize {
  const byteOffset = load<u32>(batchOffsets + (recordIndex << 2));
  const header = byteOffset + fileToMemory;
  if (load<u32>(header, RecordField.Size) <= batchEnd - header - HEADER_BYTES) return header;
  reportErrorAtOffset(ParseErrorCode.RecordChanged, byteOffset);
  return 0;
}
