import { join } from "node:path";
import { openPlugin } from "tes5/scan";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { stopIdleWorkers } from "../../../bindings/plugin/worker-pool.js";
import { threads as platform } from "../../../bindings/wasm/threads.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import { buildLargePlugin } from "./large-plugin.js";

const large = buildLargePlugin();

function spyOnWorkers() {
  stopIdleWorkers();
  const start = vi.spyOn(platform, "startWorker");
  onTestFinished(() => start.mockRestore());
  return start;
}

describe("deepScan", () => {
  it.each([
    ["a path", (data) => join(createTemporaryDirectory({ "Large.esm": data }), "Large.esm")],
    ["bytes", (data) => data],
    ["a Blob", (data) => new Blob([data])],
  ])("returns the same result on one and three threads for %s", async (_, createInput) => {
    const { offsets } = (await openPlugin(large)).index;
    const data = Uint8Array.from(large.data);
    const damaged = [offsets[0], offsets[1000], offsets[3998]];
    for (const offset of damaged) data[offset + 24 + 4] = 0;
    const input = createInput(data);

    const singleThreaded = await (await openPlugin(input)).deepScan({ threads: 1 });
    expect(singleThreaded).toMatchObject({ subrecords: large.totals.subrecords - 6, threads: 1 });
    expect(singleThreaded.problems.map(({ byteOffset }) => byteOffset)).toEqual(damaged);
    expect(await (await openPlugin(input)).deepScan({ threads: 3 })).toEqual({ ...singleThreaded, threads: 3 });
  });

  it("starts no worker for a small file", async () => {
    const start = spyOnWorkers();
    const small = buildLargePlugin(500);
    expect(await (await openPlugin(small)).deepScan({ threads: 8 })).toEqual({
      ...small.totals,
      problems: [],
      threads: 1,
    });
    expect(start).not.toHaveBeenCalled();
  });

  it("reports progress that increases monotonically to bytesTotal", async () => {
    const reports = [];
    await (
      await openPlugin(large)
    ).deepScan({ onProgress: ({ bytesDone, bytesTotal }) => reports.push(bytesDone / bytesTotal) });
    expect(reports.length).toBeGreaterThan(5);
    expect(reports).toEqual(reports.toSorted((a, b) => a - b));
    expect(reports.at(-1)).toBe(1);
  });

  it("can be cancelled, and then run again", async () => {
    const opened = await openPlugin(large);
    const controller = new AbortController();
    const onProgress = vi.fn(() => controller.abort());
    await expect(opened.deepScan({ signal: controller.signal, onProgress })).rejects.toMatchObject({
      name: "AbortError",
    });
    expect(onProgress).toHaveBeenCalledOnce();
    expect(await opened.deepScan()).toMatchObject(large.totals);
  });

  it.each([0, 1.5, NaN])("rejects threads = %d", async (threads) => {
    await expect((await openPlugin(buildLargePlugin(1))).deepScan({ threads })).rejects.toMatchObject({
      code: "bad-argument",
    });
  });
});
