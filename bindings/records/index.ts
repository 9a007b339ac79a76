export { hasBranchFlags } from "./branch-flags.js";
export { toShortestFloat } from "./float.js";
export { type Json, toJson } from "./json.js";
export { findKnownForm, type KnownForm } from "./known-forms.js";
export { findOwningQuest } from "./owning-quest.js";
export { TypedPlugin } from "./plugin.js";
export { parseTypeFilter, RawPlugin, RawRecord, type Subrecord } from "./raw-plugin.js";
export {
  type AnyRecord,
  Condition,
  type ConditionParameter,
  createLink,
  type FieldsOf,
  Link,
  type Plugin,
  type RecordJson,
  type RecordOf,
  type RecordType,
  type RecordView,
} from "./record-types.js";
export { resolveLocalizedText } from "./text-fields.js";
export { getReader } from "./value-readers.js";
