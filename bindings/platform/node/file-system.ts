import { type Dirent, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { createDirectoryTree, type FileSystem, type TreeNode } from "../../io/index.js";
import { createFileSource, openFile, createUnreadableError } from "./file-source.js";

function getPathKind(path: string): "file" | "directory" | undefined {
  try {
    return statSync(path).isDirectory() ? "directory" : "file";
  } catch {
    return undefined;
  }
}

function readDirectory(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch (error) {
    if (getPathKind(path) !== "directory") return [];
    throw createUnreadableError(path, error);
  }
}

function listNodes(directory: string): TreeNode[] {
  return readDirectory(directory).map((entry) => {
    const { name } = entry;
    // Follow symbolic links, because mod managers deploy files as links.
    const isDirectory = entry.isSymbolicLink()
      ? getPathKind(join(directory, name)) === "directory"
      : entry.isDirectory();
    return isDirectory
      ? { name, isDirectory, readEntries: () => listNodes(join(directory, name)) }
      : { name, isDirectory, open: () => openFile(join(directory, name)) };
  });
}

export const nodeFileSystem: FileSystem = {
  getPathKind,
  openFile,
  reopenFile: createFileSource,
  openDirectory: (path) => createDirectoryTree(path, () => listNodes(path)),
  resolve,
  getParentPath: dirname,
  getBaseName: basename,
  get homeDirectory() {
    return homedir();
  },
  environment: process.env,
};
