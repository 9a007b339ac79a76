// Distributes jobs between the calling thread and workers. They share no memory: each reads its own ranges of the files.

import { threads } from "../wasm/index.js";
import { type JobResult, runJob, type TaskRequest } from "./job.js";
import { createJobParts, type FileWork, type Job } from "./plan-jobs.js";
import { PooledWorker } from "./worker-pool.js";
import { type WorkerReply, type WorkerRequest, deserializeError } from "./worker-protocol.js";

/** The calling thread dispatches only between its own jobs, so a worker needs a queue to stay busy in the meantime. */
const MAX_JOBS_PER_WORKER = 3;

interface WorkerState {
  readonly handle: PooledWorker;
  /** The jobs that were posted to the worker and have no reply yet. */
  readonly jobIds: Set<number>;
  status: "starting" | "ready" | "stopped";
}

/**
 * Runs `jobs` to completion, one `runStep` call at a time. If a worker cannot start, its jobs are queued again. Any
 * failure of a started worker fails the whole run, so that a bug in a worker is not hidden by a retry.
 */
export class JobScheduler<Input, PartInput, Output> {
  readonly bytesTotal: number;
  bytesDone = 0;
  /** The IDs of the unassigned jobs. The next one is last. */
  readonly #queue: number[];
  /** By job ID, which is the job's index in `jobs`, until they are taken. */
  readonly #results = new Map<number, JobResult<Output>>();
  readonly #workers: WorkerState[] = [];
  readonly #workersWithResults = new Set<WorkerState>();
  #unfinishedCount: number;
  #jobIdLimit = 0;
  #failure: { readonly error: unknown } | undefined;
  #onWorkerEvent: (() => void) | undefined;

  constructor(
    private readonly request: TaskRequest<Input, PartInput, Output>,
    private readonly work: readonly FileWork<PartInput>[],
    private readonly jobs: readonly Job[],
  ) {
    this.#queue = jobs.map((_, jobId) => jobId).reverse();
    this.#unfinishedCount = jobs.length;
    this.bytesTotal = jobs.reduce((sum, job) => sum + job.byteLength, 0);
  }

  hasResult(jobId: number): boolean {
    return this.#results.has(jobId);
  }

  takeResult(jobId: number): JobResult<Output> {
    const result = this.#results.get(jobId)!;
    this.#results.delete(jobId);
    return result;
  }

  /** No job from `jobIdLimit` on is started. The limit must include the first unfinished job. */
  allowJobsBelow(jobIdLimit: number): void {
    this.#jobIdLimit = jobIdLimit;
    for (const worker of this.#workers) this.#dispatchJobs(worker);
  }

  /** The calling thread, and each worker that completed a job. */
  get usedThreadCount(): number {
    return 1 + this.#workersWithResults.size;
  }

  startWorkers(workerCount: number): void {
    try {
      while (this.#workers.length < workerCount) this.#workers.push(this.#createWorker());
    } catch {
      // A page's security policy or Node's permissions can forbid workers. `usedThreadCount` shows the effect.
    }
    for (const worker of this.#workers) {
      this.#post(worker, { kind: "start", module: this.request.module, input: this.request.input }, []);
      this.#dispatchJobs(worker);
    }
  }

  /** Ends a `runStep` call that is waiting for a worker. */
  readonly interrupt = (): void => this.#onWorkerEvent?.();

  /** Runs one job on this thread, or waits for a worker if none is queued. Throws the first error of any worker. */
  async runStep(): Promise<void> {
    if (this.#failure) throw this.#failure.error;
    const jobId = this.#takeJobId();
    if (jobId === undefined) await new Promise<void>((resolve) => (this.#onWorkerEvent = resolve));
    else this.#completeJob(jobId, await runJob(this.request, createJobParts(this.jobs[jobId], this.work)));
    if (this.#unfinishedCount > 0) await threads.yieldToEventLoop();
  }

  /** Returns the idle workers to the pool, and stops the others. */
  releaseWorkers(): void {
    for (const worker of this.#workers) {
      if (worker.status === "ready" && worker.jobIds.size === 0) worker.handle.release();
      else this.#stopWorker(worker);
    }
  }

  #createWorker(): WorkerState {
    const handle = PooledWorker.acquire(this.request.script, {
      onMessage: (message) => this.#handleReply(worker, message as WorkerReply<Output>),
      onFailure: (error) => this.#handleFailure(worker, error),
    });
    const worker: WorkerState = { handle, jobIds: new Set(), status: "starting" };
    return worker;
  }

  #handleReply(worker: WorkerState, reply: WorkerReply<Output>): void {
    if (worker.status === "stopped") return;
    if (reply.kind === "ready") worker.status = "ready";
    else if (reply.kind === "error") this.#handleFailure(worker, deserializeError(reply));
    else {
      worker.jobIds.delete(reply.jobId);
      this.#workersWithResults.add(worker);
      this.#completeJob(reply.jobId, reply.result);
      this.#dispatchJobs(worker);
      this.#onWorkerEvent?.();
    }
  }

  #handleFailure(worker: WorkerState, error: unknown): void {
    if (worker.status === "ready") this.#failure ??= { error };
    this.#stopWorker(worker);
  }

  #stopWorker(worker: WorkerState): void {
    if (worker.status === "stopped") return;
    worker.status = "stopped";
    worker.handle.stop();
    this.#queue.push(...worker.jobIds);
    this.#queue.sort((first, second) => second - first);
    this.#onWorkerEvent?.();
  }

  #takeJobId(): number | undefined {
    return this.#queue.at(-1)! < this.#jobIdLimit ? this.#queue.pop() : undefined;
  }

  #completeJob(jobId: number, result: JobResult<Output>): void {
    this.#results.set(jobId, result);
    this.bytesDone += this.jobs[jobId].byteLength;
    this.#unfinishedCount--;
  }

  #dispatchJobs(worker: WorkerState): void {
    const { jobIds } = worker;
    while (worker.status !== "stopped" && jobIds.size < MAX_JOBS_PER_WORKER) {
      // Near the end, leave the remaining jobs to threads that may become idle sooner than this worker.
      if (this.#queue.length <= jobIds.size * this.#workers.length) return;
      const jobId = this.#takeJobId();
      if (jobId === undefined) return;
      jobIds.add(jobId);
      this.#postJob(worker, jobId);
    }
  }

  #postJob(worker: WorkerState, jobId: number): void {
    const parts = createJobParts(this.jobs[jobId], this.work).map((part) => {
      const start = part.chunkBoundaries[0];
      const source = part.source.toShared(start, part.chunkBoundaries.at(-1)! - start);
      // Posting a view of `offsets` would clone the whole index that backs it.
      return { ...part, source, offsets: part.offsets.slice() };
    });
    const transfer = parts.flatMap(({ source, offsets }) => [
      offsets.buffer,
      ...(source.kind === "bytes" ? [source.bytes.buffer] : []),
    ]);
    this.#post(worker, { kind: "job", jobId, parts }, transfer);
  }

  #post(worker: WorkerState, request: WorkerRequest, transfer: ArrayBuffer[]): void {
    try {
      worker.handle.post(request, transfer);
    } catch {
      // The platform cannot clone the request, so the worker cannot start on it.
      this.#stopWorker(worker);
    }
  }
}
