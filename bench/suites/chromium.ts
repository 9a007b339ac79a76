import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CHROMIUM_SETUP_HINT, chromiumPath } from "../../scripts/browsers.js";
import type { Job } from "../browser/worker.js";
import { CACHE, ROOT } from "../harness/paths.js";
import { DEEP_SCAN_ON_TWO_THREADS, INDEX, STREAMED_READ } from "../harness/reference-cases.js";
import { defineSuite, type LibraryCase } from "../harness/suite.js";

const WORKER_SCRIPT = join(CACHE, "browser-worker.js");
/** A browser keeps the CPU busy for about this long after its launch. */
const STARTUP_DELAY_MS = 1500;

async function bundleWorker(): Promise<object> {
  const { build } = await import("esbuild");
  // Without the project's tsconfig, "tes5" resolves to the built package.
  await build({
    entryPoints: [join(ROOT, "bench/browser/worker.ts")],
    bundle: true,
    tsconfigRaw: {},
    outfile: WORKER_SCRIPT,
  });
  return {};
}

function createChromiumCase(name: string, job: Job, options: Pick<LibraryCase, "answerKey" | "target">): LibraryCase {
  return {
    kind: "library",
    name,
    ...options,
    isOutOfProcess: true,
    async setup({ master }) {
      const { chromium } = await import("playwright-core");
      const browser = await chromium.launch({ executablePath: chromiumPath });
      const page = await browser.newPage();
      await page.setContent('<input type="file">');
      await page.setInputFiles("input", master);
      const workerHandle = await page.evaluateHandle(
        async (script) => {
          const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
          await new Promise((resolve) => (worker.onmessage = resolve));
          return worker;
        },
        readFileSync(WORKER_SCRIPT, "utf8"),
      );
      await page.waitForTimeout(STARTUP_DELAY_MS);

      return {
        run: () =>
          workerHandle.evaluate((worker, jobName) => {
            worker.postMessage([jobName, document.querySelector("input")!.files![0]]);
            return new Promise((resolve, reject) => {
              worker.onmessage = ({ data }): void => resolve(data);
              worker.onerror = ({ message }): void => reject(new Error(message));
            });
          }, job),
        close: () => browser.close(),
      };
    },
  };
}

export default defineSuite({
  title: "Chromium, in a worker",
  skipReason: chromiumPath ? undefined : CHROMIUM_SETUP_HINT,
  prepare: bundleWorker,
  cases: [
    createChromiumCase(STREAMED_READ, "streamFile", { answerKey: "size" }),
    createChromiumCase("Chromium: index", "readIndex", {
      answerKey: "index",
      target: { times: 1.5, of: INDEX, plus: STREAMED_READ },
    }),
    createChromiumCase("Chromium: deep scan, two threads", "runDeepScan", {
      answerKey: "deep scan",
      target: { times: 1.5, of: DEEP_SCAN_ON_TWO_THREADS, plus: STREAMED_READ },
    }),
    createChromiumCase("Chromium: open and list the weapons", "listWeapons", {
      target: { over: 2, of: STREAMED_READ },
    }),
  ],
});
