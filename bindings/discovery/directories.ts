import { joinPath, splitAssetKey, toAssetKey } from "../assets/index.js";
import type { Directory, DirectoryEntry } from "../io/index.js";

/** Returns the subdirectories of `parent`, keyed by lower-case name. */
export function listSubdirectories(parent: Directory): Map<string, Directory> {
  const directories = new Map<string, Directory>();
  for (const { name, isDirectory } of parent.listEntries("")) {
    if (!isDirectory) continue;
    directories.set(name.toLowerCase(), {
      label: joinPath(parent.label, name),
      listEntries: (path) => parent.listEntries(path === "" ? name : joinPath(name, path)),
      findFile: (path) => parent.findFile(joinPath(name, path)),
    });
  }
  return directories;
}

export function findSubdirectory(parent: Directory, name: string): Directory | undefined {
  return listSubdirectories(parent).get(name.toLowerCase());
}

interface MergedEntry {
  readonly entry: DirectoryEntry;
  /** The layers that contain the entry, in descending priority. */
  readonly layers: Directory[];
}

/**
 * Creates a union of `layers` in which an earlier layer's file overrides a later one's. A directory is merged on first
 * access, from only the layers that contain it, so each of thousands of mods costs one listing.
 */
export function createOverlay(
  label: string,
  layers: Directory[],
  isHidden: (entry: DirectoryEntry) => boolean = () => false,
): Directory {
  const entriesByDirectory = new Map<string, Map<string, MergedEntry>>();

  function getMergedEntries(key: string): Map<string, MergedEntry> {
    let entries = entriesByDirectory.get(key);
    if (entries) return entries;
    entriesByDirectory.set(key, (entries = new Map()));
    for (const layer of key === "" ? layers : (findEntry(key)?.layers ?? [])) {
      for (const entry of layer.listEntries(key)) {
        if (isHidden(entry)) continue;
        const name = entry.name.toLowerCase();
        if (entries.has(name)) entries.get(name)!.layers.push(layer);
        else entries.set(name, { entry, layers: [layer] });
      }
    }
    return entries;
  }

  function findEntry(key: string): MergedEntry | undefined {
    const { directory, name } = splitAssetKey(key);
    return getMergedEntries(directory).get(name);
  }

  return {
    label,
    listEntries: (path) => Array.from(getMergedEntries(toAssetKey(path)).values(), ({ entry }) => entry),
    findFile: (path) => findEntry(toAssetKey(path))?.layers[0].findFile(path),
  };
}
