// Mod Organizer 2 stores each mod in a separate directory, and overlays them on Data only for the processes that it
// launches. This file reconstructs that overlay.

import { type Directory, type DirectoryEntry, getBaseName, getFileSystem, Tes5Error } from "../io/index.js";
import { findEdition, getGameIdentity } from "./editions.js";
import { type DiagnosticCollector, formatTruncatedList } from "./diagnostics.js";
import { createOverlay, findSubdirectory, listSubdirectories } from "./directories.js";
import { resolveInstallation, type Installation, PLUGIN_LIST_FILE } from "./installation.js";
import type { Edition, SourceOptions } from "./plan.js";
import { decodeQtValue } from "./qt-settings.js";
import { readLines, readSettings, type Settings, splitAtCommas } from "./text-file.js";
import { findWindowsDirectory, listPrefixes } from "./wine.js";

export const INSTANCE_INI_FILE = "ModOrganizer.ini";
const MOD_LIST_FILE = "modlist.txt";
const GAME_INI_FILE = /^(skyrim|enderal)(vr|custom)?\.ini$/i;
const BASE_DIRECTORY = "%BASE_DIR%";

/** An instance can store its mods and profiles apart from its INI file, so either directory identifies it. */
export function isModOrganizerInstance(directory: Directory): boolean {
  return !!(
    directory.findFile(INSTANCE_INI_FILE) ??
    (findSubdirectory(directory, "mods") && findSubdirectory(directory, "profiles"))
  );
}

/** Returns the path of the instance whose mods directory, or overwrite directory, is or contains `modPath`. */
export function findEnclosingInstance(modPath: string): string | undefined {
  const { resolve, openDirectory } = getFileSystem();
  const path = /^(.*)[\\/](?:mods[\\/][^\\/]+|overwrite)$/is.exec(resolve(modPath))?.[1];
  return path && isModOrganizerInstance(openDirectory(path)) ? path : undefined;
}

export async function openModOrganizerInstance(
  root: Directory,
  path: string | undefined,
  options: Pick<SourceOptions, "data" | "profile">,
  diagnostics: DiagnosticCollector,
): Promise<Installation> {
  const instance = new ModOrganizerInstance(root, path, await readSettings([root.findFile(INSTANCE_INI_FILE)]));
  const profile = instance.openProfile(options.profile, diagnostics);
  const game = instance.findGame(options.data, diagnostics);
  const mods = await listEnabledMods(profile, instance.findDirectory("mod_directory", "mods"), diagnostics);
  const layers = [instance.findDirectory("overwrite_directory", "overwrite"), ...mods, game?.data];
  // The default is a setting of the instance, which is true unless it was changed.
  const localSettings =
    (await readSettings([profile.findFile("settings.ini")])).get("general.localsettings") ??
    instance.getSetting("settings.profile_local_inis");
  const settingsFile = profile.listEntries("").find(({ name }) => GAME_INI_FILE.test(name));
  // Mod Organizer copies the game's INI files into a profile that lacks them.
  const hasLocalSettings = localSettings !== "false" && settingsFile !== undefined;
  const pluginList = profile.findFile(PLUGIN_LIST_FILE);
  return {
    data: createOverlay(
      root.label,
      layers.filter((layer) => layer !== undefined),
      instance.createHiddenEntryFilter(),
    ),
    game: game?.game,
    edition: instance.edition ?? game?.edition,
    isEnderal: instance.isEnderal || game?.isEnderal,
    pluginList,
    settingsDirectory: hasLocalSettings ? profile : game?.settingsDirectory,
  };
}

class ModOrganizerInstance {
  constructor(
    private readonly root: Directory,
    /** Undefined for an in-memory directory, for which paths outside `root` cannot be resolved. */
    private readonly path: string | undefined,
    private readonly settings: Settings,
  ) {}

  get isEnderal(): boolean {
    return this.getSetting("general.gamename")?.startsWith("Enderal") ?? false;
  }

  get edition(): Edition | undefined {
    const gameName = this.getSetting("general.gamename");
    return findEdition((_, edition) => getGameIdentity(edition, this.isEnderal).directoryName === gameName);
  }

  getSetting(key: string): string | undefined {
    return decodeQtValue(this.settings.get(key) ?? "") || undefined;
  }

