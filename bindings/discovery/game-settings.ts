// Reads the language and the archive lists from Skyrim.ini.

import { CODE_PAGES, DEFAULT_CODE_PAGE, DEFAULT_LANGUAGE, getPluginStem } from "../assets/index.js";
import { type ByteSource, type Directory, type Problem, Tes5Error, unwrapProblem } from "../io/index.js";
import type { DiagnosticCollector } from "./diagnostics.js";
import type { Installation } from "./installation.js";
import type { Edition, LoadPlan } from "./plan.js";
import { readSettings, type Settings, splitAtCommas } from "./text-file.js";

const ARCHIVE_LIST_KEYS = ["archive.sresourcearchivelist", "archive.sresourcearchivelist2"];
const VR_ARCHIVE_LIST_KEY = "archive.svrresourcearchivelist";
/** The launcher's template for Skyrim.ini. It is in the game directory and names the installed language. */
const DEFAULT_INI_FILE = "Skyrim_Default.ini";
const VR_ARCHIVES = "Skyrim_VR - Main.bsa";

/** The default values of the two archive lists in the game's INI files. Each archive is named "Skyrim - PART.bsa". */
const LEGENDARY_PARTS = ["Misc Shaders Textures Interface Animations Meshes Sounds", "Voices VoicesExtra"];
const SPECIAL_PARTS = [
  "Misc Shaders Interface Animations Meshes0 Meshes1 Sounds",
  "Voices_en0 Textures0 Textures1 Textures2 Textures3 Textures4 Textures5 Textures6 Textures7 Textures8 Patch",
];
const VOICE_LANGUAGES = new Map(
  Object.entries({
    french: "fr",
    german: "de",
    italian: "it",
    japanese: "ja",
    polish: "pl",
    russian: "ru",
    spanish: "es",
  }),
);

export function readGameSettings(
  { settingsDirectory, game, edition, isEnderal }: Installation,
  diagnostics: DiagnosticCollector,
): Promise<Settings> {
  const stem = isEnderal ? "Enderal" : "Skyrim";
  const findFiles = (): (ByteSource | undefined)[] =>
    edition === "VR"
      ? // VR has its Skyrim.ini in the game directory, and only overrides in the user's.
        [game?.findFile("Skyrim.ini") ?? game?.findFile(DEFAULT_INI_FILE), settingsDirectory?.findFile("SkyrimVR.ini")]
      : [
          settingsDirectory?.findFile(`${stem}.ini`) ??
            game?.findFile(`${stem}_Default.ini`) ??
            game?.findFile(DEFAULT_INI_FILE),
          edition === "LE" ? undefined : settingsDirectory?.findFile(`${stem}Custom.ini`),
        ];
  return readSettingsOrReport(findFiles, diagnostics.problems);
}

/** If an INI file is unreadable, appends to `problems` and returns no settings, so that the game's defaults apply. */
async function readSettingsOrReport(
  findFiles: () => (ByteSource | undefined)[],
  problems: Problem[],
): Promise<Settings> {
  try {
    return await readSettings(findFiles());
  } catch (error) {
    problems.push(unwrapProblem(error));
    return new Map();
  }
}

export function resolveLanguage(
  requestedLanguage: string | undefined,
  settings: Settings,
): Pick<LoadPlan, "language" | "codePage"> {
  const language = (requestedLanguage ?? (settings.get("general.slanguage") || DEFAULT_LANGUAGE)).toLowerCase();
  if (requestedLanguage !== undefined && !CODE_PAGES.has(language)) {
    const supportedLanguages = [...CODE_PAGES.keys()].sort().join(", ");
    throw new Tes5Error(
      "language-unknown",
      `Unknown language "${requestedLanguage}". Choose from ${supportedLanguages}.`,
    );
  }
  return { language, codePage: CODE_PAGES.get(language) ?? DEFAULT_CODE_PAGE };
}

/** Returns the plugins that sTestFile1 to sTestFile10 activate, regardless of plugins.txt. */
export function listTestFiles(settings: Settings): string[] {
  return Array.from({ length: 10 }, (_, index) => settings.get(`general.stestfile${index + 1}`) ?? "").filter(Boolean);
}

/** Returns the archive names in ascending priority: those in `settings`, then those of each plugin. */
export async function listLoadedArchives(
  data: Directory,
  settings: Settings,
  { edition, language, plugins }: Pick<LoadPlan, "edition" | "language" | "plugins">,
  problems: Problem[],
): Promise<string[]> {
  const names = ARCHIVE_LIST_KEYS.flatMap((key, listIndex) =>
    settings.has(key) ? splitAtCommas(settings.get(key)!) : listDefaultArchives(edition, language, listIndex),
  );
  const fileNames = new Set(data.listEntries("").map(({ name }) => name.toLowerCase()));
  const suffixes = edition === "LE" ? [".bsa"] : [".bsa", " - textures.bsa"];
  for (const { name } of plugins) {
    const stem = getPluginStem(name).toLowerCase();
    // A plugin's INI file can list more archives. They are appended, as in xEdit. The game's behavior is unverified.
    if (fileNames.has(`${stem}.ini`)) {
      const pluginSettings = await readSettingsOrReport(() => [data.findFile(`${stem}.ini`)], problems);
      for (const key of ARCHIVE_LIST_KEYS)
        for (const archive of splitAtCommas(pluginSettings.get(key) ?? "")) names.push(archive);
    }
    for (const suffix of suffixes) if (fileNames.has(stem + suffix)) names.push(stem + suffix);
  }
  if (edition === "VR") names.push(...splitAtCommas(settings.get(VR_ARCHIVE_LIST_KEY) ?? VR_ARCHIVES));
  return [...new Set(names.map((name) => name.toLowerCase()))];
}

function listDefaultArchives(edition: Edition, language: string, listIndex: number): string[] {
  const voices = `Voices_${VOICE_LANGUAGES.get(language) ?? "en"}0`;
  const parts = (edition === "LE" ? LEGENDARY_PARTS : SPECIAL_PARTS)[listIndex].split(" ");
  // Always include the English voices: a language may have no voice archive, or only its text may be installed.
  return parts.flatMap((part) => (part === "Voices_en0" ? [part, voices] : part)).map((part) => `Skyrim - ${part}.bsa`);
}
