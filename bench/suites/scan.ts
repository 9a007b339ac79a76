// Each case imports only what it needs, so that its peak memory includes no other case's modules.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readWholeFile } from "../baselines/file-read.js";
import { type DeepScanAnswer, type IndexAnswer, indexPlugin, scanPlugin } from "../baselines/plain-parser.js";
import { CACHE } from "../harness/paths.js";
import { BASELINE, DEEP_SCAN_ON_TWO_THREADS, FILE_READ, INDEX } from "../harness/reference-cases.js";
import { createCase, defineSuite, type Input } from "../harness/suite.js";

async function readIndex({ master }: Input): Promise<IndexAnswer> {
  const { openPlugin } = await import("tes5/scan");
  const { index } = await openPlugin(master);
  return { records: index.count, groups: index.groupCount };
}

async function runDeepScan(master: string, threads: number): Promise<DeepScanAnswer> {
  const { openPlugin } = await import("tes5/scan");
  const plugin = await openPlugin(master);
  const { subrecords, payloadBytes, problems } = await plugin.deepScan({ threads });
  const error = problems.find(({ severity }) => severity === "error");
  if (error) throw new Error(error.message);
  return { records: plugin.index.count, groups: plugin.index.groupCount, subrecords, payloadBytes };
}

async function scanWithZlib({ master }: Input): Promise<DeepScanAnswer> {
  const { inflateSync } = await import("node:zlib");
  return scanPlugin(master, (stream) => inflateSync(stream));
}

async function writeSmallPlugin({ seed }: Input): Promise<{ smallPlugin: string }> {
  const { generateMods } = await import("../synthetic-data/mods.js");
  const [mod] = generateMods(1, seed);
  const smallPlugin = join(CACHE, "Small.esp");
  writeFileSync(smallPlugin, mod.data);
  return { smallPlugin };
}

export default defineSuite({
  title: "Scanning",
  prepare: writeSmallPlugin,
  cases: [
    createCase(FILE_READ, ({ master }) => readWholeFile(master), { answerKey: "size" }),
    createCase(INDEX, readIndex, {
      answerKey: "index",
      isRepeated: true,
      target: { times: 1.8, of: FILE_READ, maxPeakMb: 100 },
    }),
    createCase("Index: baseline", ({ master }) => indexPlugin(master), { answerKey: "index" }),
    createCase("Deep scan, one thread", ({ master }) => runDeepScan(master, 1), {
      answerKey: "deep scan",
      target: { over: 1.5 },
    }),
    createCase(DEEP_SCAN_ON_TWO_THREADS, ({ master }) => runDeepScan(master, 2), {
      answerKey: "deep scan",
      isRepeated: true,
      target: { over: 2.5, maxPeakMb: 160 },
    }),
    createCase(BASELINE, scanWithZlib, { answerKey: "deep scan" }),
    {
      kind: "library",
      name: "Open a synthetic 50 KB plugin from bytes",
      isRepeated: true,
      target: { over: 14_000, isWarm: true },
      async setup({ smallPlugin }) {
        const { openPlugin } = await import("tes5/scan");
        const bytes = readFileSync(smallPlugin);
        return async () => (await openPlugin(bytes)).index.count;
      },
    },
    createCase("Import tes5/scan", async () => void (await import("tes5/scan"))),
    createCase("Import tes5", async () => void (await import("tes5"))),
  ],
});
