import { WORKER_SOURCE } from "./generated/worker.js";

export interface WorkerHandle {
  post(message: unknown, transfer: ArrayBuffer[]): void;
  /** An idle worker does not keep the process alive. */
  setIdle?(isIdle: boolean): void;
  stop(): void;
}

/** The platform's thread API. The worker script is embedded as a string, so bundlers need no configuration. */
export interface Threads {
  getCoreCount(): number;
  /** Resolves after the event loop has handled pending messages, timers and rendering. */
  yieldToEventLoop(): Promise<void>;
  /** Starts a worker for one task. `onFailure` is called if it fails to load, has an uncaught error, exits, or a message is lost. */
  startWorker(
    taskScript: string,
    onMessage: (message: unknown) => void,
    onFailure: (error: unknown) => void,
  ): WorkerHandle;
}

const scriptUrls = new Map<string, string>();

const webThreads: Threads = {
  getCoreCount: () => navigator.hardwareConcurrency,
  // `setTimeout` would wait 4 ms, or a whole second in a background tab.
  yieldToEventLoop: () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(undefined);
    }),
  startWorker(taskScript, onMessage, onFailure) {
    // A classic worker from a Blob URL is the only kind that also runs in a page opened from a `file:` URL.
    const worker = new Worker(
      scriptUrls.getOrInsertComputed(taskScript, () =>
        URL.createObjectURL(new Blob([taskScript, WORKER_SOURCE], { type: "text/javascript" })),
      ),
    );
    worker.onmessage = (event) => onMessage(event.data);
    worker.onerror = ({ message }) => onFailure(new Error(`Uncaught error in a worker: ${message}`));
    worker.onmessageerror = () => onFailure(new Error("A worker's reply cannot be deserialized."));
    return { post: (message, transfer) => worker.postMessage(message, transfer), stop: () => worker.terminate() };
  },
};

export let threads: Threads = webThreads;

export function setThreads(platform: Threads): void {
  threads = platform;
}
