// Sets of record types that many links share.

export const PLACED_PROJECTILE_TYPES = ["PARW", "PBAR", "PBEA", "PCON", "PFLA", "PGRE", "PHZD", "PMIS"] as const;
export const PLACED_TYPES = ["ACHR", "REFR", ...PLACED_PROJECTILE_TYPES] as const;

const CARRIABLE_TYPES = [
  "ALCH",
  "AMMO",
  "APPA",
  "ARMO",
  "BOOK",
  "INGR",
  "KEYM",
  "LIGH",
  "MISC",
  "SCRL",
  "SLGM",
  "WEAP",
] as const;
const SCENERY_TYPES = ["ACTI", "ADDN", "CONT", "DOOR", "FLOR", "FURN", "GRAS", "MSTT", "STAT", "TACT", "TREE"] as const;
const OTHER_BASE_TYPES = ["ARMA", "ARTO", "ASPC", "IDLM", "LVLN", "SNDR", "SOUN", "SPEL", "TXST"] as const;

/** The record types that an inventory can contain. */
export const ITEM_TYPES = [...CARRIABLE_TYPES, "LVLI"] as const;
/** The record types that can be the base object of a REFR. */
export const BASE_OBJECT_TYPES = [...CARRIABLE_TYPES, ...SCENERY_TYPES, ...OTHER_BASE_TYPES] as const;
