import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { openLoadOrder, openPlugin } from "tes5";
import { describe, expect, it } from "vitest";
import { buildCell, buildKeyword, buildNpc, buildPlugin, buildRecord } from "../../../scripts/builder/index.js";
import { encodeStringSubrecord, encodeSubrecord, encodeUint32, encodeZeros } from "../../../scripts/builder/index.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import { getProblemCodes, openListed } from "../load-order/support.js";

const readRows = async (source, types, paths) => (await source.readColumns(types, paths)).toObjects();
const listValues = (column) => Array.from({ length: column.length }, (_, row) => column.get(row));

describe("readColumns", () => {
  const master = buildPlugin(
    "Master.esm",
    [buildKeyword("Kind"), buildNpc("Ulla", { name: "Ulla", keywords: ["Kind"] }), buildNpc("Bram", { name: "Bram" })],
    { master: true },
  );
  const mod = buildPlugin("Mod.esp", [buildNpc("Ulla", { name: "Ulla the Bold" })], { masters: [master] });

  it("reads the winners of a load order, and the own records of a plugin", async () => {
    const order = await openListed([master, mod]);
    expect(await readRows(order, "NPC_", ["plugin", "name"])).toEqual([
      { plugin: "Master.esm", name: "Bram" },
      { plugin: "Mod.esp", name: "Ulla the Bold" },
    ]);
    expect(await readRows(order.plugins[0], "NPC_", ["name", "keywords"])).toEqual([
      { name: "Ulla", keywords: [order.idOf(master.getFormKey("Kind"))] },
      { name: "Bram", keywords: [] },
    ]);
  });

  it("reads several types in file order, with nulls for a field that a type lacks", async () => {
    expect(await readRows(await openPlugin(master), ["NPC_", "KYWD", "NPC_"], ["type", "editorId", "name"])).toEqual([
      { type: "KYWD", editorId: "Kind", name: null },
      { type: "NPC_", editorId: "Ulla", name: "Ulla" },
      { type: "NPC_", editorId: "Bram", name: "Bram" },
    ]);
  });

  it("returns empty columns if no record has the type", async () => {
    const table = await (await openListed([master])).readColumns("WEAP", ["formId", "name", "damage", "keywords"]);
    expect(table).toMatchObject({ rowCount: 0, problems: [] });
    expect(table.toObjects()).toEqual([]);
    expect(table.getColumn("damage").values).toHaveLength(0);
    expect([...table.getColumn("name").offsets]).toEqual([0]);
    expect(() => table.getRecord(0)).toThrow("Invalid row 0");
  });

  it.each([
    ["NPC", ["name"], "unknown-type", /no record type "NPC".*NPC_/],
    ["NPC_", ["factions.rnak"], "unknown-field", /NPC_ has no field "factions.rnak".*factions\.rank/],
    [[], ["name"], "bad-argument", /at least one record type/],
    ["NPC_", "name", "bad-argument", /an array of paths/],
  ])("rejects the types %j with the paths %j", async (types, paths, code, message) => {
    const result = (await openPlugin(master)).readColumns(types, paths);
    await expect(result).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });

  it("gives nulls and a problem for a damaged record, and reads its neighbors", async () => {
    const damaged = buildNpc("Lost", { compressed: true, stored: [encodeUint32(100), encodeZeros(20)] });
    const plugin = await openPlugin(
      buildPlugin("Mod.esp", [buildNpc("Ulla", { level: 3 }), damaged, buildNpc("Bram")]),
    );
    const table = await plugin.readColumns("NPC_", ["editorId", "factions"]);
    expect(table.toObjects()).toEqual(["Ulla", null, "Bram"].map((editorId) => ({ editorId, factions: [] })));
    expect(table.problems).toMatchObject([{ code: "bad-stream", byteOffset: table.getRecord(1).byteOffset }]);
    expect(plugin.problems).toEqual(table.problems);
  });

  it.each([true, false])(
    "counts only a leading EDID of LAND and NAVM, like views (compressed: %s)",
    async (compressed) => {
      const [editorId, data] = [encodeStringSubrecord("EDID", "Name"), encodeSubrecord("DATA", encodeZeros(4))];
      const records = ["LAND", "NAVM", "REFR"].flatMap((type, typeIndex) =>
        [[editorId, data], [data, editorId], [data]].map((fields, index) =>
          buildRecord(type, 0x900 + 3 * typeIndex + index, fields, { compressed }),
        ),
      );
      const plugin = await openPlugin(buildPlugin("Mod.esp", [buildCell("Inn", {}, records)]));
      const table = await plugin.readColumns(["LAND", "NAVM", "REFR"], ["editorId"]);
      const expected = ["Name", null, null, "Name", null, null, "Name", "Name", null];
      expect(listValues(table.getColumn("editorId"))).toEqual(expected);
      expect(expected.map((_, row) => table.getRecord(row).editorId ?? null)).toEqual(expected);
    },
  );
});

