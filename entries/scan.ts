// `tes5/scan`: the index and raw subrecords, without the schema or anything built on it.

export {
  type ByteSource,
  type CodePage,
  describeProblem,
  type ErrorCode,
  type FileContents,
  type FileInput,
  formatFormId,
  type Problem,
  type ProblemCode,
  Tes5Error,
} from "../bindings/io/index.js";
export { signatureOf, signatureText } from "../schema/language/index.js";
export { GroupType, RecordFlag } from "../assembly/container/layout.js";
export type {
  DeepScan,
  GroupIndex,
  PluginHeader,
  Progress,
  RecordIndex,
  WorkOptions,
} from "../bindings/plugin/index.js";
export { isPluginName } from "../bindings/assets/index.js";
export { findDataDirectory } from "../bindings/discovery/index.js";
export { formatFormKey, type FormKey, parseFormKey } from "../bindings/formid/index.js";
export type { RawPlugin, RawRecord, Subrecord } from "../bindings/records/index.js";
export { type OpenRawOptions, openRawPlugin as openPlugin } from "../bindings/load-order/index.js";
