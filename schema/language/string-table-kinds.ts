/** The three string tables of a localized plugin, by file extension. Each localized field uses one of them. */
export const STRING_TABLE_KINDS = ["STRINGS", "DLSTRINGS", "ILSTRINGS"] as const;
export type StringTableKind = (typeof STRING_TABLE_KINDS)[number];
