// The schema language for values: the layout of the bytes in a subrecord. members.ts arranges subrecords into records.
//
// A schema is plain data, so that the decoders and the core's FormID table can both be compiled from it. The functions
// here only build nodes, and tag each with the type that it decodes to.

import type { StringTableKind } from "./string-table-kinds.js";

export type Storage = "u8" | "i8" | "u16" | "i16" | "u32" | "i32" | "f32";
export const STORAGE_BYTES: Readonly<Record<Storage, number>> = {
  u8: 1,
  i8: 1,
  u16: 2,
  i16: 2,
  u32: 4,
  i32: 4,
  f32: 4,
};

/** An item count: a constant, all that fit in the subrecord, a length prefix, or a captured variable. */
export type Count = number | "rest" | { readonly prefix: Storage } | { readonly variable: string };

/** Selects the case of a union. Variables are 0 at the start of a record and keep their value across subrecords. */
export type Selector =
  | { readonly by: "variable"; readonly variable: string; readonly mask?: number }
  | { readonly by: "bytesLeft" }
  /** `variable` holds a FormID, and the cases are keyed by the type of the record that it refers to. */
  | { readonly by: "recordType"; readonly variable: string };

export type ValueNode =
  | { readonly kind: "number"; readonly storage: Storage; readonly scale?: { numerator: number; denominator: number } }
  | { readonly kind: "boolean"; readonly storage: Storage }
  | { readonly kind: "enum"; readonly storage: Storage; readonly names: Readonly<Record<number, string>> }
  | { readonly kind: "flags"; readonly storage: Storage; readonly masks: Readonly<Record<string, number>> }
  /** A FormID. Empty `targets` allows any type. The game probably ignores a `legacy` link, so it is never invalid. */
  | { readonly kind: "link"; readonly targets: readonly string[]; readonly legacy?: true }
  | { readonly kind: "text"; readonly length: Count | "terminated" }
  /** The rest of the subrecord: inline text or, in a localized plugin, the ID of a string in `table`. */
  | { readonly kind: "localized"; readonly table: StringTableKind }
  /** A typed array of `count` times `width` numbers. */
  | { readonly kind: "numbers"; readonly storage: Storage; readonly count: Count; readonly width: number }
  /** A fixed value that consumes no bytes. */
  | { readonly kind: "constant"; readonly constant: string | boolean }
  /** Produces no value. A negative `size` moves backward, so that the same bytes can be decoded a second time. */
  | { readonly kind: "skip"; readonly size: number | "rest" }
  | { readonly kind: "struct"; readonly fields: Readonly<Record<string, ValueNode>> }
  | { readonly kind: "array"; readonly item: ValueNode; readonly count: Count }
  /** Stores the next number in `variable` without consuming it, then reads `value` from the same offset. */
  | { readonly kind: "capture"; readonly variable: string; readonly storage: Storage; readonly value: ValueNode }
  | {
      readonly kind: "union";
      readonly selector: Selector;
      readonly cases: Readonly<Record<string, ValueNode>>;
      readonly otherwise: ValueNode;
    }
  /** The 32 bytes of a CTDA, whose parameters are typed by condition-functions.ts. */
  | { readonly kind: "condition" };

/** A node that decodes to a `T`. `decodesTo` is a phantom property: it exists only at compile time. */
export type Value<T = unknown> = ValueNode & { readonly decodesTo?: [T] };
export type Decoded<V> = V extends { readonly decodesTo?: [infer T] } ? T : never;
export type Values = Readonly<Record<string, Value>>;
/** The decoded type of a struct with the entries `F`. Valueless entries are omitted. */
export type DecodedFields<F> = {
  [Name in keyof F as Decoded<F[Name]> extends undefined ? never : Name]: Decoded<F[Name]>;
};

// Placeholder types. bindings/records substitutes its classes for them.
export interface LinkTag<Target extends string> {
  readonly linksTo: Target;
}
export interface LocalizedTag {
  readonly isLocalized: true;
}
export interface ConditionTag {
  readonly isCondition: true;
}

export interface NumberValue {
  readonly kind: "number";
  readonly storage: Storage;
  readonly decodesTo?: [number];
}
const number = <S extends Storage>(storage: S): NumberValue & { storage: S } => ({ kind: "number", storage });
export const u8 = number("u8");
export const i8 = number("i8");
export const u16 = number("u16");
export const i16 = number("i16");
export const u32 = number("u32");
export const i32 = number("i32");
export const f32 = number("f32");

