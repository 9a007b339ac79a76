import { type FileInput, isPluginName } from "tes5";
import type { NamedFile } from "../opening/named-file.js";

/** About twice the size of the game's masters. Plugins that do not fit are read by byte range. */
const MAX_PRELOAD_BYTES = 768 * 1024 * 1024;
/** The time to read a small File is mostly latency. */
const READ_CONCURRENCY = 32;

/**
 * Reads plugins into memory, with one read each. Every read of a File is a round trip to the browser process, and one
 * query on a whole game can need thousands. `onProgress` receives the fraction of bytes read, from 0 to 1.
 */
export async function preloadPlugins(
  files: readonly NamedFile[],
  onProgress: (fraction: number) => void,
): Promise<FileInput[]> {
  const selectedFiles: NamedFile[] = [];
  let totalBytes = 0;
  for (const file of files.filter(({ name }) => isPluginName(name)).sort((a, b) => b.data.size - a.data.size)) {
    if (totalBytes + file.data.size > MAX_PRELOAD_BYTES) continue;
    selectedFiles.push(file);
    totalBytes += file.data.size;
  }

  const buffers = new Map<NamedFile, ArrayBuffer | undefined>();
  const queue = selectedFiles.values();
  let readBytes = 0;
  async function readQueuedFiles(): Promise<void> {
    for (const file of queue) {
      // An unreadable file is passed on as a Blob. The library then reports it by name and opens the other files.
      buffers.set(file, await file.data.arrayBuffer().catch(() => undefined));
      readBytes += file.data.size;
      onProgress(readBytes / (totalBytes || 1));
    }
  }
  await Promise.all(Array.from({ length: READ_CONCURRENCY }, readQueuedFiles));
  return files.map((file) => ({ name: file.name, data: buffers.get(file) ?? file.data }));
}
