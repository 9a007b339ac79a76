import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { createSinglePluginPlan } from "../../../bindings/discovery/plan-load-order.js";
import { getFileSystem } from "../../../bindings/io/file-system.js";
import { buildArchive } from "../../../scripts/builder/archive.js";
import { prefixPaths } from "../../../scripts/builder/mod-organizer.js";
import { getCorpusPath, describeCorpus } from "../../support/corpus.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import {
  getProblemCodes,
  buildEmptyPlugin,
  toPluginFiles,
  buildLocalizedPlugin,
  getPluginNames,
  createLoadPlan,
  toStringTableFiles,
  getLocalizedText,
} from "./support.js";

const skyrim = buildLocalizedPlugin("Skyrim.esm", "Gold");
const base = buildEmptyPlugin("Base.esm", ["Skyrim.esm", "Update.esm"]);
const mod = buildEmptyPlugin("Mod.esp", ["SKYRIM.ESM", "base.esm"]);
const DATA = toPluginFiles(skyrim, buildEmptyPlugin("Update.esm"), base, mod, buildEmptyPlugin("another.esp"));

afterEach(() => void vi.unstubAllEnvs());

describe("a plugin", () => {
  it("loads its transitive masters from its directory, ignoring letter case", async () => {
    const plan = await createLoadPlan(join(createTemporaryDirectory(DATA), "mod.ESP"));
    expect(getPluginNames(plan)).toBe("Skyrim.esm Update.esm Base.esm Mod.esp");
    expect(plan).toMatchObject({ subject: { name: "Mod.esp" }, isRealOrder: false, notes: [], problems: [] });
  });

  it("finds masters and string tables in `data`, and overrides its own copy there", async () => {
    const root = createTemporaryDirectory({ ...prefixPaths("Game/Data", DATA), ...prefixPaths("Work", mod.files) });
    const plan = await createLoadPlan(join(root, "Work", "Mod.esp"), { data: join(root, "Game") });
    expect([getPluginNames(plan), getLocalizedText(plan)]).toEqual(["Skyrim.esm Update.esm Base.esm Mod.esp", "Gold"]);
    expect(plan.subject!.file!.source.file).toBe(join(root, "Work", "Mod.esp"));
  });

  it("joins a real load order when a list is given", async () => {
    const root = createTemporaryDirectory({ ...DATA, "list.txt": "*Base.esm\n*Another.esp" });
    const plan = await createLoadPlan(join(root, "Mod.esp"), { plugins: join(root, "list.txt") });
    expect(getPluginNames(plan)).toBe("Skyrim.esm Update.esm Base.esm another.esp Mod.esp");
    expect(plan).toMatchObject({ isRealOrder: true, notes: [expect.stringContaining("Mod.esp is not active")] });
  });

  it("is named without the suffix when it is ghosted", async () => {
    const root = createTemporaryDirectory({ "Mod.esp.ghost": mod.data });
    expect(getPluginNames(await createLoadPlan(join(root, "Mod.esp.ghost")))).toBe("[SKYRIM.ESM] [base.esm] Mod.esp");
  });

  it("can be read without its masters", async () => {
    const plan = await createSinglePluginPlan(join(createTemporaryDirectory(DATA), "Mod.esp"));
    expect([getPluginNames(plan), plan.problems]).toEqual(["[SKYRIM.ESM] [base.esm] Mod.esp", []]);
  });

  it("is read without listing its directory", async () => {
    const root = createTemporaryDirectory(DATA);
    const list = vi.fn(() => []);
    const openDirectory = vi
      .spyOn(getFileSystem(), "openDirectory")
      .mockReturnValue({ label: root, listEntries: list, findFile: list });
    await createSinglePluginPlan(join(root, "Mod.esp")).finally(() => openDirectory.mockRestore());
    expect(list).not.toHaveBeenCalled();
    expect((await createSinglePluginPlan(join(root, "MOD.esp"))).subject!.name).toMatch(/^mod.esp$/i);
    await expect(createSinglePluginPlan(root)).rejects.toThrow("a directory, not a file");
  });
});

