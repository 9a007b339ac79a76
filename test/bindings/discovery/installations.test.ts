import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { openLoadOrder } from "tes5";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { buildKeyword, buildLine, buildPlugin } from "../../../scripts/builder/index.js";
import { buildConversation, buildMod } from "../../analysis/voices/fixtures.js";
import { runCli } from "../../support/command.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import { buildEmptyPlugin, createLoadPlan, getPluginNames, getProblemCodes, toPluginFiles } from "./support.js";

const skyrim = buildEmptyPlugin("Skyrim.esm", [], { master: true });
const DATA = toPluginFiles(
  skyrim,
  ...["Active.esp", "Inactive.esp", "Small.esl"].map((name) => buildEmptyPlugin(name, ["Skyrim.esm"])),
);
const prefixPaths = (directory, files) =>
  Object.fromEntries(Object.entries(files).map(([path, data]) => [`${directory}/${path}`, data]));
const buildGame = (directory, executable = "SkyrimSE.exe") =>
  prefixPaths(directory, { [executable]: "", ...prefixPaths("Data", DATA) });
const ACTIVE = "*Active.esp\n";

/** `environment` maps variables to paths under the new directory. */
async function planInDirectory(files, source, environment = {}, options = {}) {
  const root = createTemporaryDirectory(files);
  for (const [name, path] of Object.entries(environment)) vi.stubEnv(name, join(root, path));
  return createLoadPlan(join(root, source), options);
}

beforeEach(() => ["LOCALAPPDATA", "WINEPREFIX", "OneDrive"].forEach((name) => vi.stubEnv(name, undefined)));
afterEach(() => vi.unstubAllEnvs());

describe("the game's own list", () => {
  it("gives no warning if it has only comments", async () => {
    const plan = await planInDirectory(
      { ...buildGame("Game"), "Local/Skyrim Special Edition/Plugins.txt": "# Do not modify\n" },
      "Game",
      { LOCALAPPDATA: "Local" },
    );
    expect([getPluginNames(plan), plan.isRealOrder, plan.problems]).toEqual(["Skyrim.esm", true, []]);
  });

  it("is Enderal's beside its launcher, with Enderal.ini", async () => {
    const files = {
      ...buildGame("Game"),
      "Game/Enderal Launcher.exe": "",
      "Local/Enderal Special Edition/plugins.txt": ACTIVE,
      "Local/Skyrim Special Edition/plugins.txt": "*Inactive.esp",
      "Drive/Documents/My Games/Enderal Special Edition/Enderal.ini": "[General]\nsLanguage=GERMAN",
    };
    const plan = await planInDirectory(files, "Game", { LOCALAPPDATA: "Local", OneDrive: "Drive" });
    expect([getPluginNames(plan), plan.language]).toEqual(["Skyrim.esm Active.esp", "german"]);
  });

  it.each([
    ["the prefix that holds the game", "pfx/drive_c/Game", "pfx/drive_c/users/me/appdata/LOCAL", {}],
    [
      "Proton's older layout",
      "steamapps/common/Skyrim",
      "steamapps/compatdata/489830/pfx/drive_c/users/steamuser/Local Settings/Application Data",
      {},
    ],
    ["WINEPREFIX", "Games/Skyrim", "prefix/drive_c/users/me/AppData/Local", { WINEPREFIX: "prefix" }],
  ])("is found in %s", async (_, game, appData, environment) => {
    const plan = await planInDirectory(
      { ...buildGame(game), [`${appData}/Skyrim Special Edition/Plugins.txt`]: ACTIVE },
      game,
      environment,
    );
    expect(getPluginNames(plan)).toBe("Skyrim.esm Active.esp");
  });
});

it("a plugins.txt in the source directory is used", async () => {
  expect(getPluginNames(await planInDirectory({ ...DATA, "plugins.txt": ACTIVE }, "."))).toBe("Skyrim.esm Active.esp");
});

describe("Skyrim VR", () => {
  const game = { ...buildGame("Game", "SkyrimVR.exe"), "Game/plugins.txt": `*Small.esl\n${ACTIVE}` };

  it("loads .esl files only with the add-on", async () => {
    const plan = await planInDirectory(game, "Game");
    expect([getPluginNames(plan), getProblemCodes(plan)]).toEqual(["Skyrim.esm Active.esp", ["list-entry-invalid"]]);
    const withAddOn = await planInDirectory({ ...game, "Game/Data/SKSE/Plugins/skyrimvresl.dll": "" }, "Game");
    expect(getPluginNames(withAddOn)).toBe("Skyrim.esm Small.esl Active.esp");
  });

  it("reads Skyrim.ini from the game directory", async () => {
    expect(
      (await planInDirectory({ ...game, "Game/Skyrim.ini": "[General]\nsLanguage=GERMAN" }, "Game")).language,
    ).toBe("german");
  });

  it.each([
    ["LE", "Skyrim.esm"],
    ["VR", "Skyrim.esm"],
    ["SE", "Mod.esp"],
  ])("on %s, a low object ID belongs to %s", async (edition, owner) => {
    const mod = buildPlugin("Mod.esp", [buildKeyword(0x0100000f)], { masters: ["Skyrim.esm"] });
    expect((await openLoadOrder(mod, { edition })).subject.recordAt(0).key).toBe(`00000F:${owner}`);
  });
});

