import { encodeUint32, encodeZString } from "./values.js";
import { toBytes, Writer, type StringTableKind, type Text } from "./writer.js";

export function buildStringTable(
  kind: StringTableKind,
  entries: Iterable<readonly [id: number, text: Text]>,
): Uint8Array {
  const directory = new Writer();
  const data = new Writer();
  let count = 0;
  for (const [id, text] of entries) {
    directory.write(encodeUint32(id, data.length));
    data.write([kind !== "STRINGS" && encodeUint32(Buffer.byteLength(text) + 1), encodeZString(text)]);
    count++;
  }
  return toBytes(encodeUint32(count, data.length), directory.takeFrom(0), data.takeFrom(0));
}

/** Collects a localized plugin's text. As in the official files, the three tables share one ID counter. */
export class StringTables {
  private readonly entries: Record<StringTableKind, [number, Text][]> = { STRINGS: [], DLSTRINGS: [], ILSTRINGS: [] };
  private lastId = 0;

  /** Adds `text` to `table` and returns its string ID. Returns 0 for empty text. */
  add(table: StringTableKind, text: Text): number {
    if (text.length === 0) return 0;
    this.entries[table].push([++this.lastId, text]);
    return this.lastId;
  }

  /** Returns the three string table files, by path relative to Data. */
  buildFiles(pluginName: string, language: string): Record<string, Uint8Array> {
    const stem = pluginName.replace(/\.[^.]*$/, "");
    return Object.fromEntries(
      (Object.keys(this.entries) as StringTableKind[]).map((kind) => [
        `Strings/${stem}_${language}.${kind}`,
        buildStringTable(kind, this.entries[kind]),
      ]),
    );
  }
}
