import { openLoadOrder } from "tes5";
import { describe, expect, it } from "vitest";
import {
  buildCell,
  buildFormList,
  GROUP,
  buildKeyword,
  buildLine,
  buildPlacedObject,
  buildPlugin,
  buildTopic,
} from "../../../scripts/builder/index.js";
import { getProblemCodes, openListed } from "../load-order/support.js";

const getSlots = (order) => order.plugins.map(({ slot }) => slot);

describe("in a mix of full and light plugins", async () => {
  const order = await openListed([
    buildPlugin("Skyrim.esm"),
    buildPlugin("Update.esm"),
    buildPlugin("Small.esl"),
    buildPlugin("Big.esm"),
    buildPlugin("Tiny.esp", [], { masters: ["Skyrim.esm"], light: true }),
    buildPlugin("Patch.esp", [], { masters: ["Skyrim.esm", "Big.esm", "Small.esl"] }),
  ]);

  it("numbers full and light slots separately", () => {
    expect(getSlots(order)).toEqual(["00", "01", "FE000", "02", "FE001", "03"]);
  });

  it.each([
    ["null", "Patch.esp", 0, 0, "000000:Skyrim.esm"],
    ["the first master's", "Patch.esp", 0x00012e46, 0x00012e46, "012E46:Skyrim.esm"],
    ["a later master's", "Patch.esp", 0x01000d62, 0x02000d62, "000D62:Big.esm"],
    ["a light master's", "Patch.esp", 0x02000801, 0xfe000801, "000801:Small.esl"],
    ["a low object", "Patch.esp", 0x02000012, 0xfe000012, "000012:Small.esl"],
    ["its own", "Patch.esp", 0x03000d62, 0x03000d62, "000D62:Patch.esp"],
    ["an out-of-range", "Patch.esp", 0x07000d62, 0x03000d62, "000D62:Patch.esp"],
    ["a hard-coded", "Big.esm", 0x14, 0x14, "000014:Skyrim.esm"],
    ["a light plugin's own", "Tiny.esp", 0x01000800, 0xfe001800, "000800:Tiny.esp"],
    ["a light plugin's oversized", "Tiny.esp", 0x01001800, 0xfe001800, "000800:Tiny.esp"],
  ])("fixUp(), fixUpAll(), keyOf() and idOf() convert %s ID", (_, name, fileFormId, id, key) => {
    expect(order.plugin(name).fixUp(fileFormId)).toBe(id);
    expect([...order.plugin(name).fixUpAll(Uint32Array.of(fileFormId))]).toEqual([id]);
    expect(order.keyOf(id)).toBe(key);
    expect(order.idOf(key.toLowerCase())).toBe(id);
  });

  it("fixUpAll() does not modify an input array that spans several chunks", () => {
    const fileFormIds = Uint32Array.from({ length: 100_001 }, (_, index) => 0x01000800 + index);
    const ids = order.plugin("Patch.esp").fixUpAll(fileFormIds);
    expect(ids.every((id, index) => id === 0x02000800 + index && fileFormIds[index] === 0x01000800 + index)).toBe(true);
  });

  it("keyOf() throws for an ID in an unassigned slot", () => {
    expect(() => order.keyOf(0x04000800)).toThrow("No plugin in the load order has the FormID 04000800");
    expect(() => order.keyOf(0xfe002800)).toThrow("FE002800");
  });
});

it("groupLabels() fixes up only the labels of child groups", async () => {
  const items = [buildTopic("Topic", {}, [buildLine("Line")]), buildCell("Inn", {}, [buildPlacedObject("Mug", {})])];
  const order = await openListed([buildPlugin("Skyrim.esm"), buildPlugin("Mod.esp", items, { light: true })]);
  const mod = order.plugin("Mod.esp");
  const { types, labels } = mod.index.groups;
  const parents = { [GROUP.topicChildren]: "Topic", [GROUP.cellChildren]: "Inn", [GROUP.temporaryChildren]: "Inn" };
  const expected = Array.from(types, (type, group) => order.get(parents[type])?.formId ?? labels[group]);
  expect([...mod.groupLabels()]).toEqual(expected);
  expect(expected.filter((label) => label >= 0xfe000800)).toHaveLength(3);
});