describe("a game or Data directory", () => {
  it("loads every plugin and adds a note when there is no plugins.txt", async () => {
    const plan = await createLoadPlan(createTemporaryDirectory({ ...DATA, "Hid.esp.ghost": mod.data }));
    expect(getPluginNames(plan)).toBe("Skyrim.esm Update.esm Base.esm another.esp Mod.esp");
    expect(plan).toMatchObject({ isRealOrder: false, notes: [expect.stringContaining("every plugin is loaded")] });
  });

  it.each(["Game", "Game/Data"])("finds plugins.txt, Skyrim.ccc and the language from %s", async (source) => {
    const root = createTemporaryDirectory({
      ...prefixPaths("Game/Data", {
        ...DATA,
        ...toPluginFiles(
          buildEmptyPlugin("ccA.esl"),
          buildEmptyPlugin("ccB.esm"),
          buildLocalizedPlugin("Skyrim.esm", "Or", "french"),
        ),
      }),
      ...prefixPaths("Game", {
        "SkyrimSE.exe": "",
        "Galaxy64.dll": "",
        "Skyrim.ccc": "ccB.esm\nccUnowned.esl\nccA.esl",
      }),
      "Local/Skyrim Special Edition GOG/Plugins.txt": "*Mod.esp\n*Base.esm\nanother.esp",
      ...prefixPaths("Drive/Documents/My Games/Skyrim Special Edition GOG", {
        "Skyrim.ini": "[General]\nsLanguage=GERMAN",
        "SkyrimCustom.ini": "[general]\n;sLanguage=POLISH\nslanguage = FRENCH",
      }),
    });
    vi.stubEnv("LOCALAPPDATA", join(root, "Local")).stubEnv("OneDrive", join(root, "Drive"));
    const plan = await createLoadPlan(join(root, source));
    expect(getPluginNames(plan)).toBe("Skyrim.esm Update.esm ccB.esm ccA.esl Base.esm Mod.esp");
    expect([getLocalizedText(plan), plan.problems]).toEqual(["Or", []]);
  });

  it("uses the language of Skyrim_Default.ini when there is no Skyrim.ini", async () => {
    const root = createTemporaryDirectory({
      ...prefixPaths("Data", buildLocalizedPlugin("Skyrim.esm", "Or", "french").files),
      "TESV.exe": "",
      "Skyrim_default.ini": "[General]\r\nsLanguage=FRENCH",
    });
    expect(getLocalizedText(await createLoadPlan(root))).toBe("Or");
  });

  it("finds the list in Proton's drive", async () => {
    const root = createTemporaryDirectory({
      ...prefixPaths("steamapps/common/Skyrim", { "TESV.exe": "", ...prefixPaths("Data", DATA) }),
      "steamapps/compatdata/72850/pfx/drive_c/users/steamuser/AppData/Local/Skyrim/plugins.txt": "another.esp",
    });
    const plan = await createLoadPlan(join(root, "steamapps/common/Skyrim"));
    expect([plan.edition, getPluginNames(plan)]).toEqual(["LE", "Skyrim.esm Update.esm another.esp"]);
  });

  it("does not apply the game's plugins.txt to a mod's Data directory", async () => {
    const root = createTemporaryDirectory({
      ...prefixPaths("Mod/Data", DATA),
      "Skyrim Special Edition/plugins.txt": "*Base.esm",
    });
    vi.stubEnv("LOCALAPPDATA", root);
    expect((await createLoadPlan(join(root, "Mod/Data"))).isRealOrder).toBe(false);
  });

  it.skipIf(process.platform === "win32")("reports dangling symbolic links, and loads the other files", async () => {
    const root = createTemporaryDirectory(toPluginFiles(buildEmptyPlugin("A.esp")));
    for (const name of ["B.esp", "A.bsa", "A.ini"]) symlinkSync("nowhere", join(root, name));
    const plan = await createLoadPlan(root);
    expect([getPluginNames(plan), getProblemCodes(plan)]).toEqual(["A.esp", ["file-unreadable"]]);
    expect(await plan.assets!.list("Sound")).toEqual([]);
    expect(plan.assets!.problems.map(({ file }) => file).sort()).toEqual([join(root, "A.bsa"), join(root, "A.ini")]);
  });

  it.each([
    [{ data: "nowhere" }, "nowhere: The directory does not exist"],
    [{ plugins: "nowhere.txt" }, "nowhere.txt: There is no such file"],
    [{ profile: "Default" }, "requires a Mod Organizer 2 instance"],
    [{ language: "fr" }, "Choose from arabic"],
    [{}, "No .esm, .esp or .esl file was found"],
  ])("rejects an empty directory with %j", async (options, cause) => {
    await expect(createLoadPlan(createTemporaryDirectory(), options)).rejects.toThrow(cause);
  });
});

