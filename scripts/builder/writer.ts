// The builder's output is a tree of parts. A part is bytes, an array of parts, or a callback that runs when the file is
// written. A callback can reference a record that is declared later, and can add text to a string table.

/** A FormID as stored in the file, an editor ID of this plugin or a master, or a form key (`000801:Base.esm`). */
export type Link = number | string;
export type StringTableKind = "STRINGS" | "DLSTRINGS" | "ILSTRINGS";
/** A string is encoded as UTF-8. Pass bytes for any other encoding. */
export type Text = string | Uint8Array;
export type Part = Uint8Array | ((writer: Writer) => void) | readonly Part[] | undefined | false;

/** The lookups of the plugin that a part is written into. */
export interface Scope {
  getFormId(link: Link): number;
  /** Present in a localized plugin. Stores the text and returns its string ID. */
  addString?(table: StringTableKind, text: Text): number;
}

const NO_PLUGIN: Scope = {
  getFormId(link) {
    if (typeof link === "string") throw new Error(`"${link}" can only be resolved inside a plugin.`);
    return link;
  },
};

export class Writer {
  buffer = Buffer.alloc(1024);
  length = 0;

  constructor(readonly scope: Scope = NO_PLUGIN) {}

  /** Appends `size` bytes for the caller to fill in, and returns their offset. It may replace `buffer`. */
  reserve(size: number): number {
    const offset = this.length;
    this.length += size;
    if (this.length > this.buffer.length) {
      const larger = Buffer.alloc(Math.max(this.length, 2 * this.buffer.length));
      this.buffer.copy(larger, 0, 0, offset);
      this.buffer = larger;
    }
    return offset;
  }

  write(part: Part): void {
    if (!part) return;
    if (typeof part === "function") return part(this);
    if (part instanceof Uint8Array) {
      const offset = this.reserve(part.length);
      return this.buffer.set(part, offset);
    }
    for (const inner of part) this.write(inner);
  }

  /** Removes and returns the bytes from `offset` to the end. */
  takeFrom(offset: number): Uint8Array {
    const removed = new Uint8Array(this.buffer.subarray(offset, this.length));
    this.length = offset;
    return removed;
  }
}

/** Serializes `parts` without a plugin, so every link must be a numeric FormID. */
export function toBytes(...parts: Part[]): Uint8Array {
  const writer = new Writer();
  writer.write(parts);
  return writer.takeFrom(0);
}

/** Calls `createPart` at write time, so that the parts of a large plugin are never all in memory. */
export const deferPart =
  (createPart: () => Part): Part =>
  (writer) =>
    writer.write(createPart());
