/** Random access to a file on disk, a Blob or bytes in memory. A source holds no handle and needs no closing. */
export interface ByteSource {
  /** The file name without its directory, such as "Skyrim.esm". */
  readonly name: string;
  /** The file's label in messages: its path if it has one, otherwise its name. */
  readonly file: string;
  readonly size: number;
  /** True if each read or stream takes milliseconds to start, so callers should make few, large reads. */
  readonly hasHighLatency?: boolean;
  /** The range must be within `size`. The caller may retain the result but must not modify it. */
  read(byteOffset: number, byteLength: number): Promise<Uint8Array>;
  /** Synchronous `read`. A Blob source has it only in a worker; see `toSyncByteSource`. */
  readonly readSync?: (byteOffset: number, byteLength: number) => Uint8Array;
  /** Reads the ranges between consecutive `boundaries` (ascending byte offsets) without an allocation per range. */
  readChunks(boundaries: readonly number[]): Iterable<Chunk> | AsyncIterable<Chunk>;
  /** Returns a structured-cloneable source from which a worker can read this range. */
  toShared(byteOffset: number, byteLength: number): SharedSource;
}

export type SyncByteSource = ByteSource & Required<Pick<ByteSource, "readSync">>;

/** A byte range that can be copied synchronously into WebAssembly memory. Valid until the next chunk is requested. */
export interface Chunk {
  readonly byteOffset: number;
  readonly byteLength: number;
  copyTo(memory: Uint8Array, address: number): void;
}

/** A `ByteSource` in a form that `postMessage` can clone. */
export type SharedSource =
  | { kind: "path"; file: string; path: string; size: number; modified: number }
  | { kind: "blob"; file: string; blob: Blob }
  | { kind: "bytes"; file: string; bytes: Uint8Array<ArrayBuffer>; byteOffset: number };

/** Calls `consumeChunk` for each chunk. Does not await between chunks if `source` yields them synchronously. */
export async function forEachChunk(
  source: ByteSource,
  boundaries: readonly number[],
  consumeChunk: (chunk: Chunk) => void,
): Promise<void> {
  const chunks = source.readChunks(boundaries);
  if (Symbol.iterator in chunks) for (const chunk of chunks) consumeChunk(chunk);
  else for await (const chunk of chunks) consumeChunk(chunk);
}
