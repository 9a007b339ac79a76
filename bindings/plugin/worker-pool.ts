// Keeps a worker for a moment after its last job. Starting one takes about 30 ms, and calls often follow each other.

import { threads, type WorkerHandle } from "../wasm/index.js";

const IDLE_TIMEOUT_MS = 1000;

export interface WorkerListener {
  onMessage(message: unknown): void;
  onFailure(error: unknown): void;
}

const idleWorkers = new Set<PooledWorker>();

/** A worker that runs one task's script. It has one user from `acquire` to `release` or `stop`. */
export class PooledWorker {
  readonly #script: string;
  readonly #handle: WorkerHandle;
  #listener: WorkerListener | undefined;
  #idleTimeout: AbortSignal | undefined;

  /** Throws if the platform forbids workers. */
  static acquire(script: string, listener: WorkerListener): PooledWorker {
    const worker = idleWorkers.values().find((idle) => idle.#script === script) ?? new PooledWorker(script);
    worker.#leavePool();
    worker.#handle.setIdle?.(false);
    worker.#listener = listener;
    return worker;
  }

  private constructor(script: string) {
    this.#script = script;
    this.#handle = threads.startWorker(
      script,
      (message) => this.#listener?.onMessage(message),
      (error) => (this.#listener ? this.#listener.onFailure(error) : this.#leavePool()),
    );
  }

  post(message: unknown, transfer: ArrayBuffer[]): void {
    this.#handle.post(message, transfer);
  }

  /** Returns the worker to the pool. It must have replied to every request. */
  release(): void {
    this.#listener = undefined;
    this.#handle.setIdle?.(true);
    idleWorkers.add(this);
    // Unlike `setTimeout`, this timer does not keep a Node process alive.
    this.#idleTimeout = AbortSignal.timeout(IDLE_TIMEOUT_MS);
    this.#idleTimeout.addEventListener("abort", this.stop);
  }

  readonly stop = (): void => {
    this.#leavePool();
    this.#listener = undefined;
    this.#handle.stop();
  };

  #leavePool(): void {
    idleWorkers.delete(this);
    this.#idleTimeout?.removeEventListener("abort", this.stop);
  }
}

export function stopIdleWorkers(): void {
  for (const worker of idleWorkers) worker.stop();
}
