import type { ByteSource } from "./byte-source.js";
import type { Directory, DirectoryEntry } from "./directory.js";
import { type FileInput, toByteSource } from "./input.js";

export interface TreeFile extends DirectoryEntry {
  readonly isDirectory: false;
  open(): ByteSource;
}

export interface TreeDirectory extends DirectoryEntry {
  readonly isDirectory: true;
  /** Called at most once. */
  readEntries(): Iterable<TreeNode>;
}

export type TreeNode = TreeFile | TreeDirectory;

interface Listing {
  readonly entries: TreeNode[];
  /** All three maps are keyed by lower-case name. */
  readonly files: Map<string, TreeFile>;
  readonly directories: Map<string, TreeDirectory[]>;
  readonly listings: Map<string, Listing>;
}

const splitPath = (path: string): string[] =>
  path.split(/[\\/]/).filter((segment) => segment !== "" && segment !== ".");

/**
 * Merges `directories` into one listing. On Linux both `Sound` and `sound` can exist, and the game treats them as one.
 */
function createListing(directories: readonly TreeDirectory[]): Listing {
  const listing: Listing = { entries: [], files: new Map(), directories: new Map(), listings: new Map() };
  for (const directory of directories) {
    for (const node of directory.readEntries()) {
      const key = node.name.toLowerCase();
      const sameNameDirectories = node.isDirectory && listing.directories.get(key);
      if (sameNameDirectories) sameNameDirectories.push(node);
      else if (node.isDirectory || !listing.files.has(key)) {
        listing.entries.push(node);
        if (node.isDirectory) listing.directories.set(key, [node]);
        else listing.files.set(key, node);
      }
    }
  }
  return listing;
}

/** Creates a lazily listed, case-insensitive `Directory`. ".." is not resolved, so no path can leave the root. */
export function createDirectoryTree(label: string, readEntries: () => Iterable<TreeNode>): Directory {
  let root: Listing | undefined;

  function findListing(segments: readonly string[]): Listing | undefined {
    let listing = (root ??= createListing([{ name: "", isDirectory: true, readEntries }]));
    for (const segment of segments) {
      const directories = listing.directories.get(segment);
      if (!directories) return undefined;
      listing = listing.listings.getOrInsertComputed(segment, () => createListing(directories));
    }
    return listing;
  }

  return {
    label,
    listEntries: (path) => findListing(splitPath(path.toLowerCase()))?.entries ?? [],
    findFile(path) {
      const segments = splitPath(path.toLowerCase());
      const name = segments.pop() ?? "";
      return findListing(segments)?.files.get(name)?.open();
    },
  };
}

interface FileWithPath {
  readonly path: string;
  readonly segments: readonly string[];
  readonly input: FileInput;
}

function* createNodes(depth: number, files: readonly FileWithPath[]): Generator<TreeNode> {
  const filesByDirectory = new Map<string, FileWithPath[]>();
  for (const file of files) {
    const name = file.segments[depth];
    if (depth >= file.segments.length - 1)
      yield { name: name ?? "", isDirectory: false, open: () => toByteSource(file.input, file.path) };
    else filesByDirectory.getOrInsert(name, []).push(file);
  }
  for (const [name, descendants] of filesByDirectory)
    yield { name, isDirectory: true, readEntries: () => createNodes(depth + 1, descendants) };
}

/** Creates a `Directory` from `files`, whose paths are relative to its root. */
export function createMemoryDirectory(
  label: string,
  files: Iterable<readonly [path: string, input: FileInput]>,
): Directory {
  const filesWithPaths = Array.from(files, ([path, input]) => ({ path, segments: splitPath(path), input }));
  return createDirectoryTree(label, () => createNodes(0, filesWithPaths));
}
