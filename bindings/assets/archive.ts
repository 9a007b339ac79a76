// A game has hundreds of archives, and most lookups concern one directory, so an archive is read lazily in three steps:
// the directory hashes when it is opened, the rest of the index when a hash matches, and a directory's file names when
// that directory is accessed.

import { createDataView } from "../plugin/index.js";
import { type ByteSource, type FileInput, toByteSource } from "../io/index.js";
import { ArchiveIndex } from "./archive-index.js";
import { type ArchiveHeader, type ArchiveVersion, HEADER_BYTES, readArchiveHeader } from "./archive-header.js";
import { type Asset, toAssetKey, splitAssetKey } from "./asset.js";
import { computeDirectoryHash } from "./directory-hash.js";

/** Opens a BSA. Only the byte ranges that are needed are read. */
export async function openArchive(input: FileInput): Promise<Archive> {
  const source = toByteSource(input);
  const header = await readArchiveHeader(source);
  return new Archive(
    source,
    header,
    createDataView(await source.read(HEADER_BYTES, header.blocksOffset - HEADER_BYTES)),
  );
}

export class Archive {
  #index: Promise<ArchiveIndex> | undefined;

  /** @internal */
  constructor(
    private readonly source: ByteSource,
    private readonly header: ArchiveHeader,
    private readonly directoryRecords: DataView,
  ) {}

  get version(): ArchiveVersion {
    return this.header.version;
  }

  async find(path: string): Promise<Asset | undefined> {
    const { directory, name } = splitAssetKey(toAssetKey(path));
    return this.mayContainDirectory(directory) ? (await this.readIndex()).getFiles(directory).get(name) : undefined;
  }

  /**
   * Returns every file in `directory` and its subdirectories. The paths come from the archive: validate one before
   * writing to it.
   */
  async list(directory = ""): Promise<Asset[]> {
    const archiveIndex = await this.readIndex();
    return archiveIndex
      .listDirectories(toAssetKey(directory))
      .flatMap((key) => [...archiveIndex.getFiles(key).values()]);
  }

  /** @internal Returns false if no file is directly in `directoryKey`. Compares hashes only, and reads no data. */
  mayContainDirectory(directoryKey: string): boolean {
    const hash = computeDirectoryHash(directoryKey);
    if (!hash) return true;
    const records = this.directoryRecords;
    for (let byteOffset = 0; byteOffset < records.byteLength; byteOffset += this.header.directoryRecordSize) {
      if (records.getInt32(byteOffset, true) === hash.low && records.getInt32(byteOffset + 4, true) === hash.high)
        return true;
    }
    return false;
  }

  /** @internal Reads the index on the first call, and caches it. */
  readIndex(): Promise<ArchiveIndex> {
    const { source, header, directoryRecords } = this;
    return (this.#index ??= source
      .read(header.blocksOffset, header.dataOffset - header.blocksOffset)
      .then((bytes) => new ArchiveIndex(source, header, directoryRecords, bytes)));
  }
}
