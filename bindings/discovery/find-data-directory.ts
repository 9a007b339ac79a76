import { getFileSystem } from "../io/index.js";
import { resolveInstallation } from "./installation.js";

/**
 * Returns the path of the directory that contains the plugins: the Data subdirectory if `path` is a game directory, and
 * otherwise `path` itself. Node only.
 */
export function findDataDirectory(path: string): string {
  return resolveInstallation(getFileSystem().openDirectory(path), undefined).data.label;
}
