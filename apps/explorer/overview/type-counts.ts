import type { PluginOverview } from "../backend/overview.js";

/** Counts records by type in `pluginName`, or in all plugins if it is undefined. Sorted by descending count. */
export function countRecordsByType(
  plugins: readonly PluginOverview[],
  pluginName: string | undefined,
): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { name, typeCounts } of plugins) {
    if (pluginName !== undefined && name !== pluginName) continue;
    for (const [type, count] of typeCounts) counts.set(type, count + (counts.get(type) ?? 0));
  }
  return new Map([...counts].sort(([, a], [, b]) => b - a));
}

/** Each category has a chart colour. The last one contains every type that `CATEGORY_TYPES` does not list. */
export const CATEGORIES = ["Dialogue", "Actors", "World", "Other"] as const;

const CATEGORY_TYPES = [
  ["INFO", "DIAL", "DLBR", "DLVW", "QUST", "SCEN", "VTYP"],
  ["NPC_", "ACHR", "LVLN", "TACT", "RACE", "FACT", "RELA", "CLAS", "PACK"],
  ["REFR", "CELL", "WRLD", "LAND", "NAVM", "NAVI", "LCTN", "REGN", "STAT"],
];

export const getCategory = (type: string): string =>
  CATEGORIES.at(CATEGORY_TYPES.findIndex((types) => types.includes(type)))!;
