import type { Directory } from "../io/index.js";
import type { ArchiveIndex } from "./archive-index.js";
import { type Asset, toAssetKey, joinPath, splitAssetKey } from "./asset.js";
import { LooseFile } from "./loose-file.js";

/**
 * Synchronous lookups in one subtree of Data. Paths are relative to Data, not to the subtree. A directory's loose and
 * archived files are merged on first access.
 */
export class AssetTree {
  /** The archives that have files in each directory, in ascending priority. */
  readonly #archivesByDirectory = new Map<string, ArchiveIndex[]>();
  readonly #archivedSubdirectories = new Map<string, Set<string>>();
  readonly #filesByDirectory = new Map<string, Map<string, Asset>>();

  /** @internal */
  constructor(
    private readonly data: Directory,
    archiveIndexes: readonly ArchiveIndex[],
    rootKey: string,
  ) {
    for (const archiveIndex of archiveIndexes) {
      for (const key of archiveIndex.listDirectories(rootKey)) {
        if (!this.#archivesByDirectory.has(key)) this.#addDirectory(key);
        this.#archivesByDirectory.get(key)!.push(archiveIndex);
      }
    }
  }

  find(path: string): Asset | undefined {
    const { directory, name } = splitAssetKey(toAssetKey(path));
    return this.#getMergedFiles(directory).get(name);
  }

  /** Returns the highest-priority copy of each file directly in `directory`. */
  files(directory: string): Asset[] {
    return [...this.#getMergedFiles(toAssetKey(directory)).values()];
  }

  /** Returns the names of the subdirectories of `directory`. A name that exists only in archives is in lower case. */
  folders(directory: string): string[] {
    const key = toAssetKey(directory);
    const names = new Map(Array.from(this.#archivedSubdirectories.get(key) ?? [], (name) => [name, name]));
    for (const { name, isDirectory } of this.data.listEntries(key))
      if (isDirectory) names.set(name.toLowerCase(), name);
    return [...names.values()];
  }

  /** Registers `key` and its ancestors, because an archive lists only the directories that contain files. */
  #addDirectory(key: string): void {
    this.#archivesByDirectory.set(key, []);
    for (let parts = splitAssetKey(key); parts.name !== ""; parts = splitAssetKey(parts.directory)) {
      const siblings = this.#archivedSubdirectories.get(parts.directory);
      if (siblings) return void siblings.add(parts.name);
      this.#archivedSubdirectories.set(parts.directory, new Set([parts.name]));
    }
  }

  #getMergedFiles(key: string): Map<string, Asset> {
    let files = this.#filesByDirectory.get(key);
    if (files) return files;
    this.#filesByDirectory.set(key, (files = new Map()));
    for (const archiveIndex of this.#archivesByDirectory.get(key) ?? []) {
      for (const [name, asset] of archiveIndex.getFiles(key)) files.set(name, asset);
    }
    for (const { name, isDirectory } of this.data.listEntries(key)) {
      if (!isDirectory) files.set(name.toLowerCase(), new LooseFile(this.data, joinPath(key, name)));
    }
    return files;
  }
}
