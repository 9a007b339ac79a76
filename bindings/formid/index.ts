export { findRangeIndex } from "./buckets.js";
export { Fixup } from "./fixup.js";
export {
  ENGINE_OWNER,
  formatFormKey,
  type FormKey,
  getFormKey,
  normalizeFormId,
  normalizeInPlace,
  parseFormKey,
} from "./form-key.js";
export { IdTable } from "./id-table.js";
export { readLinks } from "./links.js";
export { ReferenceIndex } from "./reference-index.js";
export { formatSlot, isHardCoded, type LoadOrderFormId, OVERFLOW_BASE, parseFormId, Slots } from "./slots.js";
export { WinnerTable } from "./winner-table.js";
