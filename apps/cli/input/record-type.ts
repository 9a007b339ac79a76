/** Converts a typed record type to its signature: "npc" becomes "NPC_". */
export function normalizeRecordType(text: string): string {
  return text.toUpperCase().padEnd(4, "_");
}
