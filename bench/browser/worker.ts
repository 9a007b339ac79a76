// Runs in a Web Worker, as recommended for embedding tes5. Receives a job's name and a File, and posts the answer.

import { openPlugin } from "tes5";
import { openPlugin as openRawPlugin } from "tes5/scan";

const READ_BYTES = 256 * 1024;

/** Prevents the garbage collection of a reader during a read, as the library does. */
const activeReaders = new Set<unknown>();

const JOBS = {
  async streamFile(file: File): Promise<number> {
    const reader = file.stream().getReader({ mode: "byob" });
    activeReaders.add(reader);
    let byteCount = 0;
    for (let buffer = new ArrayBuffer(READ_BYTES); ;) {
      const { value, done } = await reader.read(new Uint8Array(buffer));
      if (done) return byteCount;
      byteCount += value.length;
      buffer = value.buffer;
    }
  },
  async readIndex(file: File): Promise<object> {
    const plugin = await openRawPlugin(file);
    await plugin.loadIndex();
    return { records: plugin.index.count, groups: plugin.index.groupCount };
  },
  async runDeepScan(file: File): Promise<object> {
    const plugin = await openRawPlugin(file);
    const { subrecords, payloadBytes } = await plugin.deepScan({ threads: 2 });
    return { records: plugin.index.count, groups: plugin.index.groupCount, subrecords, payloadBytes };
  },
  async listWeapons(file: File): Promise<number> {
    const plugin = await openPlugin(file);
    return (await plugin.readColumns("WEAP", ["editorId", "damage"])).toObjects().length;
  },
};

export type Job = keyof typeof JOBS;

// `reportError` turns a rejection into the worker's error event.
onmessage = ({ data: [job, file] }: MessageEvent<[Job, File]>) =>
  JOBS[job](file).then((answer) => postMessage(answer), reportError);
postMessage("ready");
