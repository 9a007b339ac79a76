// Without a list of active plugins, the load order is one of several valid ones. This finds the dialogue records whose
// winning version, and the topics whose line order, would differ in another.

import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { LoadedPlugin, LoadOrder, OrderEntry } from "../../../bindings/load-order/index.js";
import type { AnyRecord } from "../../../bindings/records/index.js";
import type { DialogueForm, Topic } from "../model/types.js";

/** The fields that line selection reads. Versions that differ only in other fields give the same verdict. */
const SELECTION_FIELDS = {
  INFO: ["conditions", "infoFlags", "resetHours", "linksTo", "walkAwayTopic"],
  DIAL: ["quest", "branch", "subtypeCode"],
  DLBR: ["quest", "branchFlags", "startingTopic"],
  QUST: ["questFlags", "priority", "event", "dialogueConditions"],
} as const;

type SelectionRecordType = keyof typeof SELECTION_FIELDS;

/** Two plugins of which either can load last. The second does in this load order. */
export type UnorderedPlugins = readonly [LoadedPlugin, LoadedPlugin];

export class OrderDependence {
  readonly #order: LoadOrder;
  /** False if every valid load order gives the same result. */
  readonly #isOrderUnknown: boolean;
  readonly #ancestors = new Map<LoadedPlugin, Set<OrderEntry>>();
  readonly #pluginsByTopic = new Map<Topic, UnorderedPlugins | undefined>();
  #pluginsByForm: Map<LoadOrderFormId, UnorderedPlugins> | undefined;

  constructor(order: LoadOrder) {
    this.#order = order;
    this.#isOrderUnknown =
      !order.isRealOrder && order.plugins.filter((plugin) => !plugin.missing && !plugin.isOfficial).length > 1;
  }

  /** Returns two plugins whose versions of `form` differ, and of which either can win. */
  findOverridingPlugins(form: DialogueForm | undefined): UnorderedPlugins | undefined {
    if (!this.#isOrderUnknown || !form) return undefined;
    return (this.#pluginsByForm ??= this.#indexOverrides()).get(form.id);
  }

  /** Returns two plugins that both position lines in `topic`, and of which either can do so last. */
  findPositioningPlugins(topic: Topic): UnorderedPlugins | undefined {
    if (!this.#isOrderUnknown) return undefined;
    return this.#pluginsByTopic.getOrInsertComputed(topic, () => {
      const changes = topic.isMerged ? topic.history.changes : [];
      const plugins = [...new Set(changes.filter(({ action }) => action !== "overrode").map(({ plugin }) => plugin))];
      const index = plugins.findIndex((plugin, next) => next > 0 && this.#canLoadAfter(plugins[next - 1], plugin));
      return index < 0 ? undefined : [plugins[index - 1], plugins[index]];
    });
  }

  /** Whether `topic` or one of its lines may differ in another load order. */
  affectsTopic(topic: Topic): boolean {
    return this.#isOrderUnknown && topic.lines.some((line) => this.findOverridingPlugins(line));
  }

  #canLoadAfter(earlier: LoadedPlugin, later: LoadedPlugin): boolean {
    return !earlier.isOfficial && earlier.isMaster === later.isMaster && !this.#getAncestors(later).has(earlier);
  }

  #getAncestors(plugin: LoadedPlugin): Set<OrderEntry> {
    return this.#ancestors.getOrInsertComputed(plugin, () => {
      const ancestors = new Set(plugin.masters);
      for (const ancestor of ancestors)
        for (const master of ancestor.missing ? [] : ancestor.masters) ancestors.add(master);
      return ancestors;
    });
  }

  #indexOverrides(): Map<LoadOrderFormId, UnorderedPlugins> {
    const order = this.#order;
    const pluginsByForm = new Map<LoadOrderFormId, UnorderedPlugins>();
    for (const type of Object.keys(SELECTION_FIELDS) as SelectionRecordType[]) {
      const serialize = (record: AnyRecord): string =>
        JSON.stringify([
          record.isDeleted,
          ...SELECTION_FIELDS[type].map((name) => Reflect.get(record, name) as unknown),
        ]);
      const winners = order.winners(type);
      winners.ids.forEach((id, index) => {
        const winningPlugin = winners.getPlugin(index);
        if (winningPlugin === order.ownerOf(id)) return;
        const versions = order.versions(id);
        const alternative = versions
          .slice(0, -1)
          .findLast(
            (version) =>
              this.#canLoadAfter(order.getPluginOfRecord(version), winningPlugin) &&
              serialize(version) !== serialize(versions.at(-1)!),
          );
        if (alternative) pluginsByForm.set(id, [order.getPluginOfRecord(alternative), winningPlugin]);
      });
    }
    return pluginsByForm;
  }
}