  /**
   * Falls back to `defaultName` under `root`, because a moved or copied instance still has its old paths configured.
   */
  findDirectory(key: string, defaultName: string): Directory | undefined {
    const configuredPath = this.getSetting(`settings.${key}`) ?? `${BASE_DIRECTORY}/${defaultName}`;
    const path = this.#findPath(
      configuredPath.replace(BASE_DIRECTORY, () => this.getSetting("settings.base_directory") ?? "."),
    );
    return path === undefined ? findSubdirectory(this.root, defaultName) : getFileSystem().openDirectory(path);
  }

  openProfile(requestedName: string | undefined, diagnostics: DiagnosticCollector): Directory {
    const profiles = this.findDirectory("profiles_directory", "profiles");
    const names = profiles?.listEntries("").flatMap(({ name, isDirectory }) => (isDirectory ? [name] : [])) ?? [];
    const name =
      requestedName ?? this.getSetting("general.selected_profile") ?? (names.length === 1 ? names[0] : "Default");
    const profile = profiles && findSubdirectory(profiles, name);
    if (!profile) {
      const cause = `Unknown profile "${name}". The instance has ${names.join(", ") || "none"}.`;
      throw new Tes5Error("profile-unknown", cause, { file: this.root.label });
    }
    if (requestedName === undefined && names.length > 1) diagnostics.notes.push(`Using the profile "${name}".`);
    return profile;
  }

  findGame(requestedPath: string | undefined, diagnostics: DiagnosticCollector): Installation | undefined {
    const configuredPath = this.getSetting("general.gamepath");
    const path = requestedPath ?? (configuredPath && this.#findPath(configuredPath));
    if (path) return resolveInstallation(getFileSystem().openDirectory(path), path);
    // A portable instance often contains a copy of the game, which moves with it while the configured path goes stale.
    const bundledGame = configuredPath && findSubdirectory(this.root, getBaseName(configuredPath));
    if (bundledGame) return resolveInstallation(bundledGame, undefined);
    const cause = configuredPath
      ? `The game directory ${configuredPath} was not found`
      : "The instance has no gamePath setting";
    diagnostics.addWarning("game-missing", this.root.label, `${cause}, so only the mods' files are loaded.`);
    return undefined;
  }

  createHiddenEntryFilter(): (entry: DirectoryEntry) => boolean {
    const getListSetting = (key: string, defaultValue: string): string[] =>
      splitAtCommas(this.settings.get(`settings.${key}`) ?? defaultValue).map((item) =>
        decodeQtValue(item).toLowerCase(),
      );
    const suffixes = getListSetting("skip_file_suffixes", ".mohidden");
    const skippedDirectories = getListSetting("skip_directories", ".git");
    return ({ name, isDirectory }) => {
      const key = name.toLowerCase();
      return suffixes.some((suffix) => key.endsWith(suffix)) || (isDirectory && skippedDirectories.includes(key));
    };
  }

  #findPath(configuredPath: string): string | undefined {
    const { path, edition, isEnderal } = this;
    if (path === undefined) return undefined;
    const prefixes = listPrefixes(path, edition && getGameIdentity(edition, isEnderal).steamAppId);
    return findWindowsDirectory(path, configuredPath, prefixes);
  }
}

/**
 * Returns the enabled mods' directories in descending priority. That is the order of modlist.txt, unlike plugins.txt.
 */
async function listEnabledMods(
  profile: Directory,
  mods: Directory | undefined,
  diagnostics: DiagnosticCollector,
): Promise<Directory[]> {
  const list = profile.findFile(MOD_LIST_FILE);
  if (!list) {
    diagnostics.addWarning("list-missing", profile.label, `The profile has no ${MOD_LIST_FILE}, so no mod is enabled.`);
    return [];
  }
  const installed = mods ? listSubdirectories(mods) : new Map<string, Directory>();
  const seenKeys = new Set<string>();
  const enabled: Directory[] = [];
  const missingNames: string[] = [];
  for (const line of await readLines(list)) {
    // "-" marks a disabled mod. "*" marks an unmanaged one, such as a DLC, whose files are in the real Data directory.
    const [, prefix, name] = /^([+*-]?)\s*(.*)$/s.exec(line)!;
    const key = name.toLowerCase();
    if (seenKeys.has(key)) continue;
    seenKeys.add(key);
    if (prefix === "-" || prefix === "*" || key.endsWith("_separator")) continue;
    if (installed.has(key)) enabled.push(installed.get(key)!);
    else missingNames.push(name);
  }
  if (missingNames.length > 0) {
    diagnostics.addWarning(
      "list-entry-missing",
      list.file,
      `Enabled, but not installed: ${formatTruncatedList(missingNames)}.`,
    );
  } else if (enabled.length === 0 && installed.size > 0) {
    diagnostics.addWarning("list-activates-nothing", list.file, 'The list enables no mod: no line starts with "+".');
  }
  return enabled;
}
