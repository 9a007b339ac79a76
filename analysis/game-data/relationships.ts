import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";

/** A RELA record, from the viewpoint of one of its two NPCs. */
export interface Relationship {
  readonly other: LoadOrderFormId;
  /** The value that conditions use: from 4 (lover) to -4 (archnemesis). */
  readonly rank: number;
  readonly association: LoadOrderFormId;
}

const RANK_VALUES: Readonly<Record<string | number, number | undefined>> = {
  lover: 4,
  ally: 3,
  confidant: 2,
  friend: 1,
  acquaintance: 0,
  rival: -1,
  foe: -2,
  enemy: -3,
  archnemesis: -4,
};

/** Indexes each relationship under both of its NPCs. Relationships are not inherited from templates. */
export function readRelationships(order: LoadOrder): ReadonlyMap<LoadOrderFormId, readonly Relationship[]> {
  const relationships = new Map<LoadOrderFormId, Relationship[]>();
  const table = order.readColumnsSync("RELA", ["recordFlags", "parentActor", "childActor", "rank", "associationType"]);
  for (let row = 0; row < table.rowCount; row++) {
    const parent = table.getColumn("parentActor").values[row];
    const child = table.getColumn("childActor").values[row];
    const rank = RANK_VALUES[table.getColumn("rank").get(row) ?? "lover"];
    if (!parent || !child || rank === undefined || table.getColumn("recordFlags").has(row, "deleted")) continue;
    const association = table.getColumn("associationType").values[row];
    relationships.getOrInsert(parent, []).push({ other: child, rank, association });
    relationships.getOrInsert(child, []).push({ other: parent, rank, association });
  }
  return relationships;
}
