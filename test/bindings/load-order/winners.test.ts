import { openLoadOrder } from "tes5";
import { describe, expect, it } from "vitest";
import {
  buildCell,
  encodeFloat32,
  buildFaction,
  buildFormList,
  buildKeyword,
  buildLine,
  buildNpc,
  buildPlacedObject,
  buildPlugin,
  buildQuest,
  buildRecord,
  encodeSubrecord,
  buildTopic,
  buildVoiceType,
} from "../../../scripts/builder/index.js";
import { getProblemCodes, getEditorIds, openListed, getPluginNames } from "./support.js";

const base = buildPlugin("Base.esm", [
  buildVoiceType("Gruff"),
  buildNpc("Bram", { name: "Bram", voice: "Gruff" }),
  buildQuest("Chat"),
  buildTopic("Hello", { quest: "Chat", prompt: "Hi" }, [buildLine("First"), buildLine("Second")]),
  buildTopic("Goodbye", { quest: "Chat" }),
  buildCell("Inn", {}, [buildPlacedObject("Mug", {}), buildPlacedObject("Sign", { persistent: true })]),
]);
const buildMod = (name, items, options = {}) => buildPlugin(name, items, { masters: [base], ...options });

describe("overrides", () => {
  it("are resolved by load order position, not by slot number", async () => {
    const light = buildMod("Light.esp", [buildNpc("Bram", { name: "Light" })], { light: true });
    const order = await openListed([base, light, buildMod("Full.esp", [buildNpc("Bram", { name: "Full" })])]);
    expect(order.get("Bram")).toMatchObject({ name: "Full", key: base.getFormKey("Bram") });
    expect(getPluginNames(order.versions(base.getFormKey("Bram")))).toEqual(["Base.esm", "Light.esp", "Full.esp"]);

    const winners = order.winners("NPC_");
    expect([winners.count, winners.ids[0], winners.plugins[0]]).toEqual([1, order.idOf(base.getFormKey("Bram")), 2]);
    expect(winners.getRecord(0).name).toBe("Full");
  });

  it("are the targets of links", async () => {
    const order = await openListed([base, buildMod("Mod.esp", [buildVoiceType("Renamed", { formId: "Gruff" })])]);
    expect(order.get("Bram", "NPC_").voiceType.target.editorId).toBe("Renamed");
  });

  it("have the same key regardless of the letter case of the master's name", async () => {
    const patch = buildPlugin("Patch.esp", [buildNpc(base.getFormId("Bram"), { voice: base.getFormId("Gruff") })], {
      masters: ["BASE.ESM"],
    });
    const winner = (await openListed([base, patch])).get(base.getFormKey("Bram"));
    expect([winner.plugin.name, winner.key, winner.voiceType.key]).toEqual([
      "Patch.esp",
      base.getFormKey("Bram"),
      base.getFormKey("Gruff"),
    ]);
  });

  it("can delete a form, which keeps its editor ID, and revive it", async () => {
    const remove = buildMod("Remove.esp", [buildRecord("NPC_", base.getFormKey("Bram"), [], { deleted: true })]);
    expect((await openListed([base, remove])).get("Bram").isDeleted).toBe(true);
    expect((await openListed([base, remove, buildMod("Revive.esp", [buildNpc("Bram")])])).get("Bram").isDeleted).toBe(
      false,
    );
  });

  it("of an injected record form one chain across independent plugins", async () => {
    const [first, second] = ["A", "B"].map((name) =>
      buildMod(`${name}.esp`, [buildKeyword(name, { formId: "00AAAA:Base.esm" })]),
    );
    expect(getEditorIds((await openListed([base, first, second])).versions("00AAAA:Base.esm"))).toEqual(["A", "B"]);
  });

  it("are rejected and reported if they change the type", async () => {
    const order = await openListed([base, buildMod("Mod.esp", [buildKeyword("Wrong", { formId: "Bram" })])]);
    expect(order.typeOf(base.getFormKey("Bram"))).toBe("NPC_");
    expect(order.get("Wrong")).toBeUndefined();
    expect(order.problems).toMatchObject([
      { code: "override-of-other-type", file: "Mod.esp", record: { type: "KYWD" } },
    ]);
  });

  it("of a temporary reference in a master apply only if its ONAM lists them", async () => {
    const items = [
      buildCell("Inn", {}, [buildPlacedObject("Mug", {}), buildPlacedObject("Sign", { persistent: true })]),
    ];
    const getWinningPlugins = async (overriddenForms) => {
      const order = await openListed([base, buildMod("Patch.esm", items, { overriddenForms })]);
      return [...getPluginNames([order.get("Mug"), order.get("Sign")]), ...getProblemCodes(order)];
    };
    expect(await getWinningPlugins(["Mug"])).toEqual(["Patch.esm", "Patch.esm"]);
    expect(await getWinningPlugins(undefined)).toEqual(["Base.esm", "Patch.esm", "override-unlisted"]);
  });

  it("of a GMST are matched by editor ID", async () => {
    const buildSetting = (formId, value) =>
      buildRecord("GMST", "fJumpHeightMin", [encodeSubrecord("DATA", encodeFloat32(value))], { formId });
    const order = await openListed([
      buildPlugin("A.esp", [buildSetting(0x900, 76)]),
      buildPlugin("B.esp", [buildSetting(0x901, 200)]),
    ]);
    expect(getPluginNames([order.get("000900:A.esp"), ...order.findEditorId("fJumpHeightMin")])).toEqual([
      "B.esp",
      "B.esp",
    ]);
    expect(getPluginNames(order.versions("000900:A.esp"))).toEqual(["A.esp", "B.esp"]);
    expect([[...order.records("GMST")].length, order.winners("GMST").count]).toEqual([1, 1]);
  });

  it("lose to their master if a list puts it later", async () => {
    const master = buildPlugin("Master.esp", [buildKeyword("Tall")]);
    const order = await openListed([
      base,
      buildPlugin("Early.esp", [buildKeyword("Tall")], { masters: [master] }),
      master,
    ]);
    expect(getPluginNames(order.versions("Tall"))).toEqual(["Early.esp", "Master.esp"]);
    expect(getPluginNames([...order.records("KYWD")])).toEqual(["Master.esp"]);
  });

  it("can be thousands deep", async () => {
    const patches = Array.from({ length: 4000 }, (_, index) =>
      buildMod(`P${index}.esp`, [buildNpc("Bram")], { light: true }),
    );
    const order = await openListed([base, ...patches]);
    expect(order.versions(base.getFormKey("Bram"))).toHaveLength(4001);
    expect(order.get("Bram").plugin).toMatchObject({ name: "P3999.esp", slot: "FEF9F" });
  });
});

