import { batchCount, getBatchRecord } from "./batch";
import { readNextSubrecord, openRecord, subrecordSize } from "./subrecords";

/** The total inflated size of the subrecord data in the last batch. */
export let payloadBytes: f64 = 0;

/** Inflates every record of the batch and visits every subrecord. Returns the subrecord count. */
export function scanSubrecords(freeAddress: usize): u32 {
  let subrecordCount: u32 = 0;
  let payload: u64 = 0;
  for (let recordIndex: u32 = 0; recordIndex < batchCount; recordIndex++) {
    const header = getBatchRecord(recordIndex);
    if (!header) continue;
    openRecord(header, freeAddress);
    while (readNextSubrecord()) {
      subrecordCount++;
      payload += subrecordSize;
    }
  }
  payloadBytes = <f64>payload;
  return subrecordCount;
}
