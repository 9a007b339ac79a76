import { acquireArena, type Arena } from "../wasm/index.js";
import type { Chunk, SyncByteSource } from "../io/index.js";

/** Complete records in the core's memory: the input of the core's batch functions. */
export interface Batch {
  readonly core: Arena;
  readonly address: number;
  readonly count: number;
}

/** Resets the arena and copies `chunk` into it. `offsets` are the file offsets of records entirely within `chunk`. */
export function loadBatch(chunk: Chunk, offsets: Uint32Array): Batch {
  const core = acquireArena();
  const address = core.allocateForFile(chunk.byteOffset, chunk.byteLength);
  chunk.copyTo(core.bytes, address);
  core.exports.setBatch(address, chunk.byteOffset, chunk.byteLength, core.copyIn(offsets), offsets.length);
  return { core, address, count: offsets.length };
}

/** In Chromium, synchronous reads of this size from a Blob are twice as fast as reads of one chunk each. */
const SYNC_READ_BYTES = 8 * 1024 * 1024;

/** Like `source.readChunks`. A Blob streams only asynchronously, so its chunks are cut from synchronous reads. */
export function readChunksSync(source: SyncByteSource, boundaries: readonly number[]): Iterable<Chunk> {
  const chunks = source.readChunks(boundaries);
  if (Symbol.iterator in chunks) return chunks;
  let buffered: Uint8Array = new Uint8Array();
  let bufferedOffset = 0;
  return boundaries.slice(1).map((end, index) => {
    const byteOffset = boundaries[index];
    const copyTo: Chunk["copyTo"] = (memory, address) => {
      if (end > bufferedOffset + buffered.length) {
        const readEnd = Math.min(Math.max(end, byteOffset + SYNC_READ_BYTES), boundaries.at(-1)!);
        buffered = source.readSync((bufferedOffset = byteOffset), readEnd - byteOffset);
      }
      memory.set(buffered.subarray(byteOffset - bufferedOffset, end - bufferedOffset), address);
    };
    return { byteOffset, byteLength: end - byteOffset, copyTo };
  });
}

/** Returns the first index from `start` on whose value in the ascending `offsets` is at least `byteOffset`. */
export function findLowerBound(offsets: Uint32Array, byteOffset: number, start = 0): number {
  let end = offsets.length;
  while (start < end) {
    const middle = (start + end) >>> 1;
    if (offsets[middle] < byteOffset) start = middle + 1;
    else end = middle;
  }
  return start;
}
