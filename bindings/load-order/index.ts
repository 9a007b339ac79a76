export { createAmbiguousError } from "./ambiguous-error.js";
export type { BranchQuest } from "./branch-quest.js";
export { createFieldLinkReader, type FieldLinkReader } from "./field-links.js";
export { unquote } from "./find-by-user-input.js";
export { type FormRef, LoadOrder } from "./load-order.js";
export type { LoadedPlugin, MissingPlugin, OrderEntry, PluginRows } from "./loaded-plugin.js";
export { createNotFoundError } from "./not-found-error.js";
export { type OpenRawOptions, openRawPlugin } from "./open-raw-plugin.js";
export { openLoadOrder, type OpenOptions, openPlugin } from "./open.js";
export {
  findTopicGroupId,
  isDeletedOrPartial,
  listSelectedIds,
  selectLoadedVersions,
  selectVersions,
  type VersionSelection,
} from "./select-versions.js";
export { visitStoredTopicData } from "./topic-data.js";
export { type TableRow, WinnerColumns } from "./winner-columns.js";
export type { Winners } from "./winners.js";
