// Builds slice tables: the signature, start and size of each subrecord, so that the bindings need not parse headers.

import { alignUp, reserveMemory } from "../runtime/memory";
import { batchCount, getBatchRecord } from "./batch";
import { bodyEnd, bodyStart, isCompressed } from "./body";
import { SliceWord, SUBRECORD_HEADER_BYTES } from "./layout";
import { readNextSubrecord, openRecord, subrecordSignature, subrecordSize, subrecordStart } from "./subrecords";

const SLICE_BYTES: usize = SliceWord.Count * 4;

/** The address of the table that `sliceRecord` wrote last. */
export let sliceTable: usize = 0;


@inline
export function reserveTable(table: usize, bodyBytes: usize): void {
  reserveMemory(table + (bodyBytes / SUBRECORD_HEADER_BYTES) * SLICE_BYTES);
}

/** Writes the current subrecord's slice at `output`, with `Start` relative to `origin`. Returns the next address. */
@inline
export function writeSlice(output: usize, origin: usize): usize {
  store<u32>(output, subrecordSignature, SliceWord.Signature * 4);
  store<u32>(output, <u32>(subrecordStart - origin), SliceWord.Start * 4);
  store<u32>(output, subrecordSize, SliceWord.Size * 4);
  return output + SLICE_BYTES;
}


@inline
function writeSlices(output: usize, origin: usize): usize {
  while (readNextSubrecord()) output = writeSlice(output, origin);
  return output;
}

/**
 * Slices the uncompressed records of the batch at `address`, and returns the table's length in words. The table is
 * written at `freeAddress` and starts with `batchCount + 1` word indexes: the slices of record n extend from `table[n]`
 * to `table[n + 1]`.
 */
export function sliceBatch(address: usize, freeAddress: usize): u32 {
  let output = freeAddress + ((batchCount + 1) << 2);
  reserveMemory(output);
  for (let recordIndex: u32 = 0; recordIndex < batchCount; recordIndex++) {
    store<u32>(freeAddress + (recordIndex << 2), (<u32>(output - freeAddress)) >> 2);
    const header = getBatchRecord(recordIndex);
    if (!header || isCompressed(header)) continue;
    openRecord(header, 0);
    reserveTable(output, bodyEnd - bodyStart);
    output = writeSlices(output, address);
  }
  const wordCount = (<u32>(output - freeAddress)) >> 2;
  store<u32>(freeAddress + (batchCount << 2), wordCount);
  return wordCount;
}

/**
 * Slices the batch's first record, compressed or not, with `Start` relative to `bodyStart`. Returns the table's length
 * in words.
 */
export function sliceRecord(freeAddress: usize): u32 {
  const header = getBatchRecord(0);
  if (!header) return 0;
  openRecord(header, freeAddress);
  sliceTable = alignUp(max(freeAddress, bodyEnd));
  reserveTable(sliceTable, bodyEnd - bodyStart);
  return (<u32>(writeSlices(sliceTable, bodyStart) - sliceTable)) >> 2;
}
