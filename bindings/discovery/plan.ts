import type { Assets, PluginStrings } from "../assets/index.js";
import type { PluginFile } from "../plugin/index.js";
import type { CodePage, FileInput, Problem } from "../io/index.js";

/** Legendary Edition, Special Edition (which includes Anniversary Edition) and Skyrim VR. */
export type Edition = "LE" | "SE" | "VR";

/**
 * A plugin, the path of a game directory, Data directory or Mod Organizer 2 instance, or a list of files. Files with
 * relative paths, as from drag and drop, are treated as a directory tree.
 */
export type LoadOrderSource = FileInput | readonly FileInput[];

export interface SourceOptions {
  /** A game directory, Data directory or Mod Organizer instance that supplies masters and assets for the source. */
  readonly data?: string;
  /** A plugins.txt to use instead of the game's or the profile's. */
  readonly plugins?: FileInput;
  /** The Mod Organizer profile. Defaults to the selected profile. */
  readonly profile?: string;
  /** The game's name for a language, such as "french". Defaults to the game's setting, or else "english". */
  readonly language?: string;
  /** By default, the edition is detected from the game's files. */
  readonly edition?: Edition;
  /** Called as plugins are read. */
  readonly onProgress?: (doneCount: number, totalCount: number) => void;
}

export interface PlannedPlugin {
  readonly name: string;
  /** Undefined for a master that is not loaded because it is missing, inactive, unreadable or past the plugin limit. */
  readonly file: PluginFile | undefined;
  /** Undefined if `file` is undefined and the name does not determine it. */
  readonly isLight: boolean | undefined;
  /** Whether the game loads it before the non-master plugins. */
  readonly isMasterLike: boolean;
  /** Why `file` is undefined although the plugin is installed, as a clause such as "is installed, but not active". */
  readonly notLoadedReason?: string;
  /** Present if the file is localized. */
  readonly strings?: PluginStrings;
}

/** The result of discovery: the indexed plugins in load order, and the assumptions that were made. */
export interface LoadPlan {
  /** In load order, including all masters. The number of plugins with a `file` is within the edition's limits. */
  readonly plugins: readonly PlannedPlugin[];
  /** The plugin that was passed as the source. Reports cover only this plugin, or all plugins if it is undefined. */
  readonly subject: PlannedPlugin | undefined;
  /**
   * True if a list of active plugins determined the order. Otherwise it is one valid order, not necessarily the game's.
   */
  readonly isRealOrder: boolean;
  readonly edition: Edition;
  /** Whether a plugin can own object IDs below 0x800: on SE, and on VR with its add-on for light plugins. */
  readonly hasLowIds: boolean;
  readonly language: string;
  readonly codePage: CodePage;
  /** Undefined if the files were passed without their directory, so that the existence of other assets is unknown. */
  readonly assets: Assets | undefined;
  readonly notes: readonly string[];
  /** Excludes the problems of each plugin file and of `assets`, which have their own lists. */
  readonly problems: readonly Problem[];
}
