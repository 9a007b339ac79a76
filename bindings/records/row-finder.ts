import { NO_ROW } from "../../assembly/container/layout.js";
import { PREFIX_SHIFT } from "../../assembly/formid/layout.js";
import { toPluginKey } from "../assets/index.js";
import type { PluginFile, RecordIndex } from "../plugin/index.js";
import {
  ENGINE_OWNER,
  type FormKey,
  IdTable,
  isHardCoded,
  normalizeFormId,
  normalizeInPlace,
  parseFormKey,
} from "../formid/index.js";

export type RowFinder = (id: FormKey | number) => number;

/** Returns a lookup of rows by form key or file FormID. If two records share an ID, the last wins, as in the game. */
export function createRowFinder(file: PluginFile, index: RecordIndex): RowFinder {
  const masterCount = file.header.masters.length;
  const table = new IdTable(normalizeInPlace(index.formIds.slice(), masterCount));
  return (id) => {
    const fileFormId = typeof id === "number" ? id >>> 0 : findFileFormId(file, id);
    return fileFormId === undefined ? NO_ROW : table.findLastIndex(normalizeFormId(fileFormId, masterCount));
  };
}

/** Returns the file FormID for `key`, or undefined if its plugin is neither this file nor one of its masters. */
function findFileFormId({ name, header }: PluginFile, key: FormKey): number | undefined {
  const parsed = parseFormKey(key);
  if (!parsed) return undefined;
  const owner = toPluginKey(parsed.plugin);
  if (isHardCoded(parsed.objectId) && owner === toPluginKey(ENGINE_OWNER)) return parsed.objectId;
  const prefix = [...header.masters, name].findIndex((plugin) => toPluginKey(plugin) === owner);
  return prefix < 0 ? undefined : ((prefix << PREFIX_SHIFT) | parsed.objectId) >>> 0;
}
