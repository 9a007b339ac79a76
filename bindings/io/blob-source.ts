import type { ByteSource, Chunk } from "./byte-source.js";
import { createChunk, getBaseName } from "./memory-source.js";
import { createFileChangedError, Tes5Error } from "./problem.js";

/** Defined only in workers. */
declare const FileReaderSync: undefined | (new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer });

/** The File API's errors for a File that was modified or removed on disk after it was selected. */
const FILE_CHANGED_ERRORS = ["NotReadableError", "NotFoundError"];

/** Chromium garbage-collects a reader that only its own pending read references, and that read then never settles. */
const activeReaders = new Set<ReadableStreamBYOBReader>();

/**
 * Firefox returns a changed File's new bytes under its old size and date, where the File API requires an error. Nothing
 * but the browser's name can tell.
 */
const ignoresFileChanges = (): boolean => navigator.userAgent.includes("Firefox/");
/** An archive's header has its counts and sizes, which a new version is unlikely to keep. */
const FINGERPRINT_BYTES = 4096;

function createReadError(file: string, cause: unknown): Tes5Error {
  return cause instanceof DOMException && FILE_CHANGED_ERRORS.includes(cause.name)
    ? createFileChangedError(file, { cause })
    : new Tes5Error("file-unreadable", `The file cannot be read (${String(cause)}).`, { file }, { cause });
}

export function createBlobSource(blob: Blob, file: string): ByteSource {
  const sliceBlob = (byteOffset: number, byteLength: number): Blob => blob.slice(byteOffset, byteOffset + byteLength);

  const canChangeSilently = blob instanceof File && ignoresFileChanges();
  let fingerprint: string | undefined;

  async function readRange(byteOffset: number, byteLength: number): Promise<Uint8Array> {
    // Unlike a slice, the File itself is read to its current end, which shows that it has grown.
    const range = byteLength === blob.size ? blob : sliceBlob(byteOffset, byteLength);
    const buffer = await range.arrayBuffer().catch((error: unknown) => Promise.reject(createReadError(file, error)));
    if (buffer.byteLength !== byteLength) throw createFileChangedError(file);
    return new Uint8Array(buffer);
  }

  async function read(byteOffset: number, byteLength: number): Promise<Uint8Array> {
    const bytes = await readRange(byteOffset, byteLength);
    if (!canChangeSilently || (byteLength === blob.size && fingerprint === undefined)) return bytes;
    const current = (await readRange(0, Math.min(blob.size, FINGERPRINT_BYTES))).toBase64();
    if (current !== (fingerprint ??= current)) throw createFileChangedError(file);
    return bytes;
  }

  function readSync(byteOffset: number, byteLength: number): Uint8Array {
    try {
      return new Uint8Array(new FileReaderSync!().readAsArrayBuffer(sliceBlob(byteOffset, byteLength)));
    } catch (error) {
      throw createReadError(file, error);
    }
  }

  /** Chromium reports a stream failure as "TypeError: network error". A direct read throws the specific error. */
  async function throwStreamError(error: unknown): Promise<never> {
    await readRange(0, 1);
    throw createReadError(file, error);
  }

  /** Streaming into one reused buffer is several times faster than reading slices. */
  async function* readChunks(boundaries: readonly number[]): AsyncGenerator<Chunk> {
    const reader = blob.slice(boundaries[0], boundaries.at(-1)).stream().getReader({ mode: "byob" });
    let buffer = new ArrayBuffer(0);
    activeReaders.add(reader);
    try {
      for (let boundaryIndex = 1; boundaryIndex < boundaries.length; boundaryIndex++) {
        const byteOffset = boundaries[boundaryIndex - 1];
        const byteLength = boundaries[boundaryIndex] - byteOffset;
        if (buffer.byteLength < byteLength) buffer = new ArrayBuffer(byteLength);
        for (let filledBytes = 0; filledBytes < byteLength;) {
          const target = new Uint8Array(buffer, filledBytes, byteLength - filledBytes);
          const { value } = await reader.read(target).catch(throwStreamError);
          // The stream ended before `blob.size`, so the file has shrunk.
          if (!value?.length) throw createFileChangedError(file);
          filledBytes += value.length;
          buffer = value.buffer;
        }
        yield createChunk(new Uint8Array(buffer, 0, byteLength), byteOffset);
      }
    } finally {
      activeReaders.delete(reader);
      reader.cancel().catch(() => undefined);
    }
  }

  return {
    name: getBaseName(file),
    file,
    size: blob.size,
    hasHighLatency: true,
    read,
    readSync: typeof FileReaderSync === "undefined" || canChangeSilently ? undefined : readSync,
    readChunks,
    toShared: () => ({ kind: "blob", file, blob }),
  };
}
