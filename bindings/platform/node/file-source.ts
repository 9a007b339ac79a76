import { type Stats, closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { createFileChangedError, type SharedSource, type SyncByteSource, Tes5Error } from "../../io/index.js";

type FileIdentity = Extract<SharedSource, { kind: "path" }>;

const ERROR_MESSAGES: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file.",
  ENOTDIR: "There is no such file.",
  EACCES: "Permission to read it was denied.",
  EPERM: "Permission to read it was denied.",
  EBUSY: "Another program has locked it.",
};

export function createUnreadableError(file: string, error: unknown): Tes5Error {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new Tes5Error("file-unreadable", ERROR_MESSAGES[code] ?? `It cannot be read (${message}).`, { file });
}

export function openFile(file: string): SyncByteSource {
  let stats: Stats;
  try {
    stats = statSync(file);
  } catch (error) {
    throw createUnreadableError(file, error);
  }
  if (!stats.isFile()) {
    throw new Tes5Error(
      "file-unreadable",
      `It is ${stats.isDirectory() ? "a directory, not a file" : "not a regular file"}.`,
      { file },
    );
  }
  return createFileSource({ kind: "path", file, path: resolve(file), size: stats.size, modified: stats.mtimeMs });
}

/**
 * Creates a source that holds no descriptor between reads, so any number of files can be open, nothing needs closing,
 * and an editor can overwrite the file. It uses Node's synchronous calls, which are several times cheaper.
 */
export function createFileSource(identity: FileIdentity): SyncByteSource {
  const { file, path, size, modified } = identity;

  function openDescriptor(): number {
    try {
      return openSync(path, "r");
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === "ENOENT"
        ? createFileChangedError(file)
        : createUnreadableError(file, error);
    }
  }

  function checkUnchanged(descriptor: number): void {
    const stats = fstatSync(descriptor);
    if (stats.size !== size || stats.mtimeMs !== modified) throw createFileChangedError(file);
  }

  function readInto(
    descriptor: number,
    target: Uint8Array,
    start: number,
    byteOffset: number,
    byteLength: number,
  ): void {
    for (let filled = 0, count; filled < byteLength; filled += count) {
      try {
        count = readSync(descriptor, target, start + filled, byteLength - filled, byteOffset + filled);
      } catch (error) {
        throw createUnreadableError(file, error);
      }
      if (count === 0) throw createFileChangedError(file);
    }
  }

  function readRange(byteOffset: number, byteLength: number): Uint8Array {
    const descriptor = openDescriptor();
    try {
      // Every byte is overwritten, so the buffer need not be zeroed.
      const bytes = new Uint8Array(Buffer.allocUnsafeSlow(byteLength).buffer, 0, byteLength);
      readInto(descriptor, bytes, 0, byteOffset, byteLength);
      checkUnchanged(descriptor);
      return bytes;
    } finally {
      closeSync(descriptor);
    }
  }

  return {
    name: basename(path),
    file,
    size,
    readSync: readRange,
    read: async (byteOffset, byteLength) => readRange(byteOffset, byteLength),
    *readChunks(boundaries) {
      const descriptor = openDescriptor();
      try {
        for (let index = 1; index < boundaries.length; index++) {
          const byteOffset = boundaries[index - 1];
          const byteLength = boundaries[index] - byteOffset;
          yield {
            byteOffset,
            byteLength,
            copyTo: (memory, address) => readInto(descriptor, memory, address, byteOffset, byteLength),
          };
        }
        checkUnchanged(descriptor);
      } finally {
        closeSync(descriptor);
      }
    },
    toShared: () => identity,
  };
}
