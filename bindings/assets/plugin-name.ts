/** Normalizes a plugin name for comparison. The game ignores letter case on every file system. */
export function toPluginKey(name: string): string {
  return name.toLowerCase();
}

export function isPluginName(name: string): boolean {
  return /\.es[mpl]$/i.test(name);
}

/** Returns `name` without its extension. A plugin's archives, string tables and SEQ file are named after this stem. */
export function getPluginStem(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}
