import { BATCH_BYTES, RecordFlag } from "../../assembly/container/layout.js";
import { findLowerBound } from "./batch.js";
import type { JobPart } from "./job.js";
import type { PluginFile } from "./plugin-file.js";
import type { RecordIndex } from "./record-index.js";

export interface FileWork<PartInput> {
  readonly file: PluginFile;
  /** Defaults to the file's complete index. */
  readonly index?: RecordIndex;
  /** Ascending rows of `index`. Defaults to all. */
  readonly rows?: Uint32Array;
  /** The input of the part that has the records from `start` to `end`, counted along `rows`. */
  createInput(start: number, end: number): PartInput;
}

/** The records of a job that come from one file. */
export interface PlannedPart {
  /** The index of its `FileWork`. */
  readonly fileIndex: number;
  /** Counted along the rows of that work. */
  readonly start: number;
  readonly end: number;
  readonly offsets: Uint32Array;
  readonly chunkBoundaries: readonly number[];
}

export interface Job {
  readonly parts: PlannedPart[];
  /** The size of its batches. */
  byteLength: number;
  /** An estimate of its run time, as the number of uncompressed bytes that would take as long. */
  cost: number;
}

/** About 10 ms of work: enough to hide the cost of a message, and little enough to balance the load and to cancel. */
const JOB_BYTES = 2 * 1024 * 1024;
const HIGH_LATENCY_JOB_FACTOR = 4;
const COST_PER_COMPRESSED_BYTE = 4;
/** The largest gap between two records that is read with them. One read from a Blob takes as long as 200 KB do. */
const MAX_GAP_BYTES = 16 * 1024;
const HIGH_LATENCY_MAX_GAP_BYTES = BATCH_BYTES;
/** A worker receives a copy of a part of an in-memory file, gaps included. */
const MAX_PART_SPAN_BYTES = 16 * 1024 * 1024;

/** Splits large files into several jobs, and combines small files into one. */
export function planJobs(work: readonly FileWork<unknown>[], jobBytes = JOB_BYTES): Job[] {
  const jobs: Job[] = [];
  work.forEach(({ file, index = file.index, rows }, fileIndex) => {
    const { source } = file;
    const offsets = rows ? gatherOffsets(index.offsets, rows) : index.offsets;
    const partBytes = jobBytes * (source.hasHighLatency ? HIGH_LATENCY_JOB_FACTOR : 1);
    const maxGapBytes = source.hasHighLatency ? HIGH_LATENCY_MAX_GAP_BYTES : MAX_GAP_BYTES;

    for (let end = 0; end < offsets.length;) {
      if ((jobs.at(-1)?.byteLength ?? jobBytes) >= jobBytes) jobs.push({ parts: [], byteLength: 0, cost: 0 });
      const job = jobs.at(-1)!;
      const start = end;
      const chunkBoundaries = [offsets[start]];
      let byteLength = 0;
      do {
        const batchOffset = offsets[end];
        const gapBytes = batchOffset - chunkBoundaries.at(-1)!;
        // A stream would have to read through the gap.
        if (gapBytes > maxGapBytes && source.hasHighLatency) break;
        if (gapBytes > 0) chunkBoundaries.push(batchOffset);
        // The first record stands for the batch, since adjacent records are mostly of one type.
        const isCompressed = (index.getFlags(rows ? rows[end] : end) & RecordFlag.Compressed) !== 0;
        const limit = findLowerBound(offsets, batchOffset + BATCH_BYTES, end);
        end = rows ? findGap(index.offsets, offsets, rows, end, limit, maxGapBytes) : limit;
        chunkBoundaries.push(index.endOf(rows ? rows[end - 1] : end - 1));
        const batchBytes = chunkBoundaries.at(-1)! - batchOffset;
        byteLength += batchBytes;
        job.cost += batchBytes * (isCompressed ? COST_PER_COMPRESSED_BYTE : 1);
      } while (end < offsets.length && byteLength < partBytes && offsets[end] - offsets[start] < MAX_PART_SPAN_BYTES);

      job.parts.push({ fileIndex, start, end, offsets: offsets.subarray(start, end), chunkBoundaries });
      job.byteLength += byteLength;
    }
  });
  return jobs;
}

/** Creates the inputs of the parts of `job`. */
export function createJobParts<PartInput>({ parts }: Job, work: readonly FileWork<PartInput>[]): JobPart<PartInput>[] {
  return parts.map(({ fileIndex, start, end, offsets, chunkBoundaries }) => ({
    source: work[fileIndex].file.source,
    input: work[fileIndex].createInput(start, end),
    offsets,
    chunkBoundaries,
  }));
}

function gatherOffsets(allOffsets: Uint32Array, rows: Uint32Array): Uint32Array {
  const offsets = new Uint32Array(rows.length);
  for (let index = 0; index < rows.length; index++) offsets[index] = allOffsets[rows[index]];
  return offsets;
}

/** The first index after `start` and before `limit` whose row follows a gap of more than `maxGapBytes`, or `limit`. */
function findGap(
  allOffsets: Uint32Array,
  offsets: Uint32Array,
  rows: Uint32Array,
  start: number,
  limit: number,
  maxGapBytes: number,
): number {
  if (rows[limit - 1] - rows[start] === limit - 1 - start) return limit;
  for (let index = start + 1; index < limit; index++) {
    const minOffset = offsets[index] - maxGapBytes;
    if (offsets[index - 1] < minOffset && allOffsets[rows[index - 1] + 1] < minOffset) return index;
  }
  return limit;
}
