import { type ProxyMarked, proxy } from "comlink";
import { Tes5Error, openLoadOrder } from "tes5";
import type { NamedFile } from "../opening/named-file.js";
import { preloadPlugins } from "./preload.js";
import { getLoadedPlugins } from "./loaded-plugins.js";
import { Backend } from "./backend.js";

export interface OpenProgress {
  readonly task: string;
  /** From 0 to 1. Undefined if the progress is indeterminate. */
  readonly fraction?: number;
}

/** Approximate fraction of the opening time spent reading. The deep scan takes nearly all the rest. */
const READ_TIME_FRACTION = 0.4;
const PROGRESS_INTERVAL_MS = 40;

/** Removes the source name from a `no-plugins` error, because the page's banner already shows it. */
function rethrowWithoutSourceName(error: unknown): never {
  const hasSourceName = error instanceof Tes5Error && error.code === "no-plugins" && error.problem;
  throw hasSourceName ? new Tes5Error(error.code, error.problem.message) : error;
}

/** Indexes `files` and deep-scans every plugin, so that the overview lists all problems. */
export async function openBackend(
  files: readonly NamedFile[],
  language: string | undefined,
  onProgress: (progress: OpenProgress) => void,
): Promise<Backend & ProxyMarked> {
  let reportedAt = -Infinity;
  function reportProgress(task: string, fraction?: number): void {
    if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = performance.now();
    onProgress({ task, fraction });
  }

  const startedAt = performance.now();
  reportProgress("Reading plugins");
  const inputs = await preloadPlugins(files, (fraction) =>
    reportProgress("Reading plugins", READ_TIME_FRACTION * fraction),
  );
  reportProgress("Indexing plugins", READ_TIME_FRACTION);
  const order = await openLoadOrder(inputs, { language }).catch(rethrowWithoutSourceName);
  await order.loadIndex();
  const indexedAt = performance.now();

  const plugins = getLoadedPlugins(order);
  const totalBytes = plugins.reduce((sum, { byteLength }) => sum + byteLength, 0);
  let scannedBytes = 0;
  let subrecordCount = 0;
  for (const plugin of plugins) {
    const scan = await plugin.deepScan({
      onProgress({ bytesDone }) {
        const fraction = (scannedBytes + bytesDone) / totalBytes;
        reportProgress("Verifying records", READ_TIME_FRACTION + (1 - READ_TIME_FRACTION) * fraction);
      },
    });
    scannedBytes += plugin.byteLength;
    subrecordCount += scan.subrecords;
  }
  return proxy(
    new Backend(order, { indexMs: indexedAt - startedAt, deepScanMs: performance.now() - indexedAt, subrecordCount }),
  );
}
