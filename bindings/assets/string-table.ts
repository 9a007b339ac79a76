// String table layout: the entry count, the data size, a directory of (ID, data offset) entries, and the data.
// In DLSTRINGS and ILSTRINGS, each string has a length prefix. Only the file extension identifies the kind.

import type { StringTableKind } from "../../schema/language/index.js";
import { createDataView } from "../plugin/index.js";
import { IdTable } from "../formid/index.js";
import { type CodePage, decodeText, Tes5Error } from "../io/index.js";
import type { AssetBytes } from "./asset.js";

const HEADER_BYTES = 8;
const ENTRY_BYTES = 8;
const ENTRY_OFFSET_FIELD = 4;
const LENGTH_BYTES = 4;
/** Editors number a plugin's strings consecutively across its three tables, so an array by ID is usually small. */
const MAX_ARRAY_SLOTS_PER_ENTRY = 32;

/** Returns the index of the directory entry with `id`, or -1. Of duplicates it finds the first, as xEdit does. */
type EntryFinder = (id: number) => number;

const getPrefixBytes = (kind: StringTableKind): number => (kind === "STRINGS" ? 0 : LENGTH_BYTES);

/** Returns the offset of the data. A file shorter than the header is empty, as in xEdit. */
function getDataOffset(bytes: Uint8Array): number {
  return HEADER_BYTES + (bytes.length < HEADER_BYTES ? 0 : createDataView(bytes).getUint32(0, true)) * ENTRY_BYTES;
}

/** Counts the entries of the directory in `view` whose offset is at least `textBytes`. */
function countEntriesPast(view: DataView, dataOffset: number, textBytes: number): number {
  let count = 0;
  for (let entry = HEADER_BYTES; entry < dataOffset; entry += ENTRY_BYTES)
    if (view.getUint32(entry + ENTRY_OFFSET_FIELD, true) >= textBytes) count++;
  return count;
}

/** Returns whether every string of the table is complete. Reads only the directory and the last byte. */
export async function isTableIntact(table: AssetBytes, kind: StringTableKind): Promise<boolean> {
  const dataOffset = getDataOffset(await table.read(0, Math.min(HEADER_BYTES, table.size)));
  if (dataOffset > table.size || (await table.read(table.size - 1, 1))[0] !== 0) return false;
  const directory = createDataView(await table.read(0, dataOffset));
  return countEntriesPast(directory, dataOffset, table.size - dataOffset - getPrefixBytes(kind)) === 0;
}

export class StringTable {
  readonly view: DataView;
  readonly #dataOffset: number;
  /** The base for entry offsets: `#dataOffset`, plus the size of the length prefix if the kind has one. */
  readonly #textOffset: number;
  /** The offset after the last NUL. A string that starts at or after it is truncated. */
  readonly #dataEnd: number;
  readonly #findEntry: EntryFinder;

  /** Throws if the directory extends past the end of `bytes`. */
  constructor(
    readonly bytes: Uint8Array,
    kind: StringTableKind,
    private readonly codePage: CodePage,
    file: string,
  ) {
    this.view = createDataView(bytes);
    this.#dataOffset = getDataOffset(bytes);
    const count = (this.#dataOffset - HEADER_BYTES) / ENTRY_BYTES;
    if (count > 0 && this.#dataOffset > bytes.length) {
      const message = `A directory of ${count} strings needs ${this.#dataOffset} bytes, but the table has ${bytes.length}.`;
      throw new Tes5Error("strings-damaged", message, { file });
    }
    this.#textOffset = this.#dataOffset + getPrefixBytes(kind);
    this.#dataEnd = bytes.lastIndexOf(0) + 1;
    this.#findEntry = createEntryFinder(this.view, count);
  }

  /** The number of entries whose string is truncated or starts past the end of the file. */
  get truncatedCount(): number {
    return countEntriesPast(this.view, this.#dataOffset, this.#dataEnd - this.#textOffset);
  }

  get(id: number): string | undefined {
    const start = this.findTextOffset(id);
    return start === undefined ? undefined : decodeText(this.bytes, start, this.#dataEnd, this.codePage);
  }

  /** Returns the offset in `bytes` of the NUL-terminated string `id`. */
  findTextOffset(id: number): number | undefined {
    const entryIndex = this.#findEntry(id);
    if (entryIndex < 0) return undefined;
    const entryOffset = HEADER_BYTES + entryIndex * ENTRY_BYTES;
    const start = this.#textOffset + this.view.getUint32(entryOffset + ENTRY_OFFSET_FIELD, true);
    return start < this.#dataEnd ? start : undefined;
  }
}

function createEntryFinder(view: DataView, count: number): EntryFinder {
  const getId = (index: number): number => view.getUint32(HEADER_BYTES + index * ENTRY_BYTES, true);
  let maxId = 0;
  for (let index = 0; index < count; index++) maxId = Math.max(maxId, getId(index));
  if (maxId > count * MAX_ARRAY_SLOTS_PER_ENTRY) {
    const ids = new IdTable(new Uint32Array(count).map((_, index) => getId(count - 1 - index)));
    return (id) => {
      const reverseIndex = ids.findLastIndex(id);
      return reverseIndex < 0 ? -1 : count - 1 - reverseIndex;
    };
  }
  const indexesPlusOne = new Uint32Array(maxId + 1);
  for (let index = count - 1; index >= 0; index--) indexesPlusOne[getId(index)] = index + 1;
  return (id) => (id <= maxId ? indexesPlusOne[id] - 1 : -1);
}
