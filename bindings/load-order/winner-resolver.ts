import { NO_ENTRY } from "../../assembly/formid/layout.js";
import { signatureOf } from "../../schema/language/index.js";
import type { LoadOrderFormId } from "../formid/index.js";
import type { AnyRecord } from "../records/index.js";
import { EditorIdIndex } from "./editor-id-index.js";
import type { EntryTable } from "./entry-table.js";
import type { LoadedPlugin, PluginRows } from "./loaded-plugin.js";
import { Winners } from "./winners.js";

/** The game identifies a game setting by its editor ID, regardless of its FormID. */
const GAME_SETTING = signatureOf("GMST");

/** Finds winners and versions in one `EntryTable`, and applies the rule for game settings. */
export class WinnerResolver {
  readonly editorIds: EditorIdIndex;

  constructor(readonly entries: EntryTable) {
    this.editorIds = new EditorIdIndex(entries);
  }

  getWinner(id: LoadOrderFormId): AnyRecord | undefined {
    const entry = this.entries.table.findWinner(id);
    return entry === NO_ENTRY ? undefined : this.entries.getRecord(this.#findWinningEntry(entry));
  }

  /** Returns the signature of the winner of `id`. */
  findSignature(id: LoadOrderFormId): number | undefined {
    const entry = this.entries.table.findWinner(id);
    return entry === NO_ENTRY ? undefined : this.entries.getSignature(entry);
  }

  /** Returns the winners with `editorId` or, if there are none, those whose earlier versions had it. */
  findEditorId(editorId: string, signatures: readonly number[]): AnyRecord[] {
    const matches = this.editorIds.find(editorId, signatures);
    const current = matches.filter((entry) => this.entries.isWinner(entry));
    const winners = (current.length > 0 ? current : matches).map((entry) => this.#findWinningEntry(entry));
    return Array.from(new Set(winners), (entry) => this.entries.getRecord(entry));
  }

  listVersions(id: LoadOrderFormId): AnyRecord[] {
    const versions = this.entries.table.findVersions(id);
    const chain = versions.length === 0 ? versions : (this.#findSettingVersions(versions.at(-1)!) ?? versions);
    return chain.map((entry) => this.entries.getRecord(entry));
  }

  createWinners(signature: number): Winners {
    const all = this.entries.findWinners(signature);
    const effective = signature === GAME_SETTING ? all.filter((entry) => this.#findWinningEntry(entry) === entry) : all;
    return new Winners(effective, this.entries);
  }

  /** For each plugin that has any, the rows of the winners with one of `signatures`, by default any. */
  selectWinners(signatures?: readonly number[]): Required<PluginRows>[] {
    const { entries } = this;
    const hasSettings = signatures?.includes(GAME_SETTING) ?? true;
    return entries.plugins.flatMap((plugin) => {
      const index = entries.getIndex(plugin);
      let rows = entries.filterWinners(plugin, index.selectRows(signatures));
      if (hasSettings) {
        const first = entries.getFirstEntry(plugin);
        const settings = index.rowsOfType(GAME_SETTING).filter((row) => entries.isWinner(first + row));
        const superseded = new Set(settings.filter((row) => this.#findWinningEntry(first + row) !== first + row));
        if (superseded.size > 0) rows = rows.filter((row) => !superseded.has(row));
      }
      return rows.length > 0 ? [{ plugin, index, rows }] : [];
    });
  }

  /** Whether the record at `row` has no other version. False if finding out takes a search. */
  isOnlyVersion(plugin: LoadedPlugin, row: number): boolean {
    const entry = this.entries.getFirstEntry(plugin) + row;
    const versions = this.entries.table.findVersions(this.entries.table.ids[entry]);
    return versions.length === 1 && versions[0] === entry && this.entries.getSignature(entry) !== GAME_SETTING;
  }

  /** Returns the winning entry of the form of the loaded `entry`, which may be `entry` itself. */
  #findWinningEntry(entry: number): number {
    const id = this.entries.table.ids[entry];
    if (id === 0) return entry;
    const winner = this.entries.isWinner(entry) ? entry : this.entries.table.findWinner(id);
    return this.#findSettingVersions(winner)?.at(-1) ?? winner;
  }

  /** If `entry` is a GMST, returns all GMST entries with its editor ID, in load order. */
  #findSettingVersions(entry: number): readonly number[] | undefined {
    if (this.entries.getSignature(entry) !== GAME_SETTING) return undefined;
    const { editorId } = this.entries.getRecord(entry);
    return editorId ? this.editorIds.find(editorId, [GAME_SETTING]) : undefined;
  }
}
