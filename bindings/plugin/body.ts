import { RecordField, RecordFlag, SliceWord } from "../../assembly/container/layout.js";
import { createChunk, type Problem, type SyncByteSource } from "../io/index.js";
import { findLowerBound, loadBatch } from "./batch.js";
import { mapProblemsByOffset, toProblems } from "./error-messages.js";
import { takeParseErrors } from "./parse-errors.js";
import type { ProblemList } from "./problem-list.js";
import type { RecordIndex } from "./record-index.js";

/**
 * A record's subrecords, inflated and sliced. `table` holds one `SliceWord` row per subrecord, from index `first` to
 * `end`. `bytes`, `view` and `table` may be shared with other records and must not be modified.
 */
export interface RecordBody {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly table: Uint32Array;
  readonly first: number;
  readonly end: number;
  readonly formVersion: number;
  /** Set if the record is damaged. The slices then cover only the subrecords before the damage. */
  readonly problem: Problem | undefined;
}

/** The records that start in one aligned range of the file. They are read and sliced together. */
interface Block {
  readonly firstRow: number;
  readonly byteOffset: number;
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly table: Uint32Array;
  /** Keyed by the record's file offset. */
  readonly problems: Map<number | undefined, Problem> | undefined;
}

/**
 * 64 KB blocks: small enough for random access, and large enough that a sequential pass is nearly as fast as one read.
 */
const BLOCK_BITS = 16;
/** A single pass needs few blocks. The cache grows by one whenever an evicted block is read again. */
const MIN_CACHED_BLOCKS = 256;
const MAX_CACHED_BLOCKS = 4096;
const MAX_READ_AHEAD_BYTES = 512 * 1024;
const NO_BYTES = new Uint8Array();

export const createDataView = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A buffer that holds bodies and their slices. */
interface Pool extends Pick<RecordBody, "bytes" | "view"> {
  readonly freeWord: number;
}

const POOL_WORDS = 16 * 1024;
let pool: Pool | undefined;

/**
 * Allocates `wordCount` words at the result's `freeWord`. Small bodies share a buffer, because allocating a buffer
 * takes longer than inflating an NPC record.
 */
function allocateFromPool(wordCount: number): Pool {
  if (wordCount > POOL_WORDS / 2) return createPool(wordCount);
  const allocation = pool && pool.freeWord + wordCount <= POOL_WORDS ? pool : createPool(POOL_WORDS);
  pool = { ...allocation, freeWord: allocation.freeWord + wordCount };
  return allocation;
}

function createPool(wordCount: number): Pool {
  const bytes = new Uint8Array(wordCount * 4);
  return { bytes, view: createDataView(bytes), freeWord: 0 };
}

/** Slices one record, compressed or not. `record` includes the header, and `byteOffset` is its file offset. */
export function sliceRecord(record: Uint8Array, byteOffset: number, file: string, problems?: ProblemList): RecordBody {
  const { core } = loadBatch(createChunk(record, byteOffset), Uint32Array.of(byteOffset));
  const wordCount = core.exports.sliceRecord(core.freeAddress);
  const errors = takeParseErrors(core);
  problems?.addParseErrors(errors);

  const { bodyStart, bodyEnd, sliceTable } = core.exports;
  const body = core.bytes.subarray(bodyStart.value, wordCount === 0 ? 0 : bodyEnd.value);
  const bodyWords = Math.ceil(body.length / 4);
  const { bytes, view, freeWord } = allocateFromPool(bodyWords + wordCount);
  const table = new Uint32Array(bytes.buffer, (freeWord + bodyWords) * 4, wordCount);
  bytes.set(body, freeWord * 4);
  table.set(core.getWords(sliceTable.value, wordCount));
  for (let slice = 0; slice < wordCount; slice += SliceWord.Count) table[slice + SliceWord.Start] += freeWord * 4;
  return {
    bytes,
    view,
    table,
    first: 0,
    end: wordCount,
    formVersion: record[RecordField.FormVersion] | (record[RecordField.FormVersion + 1] << 8),
    problem: errors && toProblems(errors, file).at(-1),
  };
}

/** Reads record bodies on demand, and caches the most recently read blocks. */
export class BodyReader {
  readonly #blocks = new Map<number, Block>();
  readonly #evicted = new Set<number>();
  #lastRead: Pick<Block, "byteOffset" | "bytes"> = { byteOffset: 0, bytes: NO_BYTES };

  constructor(
    private readonly source: SyncByteSource,
    private readonly index: RecordIndex,
    private readonly problems: ProblemList,
  ) {}

  read(row: number): RecordBody {
    const byteOffset = this.index.offsets[row];
    const blockIndex = byteOffset >>> BLOCK_BITS;
    const block = this.#blocks.get(blockIndex) ?? this.#readBlock(blockIndex);
    const { bytes, view, table } = block;
    const header = byteOffset - block.byteOffset;

    if (view.getUint32(header + RecordField.Flags, true) & RecordFlag.Compressed) {
      const record = bytes.subarray(header, this.index.endOf(row) - block.byteOffset);
      return sliceRecord(record, byteOffset, this.source.file, this.problems);
    }
    return {
      bytes,
      view,
      table,
      first: table[row - block.firstRow],
      end: table[row - block.firstRow + 1],
      formVersion: view.getUint16(header + RecordField.FormVersion, true),
      problem: block.problems?.get(byteOffset),
    };
  }

  #readBlock(blockIndex: number): Block {
    const { offsets } = this.index;
    const firstRow = findLowerBound(offsets, blockIndex * 2 ** BLOCK_BITS);
    const endRow = findLowerBound(offsets, (blockIndex + 1) * 2 ** BLOCK_BITS, firstRow);
    const byteOffset = offsets[firstRow];
    const bytes = this.#readBytes(byteOffset, this.index.endOf(endRow - 1));

    const { core, address } = loadBatch(createChunk(bytes, byteOffset), offsets.subarray(firstRow, endRow));
    const tableWords = core.exports.sliceBatch(address, core.freeAddress);
    const table = core.getWords(core.freeAddress, tableWords).slice();
    const errors = takeParseErrors(core);
    this.problems.addParseErrors(errors);
    const problems = errors && mapProblemsByOffset(errors, this.source.file);

    const block = { firstRow, byteOffset, bytes, view: createDataView(bytes), table, problems };
    this.#cacheBlock(blockIndex, block);
    return block;
  }

  /** Reads from `start` to `end`. Sequential reads increase the read-ahead, because opening a file can be slow. */
  #readBytes(start: number, end: number): Uint8Array {
    const { byteOffset, bytes } = this.#lastRead;
    if (start >= byteOffset && end <= byteOffset + bytes.length)
      return bytes.subarray(start - byteOffset, end - byteOffset);

    const isSequential = start > byteOffset && start - byteOffset - bytes.length < 2 ** BLOCK_BITS;
    const readAheadBytes = isSequential ? Math.min(bytes.length, MAX_READ_AHEAD_BYTES, this.source.size - end) : 0;
    this.#lastRead = { byteOffset: start, bytes: this.source.readSync(start, end - start + readAheadBytes) };
    return this.#lastRead.bytes.subarray(0, end - start);
  }

  #cacheBlock(blockIndex: number, block: Block): void {
    const capacity = this.#evicted.delete(blockIndex) ? MAX_CACHED_BLOCKS : MIN_CACHED_BLOCKS;
    if (this.#blocks.size >= capacity) {
      const [oldest] = this.#blocks.keys();
      this.#blocks.delete(oldest);
      this.#evicted.add(oldest);
    }
    this.#blocks.set(blockIndex, block);
  }
}
