// The output for record views: one record's cells, which the bindings read in place.

import { getBatchRecord, setBatch } from "../container/batch";
import { decodeRecord, RECORD_CELLS } from "./record";
import { setLocalized } from "./values";

const BATCH_OFFSET = memory.data(4, 4);

/**
 * Decodes the `byteLength` bytes at `address`, which are the record at the file offset `byteOffset`. Returns the address
 * of its cells, which stay valid until the next record.
 */
export function decodeSingleRecord(address: usize, byteOffset: u32, byteLength: u32, isLocalized: bool): usize {
  store<u32>(BATCH_OFFSET, byteOffset);
  setBatch(address, byteOffset, byteLength, BATCH_OFFSET, 1);
  setLocalized(isLocalized);
  decodeRecord(getBatchRecord(0));
  return RECORD_CELLS;
}
