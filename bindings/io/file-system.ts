// File system access, which only Node has. The package's `node` export condition selects an entry that installs it.

import type { ByteSource, SharedSource } from "./byte-source.js";
import type { Directory } from "./directory.js";
import { Tes5Error } from "./problem.js";

export interface FileSystem {
  getPathKind(path: string): "file" | "directory" | undefined;
  openFile(path: string): ByteSource;
  /** Opens, in a worker, a file that another thread opened. The file must not have changed since. */
  reopenFile(shared: Extract<SharedSource, { kind: "path" }>): ByteSource;
  /** Each subdirectory is listed on first access, and the listing is cached. */
  openDirectory(path: string): Directory;
  /** Joins `parts` into an absolute path. */
  resolve(...parts: string[]): string;
  getParentPath(path: string): string;
  getBaseName(path: string): string;
  readonly homeDirectory: string;
  readonly environment: Readonly<Record<string, string | undefined>>;
}

let installedFileSystem: FileSystem | undefined;

export function setFileSystem(fileSystem: FileSystem): void {
  installedFileSystem = fileSystem;
}

export function getFileSystem(): FileSystem {
  if (!installedFileSystem)
    throw new Tes5Error("no-file-system", "File paths are supported only in Node. Pass a File, a Blob or bytes.");
  return installedFileSystem;
}
