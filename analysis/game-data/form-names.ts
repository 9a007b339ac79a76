// Finds actors by their displayed names, and names the common forms of a missing Skyrim.esm.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";
import { findKnownForm, type KnownForm } from "../../bindings/records/index.js";

/** Returns the known form `id` if it has no record because its master is missing. */
export function findUnloadedForm(id: LoadOrderFormId, order: LoadOrder): KnownForm | undefined {
  return order.ownerOf(id)?.missing && !order.typeOf(id) ? findKnownForm(order.keyOf(id)) : undefined;
}

/** Returns the ID of the unloaded known form that has `editorId` and one of `types`, or else 0. */
export function findUnloadedFormId(editorId: string, types: readonly string[], order: LoadOrder): LoadOrderFormId {
  const form = findKnownForm(editorId);
  const id = form && (types.length === 0 || types.includes(form.type)) ? order.idOf(form.key) : 0;
  return id && findUnloadedForm(id, order) ? id : 0;
}

/** Returns the `items` whose name is `text` or, if there are none, those whose name contains it. Ignores case. */
export function filterByName<Item>(items: readonly Item[], getName: (item: Item) => unknown, text: string): Item[] {
  const lowerCaseText = text.toLowerCase();
  if (lowerCaseText === "") return [];
  const getLowerCaseName = (item: Item): string => {
    const name = getName(item);
    return typeof name === "string" ? name.toLowerCase() : "";
  };
  const partial = items.filter((item) => getLowerCaseName(item).includes(lowerCaseText));
  const exact = partial.filter((item) => getLowerCaseName(item) === lowerCaseText);
  return exact.length > 0 ? exact : partial;
}
