// Lookups for the location hierarchy, cells and placed references.

import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { type LoadOrder, selectVersions, WinnerColumns } from "../../bindings/load-order/index.js";
import { type Actor, ActorFlag } from "./actors.js";
import type { Forms } from "./forms.js";
import { NO_NUMBERS, readNumberList } from "./number-lists.js";
import { type PlacedRecord, PlacedRecords } from "./placed-records.js";

interface Ancestry {
  /** The location itself, then each parent. */
  readonly locations: readonly LoadOrderFormId[];
  /** False if the last location is in a missing master, and so may have further parents. */
  readonly complete: boolean;
}

export interface Cell {
  readonly isInterior: boolean;
  readonly worldspace: LoadOrderFormId;
  /** 0 if the cell has no location. Undefined if a missing master may define it. */
  readonly location: LoadOrderFormId | undefined;
}

const CELL_PATHS = ["recordFlags", "parent", "cellFlags", "location", "encounterZone"] as const;

interface Location {
  readonly parent: LoadOrderFormId;
  readonly keywords: readonly LoadOrderFormId[];
}

interface AreaSettings {
  readonly zone: LoadOrderFormId;
  readonly location: LoadOrderFormId;
}

export class LocationIndex {
  readonly #ancestries = new Map<LoadOrderFormId, Ancestry>();
  readonly #cells = new Map<LoadOrderFormId, Cell | undefined>();
  readonly #areaSettings = new Map<LoadOrderFormId, AreaSettings>();
  readonly #locations = new Map<LoadOrderFormId, Location>();
  readonly #placedRecords: PlacedRecords;
  readonly #cellColumns: WinnerColumns<"CELL", (typeof CELL_PATHS)[number]>;
  readonly #locationColumns: WinnerColumns<"LCTN", "parentLocation" | "keywords">;
  readonly #modReferences = new Map<"ACHR" | "REFR", Map<LoadOrderFormId, Set<LoadOrderFormId>>>();
  #sublocations: Map<LoadOrderFormId, LoadOrderFormId[]> | undefined;

  constructor(
    private readonly order: LoadOrder,
    private readonly forms: Forms,
  ) {
    this.#placedRecords = new PlacedRecords(order);
    this.#cellColumns = new WinnerColumns(order, "CELL", CELL_PATHS);
    this.#locationColumns = new WinnerColumns(order, "LCTN", ["parentLocation", "keywords"]);
  }

