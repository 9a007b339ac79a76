// A plugin and its records without the schema. The two classes refer to each other, so they share a module.

import { NO_ROW, RecordFlag, SliceWord } from "../../assembly/container/layout.js";
import {
  type DeepScan,
  type PluginFile,
  type PluginHeader,
  type RecordBody,
  type RecordIndex,
  runDeepScan,
  type WorkOptions,
} from "../plugin/index.js";
import { type FormKey, getFormKey, parseFormKey } from "../formid/index.js";
import { type Problem, Tes5Error } from "../io/index.js";
import { signatureOf, signatureText } from "../../schema/language/index.js";
import { type RowFinder, createRowFinder } from "./row-finder.js";

/** An open plugin whose records expose their subrecords as bytes. It holds no handle, so it needs no closing. */
export class RawPlugin<R extends RawRecord = RawRecord> {
  /** @internal */
  readonly file: PluginFile;
  readonly name: string;
  readonly byteLength: number;
  readonly header: PluginHeader;
  #rowFinders: Map<RecordIndex, RowFinder> | undefined;

  /** @internal */
  constructor(file: PluginFile) {
    this.file = file;
    this.name = file.name;
    this.byteLength = file.source.size;
    this.header = file.header;
  }

  /** The index of every record. The first use reads the `CELL` and `WRLD` top groups of a large file. */
  get index(): RecordIndex {
    return this.file.index;
  }

  /** Builds `index` ahead of its first use. For a `File`, this is several times faster than building it on demand. */
  loadIndex(): Promise<void> {
    return this.file.loadIndex();
  }

  /** The problems in all headers, for which `index` is built, and in the bodies that have been read so far. */
  get problems(): readonly Problem[] {
    return this.file.problems;
  }

  /** Returns the form key of `fileFormId`, a FormID as stored in this file. */
  keyOf(fileFormId: number): FormKey {
    return getFormKey(this.file, fileFormId);
  }

  /** Returns the record in `row` of `index`. */
  recordAt(row: number): R {
    return this.createRecord(this.index, row);
  }

  /** @internal Returns the record in `row` of `index`, which is either index of `file`. */
  createRecord(index: RecordIndex, row: number): R {
    return new RawRecord(this, index, row) as R;
  }

  /** Yields the records of `type`, such as "INFO", or all records, in file order. */
  *records(type?: string): Generator<R, void, undefined> {
    if (type === undefined) {
      for (let row = 0; row < this.index.count; row++) yield this.recordAt(row);
      return;
    }
    const signature = parseTypeFilter(type, [this.file]);
    const index = this.file.getIndex([signature]);
    const rows = index.rowsOfType(signature);
    for (let position = 0; position < rows.length; position++) yield this.createRecord(index, rows[position]);
  }

  /** Finds a record by form key or by file FormID. The first call builds a lookup table. */
  get(id: FormKey | number): R | undefined {
    if (typeof id === "string" && !parseFormKey(id)) {
      throw new Tes5Error(
        "bad-argument",
        `Invalid form key "${id}": expected a key such as "000801:Mod.esp". To find a record by editor ID, use a load order.`,
      );
    }
    return this.#findRecord(this.file.initialIndex, id) ?? this.#findRecord(this.index, id);
  }

  #findRecord(index: RecordIndex, id: FormKey | number): R | undefined {
    const finders = (this.#rowFinders ??= new Map<RecordIndex, RowFinder>());
    const row = finders.getOrInsertComputed(index, () => createRowFinder(this.file, index))(id);
    return row === NO_ROW ? undefined : this.createRecord(index, row);
  }

  /** Inflates every record, verifies its checksum and visits every subrecord, on all cores if the file is large. */
  deepScan(options?: WorkOptions): Promise<DeepScan> {
    return runDeepScan(this.file, options);
  }
}

/** Returns the signature of `type`. Throws a `Tes5Error` if `type` cannot be a record type. */
export function parseTypeFilter(type: string, files: readonly PluginFile[]): number {
  const signature = signatureOf(type);
  const isInFile = ({ initialIndex }: PluginFile): boolean => initialIndex.rowsOfType(signature).length > 0;
  if (type.length === 4 && (type === type.toUpperCase() || files.some(isInFile))) return signature;
  throw new Tes5Error(
    "bad-argument",
    `Invalid record type "${type}": expected four uppercase characters, such as "NPC_".`,
  );
}

