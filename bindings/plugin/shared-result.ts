/** A result that is computed once for all callers, each of which has its own signal. */
export class SharedResult<T> {
  #pending: Promise<T> | undefined;

  /**
   * Returns the result. Calls `compute`, which must obey `signal`, unless another caller's computation succeeds. If
   * that one fails or is aborted, a waiting caller starts its own.
   */
  async get(compute: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    while (this.#pending) {
      const pending = this.#pending;
      const hasSucceeded = await waitForOutcome(pending, signal);
      signal?.throwIfAborted();
      if (hasSucceeded) return pending;
    }
    return (this.#pending = compute().catch((error: unknown) => {
      this.#pending = undefined;
      throw error;
    }));
  }
}

/** Resolves to true if `promise` is fulfilled, and to false if it is rejected or `signal` is aborted first. */
function waitForOutcome(promise: Promise<unknown>, signal: AbortSignal | undefined): Promise<boolean> {
  const outcome = Promise.withResolvers<boolean>();
  const reportFailure = (): void => outcome.resolve(false);
  signal?.addEventListener("abort", reportFailure);
  promise.then(() => outcome.resolve(true), reportFailure);
  return outcome.promise.finally(() => signal?.removeEventListener("abort", reportFailure));
}