/** Multiplies the stored number by a fraction. Dividing last makes 35 / 100 exactly 0.35, unlike 35 * 0.01. */
export function scaled({ storage }: NumberValue, { numerator = 1, denominator = 1 }): Value<number> {
  return { kind: "number", storage, scale: { numerator, denominator } };
}

export const boolean = ({ storage }: NumberValue): Value<boolean> => ({ kind: "boolean", storage });

/** Decodes to the name of the stored number, or to the number if `names` has none. An array is indexed from 0. */
export function enumeration<const Name extends string>(
  { storage }: NumberValue,
  names: Readonly<Record<number, Name>>,
): Value<Name | number> {
  return { kind: "enum", storage, names };
}

/** Decodes to the names of the bits that are set. A bit without a name decodes to its mask. */
export function flags<Name extends string>(
  { storage }: NumberValue,
  masks: Readonly<Record<Name, number>>,
): Value<readonly (Name | number)[]> {
  return { kind: "flags", storage, masks };
}

/** A FormID that refers to one of the record types `targets`, or to any type if none is given. 0 decodes to null. */
export function link<const Targets extends readonly string[]>(
  ...targets: Targets
): Value<LinkTag<Targets extends readonly [] ? string : Targets[number]> | null> {
  return { kind: "link", targets };
}

export const legacyLink = <const Target extends string = string>(
  ...targets: Target[]
): Value<LinkTag<Target> | null> => ({
  kind: "link",
  targets,
  legacy: true,
});

export const sizedText = (length: Count | "terminated"): Value<string> => ({ kind: "text", length });
export const text = sizedText("rest");
/** Four characters, such as a topic's subtype code. */
export const fourCharacterCode = sizedText(4);

export const localizedIn = (table: StringTableKind): Value<LocalizedTag> => ({ kind: "localized", table });
export const localized = localizedIn("STRINGS");

export const prefixed = ({ storage }: NumberValue): Count => ({ prefix: storage });

interface TypedArrays {
  u8: Uint8Array;
  i8: Int8Array;
  u16: Uint16Array;
  i16: Int16Array;
  u32: Uint32Array;
  i32: Int32Array;
  f32: Float32Array;
}

export function numbers<S extends Storage>(
  { storage }: { readonly storage: S },
  count: Count = "rest",
  width = 1,
): Value<TypedArrays[S]> {
  return { kind: "numbers", storage, count, width };
}
/** Opaque data, whose layout is unknown or deliberately not decoded. */
export const bytes = numbers(u8);

export const constant = <const T extends string | boolean>(value: T): Value<T> => ({
  kind: "constant",
  constant: value,
});

export const skip = (size: number | "rest"): Value<undefined> => ({ kind: "skip", size });
export const nothing = skip(0);
/** A union case of unknown size. It always overruns the subrecord, so that the following fields are not misread. */
export const unreadable = skip(2 ** 24);

export const struct = <F extends Values>(fields: F): Value<DecodedFields<F>> => ({ kind: "struct", fields });

export function array<V extends Value>(item: V, count: Count = "rest"): Value<readonly Decoded<V>[]> {
  return { kind: "array", item, count };
}

export function capture<V extends Value>(variable: string, { storage }: NumberValue, value: V): Value<Decoded<V>> {
  return { kind: "capture", variable, storage, value };
}

/** Stores a number in `variable` and consumes it, without producing a field. */
export const captureOnly = (variable: string, stored: NumberValue): Value<undefined> =>
  capture(variable, stored, skip(STORAGE_BYTES[stored.storage]));

export const variable = (name: string, mask?: number): Selector => ({ by: "variable", variable: name, mask });
export const bytesLeft: Selector = { by: "bytesLeft" };
export const recordTypeOf = (name: string): Selector => ({ by: "recordType", variable: name });

export function union<Cases extends Values, Otherwise extends Value>(
  selector: Selector,
  cases: Cases,
  otherwise: Otherwise,
): Value<Decoded<Cases[keyof Cases]> | Decoded<Otherwise>> {
  return { kind: "union", selector, cases, otherwise };
}

/** Reads `value`, or nothing if `selector` evaluates to 0. */
export const when = <V extends Value>(selector: Selector, value: V): Value<Decoded<V> | undefined> =>
  union(selector, { 0: nothing }, value);

/** Returns whether `value` only moves the read offset, and so produces no field. */
export function isValueless(value: ValueNode): boolean {
  if (value.kind === "capture") return isValueless(value.value);
  if (value.kind === "union") return isValueless(value.otherwise) && Object.values(value.cases).every(isValueless);
  return value.kind === "skip";
}

/** Returns the stored byte of `character`, for use as a union case. */
export const toCharCode = (character: string): number => character.charCodeAt(0);