export interface Subrecord {
  readonly signature: string;
  /** A view of the library's buffer. Copy it before modifying it. */
  readonly data: Uint8Array;
}

/** The record types that can be partial. On other types, the flag's bit has a different meaning. */
const PARTIAL_RECORD_TYPES = ["CELL", "WRLD", "DIAL"];

/** A record of any type. The header values come from the index, and the body is read on first use. */
export class RawRecord {
  // `declare` avoids class field definitions, which are several times slower when there are many subclasses.
  declare readonly plugin: RawPlugin;
  /** @internal The index in which the record was found. It may lack the cell groups. */
  declare readonly sourceIndex: RecordIndex;
  /** @internal The record's row in `sourceIndex`. */
  declare readonly sourceRow: number;
  declare private cachedBody: RecordBody | undefined;

  /** @internal */
  constructor(plugin: RawPlugin, index: RecordIndex, row: number) {
    this.plugin = plugin;
    this.sourceIndex = index;
    this.sourceRow = row;
    this.cachedBody = undefined;
  }

  /** The record's row in `plugin.index`. */
  get row(): number {
    return this.plugin.index.translateRow(this.sourceIndex, this.sourceRow);
  }

  get type(): string {
    return signatureText(this.sourceIndex.getType(this.sourceRow));
  }

  /** The FormID as stored in the file: the top byte is an index into the file's master list. */
  get fileFormId(): number {
    return this.sourceIndex.formIds[this.sourceRow];
  }

  get key(): FormKey {
    return this.plugin.keyOf(this.fileFormId);
  }

  get flags(): number {
    return this.sourceIndex.getFlags(this.sourceRow);
  }

  get isDeleted(): boolean {
    return (this.sourceIndex.getFlags(this.sourceRow) & RecordFlag.Deleted) !== 0;
  }

  /** Whether this is an override that exists only to contain child records. */
  get isPartial(): boolean {
    return (
      (this.sourceIndex.getFlags(this.sourceRow) & RecordFlag.Partial) !== 0 && PARTIAL_RECORD_TYPES.includes(this.type)
    );
  }

  get isCompressed(): boolean {
    return (this.sourceIndex.getFlags(this.sourceRow) & RecordFlag.Compressed) !== 0;
  }

  get byteOffset(): number {
    return this.sourceIndex.offsets[this.sourceRow];
  }

  /** A line's topic, a placed record's cell or an exterior cell's worldspace, in this plugin's version. */
  get parent(): RawRecord | undefined {
    const row = this.sourceIndex.parentOf(this.sourceRow);
    return row === NO_ROW ? undefined : this.plugin.createRecord(this.sourceIndex, row);
  }

  /** The child records in this plugin, in file order. */
  get children(): RawRecord[] {
    return Array.from(this.sourceIndex.childrenOf(this.sourceRow), (row) =>
      this.plugin.createRecord(this.sourceIndex, row),
    );
  }

  /** @internal */
  get body(): RecordBody {
    return (this.cachedBody ??= this.plugin.file.readBody(this.sourceRow, this.sourceIndex));
  }

  get formVersion(): number {
    return this.body.formVersion;
  }

  /** Defined if the body is damaged. Only the subrecords before the damage are then readable. */
  get problem(): Problem | undefined {
    return this.body.problem;
  }

  /** All subrecords, inflated and in file order. */
  get subrecords(): Subrecord[] {
    const { table, first, end } = this.body;
    const subrecords: Subrecord[] = [];
    for (let sliceIndex = first; sliceIndex < end; sliceIndex += SliceWord.Count)
      subrecords.push({
        signature: signatureText(table[sliceIndex + SliceWord.Signature]),
        data: getSliceData(this.body, sliceIndex),
      });
    return subrecords;
  }

  /** Returns the data of the first subrecord with `signature`, or undefined if there is none. */
  subrecord(signature: string): Uint8Array | undefined {
    const { table, first, end } = this.body;
    const expectedSignature = signatureOf(signature);
    for (let sliceIndex = first; sliceIndex < end; sliceIndex += SliceWord.Count)
      if (table[sliceIndex + SliceWord.Signature] === expectedSignature) return getSliceData(this.body, sliceIndex);
    return undefined;
  }
}

function getSliceData({ bytes, table }: RecordBody, sliceIndex: number): Uint8Array {
  return bytes.subarray(
    table[sliceIndex + SliceWord.Start],
    table[sliceIndex + SliceWord.Start] + table[sliceIndex + SliceWord.Size],
  );
}
