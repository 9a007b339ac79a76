// The public types of typed records. They are mutually recursive (a plugin has records, a record has links, and a link
// resolves to a record through its plugin), so they are declared in one module. Decoding and formatting depend on this
// module, and subclass or implement what is abstract here.

import type { CONDITION_OPERATORS, RUN_ON_NAMES } from "../../schema/conditions/index.js";
import type { ConditionTag, LinkTag, LocalizedTag, PLACED_TYPES } from "../../schema/language/index.js";
import type { RecordType, SCHEMAS } from "../../schema/records/index.js";
import type { PluginStrings, Text } from "../assets/index.js";
import { type ColumnPath, compileQuery, readTable, type TableOf, type TableSource } from "../columns/index.js";
import { needsCellGroups, type WorkOptions } from "../plugin/index.js";
import type { FormKey } from "../formid/index.js";
import type { CodePage, Problem } from "../io/index.js";
import type { FlagNames } from "../decode/index.js";
import type { Json } from "./json.js";
import { RawPlugin, type RawRecord } from "./raw-plugin.js";

export type { RecordType };

/** Resolves what the records of one plugin refer to outside its file. */
export interface Resolver {
  /** The code page of inline text that is not valid UTF-8. */
  readonly codePage: CodePage | undefined;
  readonly strings: PluginStrings | undefined;
  /** Returns the winning version of the record `fileFormId`. */
  findRecord(fileFormId: number): AnyRecord | undefined;
  /** Returns null if there is no load order, or if the result depends on a missing master. */
  toLoadOrderFormId(fileFormId: number): number | null;
  /** Returns the signature of the record that `findRecord` would return. */
  getSignature(fileFormId: number): number | undefined;
  /** Converts FormIDs to the IDs that columns hold, in place, and returns the same array. */
  remapInPlace(fileFormIds: Uint32Array): Uint32Array;
  /** Returns the key of such an ID. */
  getKey(id: number): FormKey;
}

/** An open plugin whose records have typed fields. */
export abstract class Plugin extends RawPlugin<AnyRecord> {
  /** @internal */
  abstract readonly resolver: Resolver;

  /** Yields the records of `type`, such as "INFO", or all records, in file order. Bodies are read on demand. */
  override records<T extends RecordType>(type: T): Generator<RecordOf<T>, void, undefined>;
  override records(type?: string): Generator<AnyRecord, void, undefined>;
  override records(type?: string): Generator<AnyRecord, void, undefined> {
    return super.records(type);
  }

  /**
   * Reads the fields at `paths` from this plugin's records of `types`, in file order. Subrecords that no path needs are
   * skipped, and a large job runs on all cores. Rejects with a `Tes5Error` if a type or a path is unknown.
   */
  async readColumns<T extends RecordType, const Path extends ColumnPath<RecordOf<T>>>(
    types: T | readonly T[],
    paths: readonly Path[],
    options?: WorkOptions,
  ): Promise<TableOf<RecordOf<T>, Path>> {
    const query = compileQuery(types, paths);
    if (needsCellGroups(query.signatures)) await this.file.loadIndex(options?.signal);
    const index = this.file.getIndex(query.signatures);
    const selections = [{ source: this.columnSource, index, rows: index.selectRows(query.signatures) }];
    return (await readTable(query, { selections, getKey: this.resolver.getKey }, options)) as never;
  }

  /** @internal */
  get columnSource(): TableSource<AnyRecord> {
    return { ...this.resolver, file: this.file, getRecord: (index, row) => this.createRecord(index, row) };
  }
}

/** A record with named fields. A field's value is created on first access, and the view caches it. */
export interface RecordView extends RawRecord {
  readonly plugin: Plugin;
  /** The display name of the record type, such as "Quest". */
  readonly title: string;
  readonly editorId: string | undefined;
  /** The FormID in the load order. Null if there is no load order, or if it depends on a missing master. */
  readonly formId: number | null;
  /** The names of the bits that are set in `flags`. */
  readonly recordFlags: FlagNames;
  readonly parent: AnyRecord | undefined;
  readonly children: AnyRecord[];
  /** The signatures of the subrecords that are unknown, truncated or too long. `subrecords` has their bytes. */
  readonly undecoded: readonly string[];
  /** A new object with every field. */
  readonly fields: object;
  toJSON(): RecordJson;
}

export interface RecordJson {
  key: FormKey;
  type: string;
  editorId: string | null;
  recordFlags: FlagNames;
  fields: Record<string, Json>;
  undecoded: readonly string[];
  /** Present only if the record is damaged, in which case fields may be missing. */
  problem?: Problem;
}

/** The player reference (0x14) is in no file, and its base actor (0x7) has the same FormID in every edition. */
const BUILT_IN_NAMES: Readonly<Record<number, string>> = { 0x7: "Player", 0x14: "PlayerRef" };

/** Caches `String(link)` by file FormID. Conditions name the same few actors repeatedly, and each must be inflated. */
const linkNamesByPlugin = new WeakMap<Plugin, Map<number, string>>();

