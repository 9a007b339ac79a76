// Formats a record's field tree as indented lines.

import type { AnyRecord, Link } from "tes5";
import { buildFieldTree, type Field, type FieldValue } from "../../../presentation/index.js";
import { colors } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";

type Value = FieldValue<Link>;

const INDENT = "  ";
const MAX_ARRAY_LENGTH = 16;
/** A list or a struct of scalars is printed on one line if it fits in this many characters. */
const MAX_INLINE_LENGTH = 90;
const ABSENT_VALUE: Value = { kind: "absent", text: "none" };

export function formatRecordFields(record: AnyRecord): string[] {
  const fields = buildFieldTree(record, { resolveLink: (link) => link, maxArrayLength: MAX_ARRAY_LENGTH });
  // `scripts` is stored first but printed last, because it is often long enough to hide the other fields.
  return formatFields(fields.toSorted(([a], [b]) => Number(a === "scripts") - Number(b === "scripts")));
}

function formatFields(fields: readonly Field<Link>[]): string[] {
  return fields.flatMap(([name, value]) => {
    const label = `${colors.cyan(escapeText(name))}:`;
    const properties = name === "properties" ? toScriptProperties(value) : undefined;
    const line = properties ? undefined : formatInline(value);
    if (line !== undefined) return `${label} ${line}`;
    return [label, ...(properties ? formatFields(properties) : formatBlock(value)).map((line) => INDENT + line)];
  });
}

function findField(struct: Value, fieldName: string): Value | undefined {
  return struct.kind === "struct" ? struct.fields.find(([name]) => name === fieldName)?.[1] : undefined;
}

/** Converts a list of script properties to name-value pairs, without type and status. Undefined for any other value. */
function toScriptProperties(list: Value): Field<Link>[] | undefined {
  if (list.kind !== "list" || !list.items.every((item) => findField(item, "status"))) return undefined;
  return list.items.map((item) => {
    const name = findField(item, "name");
    return [name?.kind === "text" ? name.text : "", findField(item, "value") ?? ABSENT_VALUE];
  });
}

/** Formats a list or a struct on several lines. */
function formatBlock(value: Value): string[] {
  if (value.kind === "struct") return formatFields(value.fields);
  if (value.kind !== "list") return [];
  return value.items.flatMap((item) => {
    const line = formatInline(item);
    const lines = line === undefined ? formatBlock(item) : [line];
    return lines.map((text, index) => (index === 0 ? "- " : INDENT) + text);
  });
}

/** Formats `value` on one line. Returns undefined for a list or a struct that needs `formatBlock`. */
function formatInline(value: Value): string | undefined {
  if (value.kind === "link") return formatLink(value.to);
  if (value.kind === "list") return joinScalars(value.items.map((item) => ["", item]));
  if (value.kind !== "struct") return escapeText(value.text);
  return formatScriptObject(value) ?? joinScalars(value.fields.map(([name, field]) => [`${name} `, field]));
}

/** Formats a script property's `{ form, alias }`, in which a negative alias means none. Undefined for other structs. */
function formatScriptObject(struct: Value): string | undefined {
  const [form, alias] = [findField(struct, "form"), findField(struct, "alias")];
  if (!form || alias?.kind !== "number") return undefined;
  return (Number(alias.text) < 0 ? "" : `alias ${alias.text} of `) + formatInline(form);
}

/** Returns undefined if the line would be too long, or ambiguous because a value is not a scalar without separators. */
function joinScalars(entries: readonly (readonly [prefix: string, value: Value])[]): string | undefined {
  const texts = [];
  for (const [prefix, value] of entries) {
    if (!("text" in value) || /[ ,]/.test(value.text)) return undefined;
    texts.push(prefix + escapeText(value.text));
  }
  const line = texts.join(", ") || "none";
  return line.length <= MAX_INLINE_LENGTH ? line : undefined;
}

function formatLink(link: Link): string {
  const name = String(link);
  return escapeText(name) + (name === link.key ? "" : ` ${colors.dim(`[${escapeText(link.key)}]`)}`);
}
