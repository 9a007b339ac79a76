import { type Directory, type Problem, unwrapProblem } from "../io/index.js";
import type { ArchiveVersion } from "./archive-header.js";
import { type Archive, openArchive } from "./archive.js";
import { type Asset, toAssetKey, joinPath, splitAssetKey } from "./asset.js";
import { AssetTree } from "./asset-tree.js";
import { LooseFile } from "./loose-file.js";

/**
 * The files under Data with the game's priority: a loose file overrides all archives, and a later archive overrides an
 * earlier one. Paths are relative to Data, case-insensitive, and may use backslashes. Archives are opened lazily.
 */
export class Assets {
  /** An unreadable archive is skipped and reported here. Archives are read lazily, so any lookup can add problems. */
  readonly problems: Problem[] = [];
  #archives: Promise<Archive[]> | undefined;
  readonly #archivesByDirectory = new Map<string, Archive[]>();
  readonly #reportedFiles = new Set<string>();

  /** @internal `findArchives` returns the archive names in the game's load order. A name without a file is skipped. */
  constructor(
    private readonly data: Directory,
    private readonly findArchives: () => Promise<readonly string[]>,
    /** The archive version that the game accepts. Undefined if the installed edition is unknown. */
    private readonly archiveVersion?: ArchiveVersion,
  ) {}

  async find(path: string): Promise<Asset | undefined> {
    const key = toAssetKey(path);
    if (this.data.findFile(key)) return new LooseFile(this.data, key);
    for (const archive of await this.#findCandidateArchives(splitAssetKey(key).directory)) {
      const asset = await this.#catchArchiveError(archive.find(key));
      if (asset) return asset;
    }
    return undefined;
  }

  /** Returns the highest-priority copy of every file in `directory` and its subdirectories. */
  async list(directory = ""): Promise<Asset[]> {
    const tree = await this.tree(directory);
    const directoryKeys = [toAssetKey(directory)];
    for (const parent of directoryKeys)
      for (const name of tree.folders(parent)) directoryKeys.push(joinPath(parent, name));
    return directoryKeys.flatMap((directoryKey) => tree.files(directoryKey));
  }

  /** Reads the index of every archive, and returns a tree for synchronous lookups in `directory` and below. */
  async tree(directory: string): Promise<AssetTree> {
    const archives = await this.#openArchives();
    const archiveIndexes = await Promise.all(archives.map((archive) => this.#catchArchiveError(archive.readIndex())));
    return new AssetTree(
      this.data,
      archiveIndexes.filter((archiveIndex) => archiveIndex !== undefined),
      toAssetKey(directory),
    );
  }

  /** Returns the archives that may have files directly in `directoryKey`, in descending priority. */
  async #findCandidateArchives(directoryKey: string): Promise<Archive[]> {
    const archives = await this.#openArchives();
    return this.#archivesByDirectory.getOrInsertComputed(directoryKey, () =>
      archives.filter((archive) => archive.mayContainDirectory(directoryKey)).reverse(),
    );
  }

  #openArchives(): Promise<Archive[]> {
    return (this.#archives ??= this.findArchives()
      .then((names) => Promise.all(names.map((name) => this.#catchArchiveError(this.#openArchive(name)))))
      .then((archives) => archives.filter((archive) => archive !== undefined)));
  }

  async #openArchive(name: string): Promise<Archive | undefined> {
    const source = this.data.findFile(name);
    if (!source) return undefined;
    const archive = await openArchive(source);
    if (this.archiveVersion && archive.version !== this.archiveVersion) {
      const message = `The archive has version ${archive.version}, but the installed edition loads only version ${this.archiveVersion}. Repack it.`;
      this.problems.push({ code: "archive-wrong-edition", severity: "warning", file: source.file, message });
    }
    return archive;
  }

  async #catchArchiveError<T>(operation: Promise<T>): Promise<T | undefined> {
    try {
      return await operation;
    } catch (error) {
      const problem = unwrapProblem(error);
      if (!this.#reportedFiles.has(problem.file)) this.problems.push(problem);
      this.#reportedFiles.add(problem.file);
      return undefined;
    }
  }
}
