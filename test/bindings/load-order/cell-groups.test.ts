import { appendFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { openPlugin, signatureOf } from "tes5";
import { describe, expect, it } from "vitest";
import { isCellType } from "../../../assembly/container/layout.js";
import { createMemorySource } from "../../../bindings/io/memory-source.js";
import { PLACED_TYPES } from "../../../schema/language/link-targets.js";
import { addCellChildren, buildGroup, buildPlugin, buildRecord, GROUP } from "../../../scripts/builder/index.js";
import { buildCell, buildNpc, buildPlacedObject, buildTopic, buildLine } from "../../../scripts/builder/index.js";
import { encodeStringSubrecord, encodeSubrecord, encodeZeros } from "../../../scripts/builder/index.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import { getEditorIds, getProblemCodes, openListed } from "./support.js";

const MEBIBYTE = 1024 * 1024;
const createPadding = (type, id, byteLength) => buildRecord(type, id, encodeSubrecord("ZZZZ", encodeZeros(byteLength)));

describe("a large plugin", () => {
  const cellContents = [buildPlacedObject("Chair", { base: "Ulla" }), createPadding("LAND", 0x900, 8 * MEBIBYTE)];
  const items = [
    buildNpc("Ulla"),
    buildCell("Inn", {}, cellContents),
    buildTopic("Greeting", {}, [buildLine("Hello")]),
  ];
  const master = buildPlugin("Master.esm", items, { master: true });

  /** Returns a source, and a function that tells whether the middle of its cell group has been read. */
  function createObservedSource({ name, data }) {
    const source = createMemorySource(data, name);
    let isCellGroupRead = false;
    function* readChunks(boundaries) {
      for (const chunk of source.readChunks(boundaries)) {
        const { byteOffset, byteLength } = chunk;
        const copyTo = (memory, address) => {
          isCellGroupRead ||= byteOffset <= data.length / 2 && data.length / 2 < byteOffset + byteLength;
          chunk.copyTo(memory, address);
        };
        yield { byteOffset, byteLength, copyTo };
      }
    }
    return { source: { ...source, readChunks }, isCellGroupRead: () => isCellGroupRead };
  }

  it("reads its cell groups only for a query that needs them", async () => {
    const padding = (id) => createPadding("LAND", id, 4 * MEBIBYTE);
    const cell = buildCell("Inn", {}, [padding(0x900), buildPlacedObject("Chair", { base: "Ulla" }), padding(0x901)]);
    const plugin = buildPlugin("Master.esm", items.with(1, cell), { master: true });
    const { source, isCellGroupRead } = createObservedSource(plugin);
    const order = await openListed([source]);

    expect(order.require(plugin.getFormKey("Ulla"), "NPC_").editorId).toBe("Ulla");
    expect(order.require("Hello").parent.editorId).toBe("Greeting");
    expect(getEditorIds(order.children("Greeting"))).toEqual(["Hello"]);
    expect(getEditorIds(order.versions("Ulla"))).toEqual(["Ulla"]);
    expect(getEditorIds(order.records("INFO"))).toEqual(["Hello"]);
    expect(order.winners("DIAL").getRecord(0).editorId).toBe("Greeting");
    expect((await order.readColumns("INFO", ["editorId"])).getRecord(0).editorId).toBe("Hello");
    expect(order.plugins[0].get(plugin.getFormKey("Hello")).editorId).toBe("Hello");
    expect(isCellGroupRead()).toBe(false);

    expect(order.require("Chair").parent.editorId).toBe("Inn");
    expect(isCellGroupRead()).toBe(true);
  });

  it.each([
    ["bytes", () => master],
    ["a Blob", () => new File([master.data], master.name)],
  ])("numbers the rows in file order, from %s", async (_, createInput) => {
    const plugin = await openPlugin(createInput());
    const [line] = plugin.records("INFO");
    expect(line.row).toBe(5);
    expect(plugin.recordAt(5).key).toBe(line.key);
    expect([...plugin.records()].map(({ type }) => type)).toEqual(["NPC_", "CELL", "REFR", "LAND", "DIAL", "INFO"]);
  });

  it.each([
    ["inside its cell group", 4 * MEBIBYTE, "truncated"],
    ["after its cell group", master.data.length - 10, "truncated"],
    ["between two top groups", Buffer.from(master.data).lastIndexOf("DIAL\0\0\0\0") - 8, "records-missing"],
  ])("is reported if it is truncated %s", async (_, byteLength, code) => {
    expect(getProblemCodes(await openPlugin(master.data.subarray(0, byteLength)))).toContain(code);
  });

  it("reports a change of the file that precedes the indexing of its cell groups", async () => {
    const path = join(createTemporaryDirectory(master.files), master.name);
    const plugin = await openPlugin(path);
    appendFileSync(path, "changed");
    expect(() => plugin.index).toThrow(expect.objectContaining({ code: "file-changed" }));
    await expect(plugin.loadIndex()).rejects.toMatchObject({ code: "file-changed" });
    expect(getProblemCodes(plugin)).toEqual(["file-changed"]);
  });

  it("skips and reports a record of another type in a cell group", async () => {
    const cell = buildCell("Inn", {}, [...cellContents, buildNpc("Stray")]);
    const plugin = await openPlugin(buildPlugin("Master.esm", items.with(1, cell)));
    expect(plugin.problems).toMatchObject([{ code: "record-misplaced", record: { type: "NPC_" } }]);
    expect(getEditorIds(plugin.records("NPC_"))).toEqual(["Ulla"]);
  });

  it("gives the same records before and after indexing, whichever bytes are corrupted", async () => {
    const cell = buildCell("Inn", {}, [buildPlacedObject("Chair", { base: "Ulla" })]);
    const { data } = buildPlugin("Master.esm", [...items.with(1, cell), createPadding("LSCR", 0x900, MEBIBYTE)]);
    const [start, end] = [Buffer.from(data).indexOf("GRUP"), data.length - MEBIBYTE];
    const patch = fc.oneof(
      fc.uint8Array({ minLength: 1, maxLength: 1 }),
      fc.nat(10).map((groupType) => Uint8Array.of(groupType)),
      fc.constantFrom("GRUP", "CELL", "DIAL", "INFO", "REFR").map((signature) => Buffer.from(signature)),
    );
    const listRecords = (plugin) =>
      ["NPC_", "DIAL", "INFO"].flatMap((type) =>
        Array.from(plugin.records(type), (record) =>
          [record, record.parent, ...record.children].map((item) => item?.byteOffset),
        ),
      );
    const property = fc.asyncProperty(
      fc.array(fc.tuple(fc.integer({ min: start, max: end }), patch), { minLength: 1, maxLength: 3 }),
      async (patches) => {
        const corrupted = Uint8Array.from(data);
        for (const [byteOffset, bytes] of patches) corrupted.set(bytes, byteOffset);
        const plugin = await openPlugin(corrupted);
        const before = listRecords(plugin);
        await plugin.loadIndex();
        expect(listRecords(plugin)).toEqual(before);
      },
    );
    await fc.assert(property, { numRuns: 1000 });
  });

  it("counts every placed type as a cell type", () => {
    expect(PLACED_TYPES.filter((type) => !isCellType(signatureOf(type)))).toEqual([]);
  });
});

describe("random questions about random large plugins", () => {
  const NAMES = ["A.esm", "B.esm", "C.esp"];
  const TYPES = ["NPC_", "ARMO", "ARMA", "GMST", "DIAL", "INFO", "CELL", "REFR"];
  // Few IDs and editor IDs, so that overrides, injections, duplicates and type mismatches are all common.
  const formId = fc.tuple(fc.nat(2), fc.nat(11)).map(([prefix, object]) => prefix * 2 ** 24 + 0x800 + object);
  const editorId = fc.nat(5).map((number) => `iName${number}`);
  const createRecordArbitrary = (...types) =>
    fc.tuple(fc.constantFrom(...types), formId, editorId, fc.nat(7)).map(([type, id, name, kind]) =>
      buildRecord(type, id, [encodeStringSubrecord("EDID", name), kind === 1 && encodeZeros(3)], {
        partial: kind === 2,
      }),
    );
  const createListArbitrary = (item) => fc.array(item, { maxLength: 3 });
  const cell = fc
    .tuple(createRecordArbitrary("CELL"), createListArbitrary(createRecordArbitrary("REFR")))
    .map(([record, children]) => addCellChildren(record, children));
  const topic = fc
    .tuple(createRecordArbitrary("DIAL"), createListArbitrary(createRecordArbitrary("INFO", "INFO", "REFR")))
    .map(([record, lines]) => ({ ...record, children: buildGroup(GROUP.topicChildren, record.id, lines) }));
  const pluginItems = fc.array(fc.oneof(createRecordArbitrary("NPC_", "ARMO", "ARMA", "GMST"), cell, topic), {
    maxLength: 6,
  });

  const describeRecord = (record) =>
    record && [record.plugin.name, record.byteOffset, record.key, record.editorId, record.parent?.byteOffset];
  const describeAll = (records) => Array.from(records, describeRecord);
  const QUESTIONS = {
    get: (order, { id }) => describeRecord(order.get(id)),
    row: (order, { id }) => order.get(id)?.row,
    typeOf: (order, { id }) => order.typeOf(id),
    versions: (order, { id }) => describeAll(order.versions(id)),
    children: (order, { id }) => describeAll(order.children(id)),
    editorId: (order, { name }) => describeAll(order.findEditorId(name)),
    records: (order, { type }) => describeAll(order.records(type)),
    winnerIds: (order, { type }) => [...order.winners(type).ids],
    winnerRows: (order, { type }) => [...order.winners(type).rows],
    ownRecords: (order, { type, position }) => describeAll(order.plugins[position].records(type)),
    columns: async (order, { type }) => (await order.readColumns(type, ["formId", "parent", "editorId"])).toObjects(),
    headerProblems: (order) => order.problems.filter(({ code }) => code !== "subrecord-past-record"),
  };
  const question = fc.record({
    kind: fc.constantFrom(...Object.keys(QUESTIONS)),
    id: formId,
    name: editorId,
    type: fc.constantFrom(...TYPES),
    position: fc.nat(2),
  });

  /** The padding comes last, so its size changes no other record's offset. */
  function openPadded(itemLists, getPaddingBytes) {
    const plugins = itemLists.map((items, position) => {
      const padding = createPadding("LSCR", position * 2 ** 24 + 0xf00, getPaddingBytes(position));
      const options = { masters: NAMES.slice(0, position), master: position < 2 };
      return buildPlugin(NAMES[position], [...items, padding], options);
    });
    return openListed(plugins);
  }

  it("return the same results as when they are indexed on opening", async () => {
    const property = fc.asyncProperty(
      fc.tuple(pluginItems, pluginItems, pluginItems),
      fc.subarray([0, 1, 2], { minLength: 1 }),
      fc.array(question, { minLength: 1, maxLength: 12 }),
      async (itemLists, largePositions, questions) => {
        const lazy = await openPadded(itemLists, (position) => (largePositions.includes(position) ? MEBIBYTE : 0));
        const eager = await openPadded(itemLists, () => 0);
        for (const { kind, ...subject } of questions)
          expect(await QUESTIONS[kind](lazy, subject), kind).toEqual(await QUESTIONS[kind](eager, subject));
      },
    );
    await fc.assert(property, { numRuns: 150 });
  });

  it("give the same answers and problems in any order", async () => {
    const property = fc.asyncProperty(
      fc.tuple(pluginItems, pluginItems, pluginItems),
      fc.array(question, { minLength: 2, maxLength: 8 }),
      async (itemLists, questions) => {
        async function runAllQueries(sequence) {
          const order = await openPadded(itemLists, () => MEBIBYTE);
          const answers = [];
          for (const { kind, ...subject } of sequence) answers.push(await QUESTIONS[kind](order, subject));
          return { answers, problems: order.problems };
        }
        const { answers, problems } = await runAllQueries(questions);
        expect(await runAllQueries(questions.toReversed())).toEqual({ answers: answers.toReversed(), problems });
      },
    );
    await fc.assert(property, { numRuns: 40 });
  });
});
