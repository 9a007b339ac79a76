export { formatErrorMessage } from "./error-message.js";
export { buildFieldTree, type Field, type FieldValue } from "./field-tree.js";
export { GATE_TITLES } from "./gate-titles.js";
export { formatBytes, formatCount, formatNumber } from "./numbers.js";
export { type PluginSummary, summarizePlugin } from "./plugin-summary.js";
export {
  formatRecordLabel,
  getDisplayText,
  getRecordName,
  getRecordNameByKey,
  type RecordName,
} from "./record-names.js";
export { isBlockedBySeq } from "./seq-warning.js";
