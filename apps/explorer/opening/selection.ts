import { isPluginName } from "tes5";
import { getEmbeddedResources } from "../embedded.js";
import { chooseFiles } from "../files.js";
import { type NamedFile, getDirectoryPath, isIgnoredAsset } from "./named-file.js";

/** The files from one drop or one file dialog. */
export interface FileSelection {
  readonly files: readonly NamedFile[];
  /** Reads the same paths from disk again. Browsers allow this only for dropped files. */
  readonly reread?: () => Promise<FileSelection>;
}

export const isDirectorySelection = ({ files }: FileSelection): boolean => files.some(({ name }) => name.includes("/"));

/**
 * Uses a file input. Chromium's File System Access pickers could reread a file, but they reject Program Files, where
 * Steam installs the game.
 */
export async function pickFiles(kind: "files" | "directory"): Promise<FileSelection | undefined> {
  const pickedFiles = await chooseFiles({ multiple: true, webkitdirectory: kind === "directory" });
  if (pickedFiles.length === 0) return undefined;
  const files = pickedFiles.map((data) => ({ name: data.webkitRelativePath || data.name, data }));
  return { files: files.filter(({ name }) => !isIgnoredAsset(name)) };
}

export function createExampleSelection(): FileSelection {
  const files = Object.entries(getEmbeddedResources().exampleFiles).map(([path, base64]) => ({
    name: `Example/${path}`,
    data: new Blob([Uint8Array.fromBase64(base64)]),
  }));
  return { files };
}

export function getSelectionLabel({ files }: FileSelection): string {
  const path = (files.find(({ name }) => isPluginName(name)) ?? files.at(0))?.name ?? "The directory";
  return path.split("/")[0];
}

/** Matches the path prefix before a Strings, Seq or Sound directory. */
const ASSET_ROOT_PATTERN = /^(.*?\/)??(?=(strings|seq|sound)\/)/i;

/** Returns the directory of the outermost plugin or, if there is no plugin, the root directory of the assets. */
function findDataDirectory({ files }: FileSelection): string {
  const plugins = files.filter(({ name }) => isPluginName(name));
  const directories =
    plugins.length > 0
      ? plugins.map(({ name }) => getDirectoryPath(name))
      : files.map(({ name }) => ASSET_ROOT_PATTERN.exec(name)?.[0] ?? getDirectoryPath(name));
  return directories.reduce(
    (outermost, directory) => (directory.length < outermost.length ? directory : outermost),
    directories[0] ?? "",
  );
}

/** Returns the subdirectory of Data for a file that was selected without a directory. */
const getAssetDirectory = (name: string): string =>
  /\.(dl|il)?strings$/i.test(name) ? "Strings/" : /\.seq$/i.test(name) ? "Seq/" : "";

/**
 * Merges `selections` into the Data directory of the first one that is a directory. A later file replaces an earlier
 * file with the same case-insensitive path.
 */
export function mergeSelections(selections: readonly FileSelection[]): NamedFile[] {
  const baseSelection = selections.find(isDirectorySelection);
  const targetDirectory = baseSelection && findDataDirectory(baseSelection);
  const merged = new Map<string, NamedFile>();
  for (const selection of selections) {
    const sourceDirectory = findDataDirectory(selection);
    for (const { name: path, data } of selection.files) {
      const assetDirectory = path.includes("/") ? "" : getAssetDirectory(path);
      const name =
        baseSelection && path.startsWith(sourceDirectory)
          ? targetDirectory + assetDirectory + path.slice(sourceDirectory.length)
          : path;
      merged.set(name.toLowerCase(), { name, data });
    }
  }
  return [...merged.values()];
}
