// Declares a subrecord whose fields were reordered between versions of the format.

import { captureOnly, nothing, skip, u16, union, type Value, type Values, variable } from "../language/index.js";

const FIELD_BYTES = 4;
/** A subrecord's size is the last field of its header. */
const SIZE_FIELD_BYTES = 2;
const subrecordSize = variable("subrecordSize");

/**
 * Returns the entries of a `spread` that reads `fields`, which are four bytes each. `orderBySize` lists the names that
 * an older layout stores, by subrecord size. Each field is preceded by a seek for the layouts that store it elsewhere.
 */
export function selectLayoutBySize<F extends Values>(
  fields: F,
  orderBySize: Readonly<Record<number, readonly (keyof F)[]>>,
): F {
  const entries: Record<string, Value> = {
    rewindForSize: skip(-SIZE_FIELD_BYTES),
    subrecordSize: captureOnly("subrecordSize", u16),
  };
  const layouts = Object.entries(orderBySize).map(([size, order]) => ({ size, order, nextIndex: 0 }));
  for (const [name, value] of Object.entries(fields)) {
    const seeks: Record<string, Value> = {};
    const absences: Record<string, Value> = {};
    for (const layout of layouts) {
      const index = layout.order.indexOf(name);
      if (index < 0) {
        absences[layout.size] = nothing;
        continue;
      }
      if (index !== layout.nextIndex) seeks[layout.size] = skip((index - layout.nextIndex) * FIELD_BYTES);
      layout.nextIndex = index + 1;
    }
    if (Object.keys(seeks).length > 0) entries[`${name}Seek`] = union(subrecordSize, seeks, nothing);
    entries[name] = Object.keys(absences).length > 0 ? union(subrecordSize, absences, value) : value;
  }
  return entries as F;
}
