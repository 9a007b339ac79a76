import type { AnyRecord, RecordType } from "../records/index.js";
import { createAmbiguousError } from "./ambiguous-error.js";
import type { RecordLookup } from "./record-lookup.js";

/** A FormID without leading zeros, as in the game's console. A digit is required, so that "face" is not a FormID. */
const SHORT_FORM_ID = /^(?=.*\d)[0-9a-f]{4,7}$/i;

/** Removes surrounding whitespace and typographic quotation marks, which a shell passes as part of the argument. */
export function unquote(text: string): string {
  return text.trim().replace(/^[“‘„«]\s*(.*?)\s*[”’“»]$/s, "$1");
}

/**
 * Resolves `input` as a form key, FormID, editor ID, NPC name or short FormID. Empty `types` means all types. Throws if
 * several winners match.
 */
export function findRecordByUserInput(
  order: RecordLookup,
  input: string,
  types: readonly RecordType[],
): AnyRecord | undefined {
  const text = unquote(input);
  if (order.idOf(text)) return order.get(text, ...types);
  let matches = order.findEditorId(text, types.length > 0 ? types : undefined);
  if (matches.length === 0 && (types.length === 0 || types.includes("NPC_"))) matches = findActorsByName(order, text);
  if (matches.length > 1)
    throw createAmbiguousError(text, "record", matches, ({ key, type, editorId }) => [key, type, editorId]);
  return matches[0] ?? (SHORT_FORM_ID.test(text) ? order.get(order.idOf(`0x${text}`), ...types) : undefined);
}

function findActorsByName(order: RecordLookup, name: string): AnyRecord[] {
  const lowerCaseName = name.toLowerCase();
  if (lowerCaseName === "") return [];
  return [...order.records("NPC_")].filter(
    ({ name }) => typeof name === "string" && name.toLowerCase() === lowerCaseName,
  );
}
