import { createDataView } from "../plugin/index.js";
import { type ByteSource, decodeText } from "../io/index.js";
import { type ArchiveHeader, createDamagedArchiveError, FILE_RECORD_BYTES } from "./archive-header.js";
import { ArchivedFile } from "./archived-file.js";
import { type Asset, toAssetKey, joinPath } from "./asset.js";

/** Byte offsets in directory records and file records, which both start with an 8-byte hash. */
const DIRECTORY_FILE_COUNT_FIELD = 8;
const FILE_SIZE_FIELD = 8;
const FILE_OFFSET_FIELD = 12;

/** The offsets of one directory's file records and file names in the index bytes. */
interface Block {
  readonly fileCount: number;
  readonly recordsOffset: number;
  firstNameOffset: number;
}

/** The file index of an archive, keyed by `toAssetKey`. A directory's file names are decoded on first access. */
export class ArchiveIndex {
  /** A directory has several blocks if the archive stores its name in different letter cases. */
  readonly #blocks = new Map<string, Block[]>();
  readonly #files = new Map<string, Map<string, Asset>>();

  /**
   * `bytes` contains the blocks and file names. They are parsed sequentially, because some packers write wrong offsets
   * and totals.
   */
  constructor(
    private readonly source: ByteSource,
    private readonly header: ArchiveHeader,
    directoryRecords: DataView,
    private readonly bytes: Uint8Array,
  ) {
    const { blocksOffset, namesOffset, directoryCount, directoryRecordSize } = header;
    const blocksEnd = namesOffset - blocksOffset;
    let blockOffset = 0;
    const blocks: Block[] = [];
    for (let directoryIndex = 0; directoryIndex < directoryCount; directoryIndex++) {
      const fileCount = directoryRecords.getUint32(
        directoryIndex * directoryRecordSize + DIRECTORY_FILE_COUNT_FIELD,
        true,
      );
      const recordsOffset = blockOffset + 1 + (bytes[blockOffset] ?? 0);
      const blockEnd = recordsOffset + fileCount * FILE_RECORD_BYTES;
      if (blockEnd > blocksEnd) {
        const message = `A block of ${fileCount} file records extends past the end of the archive index.`;
        throw createDamagedArchiveError(source, blocksOffset + blockOffset, message);
      }
      const key = toAssetKey(decodeText(bytes, blockOffset + 1, recordsOffset));
      const block = { fileCount, recordsOffset, firstNameOffset: 0 };
      this.#blocks.getOrInsert(key, []).push(block);
      blocks.push(block);
      blockOffset = blockEnd;
    }

    let firstNameOffset = blockOffset;
    for (const block of blocks) {
      block.firstNameOffset = firstNameOffset;
      for (let fileIndex = 0; fileIndex < block.fileCount; fileIndex++) {
        firstNameOffset = bytes.indexOf(0, firstNameOffset) + 1;
        if (firstNameOffset === 0)
          throw createDamagedArchiveError(
            source,
            namesOffset,
            "The archive index has fewer file names than file records.",
          );
      }
    }
  }

  /** Returns the keys of `rootKey` and its descendant directories, omitting those that contain no file. */
  listDirectories(rootKey: string): string[] {
    const prefix = joinPath(rootKey, "");
    return [...this.#blocks.keys()].filter((key) => key === rootKey || key.startsWith(prefix));
  }

  /** Returns the files directly in `directoryKey`, keyed by lower-case name. */
  getFiles(directoryKey: string): ReadonlyMap<string, Asset> {
    let files = this.#files.get(directoryKey);
    if (files) return files;
    this.#files.set(directoryKey, (files = new Map()));
    const { bytes } = this;
    const view = createDataView(bytes);
    for (const { fileCount, recordsOffset, firstNameOffset } of this.#blocks.get(directoryKey) ?? []) {
      for (let fileIndex = 0, nameOffset = firstNameOffset; fileIndex < fileCount; fileIndex++) {
        const nameEnd = bytes.indexOf(0, nameOffset);
        const name = decodeText(bytes, nameOffset, nameEnd);
        const recordOffset = recordsOffset + fileIndex * FILE_RECORD_BYTES;
        const size = view.getUint32(recordOffset + FILE_SIZE_FIELD, true);
        const offset = view.getUint32(recordOffset + FILE_OFFSET_FIELD, true);
        const path = joinPath(directoryKey, name);
        files.set(name.toLowerCase(), new ArchivedFile(this.source, this.header, path, size, offset));
        nameOffset = nameEnd + 1;
      }
    }
    return files;
  }
}
