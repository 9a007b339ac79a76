import { fromSharedSource } from "../../io/index.js";
import { type BatchTask, runJob, serializeError, type WorkerReply, type WorkerRequest } from "../../plugin/index.js";

/** Defined by the task's script, which precedes this one in the worker's source. */
declare const WORKER_TASK: { readonly task: BatchTask<unknown, unknown, unknown> };

let start: Extract<WorkerRequest, { kind: "start" }>;

async function handleRequest(request: WorkerRequest): Promise<WorkerReply> {
  const { task } = WORKER_TASK;
  if (request.kind === "start") {
    start = request;
    // Instantiate before `ready`, so that exceeding the browser's instance limit counts as a failure to start.
    task.prepare(start.module);
    return { kind: "ready" };
  }
  const parts = request.parts.map((part) => ({ ...part, source: fromSharedSource(part.source) }));
  return { kind: "result", jobId: request.jobId, result: await runJob({ ...start, task }, parts) };
}

function listTransferables(reply: WorkerReply): ArrayBuffer[] {
  const arrays = reply.kind === "result" ? WORKER_TASK.task.listArrays?.(reply.result.output) : undefined;
  return arrays?.map(({ buffer }) => buffer as ArrayBuffer) ?? [];
}

/** Returns a worker's message listener, which calls `sendReply` once for each request. */
export function createRequestHandler(
  sendReply: (reply: WorkerReply, transfer: ArrayBuffer[]) => void,
): (request: WorkerRequest) => void {
  return (request) =>
    void handleRequest(request)
      .then((reply) => sendReply(reply, listTransferables(reply)))
      .catch((error: unknown) => sendReply({ kind: "error", ...serializeError(error) }, []));
}
