import type { ByteSource } from "./byte-source.js";

export interface DirectoryEntry {
  /** The name with its letter case on disk. */
  readonly name: string;
  readonly isDirectory: boolean;
}

/**
 * A directory tree, on disk or in memory. As in the game, paths are case-insensitive on every file system and accept
 * both slashes and backslashes.
 */
export interface Directory {
  /** The directory's label in messages. */
  readonly label: string;
  /** Returns the direct children of `path` ("" for the root), or an empty list if `path` is not a directory. */
  listEntries(path: string): readonly DirectoryEntry[];
  findFile(path: string): ByteSource | undefined;
}
