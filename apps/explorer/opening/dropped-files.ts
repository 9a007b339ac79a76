/// <reference lib="dom.asynciterable" />

import { type NamedFile, isIgnoredAsset } from "./named-file.js";
import type { FileSelection } from "./selection.js";

/** A dropped file or directory that can be read repeatedly, through either the entry API or the handle API. */
type FileNode = { readonly name: string } & ({ readFile(): Promise<File> } | { listChildren(): Promise<FileNode[]> });

interface ItemWithHandle extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

function createNodeFromEntry(entry: FileSystemEntry): FileNode {
  const { name } = entry;
  if (entry.isFile)
    return { name, readFile: () => new Promise((...callbacks) => (entry as FileSystemFileEntry).file(...callbacks)) };
  return {
    name,
    async listChildren() {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const nodes: FileNode[] = [];
      for (;;) {
        const batch = await new Promise<FileSystemEntry[]>((...callbacks) => reader.readEntries(...callbacks));
        if (batch.length === 0) return nodes;
        for (const child of batch) nodes.push(createNodeFromEntry(child));
      }
    },
  };
}

function createNodeFromHandle(handle: FileSystemHandle): FileNode {
  const { name } = handle;
  if (handle.kind === "file") return { name, readFile: () => (handle as FileSystemFileHandle).getFile() };
  return {
    name,
    async listChildren() {
      const nodes: FileNode[] = [];
      for await (const child of (handle as FileSystemDirectoryHandle).values()) nodes.push(createNodeFromHandle(child));
      return nodes;
    },
  };
}

/** In Chromium, the entry API fails on a file: URL. The handle API works there, but rejects Program Files. */
async function createNodeFromItem(item: ItemWithHandle): Promise<FileNode> {
  // `item` is valid only during the drop event, so all its methods are called before the first await.
  const file = item.getAsFile()!;
  const entry = item.webkitGetAsEntry();
  const snapshotNode = { name: file.name, readFile: async () => file };
  if (location.protocol !== "file:" || !item.getAsFileSystemHandle)
    return entry ? createNodeFromEntry(entry) : snapshotNode;

  const handle = await item.getAsFileSystemHandle().catch(() => null);
  if (handle) return createNodeFromHandle(handle);
  if (!entry?.isDirectory) return snapshotNode;
  throw new DOMException(
    `The browser denied access to the dropped directory ${file.name}. Use “Choose a directory” instead.`,
  );
}

async function listFiles(nodes: readonly FileNode[], directoryPath: string): Promise<NamedFile[]> {
  const fileLists = nodes.map(async (node) => {
    const name = directoryPath + node.name;
    if ("listChildren" in node) return listFiles(await node.listChildren(), `${name}/`);
    return isIgnoredAsset(name) ? [] : [{ name, data: await node.readFile() }];
  });
  return (await Promise.all(fileLists)).flat();
}

/** Must be called synchronously from the drop event handler. */
export async function readDroppedFiles({ items }: DataTransfer): Promise<FileSelection> {
  const nodes = await Promise.all([...items].filter(({ kind }) => kind === "file").map(createNodeFromItem));
  const reread = async (): Promise<FileSelection> => ({ files: await listFiles(nodes, ""), reread });
  return reread();
}
