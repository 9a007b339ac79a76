import { isCellType } from "../../assembly/container/layout.js";
import { parseSignatures, PLACED_TYPES, signatureOf } from "../../schema/language/index.js";
import { findSimilarNames } from "../io/index.js";
import { readEditorIds } from "../columns/index.js";
import type { EntryTable } from "./entry-table.js";
import type { LoadedPlugin } from "./loaded-plugin.js";

/** The types that are looked up most often. They are searched first. */
const PRIORITY_TYPES = parseSignatures("QUST NPC_ DIAL INFO DLBR SCEN VTYP FACT GLOB FLST KYWD RACE");
/** About 90% of a game's records, and few have an editor ID. LAND never has one, so it is not searched. */
const CELL_TYPE_GROUPS = [["WRLD", "ACHR"], ["CELL"], PLACED_TYPES.filter((type) => type !== "ACHR"), ["NAVM"]].map(
  (types) => types.map(signatureOf),
);

/** The editor IDs of one record type. */
class EditorIdTable {
  /** The distinct editor IDs, each in the letter case of its first occurrence. */
  readonly editorIds: string[] = [];
  /** Keyed by lower-case editor ID. A single entry, the common case, is stored without an array. */
  readonly #entries = new Map<string, number | number[]>();

  add(editorId: string, entry: number): void {
    const key = editorId.toLowerCase();
    const existing = this.#entries.get(key);
    if (existing === undefined) this.editorIds.push(editorId);
    if (Array.isArray(existing)) existing.push(entry);
    else this.#entries.set(key, existing === undefined ? entry : [existing, entry]);
  }

  getEntries(editorId: string): number | number[] {
    return this.#entries.get(editorId.toLowerCase()) ?? [];
  }
}

/** Returns the groups of types in the order in which `get` without types searches them. */
export function listTypeGroups(plugins: readonly LoadedPlugin[]): (readonly number[])[] {
  const signatures = new Set(plugins.flatMap(({ file }) => [...file.initialIndex.typeCounts().keys()]));
  const otherTypes = [...signatures].filter((type) => !PRIORITY_TYPES.includes(type) && !isCellType(type));
  return [PRIORITY_TYPES, otherTypes, ...CELL_TYPE_GROUPS];
}

/** Maps editor IDs to entries. The editor IDs of a record type are read on the first lookup in that type. */
export class EditorIdIndex {
  readonly #bySignature = new Map<number, EditorIdTable>();

  constructor(private readonly entries: EntryTable) {}

  /** Returns the entries with `editorId` and one of `signatures`, in load order. */
  find(editorId: string, signatures: readonly number[]): number[] {
    return this.#getTables(signatures)
      .flatMap((table) => table.getEntries(editorId))
      .sort((a, b) => a - b);
  }

  suggest(editorId: string, signatures: readonly number[]): string[] {
    const candidates = this.#getTables(signatures).flatMap(({ editorIds }) => editorIds);
    return findSimilarNames(editorId, candidates);
  }

  #getTables(types: readonly number[]): EditorIdTable[] {
    const signatures = [...new Set(types)];
    const unread = signatures.filter((signature) => !this.#bySignature.has(signature));
    if (unread.length > 0)
      for (const [signature, table] of this.#readTables(unread)) this.#bySignature.set(signature, table);
    return signatures.map((signature) => this.#bySignature.get(signature)!);
  }

  /** Reads all `signatures` in one pass per plugin, because there may be thousands of files to open. */
  #readTables(signatures: readonly number[]): Map<number, EditorIdTable> {
    const bySignature = new Map(signatures.map((signature) => [signature, new EditorIdTable()]));
    const { entries } = this;
    const selections = entries.plugins.map((plugin) => {
      const index = entries.getIndex(plugin);
      return { source: plugin.columnSource, index, rows: index.selectRows(signatures) };
    });
    const editorIds = readEditorIds(selections);
    let tableRow = 0;
    selections.forEach(({ rows }, pluginIndex) => {
      const firstEntry = entries.table.starts[pluginIndex];
      for (let position = 0; position < rows.length; position++) {
        const editorId = editorIds.get(tableRow++);
        const entry = firstEntry + rows[position];
        if (editorId && entries.isLoaded(entry)) bySignature.get(entries.getSignature(entry))!.add(editorId, entry);
      }
    });
    return bySignature;
  }
}
