// Runs the core's decoder for record views. The cells of the last record stay in the decoder's memory, where a view
// reads one field at a time; a view whose cells were overwritten has its record decoded again.

import { BlockCache, Decoder, getSchema } from "../decode/index.js";
import type { ParseErrors, RecordIndex } from "../plugin/index.js";
import type { Plugin, RecordView } from "./record-types.js";

/** Memory cannot shrink, so a cursor that a huge record has enlarged beyond this is replaced. */
const MAX_RETAINED_BYTES = 128 * 1024 * 1024;

/** The record that a cursor is opened on. */
export interface RecordHandle {
  readonly record: RecordView;
  readonly plugin: Plugin;
  readonly index: RecordIndex;
  /** The record's row in `index`. */
  readonly row: number;
  /** Identifies the record's last decoding. With a reference, an idle cursor would retain the view and its load order. */
  decodingId: number;
}

let lastDecodingId = 0;
let idleCursor: CellCursor | undefined;

/** The memory that a value is read from, and the record that it belongs to. */
export type ValueSource = Pick<CellCursor, "bytes" | "view" | "record" | "plugin">;

/** The cells of one record, from `open` to `close`. */
export class CellCursor {
  /** All of the decoder's memory. */
  bytes: Uint8Array = new Uint8Array();
  view: DataView = new DataView(this.bytes.buffer);
  /** The address of the record's own cells. */
  recordCells = 0;
  parseErrors: ParseErrors | undefined;
  #handle: RecordHandle | undefined;
  #decodingId = -1;
  readonly #decoder = Decoder.acquire(getSchema().module);
  readonly #blocks = new BlockCache(this.#decoder);

  /** Reading a cell can call the plugin's resolver. If that reads a field of another record, it gets another cursor. */
  static open(handle: RecordHandle): CellCursor {
    const cursor = (idleCursor ??= new CellCursor());
    if (handle.decodingId !== cursor.#decodingId) cursor.#decode(handle);
    cursor.#handle = handle;
    idleCursor = undefined;
    return cursor;
  }

  static close(cursor: CellCursor): void {
    cursor.#handle = undefined;
    if (cursor.bytes.length <= MAX_RETAINED_BYTES) idleCursor = cursor;
  }

  private constructor() {
    this.#decoder.exports.setSelection(this.#decoder.copyIn(getSchema().selectAll()));
  }

  get handle(): RecordHandle {
    return this.#handle!;
  }

  get record(): RecordView {
    return this.handle.record;
  }

  get plugin(): Plugin {
    return this.handle.plugin;
  }

  #decode(handle: RecordHandle): void {
    const decoder = this.#decoder;
    const { file } = handle.plugin;
    const start = handle.index.offsets[handle.row];
    const end = handle.index.endOf(handle.row);
    // A read that fails may already have overwritten the previous record's bytes.
    this.#decodingId = -1;
    const address = this.#blocks.loadRange(file.source, start, end);
    this.recordCells = decoder.exports.decodeSingleRecord(address, start, end - start, file.header.isLocalized);
    this.parseErrors = decoder.takeParseErrors();
    if (this.parseErrors) file.reportParseErrors(this.parseErrors);
    if (this.bytes.length === 0) {
      this.bytes = decoder.bytes;
      this.view = new DataView(this.bytes.buffer);
    }
    this.#decodingId = handle.decodingId = ++lastDecodingId;
  }
}
