import { GroupType } from "../../assembly/container/layout.js";
import { readEditorIds } from "../columns/index.js";
import { Tes5Error } from "../io/index.js";
import type { PluginFile, RecordIndex } from "../plugin/index.js";
import { type Fixup, type FormKey, type LoadOrderFormId, readLinks } from "../formid/index.js";
import { type AnyRecord, TypedPlugin } from "../records/index.js";
import { isOfficialMaster, type LoadPlan } from "../discovery/index.js";

export type OrderEntry = LoadedPlugin | MissingPlugin;

/** A master that is missing, inactive, unreadable or past the plugin limit. Its forms have keys but no records. */
export interface MissingPlugin {
  readonly name: string;
  /** The index in the load order's `plugins`. */
  readonly position: number;
  readonly slot: null;
  readonly missing: true;
  /** The names of the plugins that have it as a master. */
  readonly neededBy: string[];
}

/** Some records of one plugin, as ascending rows. */
export interface PluginRows {
  readonly plugin: LoadedPlugin;
  readonly rows: Uint32Array;
  /** The index that `rows` refer to. Defaults to `plugin.index`. */
  readonly index?: RecordIndex;
}

/** The members of `LoadOrder` that a plugin uses to resolve its masters and links. `LoadOrder` documents each. */
interface LoadOrderContext {
  readonly plan: LoadPlan;
  readonly entries: { getIds(plugin: LoadedPlugin): Uint32Array };
  findSignature(id: LoadOrderFormId): number | undefined;
  plugin(name: string): OrderEntry | undefined;
  get(id: LoadOrderFormId): AnyRecord | undefined;
  formIdOf(id: LoadOrderFormId): number | null;
  keyOf(id: LoadOrderFormId): FormKey;
}

const hasFormIdLabel = (type: GroupType): boolean =>
  type === GroupType.WorldChildren || (type >= GroupType.CellChildren && type <= GroupType.DistantChildren);

/** A plugin in a load order. Its links resolve to the winners. */
export class LoadedPlugin extends TypedPlugin {
  readonly missing = false;
  /** The index in the load order's `plugins`. */
  readonly position: number;
  /** "02", or "FE001" for a light plugin. Null if it depends on whether a missing master is light. */
  readonly slot: string | null;
  /** Whether the edition loads it as a light plugin, based on its flag or its extension. */
  readonly isLight: boolean;
  /** Whether the edition loads it before the non-master plugins. */
  readonly isMaster: boolean;
  /** True for Skyrim.esm, Update.esm, the masters of the official add-ons, and Creation Club plugins. */
  readonly isOfficial: boolean;
  /** @internal */
  readonly fixup: Fixup;
  readonly #order: LoadOrderContext;

  /** @internal */
  constructor(order: LoadOrderContext, file: PluginFile, position: number, slot: string | null, fixup: Fixup) {
    const planned = order.plan.plugins[position];
    super(file, {
      codePage: order.plan.codePage,
      strings: planned.strings,
      getSignature: (fileFormId) => order.findSignature(fixup.remapFormId(fileFormId)),
      remapInPlace: (fileFormIds) => fixup.remapFormIds(fileFormIds, fileFormIds),
      getKey: (id) => order.keyOf(id),
      findRecord: (fileFormId) => order.get(fixup.remapFormId(fileFormId)),
      toLoadOrderFormId: (fileFormId) => order.formIdOf(fixup.remapFormId(fileFormId)),
    });
    this.position = position;
    this.slot = slot;
    this.isLight = planned.isLight!;
    this.isMaster = planned.isMasterLike;
    this.isOfficial = isOfficialMaster(file.name);
    this.fixup = fixup;
    this.#order = order;
  }

  /** The plugin's masters, in header order. */
  get masters(): OrderEntry[] {
    return this.header.masters.map((name) => this.#order.plugin(name)!);
  }

  /** The load-order ID of each row of `index`. Do not modify the array. */
  get ids(): Uint32Array {
    return this.#order.entries.getIds(this);
  }

  /** Converts a FormID as stored in this file to a load-order ID. */
  fixUp(fileFormId: number): LoadOrderFormId {
    return this.fixup.remapFormId(fileFormId >>> 0);
  }

  /** Applies `fixUp` to each of `fileFormIds`, and returns a new array. */
  fixUpAll(fileFormIds: Uint32Array): Uint32Array {
    return this.fixup.remapFormIds(fileFormIds);
  }

  /** Returns the canonical form key, regardless of the letter case in this file's master list. */
  override keyOf(fileFormId: number): FormKey {
    return this.#order.keyOf(this.fixUp(fileFormId));
  }

  /** Returns the labels of `index.groups`, with the FormID labels converted to load-order IDs. */
  groupLabels(): Uint32Array {
    const { labels, types } = this.index.groups;
    const ids = this.fixup.remapFormIds(labels.map((label, group) => (hasFormIdLabel(types[group]) ? label : 0)));
    return labels.map((label, group) => (hasFormIdLabel(types[group]) ? ids[group] : label));
  }

  /** Returns the load-order ID of each non-null FormID in the fields of the record at `row`, in file order. */
  fieldIds(row: number): Uint32Array {
    return readLinks(this, row);
  }

  /**
   * Returns the editor ID ("" if none) of each of the ascending `rows`, by default all. Much faster than record views.
   */
  editorIds(rows: Uint32Array = this.index.selectRows()): string[] {
    const { index } = this;
    const invalid = rows.findIndex((row, position) => row >= index.count || (position > 0 && row < rows[position - 1]));
    if (invalid >= 0) {
      const message = `Invalid rows[${invalid}] = ${rows[invalid]} for ${this.name}: rows must be in ascending order and less than the record count ${index.count}.`;
      throw new Tes5Error("bad-argument", message);
    }
    const editorIds = readEditorIds([{ source: this.columnSource, index, rows }]);
    return Array.from(rows, (_, position) => editorIds.get(position) ?? "");
  }
}