describe("files in memory", () => {
  it("keep their order, supply string tables, and leave `assets` undefined", async () => {
    const tables = Object.entries(toStringTableFiles(skyrim)).map(
      ([path, data]) => new File([data], path.split("/")[1]),
    );
    const plan = await createLoadPlan([
      buildEmptyPlugin("Z.esp"),
      new File([skyrim.data], skyrim.name),
      buildEmptyPlugin("A.esp"),
      ...tables,
    ]);
    expect([getPluginNames(plan), getLocalizedText(plan), plan.assets]).toEqual([
      "Skyrim.esm Z.esp A.esp",
      "Gold",
      undefined,
    ]);
  });

  it("are treated as a directory when they have relative paths", async () => {
    const files = { ...prefixPaths("Game/Data", { ...DATA, "SEQ/Mod.seq": "" }), "Game/plugins.txt": "*Base.esm" };
    const dropped = Object.entries(files).map(([path, data]) =>
      Object.assign(new File([data], path.split("/").at(-1)!), { webkitRelativePath: path }),
    );
    const plan = await createLoadPlan(dropped);
    expect([getPluginNames(plan), getLocalizedText(plan)]).toEqual(["Skyrim.esm Update.esm Base.esm", "Gold"]);
    expect(await plan.assets!.find("Seq/Mod.seq")).toBeDefined();
  });

  it("must have different names", async () => {
    await expect(createLoadPlan([base.data, mod.data])).rejects.toThrow("a unique name");
  });
});

describe("string tables and archives", () => {
  const buildStringsArchive = (text: string) =>
    buildArchive(toStringTableFiles(buildLocalizedPlugin("Skyrim.esm", text)));
  const GAME = {
    "Skyrim.esm": skyrim.data,
    "Skyrim - Interface.bsa": buildStringsArchive("Interface"),
    ...buildEmptyPlugin("A.esp").files,
  };

  it.each([
    ["Interface", { "Stray.bsa": buildStringsArchive("Stray") }],
    ["Patch", { "Skyrim - Patch.bsa": buildStringsArchive("Patch") }],
    ["Plugin", { "Skyrim - Patch.bsa": buildStringsArchive("Patch"), "a.BSA": buildStringsArchive("Plugin") }],
    ["Textures", { "A - Textures.bsa": buildStringsArchive("Textures") }],
    ["Named", { "A.ini": "[Archive]\nsResourceArchiveList2=Gone.bsa, B.bsa", "B.bsa": buildStringsArchive("Named") }],
    ["Gold", { "A.bsa": buildStringsArchive("Plugin"), ...toStringTableFiles(skyrim) }],
  ])("reads a string table from the source with the highest priority: %s", async (text, files) => {
    const plan = await createLoadPlan(createTemporaryDirectory({ ...GAME, ...files }));
    expect([getLocalizedText(plan), plan.problems]).toEqual([text, []]);
  });

  it("warns of an archive that the installed edition cannot load", async () => {
    const plan = await createLoadPlan(createTemporaryDirectory({ "TESV.exe": "", ...prefixPaths("Data", GAME) }));
    expect(plan.assets!.problems).toMatchObject([{ code: "archive-wrong-edition" }]);
  });

  it("ignores the archive of an inactive plugin", async () => {
    const root = createTemporaryDirectory({ ...GAME, "A.bsa": buildStringsArchive("Plugin"), "list.txt": "A.esp" });
    expect(getLocalizedText(await createLoadPlan(root, { plugins: join(root, "list.txt") }))).toBe("Interface");
  });

  it("reports the available languages, and decodes each with its code page", async () => {
    const path = join(
      createTemporaryDirectory(buildLocalizedPlugin("My_Mod.esm", Uint8Array.of(0xc4, 0xe0), "russian").files),
      "My_Mod.esm",
    );
    const plan = await createSinglePluginPlan(path);
    expect(getLocalizedText(plan)).toBeUndefined();
    expect(plan.problems).toMatchObject([{ code: "strings-missing", message: expect.stringMatching(/: russian.$/) }]);
    expect(getLocalizedText(await createSinglePluginPlan(path, { language: "Russian" }))).toBe("Да");
  });
});

describeCorpus("the directories of real mods", () => {
  it("orders Frostfall's tests after their chain of masters", async () => {
    const plan = await createLoadPlan(getCorpusPath("chesko256__Campfire", "FrostfallTests.esp"));
    expect(getPluginNames(plan)).toBe("[Skyrim.esm] [Update.esm] Campfire.esm Frostfall.esp FrostfallTests.esp");
  });
});