  getAncestry(location: LoadOrderFormId): Ancestry {
    return this.#ancestries.getOrInsertComputed(location, () => {
      const chain = new Set(location ? [location] : []);
      for (const current of chain) {
        const parent = this.#getLocation(current).parent;
        if (parent) chain.add(parent);
      }
      const locations = [...chain];
      return { locations, complete: !this.forms.isInMissingMaster(locations.at(-1) ?? 0) };
    });
  }

  /** Returns `location` and all its loaded descendants. */
  getDescendants(location: LoadOrderFormId): LoadOrderFormId[] {
    if (!this.#sublocations) {
      this.#sublocations = new Map();
      for (const id of this.order.winners("LCTN").ids)
        this.#sublocations.getOrInsert(this.#getLocation(id).parent, []).push(id);
    }
    const descendants = new Set([location]);
    for (const parent of descendants) for (const child of this.#sublocations.get(parent) ?? []) descendants.add(child);
    return [...descendants];
  }

  /** Returns undefined if `location` is in a missing master. */
  hasKeyword(location: LoadOrderFormId, keyword: LoadOrderFormId): boolean | undefined {
    if (this.forms.isInMissingMaster(location)) return undefined;
    return this.#getLocation(location).keywords.includes(keyword);
  }

  getCell(id: LoadOrderFormId): Cell | undefined {
    return this.#cells.getOrInsertComputed(id, () => this.#readCell(id));
  }

  getPlacedRecord(reference: LoadOrderFormId): PlacedRecord | undefined {
    return this.#placedRecords.get(reference);
  }

  /** Returns the base form of `reference`, or 0 if it is not a loaded reference. */
  getBase(reference: LoadOrderFormId): LoadOrderFormId {
    return this.getPlacedRecord(reference)?.base ?? 0;
  }

  /** Returns the persistent location of `reference`, or else its cell's location: 0 for none, undefined if unknown. */
  getEditorLocation(reference: LoadOrderFormId): LoadOrderFormId | undefined {
    const placed = this.getPlacedRecord(reference);
    return placed && (placed.location || this.getCell(placed.parent)?.location);
  }

  /** Returns the location reference types (XLRT) of `reference`. */
  getReferenceTypes(reference: LoadOrderFormId): readonly LoadOrderFormId[] {
    return this.getPlacedRecord(reference)?.referenceTypes ?? NO_NUMBERS;
  }

  /** Returns the references that place `npc`. The first call reads every ACHR record. */
  getReferences(npc: LoadOrderFormId): readonly LoadOrderFormId[] {
    return this.#placedRecords.findActorReferences(npc);
  }

  /**
   * Whether the game has only one instance of `actor`. Mods often omit the Unique flag, so their references are
   * counted. Those in master files are not, because that would read every reference of the base game.
   */
  hasSingleInstance(actor: Actor): boolean {
    if (actor.flags & ActorFlag.Unique) return true;
    const owner = this.order.ownerOf(actor.id)!;
    if (owner.missing || owner.isMaster) return false;
    const placed = this.#modReferences.getOrInsertComputed(actor.isNpc ? "ACHR" : "REFR", (type) =>
      this.#readModReferences(type),
    );
    return (placed.get(actor.id)?.size ?? 0) <= 1;
  }

  /** Maps each base form to its references in any version of a plugin that is not a master file. */
  #readModReferences(type: "ACHR" | "REFR"): Map<LoadOrderFormId, Set<LoadOrderFormId>> {
    const { order } = this;
    const mods = order.loadedPlugins.filter(({ isMaster }) => !isMaster);
    const table = order.readColumnsSync(
      type,
      ["formId", "base"],
      mods.map((plugin) => selectVersions(plugin, [type])),
    );
    const ids = table.getColumn("formId").values;
    const placed = new Map<LoadOrderFormId, Set<LoadOrderFormId>>();
    table
      .getColumn("base")
      .values.forEach((base, row) => placed.getOrInsertComputed(base, () => new Set()).add(ids[row]));
    return placed;
  }

  /** The location comes from the first of these that has one: the encounter zone, the cell, the worldspace. */
  #readCell(id: LoadOrderFormId): Cell | undefined {
    const found = this.#cellColumns.findRow(id);
    if (!found || found.table.getColumn("recordFlags").has(found.row, "deleted")) return undefined;
    const { table, row } = found;
    const worldspace = table.getColumn("parent").values[row];
    const worldspaceData = this.#getAreaSettings(worldspace);
    const zone = table.getColumn("encounterZone").values[row] || worldspaceData.zone;
    const location = this.forms.isInMissingMaster(zone)
      ? undefined
      : this.#getAreaSettings(zone).location || table.getColumn("location").values[row] || worldspaceData.location;
    return { isInterior: table.getColumn("cellFlags").has(row, "interior"), worldspace, location };
  }

  /** `id` is a worldspace or an encounter zone. */
  #getAreaSettings(id: LoadOrderFormId): AreaSettings {
    return this.#areaSettings.getOrInsertComputed(id, () => {
      const { order } = this;
      const area = order.get(id, "WRLD", "ECZN");
      return { zone: area?.type === "WRLD" ? order.idOf(area.encounterZone) : 0, location: order.idOf(area?.location) };
    });
  }

  #getLocation(id: LoadOrderFormId): Location {
    return this.#locations.getOrInsertComputed(id, () => {
      const found = this.#locationColumns.findRow(id);
      if (!found) return { parent: 0, keywords: NO_NUMBERS };
      const { table, row } = found;
      return {
        parent: table.getColumn("parentLocation").values[row],
        keywords: readNumberList(table.getColumn("keywords"), row),
      };
    });
  }
}
