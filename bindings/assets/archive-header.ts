// BSA layout: the header, one record per directory, one block of file records per directory, the file names, and the
// file data. Everything between the header and the file data is called the index here.

import { createDataView } from "../plugin/index.js";
import { type ByteSource, Tes5Error } from "../io/index.js";
import { signatureOf } from "../../schema/language/index.js";

/** 105 is Special Edition (LZ4). 104 is Legendary Edition (zlib). Oblivion's 103 has the same layout as 104. */
export type ArchiveVersion = 103 | 104 | 105;

export const HEADER_BYTES = 36;
export const FILE_RECORD_BYTES = 16;
const DIRECTORY_RECORD_BYTES = { 103: 16, 104: 16, 105: 24 };

const enum HeaderField {
  Magic = 0,
  Version = 4,
  Flags = 12,
  DirectoryCount = 16,
  FileCount = 20,
  DirectoryNamesSize = 24,
  FileNamesSize = 28,
}

const enum ArchiveFlag {
  DirectoryNames = 0x001,
  FileNames = 0x002,
  Compressed = 0x004,
  Xbox = 0x040,
  EmbeddedPaths = 0x100,
  XboxCompression = 0x200,
}

export interface ArchiveHeader {
  readonly version: ArchiveVersion;
  /** The default for all files. A flag in a file's record inverts it. */
  readonly isCompressed: boolean;
  readonly embedsPaths: boolean;
  readonly directoryCount: number;
  readonly directoryRecordSize: number;
  readonly blocksOffset: number;
  readonly namesOffset: number;
  readonly dataOffset: number;
}

export function createDamagedArchiveError({ file }: ByteSource, byteOffset: number, message: string): Tes5Error {
  return new Tes5Error("archive-damaged", message, { file, byteOffset });
}

export async function readArchiveHeader(source: ByteSource): Promise<ArchiveHeader> {
  const createUnsupportedError = (message: string): Tes5Error =>
    new Tes5Error("archive-unsupported", message, { file: source.file });
  if (source.size < HEADER_BYTES) {
    throw createDamagedArchiveError(
      source,
      0,
      `Expected an archive header of ${HEADER_BYTES} bytes, found ${source.size}.`,
    );
  }
  const view = createDataView(await source.read(0, HEADER_BYTES));
  const readField = (offset: HeaderField): number => view.getUint32(offset, true);

  if (readField(HeaderField.Magic) !== signatureOf("BSA\0")) {
    throw createUnsupportedError('Not a Skyrim archive: it does not start with "BSA".');
  }
  const version = readField(HeaderField.Version);
  if (version !== 103 && version !== 104 && version !== 105) {
    throw createUnsupportedError(`Not a Skyrim archive: expected version 104 or 105, found ${version}.`);
  }
  const flags = readField(HeaderField.Flags);
  if (flags & ArchiveFlag.Xbox || (version === 104 && flags & ArchiveFlag.XboxCompression)) {
    throw createUnsupportedError("Archives for the Xbox 360 cannot be read.");
  }
  if (!(flags & ArchiveFlag.DirectoryNames && flags & ArchiveFlag.FileNames)) {
    throw createUnsupportedError("The archive was packed without directory names or file names, which are required.");
  }

  const directoryCount = readField(HeaderField.DirectoryCount);
  const directoryRecordSize = DIRECTORY_RECORD_BYTES[version];
  const blocksOffset = HEADER_BYTES + directoryCount * directoryRecordSize;
  // The header's total size of directory names excludes the length byte that precedes each name.
  const directoryNamesSize = readField(HeaderField.DirectoryNamesSize) + directoryCount;
  const namesOffset = blocksOffset + directoryNamesSize + readField(HeaderField.FileCount) * FILE_RECORD_BYTES;
  const dataOffset = namesOffset + readField(HeaderField.FileNamesSize);
  if (dataOffset > source.size) {
    throw createDamagedArchiveError(
      source,
      0,
      `Expected a header and index of ${dataOffset} bytes, but the file has ${source.size}.`,
    );
  }
  return {
    version,
    isCompressed: (flags & ArchiveFlag.Compressed) !== 0,
    embedsPaths: version > 103 && (flags & ArchiveFlag.EmbeddedPaths) !== 0,
    directoryCount,
    directoryRecordSize,
    blocksOffset,
    namesOffset,
    dataOffset,
  };
}
