import { isHardCoded, type LoadOrderFormId, parseFormId, parseFormKey } from "../formid/index.js";
import { findSimilarNames, formatSuggestions, Tes5Error } from "../io/index.js";
import type { RecordLookup } from "./record-lookup.js";

/** Creates the error for a `name` that matches no record of `types`, with the most specific cause available. */
export function createNotFoundError(
  order: RecordLookup,
  name: LoadOrderFormId | string,
  types: readonly string[] | undefined,
): Tes5Error {
  return new Tes5Error("unknown-record", explainMissingRecord(order, name, types));
}

function explainMissingRecord(
  order: RecordLookup,
  name: LoadOrderFormId | string,
  types: readonly string[] | undefined,
): string {
  const id = order.idOf(name);
  const recordOfOtherType = types && order.get(name);
  if (recordOfOtherType) {
    const { key, type } = recordOfOtherType;
    return `${typeof name === "string" ? name : key} is of type ${type}, not ${types.join(" or ")}.`;
  }
  if (id !== 0 || typeof name !== "string") return explainMissingId(order, id);

  const key = parseFormKey(name);
  if (key) {
    if (order.plugin(key.plugin)) return explainMissingId(order, id);
    const names = order.plugins.map(({ name }) => name);
    return `${key.plugin} is not in the load order.${formatSuggestions(findSimilarNames(key.plugin, names))}`;
  }
  const formId = parseFormId(name);
  if (formId !== undefined) {
    const slot = order.slots.findSlot(formId);
    if (!slot || formId === 0) return `No plugin in the load order has the FormID ${name}.`;
    return `The slot of ${name} is unknown because a master is missing. Use a form key, such as ${order.keyOf(formId)}.`;
  }

  const missing = order.plugins.filter(({ missing }) => missing).map(({ name }) => name);
  const suggestions = formatSuggestions(order.suggest(name, types));
  const missingMasterHint =
    missing.length > 0 ? ` If it is in a missing master such as ${missing[0]}, use its form key.` : "";
  return `No ${types?.join(" or ") ?? "record"} has the editor ID "${name}".${suggestions}${missingMasterHint}`;
}

function explainMissingId(order: RecordLookup, id: LoadOrderFormId): string {
  const owner = order.ownerOf(id);
  if (id === 0) return "The FormID is null, so it refers to no record.";
  if (owner?.missing) return `${order.keyOf(id)} is in ${owner.name}, which is not loaded.`;
  return isHardCoded(id)
    ? `${order.keyOf(id)} is built into the game and has no record.`
    : `There is no record ${order.keyOf(id)}.`;
}
