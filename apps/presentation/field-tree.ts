import { type AnyRecord, Condition, type Json, Link, UnresolvedText } from "tes5";
import { formatCount } from "./numbers.js";

/** `Target` is the front end's representation of a link. */
export type Field<Target> = readonly [name: string, value: FieldValue<Target>];

export type FieldValue<Target> =
  | { readonly kind: "text" | "number" | "absent"; readonly text: string }
  | { readonly kind: "link"; readonly to: Target }
  | { readonly kind: "condition"; readonly text: string; readonly links: readonly Target[] }
  | { readonly kind: "list"; readonly items: readonly FieldValue<Target>[] }
  | { readonly kind: "struct"; readonly fields: readonly Field<Target>[] };

export interface FieldTreeOptions<Target> {
  readonly resolveLink: (link: Link) => Target;
  /** Typed arrays are truncated to this many elements. A height map, for example, has over a thousand. */
  readonly maxArrayLength: number;
}

const isPresent = (value: unknown): boolean => value !== undefined && !(Array.isArray(value) && value.length === 0);

/**
 * Returns the fields of `record` for display, without absent fields and empty lists. The decoded values give the kind
 * of each node. The record's JSON gives the text of each number, so that it is displayed exactly as in JSON output.
 */
export function buildFieldTree<Target>(
  record: AnyRecord,
  { resolveLink, maxArrayLength }: FieldTreeOptions<Target>,
): Field<Target>[] {
  function buildFields(struct: object, json: Json): Field<Target>[] {
    return Object.entries(struct)
      .filter(([, value]) => isPresent(value))
      .map(([name, value]) => [name, buildValue(value, (json as Record<string, Json>)[name])]);
  }

  function buildValue(value: unknown, json: Json): FieldValue<Target> {
    if (value instanceof Link) return { kind: "link", to: resolveLink(value) };
    if (value instanceof Condition) {
      const links = Object.values(value).filter((member) => member instanceof Link);
      return { kind: "condition", text: String(value), links: links.map(resolveLink) };
    }
    if (value === null || value === undefined) return { kind: "absent", text: "none" };
    if (value === "") return { kind: "absent", text: '""' };
    if (value instanceof UnresolvedText) return { kind: "absent", text: String(value) };
    if (ArrayBuffer.isView(value))
      return { kind: "number", text: formatTypedArray(json as string | Json[], maxArrayLength) };
    if (Array.isArray(value))
      return { kind: "list", items: value.map((item, index) => buildValue(item, (json as Json[])[index])) };
    if (typeof value === "object") return { kind: "struct", fields: buildFields(value, json) };
    return { kind: typeof value === "string" ? "text" : "number", text: String(json) };
  }

  return buildFields(record.fields, record.toJSON().fields);
}

/** `json` is a string of hex digits for a byte array, and an array of numbers for any other typed array. */
function formatTypedArray(json: string | Json[], maxLength: number): string {
  const isBytes = typeof json === "string";
  const length = isBytes ? json.length / 2 : json.length;
  const elements = isBytes ? (json.slice(0, 2 * maxLength).match(/../g) ?? []) : json.slice(0, maxLength);
  const suffix = length > maxLength ? ` … (${formatCount(length, isBytes ? "byte" : "number")})` : "";
  return elements.join(" ") + suffix || "none";
}
