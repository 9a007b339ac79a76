import { closeSync, openSync, readSync } from "node:fs";

/** 256 KB, in WebAssembly pages. */
const BUFFER_PAGE_COUNT = 4;

/** Reads the file at `path` into one reused buffer, and returns its size. */
export function readWholeFile(path: string): number {
  // WebAssembly memory is the only page-aligned buffer that JavaScript can allocate.
  const buffer = new Uint8Array(new WebAssembly.Memory({ initial: BUFFER_PAGE_COUNT }).buffer);
  const file = openSync(path, "r");
  let position = 0;
  for (let byteCount = 1; byteCount > 0; position += byteCount) {
    byteCount = readSync(file, buffer, 0, buffer.length, position);
  }
  closeSync(file);
  return position;
}
