// Packages and scripts can make an actor say any topic, and scripts can start any quest. A script references a form
// through a property, directly or in a form list.

import {
  createFieldLinkReader,
  type FieldLinkReader,
  type LoadedPlugin,
  selectVersions,
  type VersionSelection,
} from "../../../bindings/load-order/index.js";
import type { AnyRecord, Link, RecordType } from "../../../bindings/records/index.js";
import { PLACED_TYPES } from "../../../schema/language/index.js";
import { getScriptedBaseTypes, LinkIndex } from "../../game-data/index.js";
import { isQuest } from "./quest.js";
import type { ScriptReference } from "./topic-graph.js";
import type { FormStore } from "./form-store.js";
import type { Quest, Topic } from "./types.js";

/** Besides scripts: a form list's entries, a package's inputs and events, and the stops of a patrol. */
const FIELDS = ["scripts", "entries", "inputs", "onBegin", "onEnd", "onChange", "patrol"];

/** The alias ID of a script property that holds a form, and not an alias of that form. */
const NO_ALIAS = -1;

/** The links in `FIELDS` of the records of some types. Each plugin is read on first use. */
class FieldLinkIndex {
  readonly #readLinks: FieldLinkReader;
  readonly #byPlugin = new Map<LoadedPlugin, { selection: VersionSelection; links: LinkIndex }>();

  constructor(private readonly types: readonly RecordType[]) {
    this.#readLinks = createFieldLinkReader(types, FIELDS);
  }

  findRecords(plugin: LoadedPlugin, target: Topic | Quest): AnyRecord[] {
    const {
      selection: { index, rows },
      links,
    } = this.#byPlugin.getOrInsertComputed(plugin, () => {
      const selection = selectVersions(plugin, this.types);
      const { ids, offsets } = this.#readLinks(selection);
      return { selection, links: new LinkIndex(ids, offsets) };
    });
    return Array.from(new Set(links.findRows(target.id)), (position) => plugin.createRecord(index, rows[position]));
  }
}

export class ScriptReferenceIndex {
  readonly #store: FormStore;
  #baseRecords: FieldLinkIndex | undefined;
  #placedRecords: FieldLinkIndex | undefined;
  #pluginsByMaster: Map<unknown, LoadedPlugin[]> | undefined;

  constructor(store: FormStore) {
    this.#store = store;
  }

  /**
   * Returns the other winning records that reference `form`. Placed references are most of a master file, so they are
   * searched only if no other record references it.
   */
  findReferences(form: Topic | Quest): ScriptReference[] {
    const references = this.#search(
      (this.#baseRecords ??= new FieldLinkIndex([...getScriptedBaseTypes(), "FLST"])),
      form,
    );
    return references.length > 0
      ? references
      : this.#search((this.#placedRecords ??= new FieldLinkIndex(PLACED_TYPES)), form);
  }

  #search(index: FieldLinkIndex, form: Topic | Quest): ScriptReference[] {
    const { order } = this.#store;
    const isForm = (link: Link): boolean => order.idOf(link) === form.id;
    return this.#getDependentPlugins(form)
      .flatMap((plugin) => index.findRecords(plugin, form))
      .filter((record) => order.idOf(record) !== form.id && order.get(record)?.plugin === record.plugin)
      .filter((record) => !isQuest(form) || record.type === "FLST" || listPropertyForms(record).some(isForm))
      .map((record) => ({ kind: record.type === "PACK" ? "package" : "script", record }));
  }

  #getDependentPlugins(form: Topic | Quest): LoadedPlugin[] {
    const { order } = this.#store;
    if (!this.#pluginsByMaster) {
      this.#pluginsByMaster = new Map();
      for (const plugin of order.plugins) {
        if (plugin.missing) continue;
        for (const owner of [plugin, ...plugin.masters]) this.#pluginsByMaster.getOrInsert(owner, []).push(plugin);
      }
    }
    return this.#pluginsByMaster.get(order.ownerOf(form.id)) ?? [];
  }
}

/** Returns the forms that the script properties of `record` hold. A property that holds an alias also links to a quest. */
function listPropertyForms(record: AnyRecord): Link[] {
  if (!("scripts" in record) || !record.scripts) return [];
  const aliases = (record.type === "QUST" && record.scripts.fragments?.aliases) || [];
  return [record.scripts, ...aliases]
    .flatMap(({ attached }) => attached)
    .flatMap(({ properties }) => properties)
    .flatMap(({ value }) => [value].flat())
    .flatMap((value) => (typeof value === "object" && value.alias === NO_ALIAS && value.form ? value.form : []));
}
