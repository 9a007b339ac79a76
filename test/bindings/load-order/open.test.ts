import { join } from "node:path";
import { openLoadOrder, openPlugin, UnresolvedText } from "tes5";
import { describe, expect, it } from "vitest";
import { buildArchive } from "../../../scripts/builder/archive.js";
import { buildNpc, buildPlugin, buildVoiceType } from "../../../scripts/builder/index.js";
import { buildModOrganizerInstance } from "../../../scripts/builder/mod-organizer.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import { getProblemCodes, openListed, getPluginNames } from "./support.js";

const buildLocalizedMaster = (language, name) =>
  buildPlugin("Skyrim.esm", [buildVoiceType("Gruff"), buildNpc("Bram", { name, voice: "Gruff" })], {
    master: true,
    localized: true,
    language,
  });
const skyrim = buildLocalizedMaster("english", "Bram the Bold");

describe("openPlugin", () => {
  it("reads the string tables of the requested language from the plugin's directory", async () => {
    const path = join(
      createTemporaryDirectory({ ...skyrim.files, ...buildLocalizedMaster("russian", "Брам").files }),
      "Skyrim.esm",
    );
    const readNpcName = async (options) => [...(await openPlugin(path, options)).records("NPC_")][0].name;
    expect([await readNpcName({}), await readNpcName({ language: "russian" })]).toEqual(["Bram the Bold", "Брам"]);
  });

  it("reports missing string tables", async () => {
    const opened = await openPlugin(skyrim.data, { name: "Skyrim.esm" });
    expect(opened.get(skyrim.getFormKey("Bram")).name).toBeInstanceOf(UnresolvedText);
    expect(getProblemCodes(opened)).toEqual(["strings-missing"]);
  });

  it("follows links to its own records only", async () => {
    const items = [buildVoiceType("Soft"), buildNpc("Ann", { voice: "Soft", template: "Bram" })];
    const [ann] = (await openPlugin(buildPlugin("Mod.esp", items, { masters: [skyrim] }))).records("NPC_");
    expect([ann.voiceType.target.editorId, ann.template.target, ann.formId]).toEqual(["Soft", undefined, null]);
  });
});

describe("openLoadOrder", () => {
  it("opens a Mod Organizer instance whose master has its strings in an LZ4 archive", async () => {
    const { "Skyrim.esm": master, ...tables } = skyrim.files;
    const mod = buildPlugin("Mod.esp", [buildNpc("Ann", { name: "Ann", template: "Bram" })], {
      masters: [skyrim],
      light: true,
    });
    const data = {
      "Skyrim.esm": master,
      "Skyrim - Interface.bsa": buildArchive(tables, { version: 105, compressed: true }),
    };
    const order = await openLoadOrder(
      createTemporaryDirectory(buildModOrganizerInstance({ mods: { Mod: mod.files }, plugins: ["Mod.esp"], data })),
    );
    expect(order.plugins.map(({ slot }) => slot)).toEqual(["00", "FE000"]);
    expect(order.get("Ann").template.target.name).toBe("Bram the Bold");
    expect(order.problems).toEqual([]);
  });

  it("finds a plugin's masters beside it, and makes the plugin the subject", async () => {
    const mod = buildPlugin("Mod.esp", [buildNpc("Bram", { name: "Bram the Meek" })], { masters: [skyrim] });
    const order = await openLoadOrder(join(createTemporaryDirectory({ ...skyrim.files, ...mod.files }), "Mod.esp"));
    expect([order.subject.name, order.isRealOrder]).toEqual(["Mod.esp", false]);
    expect(order.versions(order.get("Bram")).map(({ name }) => name)).toEqual(["Bram the Bold", "Bram the Meek"]);
  });

  it("reports a cycle of masters and a damaged plugin, and resolves the other links", async () => {
    const first = buildPlugin("A.esp", [buildNpc("Ann", { template: "000800:B.esp" })], { masters: ["B.esp"] });
    const second = buildPlugin("B.esp", [buildNpc("Bob", { template: "000800:A.esp" })], {
      masters: ["A.esp", "B.esp"],
    });
    const order = await openListed([first, second, { name: "Junk.esp", data: new Uint8Array(100) }]);
    expect(getPluginNames([order.get("Ann").template.target, order.get("Bob").template.target])).toEqual([
      "B.esp",
      "A.esp",
    ]);
    expect(getProblemCodes(order)).toContain("master-cycle");
    expect(order.problems.map(({ file }) => file)).toContain("Junk.esp");
  });

  it("opens plugins without any record", async () => {
    const order = await openLoadOrder(buildPlugin("Empty.esp"));
    expect([order.get("Anything"), [...order.records()], await order.referencesTo(0x14)]).toEqual([undefined, [], []]);
  });
});