describe("Mod Organizer 2", () => {
  const buildProfile = (directory) =>
    prefixPaths(directory, {
      "profiles/Default/plugins.txt": "*Mine.esp",
      "profiles/Default/modlist.txt": "+Mine",
      "mods/Mine/Mine.esp": buildEmptyPlugin("Mine.esp", ["Skyrim.esm"]).files["Mine.esp"],
    });
  const instance = {
    ...buildProfile("MO2"),
    ...buildGame("MO2/Stock Game"),
    "MO2/ModOrganizer.ini": "[General]\ngamePath=@ByteArray(Stock Game)",
  };

  it.each(["MO2/ModOrganizer.ini", "MO2/mods/Mine", "MO2/mods/Mine/Mine.esp"])(
    "is used for the source %s",
    async (source) => {
      expect(getPluginNames(await planInDirectory(instance, source))).toBe("Skyrim.esm Mine.esp");
    },
  );

  it.each([
    [undefined, "polish"],
    ["false", "english"],
  ])("with LocalSettings=%s, the language is %s", async (value, language) => {
    const profile = {
      "Skyrim.ini": "[General]\nsLanguage=POLISH",
      "settings.ini": value ? `[General]\nLocalSettings=${value}` : "",
    };
    expect(
      (await planInDirectory({ ...instance, ...prefixPaths("MO2/profiles/Default", profile) }, "MO2")).language,
    ).toBe(language);
  });

  it.runIf(process.platform !== "win32")("resolves any Wine drive, in any letter case", async () => {
    const settings =
      "[General]\ngamePath=@ByteArray(X:\\\\list\\\\game)\n[Settings]\nbase_directory=X:\\\\LIST\\\\Mods";
    const root = createTemporaryDirectory({
      ...buildProfile("drive/List/MODS"),
      ...buildGame("drive/List/GAME"),
      "drive/List/MO2/ModOrganizer.ini": settings,
    });
    mkdirSync(join(root, "prefix/dosdevices"), { recursive: true });
    symlinkSync("../../drive", join(root, "prefix/dosdevices/x:"));
    vi.stubEnv("WINEPREFIX", join(root, "prefix"));
    expect(getPluginNames(await createLoadPlan(join(root, "drive/List/MO2")))).toBe("Skyrim.esm Mine.esp");
  });
});

it("an inactive master is named as installed, and leaves the later slots known", () => {
  const root = createTemporaryDirectory({
    ...DATA,
    ...buildEmptyPlugin("Mod.esp", ["Skyrim.esm", "Inactive.esp"]).files,
    "plugins.txt": "Inactive.esp\n*Mod.esp",
  });
  expect(runCli("order", root).stdout).toMatch(/Inactive\.esp +installed, but not active\n.*02 +Mod\.esp/);
});

it("a hoisted master is noted", async () => {
  const plugins = toPluginFiles(
    buildEmptyPlugin("Main.esm", ["Needed.esp"]),
    buildEmptyPlugin("Other.esp"),
    buildEmptyPlugin("Needed.esp"),
  );
  const plan = await planInDirectory({ ...plugins, "plugins.txt": "*Main.esm\n*Other.esp\n*Needed.esp" }, ".");
  expect([getPluginNames(plan), plan.notes]).toEqual([
    "Needed.esp Main.esm Other.esp",
    [expect.stringContaining("Needed.esp")],
  ]);
});

describe("text in a code page", () => {
  /** Replaces the ASCII `placeholder` with Cyrillic `text` of the same length, in Windows-1251. */
  function storeCyrillic(bytes, placeholder, text) {
    const buffer = Buffer.from(bytes);
    buffer.set(
      Array.from(text, (letter) => letter.charCodeAt(0) - 0x350),
      buffer.indexOf(placeholder),
    );
    return buffer;
  }

  it("names a master in the language's code page", async () => {
    const patch = storeCyrillic(buildEmptyPlugin("Patch.esp", ["XXX.esp"]).files["Patch.esp"], "XXX", "Мод");
    const plan = await planInDirectory(
      { "Мод.esp": buildEmptyPlugin("Mod.esp").files["Mod.esp"], "Patch.esp": patch },
      "Patch.esp",
      {},
      { language: "russian" },
    );
    expect(getPluginNames(plan)).toBe("Мод.esp Patch.esp");
  });

  it("makes a search without results name the language to select", () => {
    const mod = buildMod(buildConversation([buildLine("L", { text: "XXXXXX" })])).files["Mod.esp"];
    const source = join(createTemporaryDirectory({ "Mod.esp": storeCyrillic(mod, "XXXXXX", "Привет") }), "Mod.esp");
    expect(runCli("search", source, "привет").stderr).toContain("--language russian");
    expect(runCli("search", source, "привет", "--language", "russian").stdout).toContain("Привет");
  });
});
