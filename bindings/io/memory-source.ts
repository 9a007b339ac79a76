import type { Chunk, SyncByteSource } from "./byte-source.js";

/** Returns the last segment of `path`, which may use slashes or backslashes. */
export function getBaseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

/** Wraps `contents` without copying. If it is only part of the file, `baseOffset` is its byte offset in the file. */
export function createMemorySource(contents: Uint8Array, file: string, baseOffset = 0): SyncByteSource {
  // Use a plain Uint8Array: a Node Buffer's `slice` does not copy, and its `subarray` is slow.
  const bytes = new Uint8Array(contents.buffer, contents.byteOffset, contents.length);
  const readSync = (byteOffset: number, byteLength: number): Uint8Array =>
    bytes.subarray(byteOffset - baseOffset, byteOffset - baseOffset + byteLength);

  return {
    name: getBaseName(file),
    file,
    size: baseOffset + bytes.length,
    readSync,
    read: (byteOffset, byteLength) => Promise.resolve(readSync(byteOffset, byteLength)),
    *readChunks(boundaries) {
      for (let boundaryIndex = 1; boundaryIndex < boundaries.length; boundaryIndex++)
        yield createChunk(
          readSync(boundaries[boundaryIndex - 1], boundaries[boundaryIndex] - boundaries[boundaryIndex - 1]),
          boundaries[boundaryIndex - 1],
        );
    },
    toShared: (byteOffset, byteLength) => ({
      kind: "bytes",
      file,
      bytes: readSync(byteOffset, byteLength).slice(),
      byteOffset,
    }),
  };
}

export function createChunk(bytes: Uint8Array, byteOffset: number): Chunk {
  return { byteOffset, byteLength: bytes.length, copyTo: (memory, address) => memory.set(bytes, address) };
}
