import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { decodeQtValue } from "../../../bindings/discovery/qt-settings.js";
import { buildArchive } from "../../../scripts/builder/archive.js";
import { prefixPaths, buildModOrganizerInstance } from "../../../scripts/builder/mod-organizer.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import {
  getProblemCodes,
  buildEmptyPlugin,
  buildLocalizedPlugin,
  getPluginNames,
  createLoadPlan,
  toStringTableFiles,
  getLocalizedText,
} from "./support.js";

const skyrim = buildLocalizedPlugin("Skyrim.esm", "Gold");
const MOD_LIST = "profiles/Default/modlist.txt";
const INSTANCE = buildModOrganizerInstance({
  data: {
    "Skyrim.esm": skyrim.data,
    "Skyrim - Interface.bsa": buildArchive(toStringTableFiles(skyrim)),
    "meshes/a.nif": "game",
  },
  mods: {
    Stärker: { "Meshes/A.nif": "strong", "Meshes/B.nif.mohidden": "hidden", ...buildEmptyPlugin("B.esp").files },
    Weak: {
      "MESHES/a.nif": "weak",
      "MESHES/b.nif": "weak",
      "MESHES/c.nif": "weak",
      ...buildEmptyPlugin("A.esp").files,
    },
  },
  plugins: ["B.esp", "A.esp"],
});

async function listMeshes(plan) {
  const meshes = await plan.assets.list("meshes");
  return Promise.all(meshes.map(async (asset) => `${asset.path.toLowerCase()} ${Buffer.from(await asset.read())}`));
}

it("prioritizes overwrite, then the mods in list order, then the game", async () => {
  const plan = await createLoadPlan(createTemporaryDirectory({ ...INSTANCE, "overwrite/meshes/c.nif": "overwrite" }));
  expect([getPluginNames(plan), getLocalizedText(plan), plan.problems]).toEqual(["Skyrim.esm B.esp A.esp", "Gold", []]);
  expect((await listMeshes(plan)).sort()).toEqual([
    "meshes/a.nif strong",
    "meshes/b.nif weak",
    "meshes/c.nif overwrite",
  ]);
});

it.each([
  "\uFEFF+Stärker\r+Weak",
  Buffer.from("\uFEFF+Stärker\r\n+Weak\r\n", "utf16le"),
  "# Comment\n\n + STÄRKER \n+Looks_separator\n*DLC: Dawnguard\nweak\n-Weak\n-Gone",
])("ignores the encoding, comments and separators of mod list %#", async (list) => {
  const plan = await createLoadPlan(createTemporaryDirectory({ ...INSTANCE, [MOD_LIST]: list }));
  expect([getPluginNames(plan), plan.problems]).toEqual(["Skyrim.esm B.esp A.esp", []]);
  expect(await listMeshes(plan)).toContain("meshes/a.nif strong");
});

it("reports a mod list that enables no mod, or a mod that is not installed", async () => {
  const createPlanWith = (list: string) => createLoadPlan(createTemporaryDirectory({ ...INSTANCE, [MOD_LIST]: list }));
  expect(getProblemCodes(await createPlanWith("-Stärker\n-Weak"))).toEqual([
    "list-activates-nothing",
    "list-entry-missing",
  ]);
  expect((await createPlanWith("+Stärker\n+Gone\n+Weak")).problems).toMatchObject([
    { message: expect.stringContaining("Gone") },
  ]);
});

it("uses the selected or requested profile, with its local settings", async () => {
  const root = createTemporaryDirectory({
    ...INSTANCE,
    ...prefixPaths("mods/French", toStringTableFiles(buildLocalizedPlugin("Skyrim.esm", "Or", "french"))),
    ...prefixPaths("profiles/Français", {
      "modlist.txt": "+French\n+Weak",
      "plugins.txt": "*A.esp",
      "settings.ini": "[General]\nLocalSettings=true",
      "skyrim.ini": "[General]\nsLanguage=FRENCH",
    }),
  });
  expect((await createLoadPlan(root)).notes).toEqual(['Using the profile "Default".']);
  const plan = await createLoadPlan(root, { profile: "français" });
  expect([getPluginNames(plan), getLocalizedText(plan)]).toEqual(["Skyrim.esm A.esp", "Or"]);
  await expect(createLoadPlan(root, { profile: "Other" })).rejects.toThrow("The instance has Default, Français");
});

it.skipIf(process.platform === "win32")("resolves Wine drive letters to directories outside the instance", async () => {
  const root = createTemporaryDirectory({
    ...prefixPaths("drive_c/Lists #1", INSTANCE),
    "drive_c/MO2/ModOrganizer.ini": "",
  });
  const game = `Z:${root}/drive_c/Lists #1/Stock Game`.replaceAll("/", "\\\\").replace("é", "\\xc3\\xa9");
  const settings = `[General]\ngamePath=@ByteArray(${game})\n[Settings]\nbase_directory=C:/Lists #1`;
  writeFileSync(join(root, "drive_c/MO2/ModOrganizer.ini"), settings);
  expect(getPluginNames(await createLoadPlan(join(root, "drive_c/MO2")))).toBe("Skyrim.esm B.esp A.esp");
});

it("loads the mods if the game directory is missing, and accepts it from `data`", async () => {
  const root = createTemporaryDirectory({
    ...INSTANCE,
    "ModOrganizer.ini": "[General]\ngamePath=@ByteArray(Q:\\\\Gone)",
  });
  const plan = await createLoadPlan(root);
  expect([getPluginNames(plan), getProblemCodes(plan)]).toEqual(["B.esp A.esp", ["game-missing"]]);
  expect(getPluginNames(await createLoadPlan(root, { data: join(root, "Stock Game") }))).toBe("Skyrim.esm B.esp A.esp");
});

it("supplies a plugin's masters, and its load order if a profile is named", async () => {
  const root = createTemporaryDirectory({
    ...INSTANCE,
    ...prefixPaths("work", buildEmptyPlugin("New.esp", ["A.esp"]).files),
  });
  const path = join(root, "work/New.esp");
  expect(getPluginNames(await createLoadPlan(path, { data: root }))).toBe("A.esp New.esp");
  expect(getPluginNames(await createLoadPlan(path, { data: root, profile: "Default" }))).toBe(
    "Skyrim.esm B.esp A.esp New.esp",
  );
});

it("opens an in-memory instance that contains the game directory", async () => {
  const settings = "[General]\ngamePath=@ByteArray(D:\\\\Lists\\\\Mine\\\\Stock Game)";
  const files = Object.entries(prefixPaths("Mine", { ...INSTANCE, "ModOrganizer.ini": settings }));
  const plan = await createLoadPlan(files.map(([name, data]) => ({ name, data: new Blob([data]) })));
  expect([getPluginNames(plan), getLocalizedText(plan)]).toEqual(["Skyrim.esm B.esp A.esp", "Gold"]);
});

it.each([
  [String.raw`@ByteArray(D:\\xEdit\\Spiele \xc3\x9c)`, String.raw`D:\xEdit\Spiele Ü`],
  [String.raw`"@ByteArray(Rags, \"riches\")"`, 'Rags, "riches"'],
  [String.raw`D:/\x41c\x43e\x434\x44b`, "D:/Моды"],
])("decodes the QSettings value %s", (value, text) => {
  expect(decodeQtValue(value)).toBe(text);
});
