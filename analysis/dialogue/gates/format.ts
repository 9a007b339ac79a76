import type { Line } from "../model/types.js";

const EXCERPT_LENGTH = 48;
const MAX_LISTED = 3;

/** Returns `text` in quotation marks, truncated to `EXCERPT_LENGTH` characters. */
export function formatExcerpt(text: string): string {
  const normalized = text.replace(/\s+/g, " ").trim();
  if (normalized.length <= EXCERPT_LENGTH) return `"${normalized}"`;
  // Truncation must not split a surrogate pair.
  return `"${normalized.slice(0, EXCERPT_LENGTH - 3).replace(/[ \uD800-\uDBFF]$/, "")}..."`;
}

/** Returns the label of `line`, with a text excerpt if it has no editor ID, as most lines do not. */
export function formatLineReference(line: Line): string {
  return line.editorId || line.text === "" ? line.label : `${line.label} (${formatExcerpt(line.text)})`;
}

/** Formats `items` as "A, B and C" or "A, B, C and 4 more". */
export function formatList(items: readonly string[]): string {
  const entries =
    items.length > MAX_LISTED + 1 ? [...items.slice(0, MAX_LISTED), `${items.length - MAX_LISTED} more`] : items;
  return entries.length < 2 ? entries.join("") : `${entries.slice(0, -1).join(", ")} and ${entries.at(-1)}`;
}

export const capitalizeSentence = (text: string): string =>
  `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;

export const deduplicate = <Value>(values: Iterable<Value>): Value[] => [...new Set(values)];
