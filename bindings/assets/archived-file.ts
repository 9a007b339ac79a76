import { createDataView } from "../plugin/index.js";
import { type ByteSource, createMemorySource, type Tes5Error } from "../io/index.js";
import { type ArchiveHeader, createDamagedArchiveError } from "./archive-header.js";
import { Asset, type AssetBytes } from "./asset.js";
import { CODECS } from "./codecs.js";

const SIZE_MASK = 0x3fff_ffff;
const INVERTS_COMPRESSION = 0x4000_0000;
/** The game uses the offset's top bit as an in-memory flag, except in an archive larger than 2 GiB. */
const OFFSET_MASK = 0x7fff_ffff;
const ORIGINAL_SIZE_BYTES = 4;

/** A file in a BSA. Its data is the path (if `embedsPaths`), the original size (if compressed), and the contents. */
export class ArchivedFile extends Asset {
  readonly isLoose = false;

  constructor(
    private readonly source: ByteSource,
    private readonly header: ArchiveHeader,
    readonly path: string,
    private readonly sizeField: number,
    private readonly offsetField: number,
  ) {
    super();
  }

  get origin(): string {
    return this.source.file;
  }

  get #dataOffset(): number {
    return this.source.size > OFFSET_MASK ? this.offsetField : this.offsetField & OFFSET_MASK;
  }

  async open(): Promise<AssetBytes> {
    const { source, header } = this;
    let start = this.#dataOffset;
    const end = start + (this.sizeField & SIZE_MASK);
    if (end > source.size)
      throw this.#createDamageError(`it ends at byte ${end}, but the archive has ${source.size} bytes`);
    // Skip the embedded path. Identical files share their data, so it may be the path of another file.
    if (header.embedsPaths && start < end) start += 1 + (await source.read(start, 1))[0];
    if (start > end) throw this.#createDamageError("its embedded path is longer than its data");

    const isCompressed = header.isCompressed !== ((this.sizeField & INVERTS_COMPRESSION) !== 0);
    if (isCompressed) return createMemorySource(this.#decompress(await source.read(start, end - start)), this.path);
    return {
      size: end - start,
      read: (byteOffset, byteLength) => source.read(start + byteOffset, byteLength),
      readSync: source.readSync && ((byteOffset, byteLength) => source.readSync!(start + byteOffset, byteLength)),
    };
  }

  #decompress(data: Uint8Array): Uint8Array {
    if (data.length < ORIGINAL_SIZE_BYTES)
      throw this.#createDamageError(`its data has ${data.length} bytes, too few for the original size field`);
    const size = createDataView(data).getUint32(0, true);
    const compressed = data.subarray(ORIGINAL_SIZE_BYTES);
    if (size === 0) return new Uint8Array();
    const { maxRatio, decompress } = CODECS[this.header.version];
    if (size > Math.min(compressed.length * maxRatio, SIZE_MASK)) {
      throw this.#createDamageError(
        `its original size ${size} exceeds the limit for ${compressed.length} compressed bytes`,
      );
    }
    const result = decompress(compressed, size);
    if ("failure" in result) throw this.#createDamageError(result.failure);
    return result.bytes;
  }

  #createDamageError(cause: string): Tes5Error {
    return createDamagedArchiveError(this.source, this.#dataOffset, `${this.path} cannot be read, because ${cause}.`);
  }
}