describe("a text column", () => {
  const windows1251 = Uint8Array.of(0xcc, 0xe5, 0xf7);
  // The lengths cover every position of a non-ASCII character in a word, and a table that is read on demand.
  const texts = ["", "a", "é", "aé", "abé", "abcé", "abcdé", "abcd", "剣", "long ".repeat(20_000)];
  const items = [...texts, windows1251].map((name, index) => buildNpc(`Npc${index}`, { name }));

  function writePlugin(localized) {
    const { name, files } = buildPlugin("Mod.esp", items, { localized, language: "russian" });
    const directory = createTemporaryDirectory(files);
    return {
      path: join(directory, name),
      tablePaths: Object.keys(files)
        .slice(1)
        .map((path) => join(directory, path)),
    };
  }

  it.each([false, true])("is UTF-8 whatever the stored encoding (localized: %s)", async (localized) => {
    const order = await openLoadOrder(writePlugin(localized).path, { language: "russian" });
    const column = (await order.readColumns("NPC_", ["name"])).getColumn("name");
    expect(listValues(column)).toEqual([...texts, "Меч"]);
    expect(new TextDecoder().decode(column.values)).toBe(`${texts.join("")}Меч`);
  });

  it("has unresolved text if the string tables are missing", async () => {
    const plugin = await openPlugin(writePlugin(true).path, { language: "french" });
    const column = (await plugin.readColumns("NPC_", ["name"])).getColumn("name");
    expect(column.isValid(1)).toBe(false);
    expect(column.get(1)).toEqual([...plugin.records("NPC_")][1].name);
    expect(getProblemCodes(plugin)).toEqual(["strings-missing"]);
  });

  it("is not read from a string table that has changed since opening", async () => {
    const { path, tablePaths } = writePlugin(true);
    const plugin = await openPlugin(path, { language: "russian" });
    for (const tablePath of tablePaths) appendFileSync(tablePath, "changed");
    await expect(plugin.readColumns("NPC_", ["name"])).rejects.toMatchObject({ code: "file-changed" });
  });
});

describe("readColumns on a large plugin", () => {
  const names = Array.from({ length: 4000 }, (_, index) => `Name ${index}`);
  const extra = encodeSubrecord("ZZZZ", encodeZeros(8000));
  const large = buildPlugin(
    "Large.esm",
    names.map((name, index) => buildNpc(0x800 + index, { name, factions: Array(index % 3).fill(0x800), extra })),
  );

  it.each([1, 2])("returns the rows in order, and reports progress, on %i threads", async (threads) => {
    const progress = [];
    const options = { threads, onProgress: (step) => progress.push(step) };
    const table = await (await openPlugin(large)).readColumns("NPC_", ["name", "factions.faction"], options);
    expect(table.toObjects()).toEqual(
      names.map((name, index) => ({ name, "factions.faction": Array(index % 3).fill(0x800) })),
    );
    const bytesDone = progress.map((step) => step.bytesDone);
    expect(bytesDone.length).toBeGreaterThan(2);
    expect(bytesDone).toEqual(bytesDone.toSorted((first, second) => first - second));
    expect(bytesDone.at(-1)).toBe(progress[0].bytesTotal);
  });

  it("rejects with the signal's reason, and leaves the plugin usable", async () => {
    const plugin = await openPlugin(large);
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort(new Error("Cancelled")) };
    await expect(plugin.readColumns("NPC_", ["name"], options)).rejects.toThrow("Cancelled");
    expect((await plugin.readColumns("NPC_", ["name"])).rowCount).toBe(names.length);
  });
});
