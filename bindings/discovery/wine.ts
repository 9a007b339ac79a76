// Resolves Windows paths and user directories through the Wine prefix that holds a game or a Mod Organizer instance.

import { getFileSystem } from "../io/index.js";

/** Returns the directory at `path` under `root`, matching each part in any letter case, as Windows does. */
export function findDirectoryPath(root: string, path: string): string | undefined {
  const { resolve, getPathKind, openDirectory } = getFileSystem();
  let current = resolve(root);
  for (const part of path.split(/[\\/]/).filter(Boolean)) {
    const name =
      getPathKind(resolve(current, part)) === "directory"
        ? part
        : openDirectory(current)
            .listEntries("")
            .find((entry) => entry.isDirectory && entry.name.toLowerCase() === part.toLowerCase())?.name;
    if (name === undefined) return undefined;
    current = resolve(current, name);
  }
  return getPathKind(current) === "directory" ? current : undefined;
}

/** The prefixes through which a program at `path` may run, the most specific first. */
export function listPrefixes(path: string, steamAppId: number | undefined): string[] {
  const { resolve, getPathKind, environment } = getFileSystem();
  const absolutePath = resolve(path);
  // Proton keeps the prefix of a game in steamapps/common under steamapps/compatdata.
  const steamLibrary = /^.*[\\/]steamapps(?=[\\/])/i.exec(absolutePath)?.[0];
  return [
    /^(.*)[\\/]drive_c(?:[\\/]|$)/.exec(absolutePath)?.[1],
    steamLibrary && steamAppId !== undefined ? resolve(steamLibrary, `compatdata/${steamAppId}/pfx`) : undefined,
    environment.WINEPREFIX,
  ].filter((prefix): prefix is string => !!prefix && getPathKind(prefix) === "directory");
}

/** The home directories of the users of `prefix`. */
export function listUserDirectories(prefix: string): string[] {
  const { resolve, openDirectory } = getFileSystem();
  const users = findDirectoryPath(prefix, "drive_c/users");
  const entries = users === undefined ? [] : openDirectory(users).listEntries("");
  return entries
    .filter(({ name, isDirectory }) => isDirectory && name !== "Public")
    .map(({ name }) => resolve(users!, name));
}

/** Resolves a path from a Windows program's settings. A relative one starts at `root`, which holds those settings. */
export function findWindowsDirectory(root: string, path: string, prefixes: readonly string[]): string | undefined {
  const { resolve, getPathKind } = getFileSystem();
  const nativePath = resolve(root, path.replaceAll("\\", "/"));
  if (getPathKind(nativePath) === "directory") return nativePath;
  const [, letter, pathOnDrive] = /^(?:([a-z]):)?(.*)$/is.exec(path)!;
  if (letter === undefined) return findDirectoryPath(/^[\\/]/.test(path) ? "/" : root, path);

  const drive = letter.toLowerCase();
  // dosdevices has a link for each drive. A copied prefix can lack it, so Wine's two default drives follow.
  const driveRoots = prefixes.flatMap((prefix) => [
    resolve(prefix, "dosdevices", `${drive}:`),
    resolve(prefix, `drive_${drive}`),
  ]);
  if (drive === "z") driveRoots.push("/");
  return driveRoots.map((driveRoot) => findDirectoryPath(driveRoot, pathOnDrive)).find((found) => found !== undefined);
}
