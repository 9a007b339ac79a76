import { availableParallelism } from "node:os";
import type { Threads } from "../../wasm/index.js";
import { WORKER_SOURCE } from "./generated/worker.js";

export const nodeThreads: Threads = {
  getCoreCount: availableParallelism,
  yieldToEventLoop: () => new Promise((resolve) => setImmediate(resolve)),
  startWorker(taskScript, onMessage, onFailure) {
    // Loaded on first use, because it loads Node's streams, which takes milliseconds.
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    // The process's flags, such as a module loader, must not apply to the worker script.
    const worker = new Worker(taskScript + WORKER_SOURCE, { eval: true, execArgv: [] });
    worker.on("message", onMessage).on("messageerror", onFailure).on("error", onFailure);
    worker.on("exit", (code) => onFailure(new Error(`A worker thread exited unexpectedly with code ${code}.`)));
    return {
      post: (message, transfer) => worker.postMessage(message, transfer),
      setIdle: (isIdle) => (isIdle ? worker.unref() : worker.ref()),
      stop: () => void worker.terminate(),
    };
  },
};