describe("an object ID below 0x800", () => {
  const skyrim = buildPlugin("Skyrim.esm", [buildKeyword("Engine", { formId: 0x20 })]);
  const buildMod = (version) =>
    buildPlugin("Mod.esp", [buildKeyword("Low", { formId: 0x01000020 })], { masters: [skyrim], version });

  it("belongs to the plugin from header version 1.71", async () => {
    const order = await openListed([skyrim, buildMod(1.71)]);
    expect(order.get("Low")).toMatchObject({ key: "000020:Mod.esp", formId: 0x01000020 });
    expect(order.problems).toEqual([]);
  });

  it("causes a warning with header version 1.7", async () => {
    expect(getProblemCodes(await openListed([skyrim, buildMod(1.7)]))).toEqual(["low-id-needs-version"]);
  });

  it("loses its prefix in Legendary Edition", async () => {
    const order = await openListed([skyrim, buildMod(1.7)], { edition: "LE" });
    expect(order.get(0x20)).toMatchObject({ editorId: "Low", key: "000020:Skyrim.esm", formId: 0x20 });
  });
});

it("assigns slot FE to the 255th plugin in Legendary Edition", async () => {
  const plugins = Array.from({ length: 255 }, (_, index) =>
    buildPlugin(`P${index}.esp`, [buildKeyword(`K${index}`, { formId: 0x123456 })]),
  );
  const order = await openListed(plugins, { edition: "LE" });
  expect(order.get("FE123456")).toMatchObject({ editorId: "K254", key: "123456:P254.esp" });
});

describe("with a master missing", () => {
  it("slot is known for plugins after a missing official master", async () => {
    const order = await openLoadOrder(
      buildPlugin("Mod.esp", [buildKeyword("K")], { masters: ["Skyrim.esm", "Update.esm"] }),
    );
    expect(getSlots(order)).toEqual([null, null, "02"]);
    expect(order.get("02000800").formId).toBe(0x02000800);
    expect(order.keyOf(order.idOf("0x13BB9"))).toBe("013BB9:Skyrim.esm");
    expect(order.formIdOf("013BB9:Skyrim.esm")).toBeNull();
    expect(order.formIdOf("000014:Skyrim.esm")).toBe(0x14);
  });

  it("slot is null for plugins after a missing master with an unknown light flag, and idOf() stays unique", async () => {
    const list = buildFormList("List", ["000D62:Gone.esp", "000D63:Gone.esp", "000D62:Gone.esp"]);
    const order = await openListed([
      buildPlugin("Skyrim.esm"),
      buildPlugin("Mod.esp", [list], { masters: ["Gone.esp"] }),
    ]);
    expect(getSlots(order)).toEqual(["00", null, null]);
    expect(order.plugin("gone.esp")).toMatchObject({ missing: true, neededBy: ["Mod.esp"] });
    expect(order.get("List").formId).toBeNull();
    expect(order.get("02000800")).toBeUndefined();

    const [first, second, third] = order.get("List").entries.map((link) => order.idOf(link));
    expect(first).toBe(third);
    expect([first, second].map((id) => order.keyOf(id))).toEqual(["000D62:Gone.esp", "000D63:Gone.esp"]);
    expect(order.ownerOf(first).missing).toBe(true);
  });

  it("IDs stay unique when there are more missing masters than slots", async () => {
    const formatKey = (index) => `ABCDEF:Gone${index}.esp`;
    const mods = Array.from({ length: 250 }, (_, index) =>
      buildPlugin(
        `Mod${index}.esp`,
        [buildKeyword(`K${index}`, { formId: formatKey(index) }), buildFormList(`List${index}`, [formatKey(index)])],
        {
          masters: [`Gone${index}.esp`],
        },
      ),
    );
    const order = await openListed(mods);
    for (const index of mods.keys()) {
      expect(order.get(formatKey(index))).toMatchObject({ editorId: `K${index}`, key: formatKey(index), formId: null });
      expect((await order.referencesTo(formatKey(index))).map(({ editorId }) => editorId)).toEqual([`List${index}`]);
    }
  });
});
