import { type Remote, proxy, wrap } from "comlink";
import { getEmbeddedResources } from "../embedded.js";
import type { OpenProgress, openBackend } from "../backend/open.js";
import type { Overview } from "../backend/overview.js";
import type { Backend } from "../backend/backend.js";
import type { NamedFile } from "./named-file.js";

/** A dedicated worker that holds the open files. `close` terminates it, which frees all its memory. */
export interface Connection {
  readonly backend: Remote<Backend>;
  readonly overview: Overview;
  close(): void;
}

let scriptUrl: string | undefined;

export function connectBackend(
  files: readonly NamedFile[],
  language: string | undefined,
  onProgress: (progress: OpenProgress) => void,
  signal: AbortSignal,
): Promise<Connection> {
  // Only a classic worker created from a Blob URL also runs in a page loaded from a file: URL.
  scriptUrl ??= URL.createObjectURL(new Blob([getEmbeddedResources().workerScript], { type: "text/javascript" }));
  const worker = new Worker(scriptUrl);

  async function openConnection(): Promise<Connection> {
    const backend = await wrap<typeof openBackend>(worker)(files, language, proxy(onProgress));
    return { backend, overview: await backend.getOverview(), close: () => worker.terminate() };
  }

  return new Promise<Connection>((resolve, reject) => {
    signal.onabort = () => reject(signal.reason);
    worker.onerror = () => reject(new DOMException("The browser failed to start the page's web worker."));
    openConnection().then(resolve, reject);
  }).catch((error: unknown) => {
    worker.terminate();
    throw error;
  });
}
