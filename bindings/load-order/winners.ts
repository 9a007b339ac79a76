import { RecordFlag } from "../../assembly/container/layout.js";
import { NO_ENTRY } from "../../assembly/formid/layout.js";
import { findRangeIndex, type LoadOrderFormId } from "../formid/index.js";
import type { AnyRecord } from "../records/index.js";
import type { EntryTable } from "./entry-table.js";
import type { LoadedPlugin, PluginRows } from "./loaded-plugin.js";

/** The winners of one record type as columns, in the load order of the winning versions. Do not modify the columns. */
export class Winners<R extends AnyRecord = AnyRecord> {
  readonly count: number;
  readonly ids: Uint32Array;
  /** The load order position of each winner's plugin. */
  readonly plugins: Uint32Array;
  readonly #winners: Uint32Array;
  readonly #entries: EntryTable;
  /** Rows of the indexes of `#entries`, which may lack the cell groups. */
  readonly #sourceRows: Uint32Array;
  readonly #pluginsByPosition: LoadedPlugin[] = [];
  #rows: Uint32Array | undefined;
  #flags: Uint32Array | undefined;
  #lastIndex = -1;

  /** @internal */
  constructor(winners: Uint32Array, entries: EntryTable) {
    this.count = winners.length;
    [this.ids, this.plugins, this.#sourceRows] = [0, 1, 2].map(() => new Uint32Array(this.count));
    this.#winners = winners;
    this.#entries = entries;
    for (let index = 0; index < this.count;) index = this.#fillColumns(index, entries.getPlugin(winners[index]));
  }

  /** Each winner's row in its plugin's `index`. */
  get rows(): Uint32Array {
    if (this.#entries.hasCellTypes) return this.#sourceRows;
    return (this.#rows ??= this.#sourceRows.map((row, index) => {
      const plugin = this.getPlugin(index);
      return plugin.index.translateRow(this.#entries.getIndex(plugin), row);
    }));
  }

  /** Each winner's header flags. A deleted record can be a winner. */
  get flags(): Uint32Array {
    return (this.#flags ??= this.#readFlags());
  }

  /** Returns the column index of the form `id`, or -1. */
  indexOf(id: LoadOrderFormId): number {
    // Fast path: most callers look forms up in column order.
    if (this.#lastIndex + 1 < this.count && this.ids[this.#lastIndex + 1] === id) return ++this.#lastIndex;
    const entry = this.#entries.table.findWinner(id);
    const index = entry === NO_ENTRY ? -1 : findRangeIndex(this.#winners, entry);
    return index >= 0 && this.#winners[index] === entry ? (this.#lastIndex = index) : -1;
  }

  /** @internal Returns the column index of `record`, or -1 if that version is not the winner. */
  indexOfRecord({ plugin, fileFormId, sourceIndex, sourceRow }: AnyRecord): number {
    const index = this.indexOf((plugin as LoadedPlugin).fixUp(fileFormId));
    if (index < 0 || this.getPlugin(index) !== plugin) return -1;
    const { offsets } = this.#entries.getIndex(this.getPlugin(index));
    return offsets[this.#sourceRows[index]] === sourceIndex.offsets[sourceRow] ? index : -1;
  }

  getPlugin(index: number): LoadedPlugin {
    return this.#pluginsByPosition[this.plugins[index]];
  }

  getRecord(index: number): R {
    const plugin = this.getPlugin(index);
    return plugin.createRecord(this.#entries.getIndex(plugin), this.#sourceRows[index]) as R;
  }

  /** @internal Returns the winners from index `start` to `end`, grouped by plugin. */
  selectRows(start = 0, end = this.count): Required<PluginRows>[] {
    const selections: Required<PluginRows>[] = [];
    for (let first = start, next; first < end; first = next) {
      next = Math.min(findRangeIndex(this.plugins, this.plugins[first]) + 1, end);
      const plugin = this.getPlugin(first);
      selections.push({ plugin, index: this.#entries.getIndex(plugin), rows: this.#sourceRows.subarray(first, next) });
    }
    return selections;
  }

  /** @internal */
  isDeleted(index: number): boolean {
    return (this.flags[index] & RecordFlag.Deleted) !== 0;
  }

  #readFlags(): Uint32Array {
    return this.#sourceRows.map((row, index) => this.#entries.getIndex(this.getPlugin(index)).getFlags(row));
  }

  /** Fills the columns for the winners of `plugin`, starting at `index`. Returns the index after its last winner. */
  #fillColumns(index: number, plugin: LoadedPlugin): number {
    const { ids } = this;
    const rows = this.#sourceRows;
    const [winners, firstEntry, first] = [this.#winners, this.#entries.getFirstEntry(plugin), index];
    const pluginIds = this.#entries.getIds(plugin);
    this.#pluginsByPosition[plugin.position] = plugin;
    for (let row; index < winners.length && (row = winners[index] - firstEntry) < pluginIds.length; index++) {
      ids[index] = pluginIds[row];
      rows[index] = row;
    }
    this.plugins.fill(plugin.position, first, index);
    return index;
  }
}
