// A job is a few megabytes of records that one thread processes, one batch at a time.

import { type ByteSource, type Chunk, forEachChunk, type SyncByteSource } from "../io/index.js";
import { findLowerBound, readChunksSync } from "./batch.js";
import type { ParseErrors } from "./parse-errors.js";

/** A pass over records that can run on any thread. Its inputs and its output must be structured-cloneable. */
export interface BatchTask<Input, PartInput, Output> {
  /** Instantiates `module` on this thread, unless that has been done. */
  prepare(module: WebAssembly.Module): void;
  startJob(input: Input, module: WebAssembly.Module): JobRunner<PartInput, Output>;
  /** Returns the arrays of `output` that a worker transfers instead of cloning. Each must have a buffer of its own. */
  listArrays?(output: Output): ArrayBufferView[];
}

export interface JobRunner<PartInput, Output> {
  startPart?(input: PartInput): void;
  /** `offsets` are those of the batch's records, of which the first is record `firstIndex` of the part. */
  runBatch(chunk: Chunk, offsets: Uint32Array, firstIndex: number): ParseErrors | undefined;
  endPart?(): void;
  finish(): Output;
}

/** A task with all that a thread needs to run it. */
export interface TaskRequest<Input, PartInput, Output> {
  readonly task: BatchTask<Input, PartInput, Output>;
  /** The task as a script for workers. */
  readonly script: string;
  readonly module: WebAssembly.Module;
  readonly input: Input;
}

/** Records of one file, in file order. */
export interface JobPart<PartInput, Source = SyncByteSource> {
  readonly source: Source;
  readonly input: PartInput;
  readonly offsets: Uint32Array;
  /** Ascending file offsets. Each range between two of them is a batch, or a gap if it has none of `offsets`. */
  readonly chunkBoundaries: readonly number[];
}

export interface JobResult<Output> {
  readonly output: Output;
  /** For each part, the errors of its batches. */
  readonly errors: ParseErrors[][];
}

type RunnableTask<Input, PartInput, Output> = Omit<TaskRequest<Input, PartInput, Output>, "script">;

export async function runJob<Input, PartInput, Output>(
  { task, input, module }: RunnableTask<Input, PartInput, Output>,
  parts: readonly JobPart<PartInput, ByteSource>[],
): Promise<JobResult<Output>> {
  const runner = task.startJob(input, module);
  const errors: ParseErrors[][] = [];
  for (const part of parts) {
    await forEachChunk(part.source, part.chunkBoundaries, startPart(runner, part, errors));
    runner.endPart?.();
  }
  return { output: runner.finish(), errors };
}

export function runJobSync<Input, PartInput, Output>(
  { task, input, module }: RunnableTask<Input, PartInput, Output>,
  parts: readonly JobPart<PartInput>[],
): JobResult<Output> {
  const runner = task.startJob(input, module);
  const errors: ParseErrors[][] = [];
  for (const part of parts) {
    const runChunk = startPart(runner, part, errors);
    for (const chunk of readChunksSync(part.source, part.chunkBoundaries)) runChunk(chunk);
    runner.endPart?.();
  }
  return { output: runner.finish(), errors };
}

/** Returns the function that takes each chunk of `part`. It adds the part's list of errors to `errors`. */
function startPart<PartInput>(
  runner: JobRunner<PartInput, unknown>,
  { input, offsets }: JobPart<PartInput, unknown>,
  errors: ParseErrors[][],
): (chunk: Chunk) => void {
  const partErrors: ParseErrors[] = [];
  errors.push(partErrors);
  runner.startPart?.(input);
  let start = 0;
  return (chunk) => {
    const end = findLowerBound(offsets, chunk.byteOffset + chunk.byteLength, start);
    const batchErrors = end > start ? runner.runBatch(chunk, offsets.subarray(start, end), start) : undefined;
    if (batchErrors) partErrors.push(batchErrors);
    start = end;
  };
}
