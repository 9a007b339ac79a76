// Locates the game directory, the Data directory, and the user's plugins.txt and INI files.

import { type ByteSource, type Directory, getFileSystem } from "../io/index.js";
import { isPluginName } from "../assets/index.js";
import { findEdition, getGameIdentity } from "./editions.js";
import { findSubdirectory } from "./directories.js";
import type { Edition } from "./plan.js";
import { findDirectoryPath, listPrefixes, listUserDirectories } from "./wine.js";

export const PLUGIN_LIST_FILE = "plugins.txt";
/** The file by which libloadorder recognizes Enderal. */
const ENDERAL_LAUNCHER = "Enderal Launcher.exe";

export interface Installation {
  /** The Data directory, including any overlaid mod directories. */
  readonly data: Directory;
  readonly game?: Directory;
  /** Defined only if the game's executable or Mod Organizer's settings identify it. */
  readonly edition?: Edition;
  /** Enderal runs on Skyrim's engine, but has user directories and an INI file of its own. */
  readonly isEnderal?: boolean;
  readonly pluginList?: ByteSource;
  /** The directory that contains Skyrim.ini. */
  readonly settingsDirectory?: Directory;
}

/** Maps a file that identifies a non-Steam build of Special Edition to the suffix of that build's user directories. */
const STORE_SUFFIXES = {
  "Galaxy64.dll": " GOG",
  "EOSSDK-Win64-Shipping.dll": " EPIC",
  "appxmanifest.xml": " MS",
};

/**
 * Resolves `directory` as a game directory, or else as a Data or mod directory. `path` is undefined for an in-memory
 * directory, in which case nothing outside it is searched.
 */
export function resolveInstallation(directory: Directory, path: string | undefined): Installation {
  const data = findSubdirectory(directory, "Data");
  const isGame =
    data && (findInstalledEdition(directory) || !directory.listEntries("").some(({ name }) => isPluginName(name)));
  return isGame ? resolveGameInstallation(data, directory, path) : resolveDataDirectory(directory, path);
}

export function resolveDataDirectory(data: Directory, path: string | undefined): Installation {
  if (path === undefined) return { data };
  const { resolve, getBaseName, getParentPath, openDirectory } = getFileSystem();
  if (getBaseName(resolve(path)).toLowerCase() !== "data") return { data };
  const gamePath = getParentPath(resolve(path));
  return resolveGameInstallation(data, openDirectory(gamePath), gamePath);
}

function findInstalledEdition(game: Directory): Edition | undefined {
  return findEdition(({ executable }) => game.findFile(executable) !== undefined);
}

/**
 * The user's plugins.txt and INI files apply only if `game` has the executable. Any other Data directory is a mod's.
 */
function resolveGameInstallation(data: Directory, game: Directory, gamePath: string | undefined): Installation {
  const edition = findInstalledEdition(game);
  const isEnderal = game.findFile(ENDERAL_LAUNCHER) !== undefined;
  if (!edition || gamePath === undefined) return { data, game, edition, isEnderal };

  const { directoryName, steamAppId } = getGameIdentity(edition, isEnderal);
  const store = Object.entries(STORE_SUFFIXES).find(([markerFile]) => edition === "SE" && game.findFile(markerFile));
  const name = directoryName + (store?.[1] ?? "");
  const { homeDirectory, environment } = getFileSystem();
  const wineHomes = listPrefixes(gamePath, steamAppId).flatMap(listUserDirectories);
  // Older prefixes have the layout of Windows XP. Where a prefix has both, one may lack the list.
  const pluginList = [
    ...listDirectories(wineHomes, [`AppData/Local/${name}`, `Local Settings/Application Data/${name}`]),
    ...listDirectories([environment.LOCALAPPDATA], [name]),
  ]
    .map((directory) => directory.findFile(PLUGIN_LIST_FILE))
    .find((file) => file !== undefined);
  // Windows can move Documents into OneDrive.
  const [settingsDirectory] = listDirectories(
    [...wineHomes, environment.OneDrive, homeDirectory],
    [`Documents/My Games/${name}`, `My Documents/My Games/${name}`],
  );
  return { data, game, edition, isEnderal, pluginList, settingsDirectory };
}

function listDirectories(parents: readonly (string | undefined)[], children: readonly string[]): Directory[] {
  return parents
    .flatMap((parent) => (parent ? children.flatMap((child) => findDirectoryPath(parent, child) ?? []) : []))
    .map((path) => getFileSystem().openDirectory(path));
}
