import { openAsBlob } from "node:fs";
import { join } from "node:path";
import { Tes5Error, openPlugin } from "tes5/scan";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { stopIdleWorkers } from "../../../bindings/plugin/worker-pool.js";
import { threads } from "../../../bindings/wasm/threads.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import { buildLargePlugin } from "./large-plugin.js";

const large = buildLargePlugin();
const startRealWorker = threads.startWorker;

function mockStartWorker(startWorker) {
  stopIdleWorkers();
  onTestFinished(stopIdleWorkers);
  const spy = vi.spyOn(threads, "startWorker").mockImplementation(startWorker);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Starts real workers, but passes each of their job requests through `transform`. */
function interceptJobs(transform) {
  mockStartWorker((...listeners) => {
    const { post, stop } = startRealWorker(...listeners);
    return { stop, post: (request, transfer) => post(request.kind === "job" ? transform(request) : request, transfer) };
  });
}

const writeLargePlugin = () => join(createTemporaryDirectory(large.files), large.name);
const scanOnTwoThreads = async (input) => (await openPlugin(input)).deepScan({ threads: 2 });

describe("a failure in a started worker rejects the scan", () => {
  it("with the worker's error and stack if a job throws", async () => {
    interceptJobs((request) => ({ ...request, parts: null }));
    await expect(scanOnTwoThreads(large)).rejects.toMatchObject({
      message: expect.stringContaining("Cannot read properties of null"),
      stack: expect.stringContaining("[worker eval]"),
    });
  });

  it("with a Tes5Error that keeps its code and problem", async () => {
    const path = writeLargePlugin();
    const changeSize = (part) => ({ ...part, source: { ...part.source, size: part.source.size + 1 } });
    interceptJobs((request) => ({ ...request, parts: request.parts.map(changeSize) }));

    const error = await scanOnTwoThreads(path).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Tes5Error);
    expect(error).toMatchObject({ code: "file-changed", problem: { code: "file-changed", file: path } });
    expect(error.message).toBe(`${path}: ${error.problem.message}`);
  });

  it("with the exit code if the worker exits", async () => {
    mockStartWorker((script, onMessage, onFailure) => {
      const worker = startRealWorker(
        script,
        (reply) => {
          if (reply.kind !== "ready") return;
          onMessage(reply);
          worker.stop();
        },
        onFailure,
      );
      return worker;
    });
    await expect(scanOnTwoThreads(large)).rejects.toThrow("A worker thread exited unexpectedly with code 1.");
  });
});

describe("the calling thread runs all jobs", () => {
  const expected = { ...large.totals, problems: [], threads: 1 };

  it("if creating a worker throws", async () => {
    mockStartWorker(() => {
      throw new Error("Workers are forbidden.");
    });
    expect(await scanOnTwoThreads(large)).toEqual(expected);
  });

  it("if a worker fails before it is ready", async () => {
    mockStartWorker((_script, _onMessage, onFailure) => {
      setImmediate(onFailure, new Error("The script cannot be loaded."));
      return { post() {}, stop() {} };
    });
    expect(await scanOnTwoThreads(large)).toEqual(expected);
  });

  it("if a worker cannot instantiate the core", async () => {
    mockStartWorker((...listeners) => {
      const { post, stop } = startRealWorker(...listeners);
      return { stop, post: (request, transfer) => post({ ...request, module: undefined }, transfer) };
    });
    expect(await scanOnTwoThreads(large)).toEqual(expected);
  });

  it("if a job cannot be cloned to a worker", async () => {
    interceptJobs((request) => ({ ...request, uncloneable() {} }));
    expect(await scanOnTwoThreads(large)).toEqual(expected);
  });
});

it.each([
  ["as it is", (blob) => blob],
  ["sliced", (blob) => blob.slice(0)],
  ["in a File", (blob) => new File([blob], large.name)],
])("a file-backed Blob is scanned on two threads %s", async (_, wrapBlob) => {
  const blob = wrapBlob(await openAsBlob(writeLargePlugin()));
  expect(await scanOnTwoThreads(blob)).toEqual({ ...large.totals, problems: [], threads: 2 });
});

it("a signal ends the wait for a worker that never replies", async () => {
  mockStartWorker(() => ({ post() {}, stop() {} }));
  const controller = new AbortController();
  let timer;
  // Progress stops once only the worker's jobs remain.
  function onProgress() {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(new Error("Cancelled")), 200);
  }
  const scan = (await openPlugin(large)).deepScan({ threads: 2, signal: controller.signal, onProgress });
  await expect(scan).rejects.toThrow("Cancelled");
});

it("an idle worker serves the next call, and then stops", async () => {
  const stopped = Promise.withResolvers();
  const startWorker = mockStartWorker((...listeners) => {
    const worker = startRealWorker(...listeners);
    return { ...worker, stop: () => stopped.resolve(worker.stop()) };
  });
  const plugin = await openPlugin(large);
  for (let call = 0; call < 2; call++) expect((await plugin.deepScan({ threads: 2 })).threads).toBe(2);
  expect(startWorker).toHaveBeenCalledOnce();
  await stopped.promise;
});
