// Columns, in Apache Arrow's layouts. Each is a few typed arrays, which belong to the caller.

import type { Text } from "../assets/index.js";
import { createFlagDecoder, type FlagNames } from "../decode/index.js";

export type NumberArray =
  Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

/** How many values a column has, and a byte for each that is 0 for a null; or none if there is no null. */
export interface Presence {
  readonly length: number;
  readonly isPresent: Uint8Array | undefined;
}

export abstract class Column<Value = unknown> implements Iterable<Value | null> {
  readonly length: number;
  readonly #isPresent: Uint8Array | undefined;
  #validity: Uint8Array | undefined;

  /** @internal */
  constructor({ length, isPresent }: Presence) {
    this.length = length;
    this.#isPresent = isPresent;
  }

  /** A bitmap with a bit set for each value that is not null, lowest bit first. It is built on first use. */
  get validity(): Uint8Array {
    if (this.#validity) return this.#validity;
    const bitmap = new Uint8Array(Math.ceil(this.length / 8));
    for (let index = 0; index < this.length; index++) if (this.isValid(index)) bitmap[index >>> 3] |= 1 << (index & 7);
    return (this.#validity = bitmap);
  }

  /** Whether there is a value at `index` that is not null. */
  isValid(index: number): boolean {
    return this.#isPresent ? this.#isPresent[index] > 0 : index >= 0 && index < this.length;
  }

  /** The value at `index`, or null if the field is absent. */
  get(index: number): Value | null {
    return this.isValid(index) ? this.readValue(index) : null;
  }

  *[Symbol.iterator](): Generator<Value | null, void, undefined> {
    for (let index = 0; index < this.length; index++) yield this.get(index);
  }

  /** @internal */
  protected abstract readValue(index: number): Value;
}

/** The type of the values of a column. */
export type ValueOf<C> = C extends { get(index: number): infer Value } ? Value : never;

/** A column with one element of `values` for each value. A null's element is 0. */
export abstract class FlatColumn<Value, Values extends NumberArray> extends Column<Value> {
  /** @internal */
  constructor(
    presence: Presence,
    readonly values: Values,
  ) {
    super(presence);
  }
}

/** `values` has the stored type, or is a `Float64Array` if the field is scaled or stored in several ways. */
export class NumberColumn extends FlatColumn<number, NumberArray> {
  readonly kind = "number";

  /** @internal */
  protected readValue(index: number): number {
    return this.values[index];
  }
}

/** `values` has a byte for each value, as in Arrow's `bool8`. */
export class BooleanColumn extends FlatColumn<boolean, Uint8Array> {
  readonly kind = "boolean";

  /** @internal */
  protected readValue(index: number): boolean {
    return this.values[index] !== 0;
  }
}

/** `values` are IDs in the load order, or FormIDs of the file for a plugin that has none. A null link is null. */
export class LinkColumn extends FlatColumn<number, Uint32Array> {
  readonly kind = "link";

  /** @internal */
  protected readValue(index: number): number {
    return this.values[index];
  }
}

/** ID 0 is null. A FormID that is not 0 in its file can still map to it, as 0x01000000 does. */
export function createLinkColumn(ids: Uint32Array): LinkColumn {
  const { length } = ids;
  if (!ids.includes(0)) return new LinkColumn({ length, isPresent: undefined }, ids);
  const isPresent = new Uint8Array(length);
  for (let index = 0; index < length; index++) isPresent[index] = ids[index] === 0 ? 0 : 1;
  return new LinkColumn({ length, isPresent }, ids);
}

/** Dictionary-encoded: `values` are indices into `dictionary`, which has a name, or a number for a value without one. */
export class EnumColumn<Value = string | number> extends FlatColumn<Value, Uint32Array> {
  readonly kind = "enum";

  /** @internal */
  constructor(
    presence: Presence,
    values: Uint32Array,
    readonly dictionary: readonly Value[],
  ) {
    super(presence, values);
  }

  /** @internal */
  protected readValue(index: number): Value {
    return this.dictionary[this.values[index]];
  }
}

/** `values` are the stored bits, to be tested against `masks`. `get` names them, as a view does. */
export class FlagsColumn<Name extends string = string> extends FlatColumn<FlagNames<Name>, Uint32Array> {
  readonly kind = "flags";
  readonly #formatFlags: (stored: number) => FlagNames;

  /** @internal */
  constructor(
    presence: Presence,
    values: Uint32Array,
    readonly masks: Readonly<Record<Name, number>>,
  ) {
    super(presence, values);
    this.#formatFlags = createFlagDecoder(masks);
  }

  /** Whether the value at `index` has the flag. */
  has(index: number, name: Name): boolean {
    return (this.values[index] & this.masks[name]) !== 0;
  }

  /** @internal */
  protected readValue(index: number): FlagNames<Name> {
    return this.#formatFlags(this.values[index]) as FlagNames<Name>;
  }
}

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
/** Well below the longest string that any engine allows. */
const MAX_JOINED_TEXT_BYTES = 256 * 1024 * 1024;

export interface Utf8Texts {
  readonly offsets: Uint32Array;
  readonly values: Uint8Array;
}

/**
 * The text at index `i` is the UTF-8 in `values` from `offsets[i]` to `offsets[i + 1]`. Text that a string table lacks
 * is null in these arrays, and `get` gives an `UnresolvedText` for it.
 */
export class TextColumn<Value extends Text = Text> extends Column<Value> {
  readonly kind = "text";
  readonly #getUtf8: () => Utf8Texts;
  #utf8: Utf8Texts | undefined;
  /** All values as one string, or "" if byte offsets would not be positions in it. */
  #joined: string | undefined;

  /** @internal */
  constructor(presence: Presence, getUtf8: () => Utf8Texts) {
    super(presence);
    this.#getUtf8 = getUtf8;
  }

  get offsets(): Uint32Array {
    return (this.#utf8 ??= this.#getUtf8()).offsets;
  }

  get values(): Uint8Array {
    return (this.#utf8 ??= this.#getUtf8()).values;
  }

  /** @internal */
  protected readValue(index: number): Value {
    const { offsets, values } = this;
    // A substring costs a tenth of a call to the decoder.
    const joined = (this.#joined ??= this.#join());
    return (
      joined
        ? joined.slice(offsets[index], offsets[index + 1])
        : utf8.decode(values.subarray(offsets[index], offsets[index + 1]))
    ) as Value;
  }

  #join(): string {
    const joined = this.values.length <= MAX_JOINED_TEXT_BYTES ? utf8.decode(this.values) : "";
    return joined.length === this.values.length ? joined : "";
  }
}

/** The list at index `i` is the values of `items` from `offsets[i]` to `offsets[i + 1]`. */
export class ListColumn<Items = AnyColumn, Value = readonly ValueOf<Items>[]> extends Column<Value> {
  readonly kind = "list";

  /** @internal */
  constructor(
    presence: Presence,
    readonly offsets: Uint32Array,
    readonly items: Items,
    /** Whether the items are bulk numbers, which `get` gives as a typed array. */
    readonly isPacked: boolean,
  ) {
    super(presence);
  }

  /** @internal */
  protected readValue(index: number): Value {
    const { offsets } = this;
    const items = this.items as Column;
    if (this.isPacked && items instanceof NumberColumn)
      return items.values.subarray(offsets[index], offsets[index + 1]) as Value;
    const list = [];
    for (let item = offsets[index]; item < offsets[index + 1]; item++) list.push(items.get(item));
    return list as Value;
  }
}

/** One column for each field, all of the same length. */
export class StructColumn<Fields = Record<string, AnyColumn>> extends Column<{
  [Name in keyof Fields]: ValueOf<Fields[Name]>;
}> {
  readonly kind = "struct";

  /** @internal */
  constructor(
    presence: Presence,
    readonly fields: Fields,
  ) {
    super(presence);
  }

  /** @internal */
  protected readValue(index: number): { [Name in keyof Fields]: ValueOf<Fields[Name]> } {
    const object: Record<string, unknown> = {};
    for (const name in this.fields) object[name] = (this.fields[name] as Column).get(index);
    return object as { [Name in keyof Fields]: ValueOf<Fields[Name]> };
  }
}

/** A dense union, for a field with values of several kinds: value `i` is `variants[typeIds[i]].get(offsets[i])`. */
export class UnionColumn<Value = unknown> extends Column<Value> {
  readonly kind = "union";

  /** @internal */
  constructor(
    presence: Presence,
    readonly typeIds: Uint8Array,
    readonly offsets: Uint32Array,
    readonly variants: readonly AnyColumn[],
    private readonly hasVariant: Uint8Array | undefined,
  ) {
    super(presence);
  }

  /** @internal Whether the record stores a value at `index`. Unlike `isValid`, it is true for a null link. */
  isStored(index: number): boolean {
    return this.hasVariant?.[index] !== 0;
  }

  /** @internal */
  protected readValue(index: number): Value {
    return this.variants[this.typeIds[index]].get(this.offsets[index]) as Value;
  }
}

/** The stored CTDAs as eight words each. FormIDs are fixed up, and unused words and text parameters are 0. */
export class ConditionBytesColumn extends FlatColumn<Uint32Array, Uint32Array> {
  readonly kind = "conditionBytes";

  /** @internal `textWords` has, in ascending order, the index in `values` of the parameter that each of `texts` is. */
  constructor(
    presence: Presence,
    values: Uint32Array,
    readonly texts: TextColumn,
    readonly textWords: Uint32Array,
  ) {
    super(presence, values);
  }

  /** @internal */
  protected readValue(index: number): Uint32Array {
    const wordCount = this.values.length / this.length;
    return this.values.subarray(index * wordCount, (index + 1) * wordCount);
  }
}

/** Test `kind` to narrow it. */
export type AnyColumn =
  | NumberColumn
  | BooleanColumn
  | LinkColumn
  | EnumColumn
  | FlagsColumn
  | TextColumn
  | AnyListColumn
  | AnyStructColumn
  | UnionColumn;

// Interfaces, because a type alias cannot refer to itself through a type argument.
interface AnyListColumn extends ListColumn<Column, unknown> {
  readonly items: AnyColumn;
}

interface AnyStructColumn extends StructColumn<Record<string, Column>> {
  readonly fields: Readonly<Record<string, AnyColumn>>;
}
