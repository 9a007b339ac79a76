// The baseline: an efficient parser in plain JavaScript, on readFileSync and a DataView.

import { readFileSync } from "node:fs";

const HEADER_SIZE = 24;
const SUBRECORD_HEADER_SIZE = 6;
const GRUP = 0x50555247;
const XXXX = 0x58585858;
const COMPRESSED = 0x40000;

export type Inflate = (stream: Uint8Array) => Uint8Array;

export interface IndexAnswer {
  records: number;
  groups: number;
}

export interface DeepScanAnswer extends IndexAnswer {
  subrecords: number;
  payloadBytes: number;
}

const createView = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

interface Index extends IndexAnswer, Record<"types" | "formIds" | "flags" | "offsets" | "sizes", Uint32Array> {
  bytes: Uint8Array;
}

function readIndex(path: string): Index {
  const bytes = readFileSync(path);
  const view = createView(bytes);
  // Sized for the maximum possible record count. Pages that are never touched cost nothing.
  const [types, formIds, flags, offsets, sizes] = Array.from(
    { length: 5 },
    () => new Uint32Array(Math.floor(bytes.length / HEADER_SIZE)),
  );
  let records = 0;
  let groups = 0;
  for (let offset = HEADER_SIZE + view.getUint32(4, true); offset < bytes.length; offset += HEADER_SIZE) {
    const type = view.getUint32(offset, true);
    if (type === GRUP) {
      groups++;
      continue;
    }
    types[records] = type;
    sizes[records] = view.getUint32(offset + 4, true);
    flags[records] = view.getUint32(offset + 8, true);
    formIds[records] = view.getUint32(offset + 12, true);
    offsets[records] = offset + HEADER_SIZE;
    offset += sizes[records++];
  }
  return { bytes, records, groups, types, formIds, flags, offsets, sizes };
}

export function indexPlugin(path: string): IndexAnswer {
  const { records, groups } = readIndex(path);
  return { records, groups };
}

export function scanPlugin(path: string, inflate: Inflate): DeepScanAnswer {
  const { bytes, records, groups, flags, offsets, sizes } = readIndex(path);
  const view = createView(bytes);
  const answer = { records, groups, subrecords: 0, payloadBytes: 0 };
  for (let row = 0; row < records; row++) {
    const start = offsets[row];
    const end = start + sizes[row];
    if (flags[row] & COMPRESSED) {
      const body = inflate(bytes.subarray(start + 4, end));
      visitSubrecords(createView(body), 0, body.length, answer);
    } else {
      visitSubrecords(view, start, end, answer);
    }
  }
  return answer;
}

function visitSubrecords(view: DataView, start: number, end: number, answer: DeepScanAnswer): void {
  for (let offset = start; offset < end;) {
    let size = view.getUint16(offset + 4, true);
    if (view.getUint32(offset, true) === XXXX) {
      size = view.getUint32(offset + SUBRECORD_HEADER_SIZE, true);
      offset += SUBRECORD_HEADER_SIZE + 4;
    }
    answer.subrecords++;
    answer.payloadBytes += size;
    offset += SUBRECORD_HEADER_SIZE + size;
  }
}