it("reports object IDs of a light plugin that collide when truncated to 12 bits", async () => {
  const items = [buildKeyword("Small", { formId: 0x800 }), buildKeyword("Large", { formId: 0x1800 })];
  const order = await openListed([buildPlugin("Mod.esl", items)]);
  expect(order.get("000800:Mod.esl").editorId).toBe("Large");
  expect(getProblemCodes(order).sort()).toEqual(["form-repeated", "light-id-too-large"]);
});

it("reports a duplicate FormID in distant rows of a large file", async () => {
  const items = Array.from({ length: 20_000 }, (_, index) => buildRecord("KYWD", 0x800 + (index % 19_999), []));
  const order = await openListed([base, buildPlugin("Mod.esp", items)]);
  expect([order.get("000800:Mod.esp").row, ...getProblemCodes(order)]).toEqual([19_999, "form-repeated"]);
});

it("keeps every record that has no FormID, each as its own only version", async () => {
  const order = await openListed(["A.esp", "B.esp"].map((name) => buildPlugin(name, [buildRecord("DOBJ", 0, [])])));
  expect(Array.from(order.records("DOBJ"), (view) => getPluginNames(order.versions(view)))).toEqual([
    ["A.esp"],
    ["B.esp"],
  ]);
});

describe("children", () => {
  it("are merged across plugins, including under a partial parent", async () => {
    const more = buildMod("More.esp", [
      buildTopic(base.getFormKey("Hello"), { partial: true }, [buildLine("Third"), buildLine("First")]),
    ]);
    const order = await openListed([base, more]);
    expect(order.get("Hello")).toMatchObject({ prompt: "Hi", isPartial: false });
    expect(order.versions(base.getFormKey("Hello"))).toHaveLength(2);
    expect(getEditorIds(order.children(base.getFormKey("Hello")))).toEqual(["First", "Second", "Third"]);
    expect(getPluginNames(order.children(base.getFormKey("Hello")))).toEqual(["More.esp", "Base.esm", "More.esp"]);
  });

  it("belong to the parent of their winning version", async () => {
    const order = await openListed([base, buildMod("Move.esp", [buildTopic("Goodbye", {}, [buildLine("First")])])]);
    expect(getEditorIds(order.children(order.get("Hello")))).toEqual(["Second"]);
    expect(getEditorIds(order.children(order.get("Goodbye")))).toEqual(["First"]);
  });

  it("are found under a partial override of a missing master's topic", async () => {
    const order = await openLoadOrder(
      buildMod("More.esp", [buildTopic(base.getFormKey("Hello"), { partial: true }, [buildLine("Third")])]),
    );
    expect(getEditorIds(order.children(base.getFormKey("Hello")))).toEqual(["Third"]);
    expect(getProblemCodes(order)).toEqual(["master-missing"]);
  });

  it("include one landscape, the last", async () => {
    const [first, second] = ["A", "B"].map((name) =>
      buildMod(`${name}.esp`, [buildCell("Inn", {}, [buildRecord("LAND", name, [])])]),
    );
    const children = (await openListed([base, first, second])).children(base.getFormKey("Inn"));
    expect(getPluginNames(children.filter(({ type }) => type === "LAND"))).toEqual(["B.esp"]);
  });
});

