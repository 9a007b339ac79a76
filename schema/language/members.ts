// The schema language for members: the subrecords of a record, in file order. Every member is optional.
// subrecord-state-machine.ts determines which member a subrecord belongs to.

import { constant, nothing, skip, text } from "./values.js";
import type { ConditionTag, Decoded, DecodedFields, Value, ValueNode, Values } from "./values.js";

interface Subrecord {
  readonly signature: string;
  readonly value: ValueNode;
}

export type SubrecordNode =
  /** One field. With `repeats`, a list with one item for each subrecord. */
  | (Subrecord & { readonly kind: "field"; readonly name: string; readonly repeats: boolean })
  /** A struct whose fields are merged into the parent object. In older records it can end after any field. */
  | (Subrecord & { readonly kind: "spread"; readonly value: Extract<ValueNode, { kind: "struct" }> })
  /** Produces no field and only changes the state. With `closesGroup`, it is the last subrecord of its group. */
  | (Subrecord & { readonly kind: "marker"; readonly closesGroup: boolean })
  /** A known subrecord that produces no field, such as the count of a list. It is accepted at any position. */
  | (Subrecord & { readonly kind: "ignored" });

/** Subrecords that form one object or, with `repeats`, a list of objects. */
export interface GroupNode {
  readonly kind: "group";
  readonly name: string;
  readonly repeats: boolean;
  /** The number of leading members that can start a new object. */
  readonly openerCount: number | "any";
  readonly members: readonly MemberNode[];
}

export type MemberNode = SubrecordNode | GroupNode;

/** The bits of the record header's flags that mean the same in every type. */
export const COMMON_HEADER_FLAGS = { deleted: 0x20, ignored: 0x1000, compressed: 0x40000 };

export interface RecordNode {
  /** The display name of the record type. */
  readonly title: string;
  readonly members: readonly MemberNode[];
  /** The masks of the record header flags that are specific to this type, by name. */
  readonly headerFlags: Readonly<Record<string, number>>;
}

/** A node that adds the fields `F` to its record or group. `adds` exists only at compile time. */
export type Member<F = unknown> = MemberNode & { readonly adds?: [F] };
export type RecordSchema<F = unknown, Flag extends string = string> = RecordNode & { readonly has?: [F, Flag] };

type AddedFields<M> = M extends { readonly adds?: [infer F] } ? F : never;
type Intersection<U> = (U extends unknown ? (part: U) => void : never) extends (all: infer I) => void ? I : never;
/** Adds `undefined` to each field of `F`, except lists and flags, which are empty when their subrecord is absent. */
type OrAbsent<F> = { [Name in keyof F]: [F[Name]] extends [readonly unknown[]] ? F[Name] : F[Name] | undefined };
type FieldsOf<Members extends readonly Member[]> = OrAbsent<Intersection<AddedFields<Members[number]>>>;
type NoFields = Record<never, never>;

export function field<Name extends string, V extends Value>(
  signature: string,
  name: Name,
  value: V,
): Member<Record<Name, Decoded<V>>> {
  return { kind: "field", signature, name, value, repeats: false };
}

export function repeated<Name extends string, V extends Value>(
  signature: string,
  name: Name,
  value: V,
): Member<Record<Name, readonly Decoded<V>[]>> {
  return { kind: "field", signature, name, value, repeats: true };
}

/** An empty subrecord whose presence decodes to `true`. */
export const presenceFlag = <Name extends string>(signature: string, name: Name): Member<Record<Name, true>> =>
  field(signature, name, constant(true));

export function spread<F extends Values>(signature: string, fields: F): Member<DecodedFields<F>> {
  return { kind: "spread", signature, value: { kind: "struct", fields } };
}

export const marker = (signature: string, value: Value = nothing): Member<NoFields> => ({
  kind: "marker",
  signature,
  value,
  closesGroup: false,
});

export const endMarker = (signature: string): Member<NoFields> => ({
  kind: "marker",
  signature,
  value: nothing,
  closesGroup: true,
});

export const ignored = (signature: string, value: Value = skip("rest")): Member<NoFields> => ({
  kind: "ignored",
  signature,
  value,
});

export function group<Name extends string, const Members extends readonly Member[]>(
  name: Name,
  members: Members,
): Member<Record<Name, FieldsOf<Members>>> {
  return { kind: "group", name, repeats: false, openerCount: "any", members };
}

/** A list whose items start with one of the first `openerCount` members, so the first member's fields are required. */
export function list<Name extends string, const Members extends readonly Member[]>(
  name: Name,
  members: Members,
  { openerCount } = { openerCount: 1 },
): Member<Record<Name, readonly (AddedFields<Members[0]> & Omit<FieldsOf<Members>, keyof AddedFields<Members[0]>>)[]>> {
  return { kind: "group", name, repeats: true, openerCount, members };
}

/** A list whose items may lack any member. A subrecord that cannot follow the previous one starts the next item. */
export function looseList<Name extends string, const Members extends readonly Member[]>(
  name: Name,
  members: Members,
): Member<Record<Name, readonly FieldsOf<Members>[]>> {
  return { kind: "group", name, repeats: true, openerCount: "any", members };
}

/** Each CTDA is one list item. The CIS1 and CIS2 after it hold its text parameters. */
export const CONDITION_MEMBERS: readonly MemberNode[] = [
  field("CTDA", "condition", { kind: "condition" }),
  field("CIS1", "parameter1", text),
  field("CIS2", "parameter2", text),
];

export function conditionList<Name extends string>(name: Name): Member<Record<Name, readonly ConditionTag[]>> {
  return { kind: "group", name, repeats: true, openerCount: 1, members: CONDITION_MEMBERS };
}

/** Declares a record type. EDID is added as an ignored member, unless `members` lists it to capture a variable. */
export function record<const Members extends readonly Member[], Flag extends string = never>(
  title: string,
  members: Members,
  headerFlags = {} as Readonly<Record<Flag, number>>,
): RecordSchema<FieldsOf<Members>, NoInfer<Flag>> {
  const hasEditorId = members.some((member) => member.kind === "ignored" && member.signature === "EDID");
  return { title, members: hasEditorId ? members : [ignored("EDID"), ...members], headerFlags };
}
