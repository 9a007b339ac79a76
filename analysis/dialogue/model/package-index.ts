// Finds who runs an AI package. An NPC record, a quest alias, a scene action or a form list can hold one.

import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { TableOf } from "../../../bindings/columns/index.js";
import type { RecordOf } from "../../../bindings/records/index.js";
import type { FormStore } from "./form-store.js";
import type { Quest, Scene } from "./types.js";

/** `packages` is the holder's list. The game runs the first package of a list whose conditions pass. */
export type PackageHolder = { readonly packages: readonly LoadOrderFormId[] } & (
  | { readonly kind: "npc" | "list"; readonly id: LoadOrderFormId }
  | { readonly kind: "alias"; readonly quest: Quest; readonly alias: number }
  | { readonly kind: "scene"; readonly scene: Scene; readonly alias: number; readonly phase: number }
);

export class PackageIndex {
  readonly #store: FormStore;
  #holders: Map<LoadOrderFormId, PackageHolder[]> | undefined;
  #topicInputs: TableOf<RecordOf<"PACK">, "inputs.topics.value"> | undefined;

  constructor(store: FormStore) {
    this.#store = store;
  }

  /** The first call reads the package lists of every NPC, quest, scene and form list. */
  getHolders(packageId: LoadOrderFormId): readonly PackageHolder[] {
    if (!this.#holders) {
      this.#holders = new Map();
      for (const holder of this.#readHolders())
        for (const id of new Set(holder.packages)) this.#holders.getOrInsert(id, []).push(holder);
    }
    return this.#holders.get(packageId) ?? [];
  }

  /** Returns the packages that request dialogue by `subtypeCode`, such as "PFGT", instead of naming a topic. */
  findBySubtype(subtypeCode: string): RecordOf<"PACK">[] {
    const table = (this.#topicInputs ??= this.#store.order.readColumnsSync("PACK", ["inputs.topics.value"]));
    return Array.from(table.getColumn("inputs.topics.value")).flatMap((inputs, row) =>
      inputs?.some((values) => values?.includes(subtypeCode)) ? table.getRecord(row) : [],
    );
  }

  *#readHolders(): Iterable<PackageHolder> {
    const store = this.#store;
    const { order } = store;
    const toIds = (links: readonly (number | null)[] | null | undefined): LoadOrderFormId[] =>
      links?.filter((id) => id !== null) ?? [];

    for (const { formId, packages } of order.readColumnsSync("NPC_", ["formId", "packages"]).toObjects())
      yield { kind: "npc", id: formId!, packages: toIds(packages) };

    for (const row of order.readColumnsSync("QUST", ["formId", "aliases.id", "aliases.packages"]).toObjects()) {
      for (const [index, packages] of row["aliases.packages"]?.entries() ?? []) {
        const alias = row["aliases.id"]![index] ?? -1;
        if (packages?.length)
          yield { kind: "alias", quest: store.getQuest(row.formId!), alias, packages: toIds(packages) };
      }
    }

    const scenePaths = ["formId", "actions.alias", "actions.startPhase", "actions.packages"] as const;
    for (const row of order.readColumnsSync("SCEN", scenePaths).toObjects()) {
      for (const [index, packages] of row["actions.packages"]?.entries() ?? []) {
        if (!packages?.length) continue;
        const scene = store.getSceneByIndex(order.winners("SCEN").indexOf(row.formId!));
        const [alias, phase] = [row["actions.alias"]![index] ?? -1, row["actions.startPhase"]![index] ?? 0];
        yield { kind: "scene", scene, alias, phase, packages: toIds(packages) };
      }
    }

    for (const { formId, entries } of order.readColumnsSync("FLST", ["formId", "entries"]).toObjects())
      yield { kind: "list", id: formId!, packages: toIds(entries).filter((id) => order.typeOf(id) === "PACK") };
  }
}
