// Builds a text column. The core collects the stored bytes, which are already UTF-8 unless a builder says otherwise.

import { Validity } from "../../assembly/decode/output-layout.js";
import { STRING_TABLE_KINDS } from "../../schema/language/index.js";
import { type StringTable, type Text, UnresolvedText } from "../assets/index.js";
import { findRangeIndex } from "../formid/index.js";
import { type CodePage, decodeText, Utf8Writer } from "../io/index.js";
import {
  type BuilderResult,
  type ColumnSource,
  joinBytes,
  joinOffsets,
  joinPresence,
  listSegments,
  type Segment,
} from "./builder-result.js";
import { TextColumn, type Utf8Texts } from "./column.js";

/** Once this share of a column has been read value by value, converting all of it at once is expected to be cheaper. */
const MAX_SINGLE_READ_SHARE = 1 / 32;
const HIGH_BITS = 0x80808080;
const LOW_BITS = 0x01010101;

/** Stored text, and a view of the same bytes. */
interface TextBuffer {
  readonly bytes: Uint8Array;
  readonly view: DataView;
}

/** What the builder collected: a `Validity` for each value, and the stored text or string ID of each. */
interface StoredTexts extends Utf8Texts {
  readonly validity: Uint8Array;
  readonly segments: readonly Segment[];
}

export function assembleText(result: BuilderResult): TextColumn {
  const presence = joinPresence(result);
  const stored = { offsets: joinOffsets(result), values: joinBytes(result.map(({ output }) => output.data)) };
  return result.some(({ output }) => output.needsTranscoding)
    ? new TranscodedTextColumn({ ...stored, validity: presence.isPresent!, segments: listSegments(result) })
    : new TextColumn(presence, () => stored);
}

/** Decodes a value when it is read, and converts all to UTF-8 only if many are read, or `offsets` or `values` is used. */
class TranscodedTextColumn extends TextColumn {
  readonly #stored: StoredTexts;
  readonly #view: DataView;
  readonly #segmentStarts: Uint32Array;
  #readCount = 0;

  constructor(stored: StoredTexts) {
    super({ length: stored.validity.length, isPresent: stored.validity }, () => convertToUtf8(stored));
    this.#stored = stored;
    this.#view = new DataView(stored.values.buffer);
    this.#segmentStarts = Uint32Array.from(stored.segments, ({ start }) => start);
    // Read the string tables now, so that a finished column does not depend on their files.
    for (const { source, start, end } of stored.segments) {
      STRING_TABLE_KINDS.forEach((kind, tableIndex) => {
        if (source.strings && stored.validity.subarray(start, end).includes(Validity.StringId + tableIndex))
          source.strings.getTable(kind);
      });
    }
  }

  override isValid(index: number): boolean {
    const tableIndex = this.#stored.validity[index] - Validity.StringId;
    if (!(tableIndex >= 0)) return super.isValid(index);
    const id = this.#view.getUint32(this.#stored.offsets[index], true);
    return (
      id === 0 ||
      this.#getSource(index).strings?.getTable(STRING_TABLE_KINDS[tableIndex])?.findTextOffset(id) !== undefined
    );
  }

  override get(index: number): Text | null {
    if (!super.isValid(index)) return null;
    // Unresolved text is empty after the conversion.
    const converted = ++this.#readCount > this.length * MAX_SINGLE_READ_SHARE && this.readValue(index);
    if (converted) return converted;
    const { validity, offsets, values } = this.#stored;
    const source = this.#getSource(index);
    if (validity[index] === Validity.Valid)
      return decodeText(values, offsets[index], offsets[index + 1], source.codePage);
    const kind = STRING_TABLE_KINDS[validity[index] - Validity.StringId];
    const id = this.#view.getUint32(offsets[index], true);
    // ID 0 is the empty text.
    return id === 0 ? "" : (source.strings?.getTable(kind)?.get(id) ?? new UnresolvedText(kind, id));
  }

  #getSource(index: number): ColumnSource {
    return this.#stored.segments[findRangeIndex(this.#segmentStarts, index)].source;
  }
}

function convertToUtf8({ validity, offsets: storedOffsets, values: stored, segments }: StoredTexts): Utf8Texts {
  const inline = { bytes: stored, view: new DataView(stored.buffer) };
  const offsets = new Uint32Array(storedOffsets.length);
  const writer = new Transcoder(stored.length);
  for (const { source, start, end } of segments) {
    const { strings, codePage } = source;
    const tables: (StringTable | undefined)[] = [];
    for (let index = start; index < end; index++) {
      const tableIndex = validity[index] - Validity.StringId;
      if (tableIndex < 0) writer.appendStored(inline, storedOffsets[index], storedOffsets[index + 1], codePage);
      else {
        const id = inline.view.getUint32(storedOffsets[index], true);
        const table = (tables[tableIndex] ??= strings?.getTable(STRING_TABLE_KINDS[tableIndex]));
        const textOffset = id === 0 ? undefined : table?.findTextOffset(id);
        if (textOffset !== undefined) writer.appendStored(table!, textOffset, table!.bytes.length, codePage);
      }
      offsets[index + 1] = writer.length;
    }
  }
  return { offsets, values: writer.bytes.subarray(0, writer.length) };
}

class Transcoder extends Utf8Writer {
  /** Appends the text from `start` to the first NUL or to `limit`, which is in UTF-8 or in `codePage`. */
  appendStored({ bytes, view }: TextBuffer, start: number, limit: number, codePage: CodePage | undefined): void {
    let end = start;
    // Skips four bytes at a time while all are ASCII and none is NUL.
    for (let word; end + 4 <= limit; end += 4) {
      word = view.getInt32(end, true);
      if (((word | (word - LOW_BITS)) & HIGH_BITS) !== 0) break;
    }
    while (end < limit && bytes[end] > 0 && bytes[end] < 0x80) end++;
    if (end === limit || bytes[end] === 0) this.appendBytes(bytes, start, end);
    else this.append(decodeText(bytes, start, limit, codePage));
  }
}
