// Writes the words of the compiled schema, whose format assembly/decode/schema-layout.ts defines.

import { MAX_SCHEMA_BYTES, SchemaField, TABLE_HASH } from "../../assembly/decode/schema-layout.js";

export type TableRow = readonly [key: number, value: number];

export class SchemaWriter {
  readonly #words: number[] = new Array<number>(SchemaField.End / 4).fill(0);
  readonly #addresses = new Map<string, number>();

  /** Returns the address of `words`. Equal sequences are stored once, so equal nodes and names have equal addresses. */
  addWords(words: readonly number[]): number {
    const unsigned = words.map((word) => word >>> 0);
    return this.#addresses.getOrInsertComputed(
      unsigned.join(),
      () => (this.#words.push(...unsigned) - words.length) * 4,
    );
  }

  /** Stores words that are given by their byte offsets. Any other word below `byteLength` is 0. */
  addFields(fields: Readonly<Record<number, number | undefined>>, byteLength: number): number {
    return this.addWords(toWords(fields, byteLength));
  }

  addName(name: string): number {
    if (!/^[ -~]*$/.test(name) || /["\\]/.test(name)) {
      throw new Error(`Invalid name "${name}" in the schema: expected ASCII that needs no escape in JSON.`);
    }
    const words = new Uint32Array(Math.ceil(name.length / 4));
    new TextEncoder().encodeInto(name, new Uint8Array(words.buffer));
    return this.addWords([name.length, ...words]);
  }

  /** No value may be 0. */
  addTable(rows: readonly TableRow[]): number {
    const indexBits = Math.max(1, Math.ceil(Math.log2(rows.length * 2)));
    const shift = 32 - indexBits;
    const entries = new Array<TableRow | undefined>(2 ** indexBits).fill(undefined);
    for (const row of rows) {
      let index = Math.imul(row[0], TABLE_HASH) >>> shift;
      while (entries[index]) index = (index + 1) % entries.length;
      entries[index] = row;
    }
    return this.addWords([shift, ...entries.flatMap((entry) => entry ?? [0, 0])]);
  }

  getWord(address: number): number {
    return this.#words[address / 4];
  }

  setWord(address: number, value: number): void {
    this.#words[address / 4] = value;
  }

  toBytes(): Uint8Array {
    const bytes = new Uint8Array(Uint32Array.from(this.#words).buffer);
    if (bytes.length > MAX_SCHEMA_BYTES) {
      throw new Error(`The compiled schema has ${bytes.length} bytes, expected at most ${MAX_SCHEMA_BYTES}.`);
    }
    return bytes;
  }
}

export function toWords(fields: Readonly<Record<number, number | undefined>>, byteLength: number): number[] {
  return Array.from({ length: byteLength / 4 }, (_, index) => fields[index * 4] ?? 0);
}
