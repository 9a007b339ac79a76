// The values that one view has read. They are kept apart from the view, whose class differs by record type, so that this
// code stays monomorphic in a program that reads many types.

import { CellField } from "../../assembly/decode/schema-layout.js";
import type { RecordIndex } from "../plugin/index.js";
import { CellCursor, type RecordHandle } from "./cell-cursor.js";
import type { Plugin, RecordView } from "./record-types.js";
import type { CellReader } from "./value-readers.js";

/** How to read one field of a record type. */
export interface Field {
  readonly cellOffset: number;
  readonly readCell: CellReader<CellCursor>;
  /** Its bit in a cache's filter. Several fields share a bit. */
  readonly filterMask: number;
}

/** The filter stays a small integer in V8. */
const FILTER_BITS = 30;

export function createField(cellOffset: number, readCell: CellReader<CellCursor>): Field {
  return { cellOffset, readCell, filterMask: 1 << ((cellOffset / CellField.End) % FILTER_BITS) };
}

/** A linked list, because a type can have a hundred fields of which a program reads two. */
interface CachedValue {
  readonly field: Field;
  readonly value: unknown;
  readonly next: CachedValue | undefined;
}

export class FieldCache implements RecordHandle {
  decodingId = 0;
  #values: CachedValue | undefined;
  /** A field whose bit is clear is not in `#values`. Without it, reading all fields would take quadratic time. */
  #filter = 0;

  constructor(
    readonly record: RecordView,
    readonly plugin: Plugin,
    readonly index: RecordIndex,
    readonly row: number,
  ) {}

  /** Returns the cached value of `field`, reading it if necessary. `cursor` is this record's, if it is already open. */
  getValue(field: Field, cursor?: CellCursor): unknown {
    let cached = this.#filter & field.filterMask ? this.#values : undefined;
    for (; cached; cached = cached.next) if (cached.field === field) return cached.value;
    const value = cursor ? field.readCell(cursor, cursor.recordCells + field.cellOffset) : this.readValue(field);
    this.#values = { field, value, next: this.#values };
    this.#filter |= field.filterMask;
    return value;
  }

  /** Reads `field` without caching it. */
  readValue({ readCell, cellOffset }: Field): unknown {
    const cursor = CellCursor.open(this);
    try {
      return readCell(cursor, cursor.recordCells + cellOffset);
    } finally {
      CellCursor.close(cursor);
    }
  }
}
