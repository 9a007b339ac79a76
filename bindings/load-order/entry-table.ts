// An entry is one record of one plugin, identified by its index among all records of the load order. `WinnerTable`
// works only with entries. This file maps them to plugins, rows and record views.

import { GroupType, GroupWord, LAND, NO_ROW, RunWord } from "../../assembly/container/layout.js";
import { NO_ENTRY, PREFIX_SHIFT, OverrideStatus } from "../../assembly/formid/layout.js";
import { type LoadOrderFormId, WinnerTable } from "../formid/index.js";
import type { AnyRecord } from "../records/index.js";
import type { RecordIndex } from "../plugin/index.js";
import type { LoadedPlugin, PluginRows } from "./loaded-plugin.js";

/**
 * Returns the rows of a master's overrides of temporary cell children that its ONAM does not list. The game loads those
 * children on demand and finds their overrides through ONAM, so it ignores the unlisted ones.
 */
function findUnlistedRows({ isMaster, header, fixup }: LoadedPlugin, index: RecordIndex): number[] {
  const rows: number[] = [];
  if (!isMaster || fixup.masterCount === 0) return rows;
  const listed = new Set(header.overriddenForms);
  const { formIds, runWords } = index;
  for (let run = 0; run < runWords.length; run += RunWord.Count) {
    const group = runWords[run + RunWord.Group] | 0;
    if (group === NO_ROW || index.getGroupWord(group, GroupWord.Type) !== GroupType.TemporaryChildren) continue;
    const endRow = runWords.at(run + RunWord.Count + RunWord.FirstRow) ?? index.count;
    for (let row = runWords[run + RunWord.FirstRow]; row < endRow; row++)
      if (formIds[row] >>> PREFIX_SHIFT < fixup.masterCount && !listed.has(formIds[row])) rows.push(row);
  }
  return rows;
}

export class EntryTable {
  readonly table: WinnerTable;
  /** These arrays are indexed by the plugin's position in the load order. */
  readonly #indexes: RecordIndex[] = [];
  readonly #firstEntries: number[] = [];
  readonly #ids: Uint32Array[] = [];

  /** Without `hasCellTypes`, no cell group is read, and the entries of those types must not be used. */
  constructor(
    readonly plugins: readonly LoadedPlugin[],
    readonly hasCellTypes: boolean,
  ) {
    const pluginInputs = plugins.map((plugin) => {
      const index = (this.#indexes[plugin.position] = hasCellTypes ? plugin.index : plugin.file.initialIndex);
      const hasAllMasters = plugin.masters.every(({ missing }) => !missing);
      return { index, fixup: plugin.fixup, hasAllMasters, unlistedRows: findUnlistedRows(plugin, index) };
    });
    const { starts } = (this.table = new WinnerTable(pluginInputs, hasCellTypes));
    plugins.forEach(({ position }, pluginIndex) => (this.#firstEntries[position] = starts[pluginIndex]));
  }

  /** Returns the index of `plugin` whose rows this table uses. */
  getIndex({ position }: LoadedPlugin): RecordIndex {
    return this.#indexes[position];
  }

  getIds(plugin: LoadedPlugin): Uint32Array {
    const first = this.getFirstEntry(plugin);
    return (this.#ids[plugin.position] ??= this.table.ids.subarray(first, first + this.getIndex(plugin).count));
  }

  getFirstEntry({ position }: LoadedPlugin): number {
    return this.#firstEntries[position];
  }

  getPlugin(entry: number): LoadedPlugin {
    return this.plugins[this.table.getPluginIndex(entry)];
  }

  getRecord(entry: number): AnyRecord {
    const plugin = this.getPlugin(entry);
    return plugin.createRecord(this.getIndex(plugin), entry - this.getFirstEntry(plugin));
  }

  getSignature(entry: number): number {
    return this.table.types[entry];
  }

  isWinner(entry: number): boolean {
    return this.table.statuses[entry] === OverrideStatus.Winner;
  }

  isLoaded(entry: number): boolean {
    return this.table.statuses[entry] <= OverrideStatus.Duplicate;
  }

  /** True if `entry` is loaded and no later record in the same file has its FormID. */
  isFinalInPlugin(entry: number): boolean {
    return this.table.statuses[entry] < OverrideStatus.Duplicate;
  }

  /** Returns the number of entries of type `signature`. */
  countEntries(signature: number): number {
    return this.plugins.reduce((count, plugin) => count + this.getIndex(plugin).rowsOfType(signature).length, 0);
  }

  /** Returns the winning entries of type `signature` in load order, without records whose FormID is 0. */
  findWinners(signature: number): Uint32Array {
    const { statuses, ids } = this.table;
    const winners = new Uint32Array(this.countEntries(signature));
    let count = 0;
    for (const plugin of this.plugins) {
      const firstEntry = this.getFirstEntry(plugin);
      const rows = this.getIndex(plugin).rowsOfType(signature);
      for (let index = 0; index < rows.length; index++) {
        const entry = firstEntry + rows[index];
        if (statuses[entry] === OverrideStatus.Winner && ids[entry] !== 0) winners[count++] = entry;
      }
    }
    return winners.subarray(0, count);
  }

  /** Returns those of `rows` of `plugin` that win: `rows` itself if all do. */
  filterWinners(plugin: LoadedPlugin, rows: Uint32Array): Uint32Array {
    const statuses = this.table.statuses.subarray(this.getFirstEntry(plugin));
    let count = 0;
    while (count < rows.length && statuses[rows[count]] === OverrideStatus.Winner) count++;
    if (count === rows.length) return rows;
    const winners = rows.slice();
    for (let index = count; index < rows.length; index++) {
      if (statuses[rows[index]] === OverrideStatus.Winner) winners[count++] = rows[index];
    }
    return winners.subarray(0, count);
  }

  /** Returns the winning children from all versions of `parent`. A child's winning version determines its parent. */
  findChildren(parent: LoadOrderFormId): number[] {
    const children = new Set<number>();
    for (const { plugin, rows } of this.#listChildRows(parent)) {
      const ids = this.getIds(plugin);
      for (const row of rows) {
        const winner = this.table.findWinner(ids[row]);
        if (winner !== NO_ENTRY && this.#getParentId(winner) === parent) children.add(winner);
      }
    }
    // A cell has one LAND, so the last one replaces the others even if their FormIDs differ.
    const landscapes = [...children].filter((entry) => this.getSignature(entry) === LAND).sort((a, b) => a - b);
    for (const replaced of landscapes.slice(0, -1)) children.delete(replaced);
    return [...children];
  }

  /** Returns the signatures of the children of all versions of `parent`. */
  listChildSignatures(parent: LoadOrderFormId): number[] {
    const signatures = new Set<number>();
    for (const { plugin, rows } of this.#listChildRows(parent))
      for (const row of rows) signatures.add(this.getIndex(plugin).getType(row));
    return [...signatures];
  }

  #listChildRows(parent: LoadOrderFormId): PluginRows[] {
    return this.table.findVersions(parent).map((version) => {
      const plugin = this.getPlugin(version);
      return { plugin, rows: this.getIndex(plugin).childrenOf(version - this.getFirstEntry(plugin)) };
    });
  }

  #getParentId(entry: number): LoadOrderFormId {
    const plugin = this.getPlugin(entry);
    const row = this.getIndex(plugin).parentOf(entry - this.getFirstEntry(plugin));
    return row === NO_ROW ? 0 : this.getIds(plugin)[row];
  }
}
