// Runs a task on records of many files. Parse errors are added to each file's problems.

import { Tes5Error } from "../io/index.js";
import { threads as platformThreads } from "../wasm/index.js";
import { JobScheduler } from "./job-scheduler.js";
import { type JobResult, runJobSync, type TaskRequest } from "./job.js";
import { createJobParts, type FileWork, type Job, type PlannedPart, planJobs } from "./plan-jobs.js";

export interface Progress {
  readonly bytesDone: number;
  readonly bytesTotal: number;
}

export interface WorkOptions {
  /** The maximum thread count, including the calling thread. Defaults to the core count. Small inputs use one thread. */
  readonly threads?: number;
  readonly onProgress?: (progress: Progress) => void;
  /** Aborting stops the work within milliseconds, and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Bounds the memory of a task whose output is much larger than its input. */
export interface StreamLimits {
  readonly jobBytes?: number;
  /** For each thread, how many jobs may be started ahead of the consumer. */
  readonly lookahead?: number;
}

export interface FinishedJob<Output> extends JobResult<Output> {
  readonly parts: readonly PlannedPart[];
  /** The number of threads that have taken part so far, including the calling thread. */
  readonly threadCount: number;
}

/** With a lower `Job.cost` per thread, the work would be finished before a worker has started. */
const MIN_COST_PER_THREAD = 12 * 1024 * 1024;

/** Yields the jobs in order. Uses several threads if the input is large, and throws if the task or a read does on any. */
export async function* streamBatches<Input, PartInput, Output>(
  request: TaskRequest<Input, PartInput, Output>,
  work: readonly FileWork<PartInput>[],
  { threads, onProgress, signal }: WorkOptions = {},
  { jobBytes, lookahead = Infinity }: StreamLimits = {},
): AsyncGenerator<FinishedJob<Output>, void, undefined> {
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1)) {
    throw new Tes5Error("bad-argument", `Invalid threads option ${threads}: expected an integer of at least 1.`);
  }
  signal?.throwIfAborted();
  const jobs = planJobs(work, jobBytes);
  const scheduler = new JobScheduler(request, work, jobs);
  const maxUsefulThreads = Math.floor(jobs.reduce((sum, { cost }) => sum + cost, 0) / MIN_COST_PER_THREAD);
  const threadCount = maxUsefulThreads < 2 ? 1 : Math.min(maxUsefulThreads, threads ?? platformThreads.getCoreCount());

  try {
    signal?.addEventListener("abort", scheduler.interrupt);
    scheduler.allowJobsBelow(lookahead * threadCount);
    scheduler.startWorkers(threadCount - 1);
    for (const [jobId, job] of jobs.entries()) {
      while (!scheduler.hasResult(jobId)) {
        signal?.throwIfAborted();
        await scheduler.runStep();
        onProgress?.({ bytesDone: scheduler.bytesDone, bytesTotal: scheduler.bytesTotal });
        signal?.throwIfAborted();
      }
      scheduler.allowJobsBelow(jobId + 1 + lookahead * threadCount);
      yield finishJob(job, scheduler.takeResult(jobId), work, scheduler.usedThreadCount);
    }
  } finally {
    signal?.removeEventListener("abort", scheduler.interrupt);
    scheduler.releaseWorkers();
  }
}

export function runBatches<Input, PartInput, Output>(
  request: TaskRequest<Input, PartInput, Output>,
  work: readonly FileWork<PartInput>[],
  options?: WorkOptions,
): Promise<FinishedJob<Output>[]> {
  return Array.fromAsync(streamBatches(request, work, options));
}

/** Runs every job on this thread. */
export function runBatchesSync<Input, PartInput, Output>(
  request: TaskRequest<Input, PartInput, Output>,
  work: readonly FileWork<PartInput>[],
): FinishedJob<Output>[] {
  return planJobs(work).map((job) => finishJob(job, runJobSync(request, createJobParts(job, work)), work, 1));
}

function finishJob<Output>(
  { parts }: Job,
  { output, errors }: JobResult<Output>,
  work: readonly FileWork<unknown>[],
  threadCount: number,
): FinishedJob<Output> {
  parts.forEach(({ fileIndex }, partIndex) => {
    for (const batchErrors of errors[partIndex]) work[fileIndex].file.reportParseErrors(batchErrors);
  });
  return { output, parts, errors, threadCount };
}