describe("record lookup", async () => {
  const items = [
    buildNpc("Cäcilie", { compressed: true }),
    buildFaction("Bram", { formId: 0x02000900 }),
    buildFormList("DEADBEEF", []),
    buildVoiceType("Hoarse", { formId: "Gruff" }),
  ];
  const order = await openListed([base, buildMod("Mod.esp", items, { masters: [base, "Update.esm"] })]);

  it("accepts a key, a FormID in three notations, a view and an editor ID in any case", () => {
    const names = ["000803:base.esm", 0x01000803, "01000803", " 0x1000803 ", order.get("Hello"), " hELLO "];
    expect(names.map((name) => order.get(name)?.key)).toEqual(names.map(() => base.getFormKey("Hello")));
  });

  it.each(["Cäcilie", "DEADBEEF", "Mug", "Inn"])("finds %s", (editorId) => {
    expect(order.get(editorId).editorId).toBe(editorId);
  });

  it("disambiguates equal editor IDs by type, and otherwise returns the last", () => {
    expect(order.findEditorId("Bram").map(({ type }) => type)).toEqual(["NPC_", "FACT"]);
    expect([order.get("Bram").type, order.get("Bram", "NPC_").type]).toEqual(["FACT", "NPC_"]);
    expect(order.get(base.getFormKey("Bram"), "QUST")).toBeUndefined();
  });

  it("accepts an editor ID wherever it accepts a key", () => {
    expect(getEditorIds(order.versions("Hoarse"))).toEqual(["Gruff", "Hoarse"]);
    expect(getEditorIds(order.children("Hello"))).toEqual(["First", "Second"]);
    expect([order.typeOf("Hello"), order.formIdOf("Hello"), order.ownerOf("Hello").name]).toEqual([
      "DIAL",
      0x01000803,
      "Base.esm",
    ]);
  });

  it("rejects rows that are out of range or not ascending", () => {
    expect(() => order.plugin("Mod.esp").fieldIds(4)).toThrow("Invalid row 4 for Mod.esp");
    expect(() => order.plugin("Mod.esp").editorIds(Uint32Array.of(0, 9))).toThrow("Invalid rows[1] = 9");
    expect(() => order.plugin("Mod.esp").editorIds(Uint32Array.of(2, 1))).toThrow("Invalid rows[1] = 1");
  });

  it("finds a renamed record by its old name", () => {
    expect(order.get("Gruff").editorId).toBe("Hoarse");
  });

  it("does not read the large type groups if an earlier group has a match", async () => {
    const damaged = buildRecord("NAVM", 0x900, [], { compressed: true, stored: new Uint8Array([9, 0, 0, 0, 1, 2, 3]) });
    const lazy = await openListed([
      buildPlugin("Mod.esp", [buildQuest("Chat"), damaged, buildKeyword("Tall"), buildCell("Inn")]),
    ]);
    expect(getEditorIds(["Chat", "Tall", "Inn"].map((name) => lazy.get(name)))).toEqual(["Chat", "Tall", "Inn"]);
    expect(lazy.problems).toEqual([]);
    lazy.get("Nothing");
    expect(lazy.problems).toMatchObject([{ record: { type: "NAVM" } }]);
  });

  it.each([
    [
      ["Helo"],
      'No record has the editor ID "Helo". Did you mean Hello? If it is in a missing master such as Update.esm',
    ],
    [["good", "DIAL"], "Did you mean Goodbye?"],
    [["Hello", "QUST", "NPC_"], "Hello is of type DIAL, not QUST or NPC_."],
    [["000801:Update.esm"], "000801:Update.esm is in Update.esm, which is not loaded."],
    [["000FFF:Base.esm"], "There is no record 000FFF:Base.esm."],
    [["000801:Base.esp"], "Base.esp is not in the load order. Did you mean Base.esm?"],
    [["7F000801"], "No plugin in the load order has the FormID 7F000801."],
    [[0x7f000801], "No plugin in the load order has the FormID 7F000801."],
    [["00000014"], "built into the game"],
  ])("require(%j) reports the cause", (request, message) => {
    expect(() => order.require(...request)).toThrow(message);
  });
});
