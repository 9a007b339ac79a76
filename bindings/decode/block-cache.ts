// Keeps recently read parts of files in a decoder's memory. Its size does not depend on the number of files, and it
// reuses its pages, because touching a fresh page costs several times as much as reading into it.

import type { SyncByteSource } from "../io/index.js";
import { readChunksSync } from "../plugin/index.js";
import type { Decoder } from "./decoder.js";

const PAGE_BYTES = 4096;
/** Random access reads 16 KB blocks, which take little longer than opening the file. */
const BLOCK_BITS = 14;
const BLOCK_BYTES = 2 ** BLOCK_BITS;
const BLOCK_RING_BYTES = 48 * 1024 * 1024;
/** A sequential pass has its own ring, so it evicts no block and stays in the processor's cache. */
const READ_AHEAD_RING_BYTES = 2 * 1024 * 1024;
const MAX_READ_AHEAD_BYTES = 512 * 1024;
/** Reading across a gap of this size is cheaper than another read. */
const MAX_SEQUENTIAL_GAP_BYTES = 64 * 1024;

/** The bytes of a file from `start` to `end`, at `address` until `ring` overwrites them. */
interface Extent {
  readonly start: number;
  readonly end: number;
  readonly address: number;
  readonly ring: RingBuffer;
  readonly ringPosition: number;
}

interface FileExtents {
  /** By the index of the block at which each starts. */
  readonly blocks: Map<number, Extent>;
  lastBlock: Extent | undefined;
  readAhead: Extent | undefined;
}

/** Allocates whole pages, overwriting the oldest allocations. */
class RingBuffer {
  readonly #decoder: Decoder;
  readonly #minCapacity: number;
  #capacity = 0;
  #address = 0;
  #freeOffset = 0;
  /** The total of all bytes allocated, and of those skipped to wrap around. */
  #position = 0;

  constructor(decoder: Decoder, minCapacity: number) {
    this.#decoder = decoder;
    this.#minCapacity = minCapacity;
  }

  allocateExtent(start: number, end: number): Extent {
    const byteLength = alignToPage(end - start);
    if (byteLength > this.#capacity) {
      // Earlier extents stay intact in the old buffer.
      this.#capacity = Math.max(byteLength * 2, this.#minCapacity);
      this.#address = alignToPage(this.#decoder.exports.allocateRetained(this.#capacity + PAGE_BYTES));
      this.#freeOffset = 0;
    } else if (this.#freeOffset + byteLength > this.#capacity) {
      this.#position += this.#capacity - this.#freeOffset;
      this.#freeOffset = 0;
    }
    const extent = { start, end, address: this.#address + this.#freeOffset, ring: this, ringPosition: this.#position };
    this.#freeOffset += byteLength;
    this.#position += byteLength;
    return extent;
  }

  isIntact({ ringPosition }: Extent): boolean {
    return this.#position - ringPosition <= this.#capacity;
  }
}

function alignToPage(byteCount: number): number {
  return Math.ceil(byteCount / PAGE_BYTES) * PAGE_BYTES;
}

function containsRange(extent: Extent, start: number, end: number): boolean {
  return start >= extent.start && end <= extent.end && extent.ring.isIntact(extent);
}

function isContinuedByRange(extent: Extent, start: number, end: number): boolean {
  return end > extent.end && start >= extent.start && start - extent.end < MAX_SEQUENTIAL_GAP_BYTES;
}

export class BlockCache {
  readonly #decoder: Decoder;
  readonly #blockRing: RingBuffer;
  readonly #readAheadRing: RingBuffer;
  readonly #files = new WeakMap<SyncByteSource, FileExtents>();

  constructor(decoder: Decoder) {
    this.#decoder = decoder;
    this.#blockRing = new RingBuffer(decoder, BLOCK_RING_BYTES);
    this.#readAheadRing = new RingBuffer(decoder, READ_AHEAD_RING_BYTES);
  }

  /**
   * Returns the address of the bytes of `source` from `start` to `end`, which is valid until the next call. Throws a
   * `Tes5Error` if they must be read and the file has changed.
   */
  loadRange(source: SyncByteSource, start: number, end: number): number {
    const file = this.#files.get(source) ?? this.#addFile(source);
    let extent = file.readAhead;
    if (!extent || !containsRange(extent, start, end)) {
      extent = file.blocks.get(start >>> BLOCK_BITS);
      if (!extent || !containsRange(extent, start, end)) extent = this.#readExtent(source, file, start, end);
    }
    return extent.address + start - extent.start;
  }

  #addFile(source: SyncByteSource): FileExtents {
    return this.#files.getOrInsert(source, { blocks: new Map(), lastBlock: undefined, readAhead: undefined });
  }

  /** Each read that continues an earlier one is twice as long, up to `MAX_READ_AHEAD_BYTES`. */
  #readExtent(source: SyncByteSource, file: FileExtents, start: number, end: number): Extent {
    const previous = [file.readAhead, file.lastBlock].find((item) => item && isContinuedByRange(item, start, end));
    const byteLength = previous ? Math.min(2 * (previous.end - previous.start), MAX_READ_AHEAD_BYTES) : BLOCK_BYTES;
    const blockStart = start - (start % BLOCK_BYTES);
    const ring = previous ? this.#readAheadRing : this.#blockRing;
    const extent = ring.allocateExtent(blockStart, Math.max(end, Math.min(blockStart + byteLength, source.size)));
    for (const chunk of readChunksSync(source, [extent.start, extent.end]))
      chunk.copyTo(this.#decoder.bytes, extent.address);

    if (previous) file.readAhead = extent;
    else file.blocks.set(start >>> BLOCK_BITS, (file.lastBlock = extent));
    return extent;
  }
}
