// Finds a reference that places an NPC. Such a reference is nearly always in the NPC's own plugin, so the plugins are
// read one at a time, and the cells of the base game are not read for a mod's NPC.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { listSelectedIds, type LoadedPlugin, type LoadOrder, selectVersions } from "../../bindings/load-order/index.js";
import type { LocationIndex } from "./location-index.js";

export class ActorPlacements {
  readonly #referencesByPlugin = new Map<LoadedPlugin, Map<LoadOrderFormId, LoadOrderFormId[]>>();

  constructor(
    private readonly order: LoadOrder,
    private readonly locationIndex: LocationIndex,
  ) {}

  /** Returns the first reference whose winning version places `npc`, or undefined if there is none. */
  findReference(npc: LoadOrderFormId): LoadOrderFormId | undefined {
    for (const plugin of this.order.plugins.slice(this.order.ownerOf(npc)?.position)) {
      if (plugin.missing) continue;
      const references = this.#referencesByPlugin.getOrInsertComputed(plugin, () => this.#readReferences(plugin));
      const reference = references.get(npc)?.find((candidate) => this.locationIndex.getBase(candidate) === npc);
      if (reference) return reference;
    }
    return undefined;
  }

  /** Returns the ACHR records of `plugin` by base form. */
  #readReferences(plugin: LoadedPlugin): Map<LoadOrderFormId, LoadOrderFormId[]> {
    const selection = selectVersions(plugin, ["ACHR"]);
    const bases = this.order.readColumnsSync("ACHR", ["base"], [selection]).getColumn("base").values;
    const references = new Map<LoadOrderFormId, LoadOrderFormId[]>();
    listSelectedIds(selection).forEach((id, index) => references.getOrInsert(bases[index], []).push(id));
    return references;
  }
}
