// The messages between a job scheduler and its workers. A worker first receives the task's module and input and replies `ready`.
// It then replies to each job with its result or its error.

import { type Problem, type SharedSource, Tes5Error } from "../io/index.js";
import type { JobPart, JobResult } from "./job.js";

export type WorkerRequest =
  | { readonly kind: "start"; readonly module: WebAssembly.Module; readonly input: unknown }
  | {
      readonly kind: "job";
      readonly jobId: number;
      readonly parts: readonly JobPart<unknown, SharedSource>[];
    };

export type WorkerReply<Output = unknown> =
  | { readonly kind: "ready" }
  | { readonly kind: "result"; readonly jobId: number; readonly result: JobResult<Output> }
  | ({ readonly kind: "error" } & SerializedError);

/** Structured cloning keeps an error's message, stack and cause, but not the class or the fields of a `Tes5Error`. */
interface SerializedError {
  readonly error: unknown;
  readonly tes5Fields?: { readonly code: Tes5Error["code"]; readonly problem: Problem | undefined };
}

export function serializeError(error: unknown): SerializedError {
  return error instanceof Tes5Error ? { error, tes5Fields: { code: error.code, problem: error.problem } } : { error };
}

export function deserializeError({ error, tes5Fields }: SerializedError): unknown {
  if (!tes5Fields) return error;
  const { code, problem } = tes5Fields;
  const { message, cause } = error as Error;
  if (!problem) return new Tes5Error(code, message);
  return new Tes5Error(problem.code, problem.message, problem, cause === undefined ? undefined : { cause });
}