/** A field that refers to a record of one of the types `Target`. */
export class Link<Target extends string = string> {
  /** The FormID as stored in `plugin`. */
  readonly fileFormId: number;
  readonly #plugin: Plugin;
  readonly #targets: readonly string[];

  /** @internal */
  constructor(plugin: Plugin, fileFormId: number, targets: readonly string[]) {
    this.fileFormId = fileFormId;
    this.#plugin = plugin;
    this.#targets = targets;
  }

  /** The plugin that contains the link. */
  get plugin(): Plugin {
    return this.#plugin;
  }

  get key(): FormKey {
    return this.#plugin.keyOf(this.fileFormId);
  }

  /** The FormID in the load order. Null if there is no load order, or if it depends on a missing master. */
  get formId(): number | null {
    return this.#plugin.resolver.toLoadOrderFormId(this.fileFormId);
  }

  /** The winning version. Undefined if none is loaded, or if it is of a type that the field does not allow. */
  get target(): (string extends Target ? AnyRecord : RecordOf<Target & RecordType>) | undefined {
    const record = this.#plugin.resolver.findRecord(this.fileFormId);
    const isAllowed = record && (this.#targets.length === 0 || this.#targets.includes(record.type));
    return isAllowed ? (record as this["target"]) : undefined;
  }

  /** Returns the editor ID of the target, or `key` if it has none or is not loaded. */
  toString(): string {
    const { fileFormId } = this;
    const { resolver } = this.#plugin;
    const linkNames = linkNamesByPlugin.getOrInsertComputed(this.#plugin, () => new Map());
    return linkNames.getOrInsertComputed(
      fileFormId,
      () => resolver.findRecord(fileFormId)?.editorId || (BUILT_IN_NAMES[fileFormId] ?? this.key),
    );
  }

  toJSON(): FormKey {
    return this.key;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Link(${this.key})`;
  }
}

/** Returns null for FormID 0, which refers to no record. */
export const createLink = <Target extends string>(
  plugin: Plugin,
  fileFormId: number,
  targets: readonly string[],
): Link<Target> | null => (fileFormId === 0 ? null : new Link(plugin, fileFormId, targets));

/** A string is an enumeration name, a variable name or, for GetEventData, "function:member". */
export type ConditionParameter =
  Link | null | number | string | { readonly alias: number } | { readonly packageData: number };

/** One CTDA: a function that runs on a reference, and a value to compare its result with. */
export abstract class Condition {
  /** The function name, such as "GetIsID". An unknown index gives "Function" followed by the index. */
  abstract readonly function: string;
  abstract readonly functionIndex: number;
  /** Undefined if the function takes no such parameter. */
  abstract readonly parameter1: ConditionParameter | undefined;
  abstract readonly parameter2: ConditionParameter | undefined;
  abstract readonly operator: (typeof CONDITION_OPERATORS)[number] | number;
  abstract readonly value: number | Link<"GLOB"> | null;
  /** Whether OR joins this condition to the next. OR binds tighter than the AND between the others. */
  abstract readonly or: boolean;
  abstract readonly runOn: (typeof RUN_ON_NAMES)[number] | number;
  /** The reference that the function runs on, if `runOn` is "reference". */
  abstract readonly reference: Link<(typeof PLACED_TYPES)[number]> | null | undefined;
  /** The alias ID, package input index or event member (such as "R1") that the function runs on. */
  abstract readonly runOnSelector: number | string | undefined;
  abstract readonly swapsSubjectAndTarget: boolean;

  /** The left side of the comparison, as text: `Subject.GetIsVoiceType(MaleNord)`. */
  abstract get call(): string;

  /** Formats the whole condition: `Subject.GetIsVoiceType(MaleNord) == 1 OR`. */
  abstract toString(): string;

  toJSON(): object {
    return { text: this.toString(), ...this };
  }
}

/** Replaces the schema's tag types in `T` with `Link`, `Text` and `Condition`. */
type Resolved<T> = T extends string | number | boolean | null | undefined | ArrayBufferView
  ? T
  : T extends LinkTag<infer Target>
    ? Link<Target>
    : T extends LocalizedTag
      ? Text
      : T extends ConditionTag
        ? Condition
        : T extends readonly (infer Item)[]
          ? readonly Resolved<Item>[]
          : { readonly [Name in keyof T]: Resolved<T[Name]> };

type SchemaTypes<T extends RecordType> = NonNullable<(typeof SCHEMAS)[T]["has"]>;

export type FieldsOf<T extends RecordType> = Resolved<SchemaTypes<T>[0]>;

interface TypedRecordView<T extends RecordType> extends RecordView {
  readonly type: T;
  readonly fields: FieldsOf<T> & object;
  readonly recordFlags: FlagNames<SchemaTypes<T>[1] | "deleted" | "ignored" | "compressed">;
}

type RecordsByType = { [T in RecordType]: TypedRecordView<T> & FieldsOf<T> };

export type RecordOf<T extends RecordType> = RecordsByType[T];

/** A union discriminated by `type`. A record of an unknown type has only the members of `RecordView`. */
export type AnyRecord = RecordsByType[RecordType];
