import { type ArchiveVersion, isPluginName, toPluginKey } from "../assets/index.js";
import type { PluginFile } from "../plugin/index.js";
import type { Directory } from "../io/index.js";
import type { Edition, PlannedPlugin } from "./plan.js";

export interface EditionInfo {
  readonly title: string;
  readonly executable: string;
  /** The directory name in local app data and in My Games, and also Mod Organizer's name for the game. */
  readonly directoryName: string;
  readonly steamAppId: number;
  /** These load first and in this order, regardless of plugins.txt. */
  readonly impliedMasters: readonly string[];
  readonly fullSlots: number;
  readonly archiveVersion: ArchiveVersion;
}

const SPECIAL_EDITION_MASTERS = ["Skyrim.esm", "Update.esm", "Dawnguard.esm", "HearthFires.esm", "Dragonborn.esm"];
export const LIGHT_SLOTS = 4096;

export const EDITIONS: Readonly<Record<Edition, EditionInfo>> = {
  LE: {
    title: "Legendary Edition",
    executable: "TESV.exe",
    directoryName: "Skyrim",
    steamAppId: 72850,
    impliedMasters: SPECIAL_EDITION_MASTERS.slice(0, 2),
    fullSlots: 255,
    archiveVersion: 104,
  },
  SE: {
    title: "Special Edition",
    executable: "SkyrimSE.exe",
    directoryName: "Skyrim Special Edition",
    steamAppId: 489830,
    impliedMasters: SPECIAL_EDITION_MASTERS,
    fullSlots: 254,
    archiveVersion: 105,
  },
  VR: {
    title: "Skyrim VR",
    executable: "SkyrimVR.exe",
    directoryName: "Skyrim VR",
    steamAppId: 611670,
    impliedMasters: [...SPECIAL_EDITION_MASTERS, "SkyrimVR.esm"],
    fullSlots: 255,
    archiveVersion: 105,
  },
};

type GameIdentity = Pick<EditionInfo, "directoryName" | "steamAppId">;

const ENDERAL: Readonly<Partial<Record<Edition, GameIdentity>>> = {
  LE: { directoryName: "Enderal", steamAppId: 933480 },
  SE: { directoryName: "Enderal Special Edition", steamAppId: 976620 },
};

export function getGameIdentity(edition: Edition, isEnderal: boolean): GameIdentity {
  return (isEnderal ? ENDERAL[edition] : undefined) ?? EDITIONS[edition];
}

/** The official masters of all editions, in load order. None of them is light. */
export const ALL_OFFICIAL_MASTERS = EDITIONS.VR.impliedMasters;
const OFFICIAL_MASTER_KEYS = new Set(ALL_OFFICIAL_MASTERS.map(toPluginKey));

/** Matches "ccBGSSSE001-Fish.esm". Skyrim.ccc is no better a source: it may be absent, and users add mods to it. */
const CREATION_CLUB_NAME = /^(cc[a-z]{3}sse\d{3}[-_].*\.es[ml]|_resourcepack\.esl)$/i;

/** Whether the plugin is an official master, or Creation Club content that ships with the game. */
export const isOfficialMaster = (pluginName: string): boolean =>
  OFFICIAL_MASTER_KEYS.has(toPluginKey(pluginName)) || CREATION_CLUB_NAME.test(pluginName);

/** Skyrim VR supports light plugins only if this SKSE plugin is installed. */
const VR_LIGHT_PLUGIN_DLL = "SKSE/Plugins/skyrimvresl.dll";

export function findEdition(predicate: (info: EditionInfo, edition: Edition) => boolean): Edition | undefined {
  return (Object.keys(EDITIONS) as Edition[]).find((edition) => predicate(EDITIONS[edition], edition));
}

/** The plugin limits and classification rules of one game installation. */
export class PluginRules {
  readonly hasLightPlugins: boolean;
  readonly fullSlots: number;

  constructor(
    readonly edition: Edition,
    data: Directory,
  ) {
    this.hasLightPlugins = edition === "SE" || (edition === "VR" && data.findFile(VR_LIGHT_PLUGIN_DLL) !== undefined);
    this.fullSlots = EDITIONS[this.hasLightPlugins ? "SE" : edition].fullSlots;
  }

  /** The game's name, for a message about which files it loads. */
  get title(): string {
    const { title } = EDITIONS[this.edition];
    return this.edition === "VR" && !this.hasLightPlugins ? `${title} without ${VR_LIGHT_PLUGIN_DLL}` : title;
  }

  /** Without light plugins, the game ignores .esl files. */
  acceptsFileName(name: string): boolean {
    return isPluginName(name) && (this.hasLightPlugins || !toPluginKey(name).endsWith(".esl"));
  }

  /** `isLight` and `isMasterLike` are independent: a light .esp loads among the non-master plugins. */
  classifyPlugin(name: string, file: PluginFile | undefined, header = file?.header): PlannedPlugin {
    const key = toPluginKey(name);
    // Legendary Edition uses only the master flag. Without `header`, the extension is the best estimate of the
    // flag.
    const isMasterByName = /\.es[ml]$/.test(key) && (this.edition !== "LE" || !header);
    return { name, file, isLight: this.#isLight(key, header), isMasterLike: isMasterByName || !!header?.isMaster };
  }

  #isLight(key: string, header: PluginFile["header"] | undefined): boolean | undefined {
    if (!this.hasLightPlugins) return false;
    if (key.endsWith(".esl")) return true;
    return header ? header.isLight : OFFICIAL_MASTER_KEYS.has(key) ? false : undefined;
  }
}
