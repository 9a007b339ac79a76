import { createBlobSource } from "./blob-source.js";
import { type ByteSource, type SharedSource, type SyncByteSource, forEachChunk } from "./byte-source.js";
import { getFileSystem } from "./file-system.js";
import { createMemorySource } from "./memory-source.js";
import { Tes5Error } from "./problem.js";

export type FileContents = Uint8Array | ArrayBuffer | Blob;

/** A path (Node only), file contents, named file contents, or a custom `ByteSource`. Bytes are not copied. */
export type FileInput = string | FileContents | { readonly name: string; readonly data: FileContents } | ByteSource;

/** The name of contents that are passed without one. Form keys require a plugin name. */
const DEFAULT_FILE_NAME = "Unnamed.esp";
/** Up to this size, one read of the whole file is faster than a read per range. */
const MAX_SMALL_SOURCE_BYTES = 1024 * 1024;

/** `name` applies only to file contents. A path or a `ByteSource` keeps its existing name. */
export function toByteSource(input: FileInput, name?: string): ByteSource {
  if (typeof input === "string") return getFileSystem().openFile(input);
  if (ArrayBuffer.isView(input)) return createMemorySource(input, name ?? DEFAULT_FILE_NAME);
  if (input instanceof ArrayBuffer) return createMemorySource(new Uint8Array(input), name ?? DEFAULT_FILE_NAME);
  if (typeof input === "object" && input !== null) {
    if ("readChunks" in input) return input;
    if ("data" in input) return toByteSource(input.data, name ?? input.name);
    if (input instanceof Blob)
      return createBlobSource(input, name ?? (input as Partial<File>).name ?? DEFAULT_FILE_NAME);
  }
  throw new Tes5Error("bad-argument", `Expected a path, bytes or a Blob, but got ${String(input)}.`);
}

export function fromSharedSource(shared: SharedSource): ByteSource {
  if (shared.kind === "path") return getFileSystem().reopenFile(shared);
  return shared.kind === "blob"
    ? createBlobSource(shared.blob, shared.file)
    : createMemorySource(shared.bytes, shared.file, shared.byteOffset);
}

export function isSmallSource(source: ByteSource): boolean {
  return source.size <= MAX_SMALL_SOURCE_BYTES;
}

/** Returns `source` if it is large and has `readSync`. Otherwise reads it into memory and returns that copy. */
export async function toSyncByteSource(source: ByteSource): Promise<SyncByteSource> {
  if (source.readSync && !isSmallSource(source)) return source as SyncByteSource;
  // Workers get their ranges from the copy too: Node cannot read a file-backed Blob on another thread.
  return { ...createMemorySource(await source.read(0, source.size), source.file), name: source.name };
}

const bufferPool: Uint8Array[] = [];

/**
 * Passes a copy of a small `source` to `consumeCopy`. The copy is valid only during that call: its buffer is pooled to
 * avoid the page faults of a new allocation.
 */
export async function withPooledCopy<T>(source: ByteSource, consumeCopy: (copy: ByteSource) => Promise<T>): Promise<T> {
  const buffer = bufferPool.pop() ?? new Uint8Array(MAX_SMALL_SOURCE_BYTES);
  try {
    await forEachChunk(source, [0, source.size], (chunk) => chunk.copyTo(buffer, 0));
    return await consumeCopy(createMemorySource(buffer.subarray(0, source.size), source.file));
  } finally {
    bufferPool.push(buffer);
  }
}
