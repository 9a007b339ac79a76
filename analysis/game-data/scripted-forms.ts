// Finds the forms that script properties reference. A script is assumed to modify only those factions and form lists.

import { listTypesWithField } from "../../bindings/columns/index.js";
import { IdTable, type LoadOrderFormId } from "../../bindings/formid/index.js";
import { createFieldLinkReader, type LoadOrder, selectVersions } from "../../bindings/load-order/index.js";
import type { RecordType } from "../../bindings/records/index.js";
import { PLACED_TYPES } from "../../schema/language/index.js";
import type { ActorColumns } from "./actor-columns.js";

let scriptedBaseTypes: readonly RecordType[] | undefined;

/** Returns the record types that can have scripts, except for placed references. */
export function getScriptedBaseTypes(): readonly RecordType[] {
  const placedTypes: readonly string[] = PLACED_TYPES;
  return (scriptedBaseTypes ??= listTypesWithField("scripts").filter(
    (type) => !placedTypes.includes(type),
  ) as RecordType[]);
}

export class ScriptedForms {
  #referenced: IdTable | undefined;

  constructor(
    private readonly order: LoadOrder,
    private readonly actors: ActorColumns,
  ) {}

  /** Whether a script property references `form`. The first call reads the scripts of every plugin. */
  has(form: LoadOrderFormId): boolean {
    return (this.#referenced ??= new IdTable(this.#readReferencedForms())).findLastIndex(form) >= 0;
  }

  #readReferencedForms(): Uint32Array {
    const { order, actors } = this;
    const baseTypes = getScriptedBaseTypes().filter((type) => type !== "NPC_");
    // The game's own masters have hundreds of thousands of placed references, which are not read.
    const selections = order.loadedPlugins.map((plugin) =>
      selectVersions(plugin, plugin.isOfficial ? baseTypes : [...baseTypes, ...PLACED_TYPES]),
    );
    // NPCs are compressed, and few have scripts.
    let actorRow = 0;
    for (const { plugin, index, rows } of order.winners("NPC_").selectRows())
      selections.push({ plugin, index, rows: rows.filter(() => actors.hasScripts(actorRow++)) });

    const parts = selections.map(createFieldLinkReader([...baseTypes, "NPC_", ...PLACED_TYPES], ["scripts"]));
    const forms = new Uint32Array(parts.reduce((count, { ids }) => count + ids.length, 0));
    parts.reduce((start, { ids }) => (forms.set(ids, start), start + ids.length), 0);
    return forms;
  }
}
