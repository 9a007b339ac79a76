// Selections of records that include overridden versions. Unlike `plugin.index`, they read the cell groups only for the
// record types that can be in them.

import { GroupType, GroupWord, NO_ROW, RecordFlag } from "../../assembly/container/layout.js";
import { signatureOf } from "../../schema/language/index.js";
import type { LoadOrderFormId } from "../formid/index.js";
import type { RawRecord, RecordType } from "../records/index.js";
import type { LoadOrder } from "./load-order.js";
import type { LoadedPlugin, PluginRows } from "./loaded-plugin.js";

export type VersionSelection = Required<PluginRows>;

/** Selects every record of `plugin` that has one of `types`, whether or not it wins. */
export function selectVersions(plugin: LoadedPlugin, types: readonly RecordType[]): VersionSelection {
  const signatures = types.map(signatureOf);
  const index = plugin.file.getIndex(signatures);
  return { plugin, index, rows: index.selectRows(signatures) };
}

/** Selects the versions of `type` that the game loads. Of two versions of a form in one file, that is the last. */
export function selectLoadedVersions(order: LoadOrder, type: RecordType): VersionSelection[] {
  const signature = signatureOf(type);
  const entries = order.getEntries(signature);
  return entries.plugins.map((plugin) => {
    const [index, firstEntry] = [entries.getIndex(plugin), entries.getFirstEntry(plugin)];
    return {
      plugin,
      index,
      rows: index.rowsOfType(signature).filter((row) => entries.isFinalInPlugin(firstEntry + row)),
    };
  });
}

/** Returns the load-order ID of each selected record. */
export function listSelectedIds({ plugin, index: { formIds }, rows }: VersionSelection): Uint32Array {
  const fileFormIds = new Uint32Array(rows.length);
  for (let position = 0; position < rows.length; position++) fileFormIds[position] = formIds[rows[position]];
  return plugin.fixUpAll(fileFormIds);
}

/** Returns the topic whose lines are in `group`, which need not be loaded, or undefined for another kind of group. */
export function findTopicGroupId({ plugin, index }: VersionSelection, group: number): LoadOrderFormId | undefined {
  const isTopicGroup = group !== NO_ROW && index.getGroupWord(group, GroupWord.Type) === GroupType.TopicChildren;
  return isTopicGroup ? plugin.fixUp(index.getGroupWord(group, GroupWord.Label)) : undefined;
}

/** Unlike `record.isPartial`, this accepts the partial flag on a record of any type. */
export function isDeletedOrPartial(record: RawRecord): boolean {
  return (record.flags & (RecordFlag.Deleted | RecordFlag.Partial)) !== 0;
}
