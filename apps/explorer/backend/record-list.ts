import { type FormKey, type LoadOrder, type LoadedPlugin, signatureOf } from "tes5";
import { getDisplayText, getRecordName, type RecordName } from "../../presentation/index.js";
import { getLoadedPlugins } from "./loaded-plugins.js";

export interface RecordQuery {
  readonly plugin?: string;
  readonly type?: string;
  readonly search?: string;
}

export interface RecordRow extends RecordName {
  readonly plugin: string;
  readonly isDeleted: boolean;
}

/** The matching rows of one plugin, in ascending order. */
interface PluginMatches {
  readonly plugin: LoadedPlugin;
  readonly rows: Uint32Array;
}

// These lists limit how many records a search decodes. Terrain records have no name, placed references have only an
// editor ID, and only dialogue records have text without an editor ID.
const DIALOGUE_SIGNATURES = ["INFO", "DIAL"].map(signatureOf);
const TERRAIN_SIGNATURES = ["LAND", "NAVM"].map(signatureOf);
const PLACED_SIGNATURES = ["REFR", "ACHR"].map(signatureOf);

const createRowRange = (count: number): Uint32Array => new Uint32Array(count).map((_, row) => row);

/** Every version of every record, filtered by a query. The page requests only the rows that it displays. */
export class RecordList {
  /** The lower-case editor ID and text of each row, for each plugin that has been searched. */
  readonly #searchTexts = new Map<LoadedPlugin, string[]>();
  #cached: { query: string; matches: PluginMatches[] } | undefined;

  constructor(private readonly order: LoadOrder) {}

  countRows(query: RecordQuery): number {
    return this.#getMatches(query).reduce((sum, { rows }) => sum + rows.length, 0);
  }

  getRows(query: RecordQuery, startIndex: number, endIndex: number): RecordRow[] {
    const recordRows: RecordRow[] = [];
    let precedingRowCount = 0;
    for (const { plugin, rows } of this.#getMatches(query)) {
      for (const row of rows.subarray(
        Math.max(0, startIndex - precedingRowCount),
        Math.max(0, endIndex - precedingRowCount),
      )) {
        const record = plugin.recordAt(row);
        recordRows.push({ ...getRecordName(record), plugin: plugin.name, isDeleted: record.isDeleted });
      }
      precedingRowCount += rows.length;
    }
    return recordRows;
  }

  /** Returns the list index of the record `key` in the plugin `version`, or -1. The default is the winning version. */
  findIndex(query: RecordQuery, key: FormKey, version: string | undefined): number {
    const record = this.order.versions(key).find(({ plugin }) => plugin.name === version) ?? this.order.get(key);
    let precedingRowCount = 0;
    for (const { plugin, rows } of this.#getMatches(query)) {
      if (plugin === record?.plugin && rows.includes(record.row)) return precedingRowCount + rows.indexOf(record.row);
      precedingRowCount += rows.length;
    }
    return -1;
  }

  #getMatches(query: RecordQuery): PluginMatches[] {
    if (this.#cached?.query !== JSON.stringify(query)) {
      const matches = getLoadedPlugins(this.order, query.plugin).map((plugin) => ({
        plugin,
        rows: this.#filterRows(plugin, query),
      }));
      this.#cached = { query: JSON.stringify(query), matches };
    }
    return this.#cached.matches;
  }

  #filterRows(plugin: LoadedPlugin, { type, search = "" }: RecordQuery): Uint32Array {
    const { index } = plugin;
    const rows = type ? index.rowsOfType(signatureOf(type)) : createRowRange(index.count);
    const searchText = search.trim().toLowerCase();
    if (searchText === "") return rows;
    const id = this.order.idOf(search.trim());
    const { ids } = plugin;
    const texts = this.#getSearchTexts(plugin);
    return rows.filter((row) => ids[row] === id || texts[row].includes(searchText));
  }

  #getSearchTexts(plugin: LoadedPlugin): string[] {
    let texts = this.#searchTexts.get(plugin);
    if (texts) return texts;
    const { types, count } = plugin.index;
    const rows = createRowRange(count).filter((row) => !TERRAIN_SIGNATURES.includes(types[row]));
    texts = new Array<string>(count).fill("");
    for (const [rowIndex, editorId] of plugin.editorIds(rows).entries()) {
      const row = rows[rowIndex];
      const mayHaveText =
        editorId === "" ? DIALOGUE_SIGNATURES.includes(types[row]) : !PLACED_SIGNATURES.includes(types[row]);
      const text = mayHaveText ? getDisplayText(plugin.recordAt(row)) : undefined;
      texts[row] = (text ? `${editorId}\n${text}` : editorId).toLowerCase();
    }
    this.#searchTexts.set(plugin, texts);
    return texts;
  }
}
