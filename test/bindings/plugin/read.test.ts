import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import * as fc from "fast-check";
import { openPlugin, signatureOf } from "tes5/scan";
import { WINDOW_BYTES } from "../../../assembly/container/layout.js";
import { describe, expect, it } from "vitest";
import {
  GROUP,
  toBytes,
  buildCell,
  buildGroup,
  buildLine,
  buildPlugin,
  buildRecord,
  encodeSubrecord,
  buildTopic,
  encodeUint32,
  buildWorldspace,
  encodeZeros,
} from "../../../scripts/builder/index.js";
import { listCorpusPlugins, describeCorpus } from "../../support/corpus.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import { buildLargePlugin } from "./large-plugin.js";
import { parseWithReference, parseWithCore } from "./reference-parser.js";

const buildReference = (id, options = {}) => buildRecord("REFR", id, encodeSubrecord("NAME", encodeUint32(1)), options);

const mod = buildPlugin(
  "Mod.esp",
  [
    buildTopic("Topic", {}, [buildLine("First", { text: "One." }), buildLine("Second", { text: "Two." })]),
    buildTopic("Silent", {}),
    buildCell("Inn", { compressed: true }, [buildReference("Chair"), buildReference("Door", { persistent: true })]),
    buildWorldspace("Isle", {}, [buildCell("Shore", { grid: [-1, 40] }, [buildReference("Boat")])]),
    buildRecord("GLOB", "000ABC:Base.esm"),
  ],
  { masters: ["Base.esm"], light: true, version: 1.71, author: "Zoë", description: "A mod.", overriddenForms: [5, 6] },
);

describe("openPlugin", () => {
  it("reads the header", async () => {
    expect((await openPlugin(mod)).header).toMatchObject({
      version: 1.71,
      formVersion: 44,
      isMaster: false,
      isLight: true,
      isLocalized: false,
      author: "Zoë",
      description: "A mod.",
      masters: ["Base.esm"],
      overriddenForms: Uint32Array.of(5, 6),
    });
  });

  it.each([
    ["a path", () => openPlugin(join(createTemporaryDirectory(mod.files), mod.name))],
    ["a File", () => openPlugin(new File([mod.data], mod.name))],
    ["a Blob", () => openPlugin(new Blob([mod.data]), { name: mod.name })],
    ["an ArrayBuffer", () => openPlugin(Uint8Array.from(mod.data).buffer, { name: mod.name })],
    ["part of a Buffer", () => openPlugin(Buffer.concat([Buffer.alloc(3), mod.data]).subarray(3), { name: mod.name })],
  ])("accepts %s", async (_, open) => {
    const opened = await open();
    expect(parseWithCore(opened)).toEqual(parseWithReference(mod.data));
    expect(opened.get(mod.getFormId("First")).key).toBe(mod.getFormKey("First"));
  });

  it("finds records by type, FormID and key", async () => {
    const opened = await openPlugin(mod);
    expect(Array.from(opened.records("INFO"), ({ key }) => key)).toEqual([
      mod.getFormKey("First"),
      mod.getFormKey("Second"),
    ]);
    expect([...opened.records("WEAP")]).toEqual([]);
    expect(() => [...opened.records("NPC")]).toThrow('Invalid record type "NPC": expected four');
    expect(opened.get("abc:BASE.ESM").key).toBe("000ABC:Base.esm");
    expect([opened.get(0x01000abc), opened.get("000ABC:Other.esm")]).toEqual([undefined, undefined]);
    expect(() => opened.get("Topic")).toThrow('Invalid form key "Topic"');
    expect(() => [...opened.records("info")]).toThrow("uppercase");
    expect(opened.index.typeCounts().get(signatureOf("REFR"))).toBe(3);
  });

  it("resolves parent and child records", async () => {
    const opened = await openPlugin(mod);
    const getChildKeys = (name) => opened.get(mod.getFormId(name)).children.map(({ key }) => key);
    expect(getChildKeys("Topic")).toEqual(["First", "Second"].map(mod.getFormKey));
    expect(getChildKeys("Inn")).toEqual(["Door", "Chair"].map(mod.getFormKey));
    expect(getChildKeys("Isle")).toEqual([mod.getFormKey("Shore")]);
    expect(getChildKeys("Silent")).toEqual([]);
    expect(opened.get(mod.getFormId("Boat")).parent.parent.key).toBe(mod.getFormKey("Isle"));
    expect(opened.get(mod.getFormId("Inn")).parent).toBeUndefined();
  });

  it("matches the reference parser when a header straddles a window boundary", async () => {
    for (let shift = 0; shift < 100; shift++) {
      const { data } = buildPlugin("Edge.esp", [
        buildRecord("MISC", 0x800, encodeSubrecord("DATA", encodeZeros(WINDOW_BYTES - 200 + shift))),
        buildTopic("Topic", {}, [buildLine("Line", { text: "Hi" })]),
      ]);
      expect(parseWithCore(await openPlugin(data))).toEqual(parseWithReference(data));
    }
  });

  it("matches the reference parser on random plugins", async () => {
    const field = fc.oneof({ weight: 30, arbitrary: fc.nat(40) }, fc.integer({ min: 65_530, max: 65_540 }));
    const leaf = fc.tuple(fc.array(field, { maxLength: 4 }), fc.boolean());
    const property = fc.property(fc.array(fc.array(leaf), { size: "medium", maxLength: 30 }), async (cells) => {
      let id = 0x800;
      const buildLeaf = ([sizes, compressed]) =>
        buildRecord(
          "REFR",
          id++,
          sizes.map((size) => encodeSubrecord("DATA", Buffer.alloc(size, id))),
          { compressed },
        );
      const { data } = buildPlugin(
        "Random.esp",
        cells.map((leaves) => buildCell(id++, {}, leaves.map(buildLeaf))),
      );
      const opened = await openPlugin(data);
      expect(parseWithCore(opened)).toEqual(parseWithReference(data));
      expect(opened.problems).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it("indexes a file of empty records whose declared count is too low", async () => {
    const { data } = buildPlugin(
      "Dense.esp",
      Array.from({ length: 200_000 }, (_, index) => buildRecord("KYWD", 0x800 + index)),
    );
    Buffer.from(data.buffer, data.byteOffset).writeUInt32LE(1, 34);
    const opened = await openPlugin(data);
    expect(opened.index.formIds).toEqual(Uint32Array.from({ length: 200_000 }, (_, index) => 0x800 + index));
    expect(opened.get(0x800 + 199_999).row).toBe(199_999);
  });

  it("indexes two files correctly when their chunks are interleaved", async () => {
    const [first, second] = [buildLargePlugin(300), buildLargePlugin(400)];
    const createAsyncSource = ({ data, name }) => ({
      name,
      file: name,
      size: data.length,
      read: async (index, length) => data.subarray(index, index + length),
      readSync: (index, length) => data.subarray(index, index + length),
      async *readChunks(boundaries) {
        for (const [index, byteOffset] of boundaries.slice(0, -1).entries()) {
          const chunk = data.subarray(byteOffset, boundaries[index + 1]);
          yield { byteOffset, byteLength: chunk.length, copyTo: (memory, address) => memory.set(chunk, address) };
        }
      },
    });
    const opened = await Promise.all([openPlugin(createAsyncSource(first)), openPlugin(createAsyncSource(second))]);
    expect(opened.map(parseWithCore)).toEqual([parseWithReference(first.data), parseWithReference(second.data)]);
  });

  it.each([
    ["changed", (path) => writeFileSync(path, buildLargePlugin(151).data)],
    ["removed", (path) => rmSync(path)],
  ])("throws file-changed when a large file is %s after it was opened", async (_, change) => {
    const path = join(createTemporaryDirectory(buildLargePlugin(150).files), "Large.esm");
    const opened = await openPlugin(path);
    change(path);
    expect(() => opened.recordAt(0).subrecords).toThrow(/Large\.esm: The file was changed/);
    await expect(opened.deepScan()).rejects.toMatchObject({ code: "file-changed" });
  });
});

describe("irregularities found in real files", () => {
  const stream = deflateSync(toBytes(encodeSubrecord("DATA", encodeUint32(7))));
  const buildCompressedRecord = (...stored) => buildRecord("NPC_", 0x800, [], { compressed: true, stored });

  it.each([
    ["a file with only a header", [], []],
    [
      "empty groups",
      [buildGroup(GROUP.top, "HAIR"), { ...buildCell(0x800), children: buildGroup(GROUP.cellChildren, 0x800) }],
      ["CELL DATA"],
    ],
    [
      "two top groups with one label",
      [0x800, 0x801].map((id) => buildGroup(GROUP.top, "KYWD", [buildRecord("KYWD", id)])),
      ["KYWD", "KYWD"],
    ],
    ["a damaged top label", [buildGroup(GROUP.top, "HQIR", [buildRecord("HAIR", 0x800)])], ["HAIR"]],
    [
      "unknown types",
      [buildGroup(GROUP.top, "ZZ?9", [buildGroup(77, 0, [buildRecord("ZZ?9", 0x800, encodeSubrecord("????"))])])],
      ["ZZ?9 ????"],
    ],
    [
      "signatures that are not letters",
      [buildRecord("IMAD", 0x800, [encodeSubrecord("\0IAD", encodeUint32(1)), encodeSubrecord("<0TX")])],
      ["IMAD \0IAD <0TX"],
    ],
    [
      "a trailing byte after a zlib stream",
      [buildCompressedRecord(encodeUint32(10), stream, encodeZeros(1))],
      ["NPC_ DATA"],
    ],
    ["a declared size of 0", [buildCompressedRecord(encodeUint32(0))], ["NPC_"]],
    [
      "a deleted record without data",
      [buildRecord("NPC_", 0x800, [], { deleted: true, compressed: true, stored: [] })],
      ["NPC_"],
    ],
    [
      "XXXX in a compressed record",
      [buildRecord("NAVM", 0x800, encodeSubrecord("NVNM", encodeZeros(70_000)), { compressed: true })],
      ["NAVM NVNM"],
    ],
  ])("accepts %s", async (_, items, expected) => {
    const opened = await openPlugin(buildPlugin("Odd.esp", items));
    const formatSignatures = (entry) => [entry.type, ...entry.subrecords.map(({ signature }) => signature)].join(" ");
    expect(Array.from(opened.records(), formatSignatures)).toEqual(expected);
    expect((await opened.deepScan()).problems).toEqual([]);
  });

  it("treats a prefix past the last master, and object ID 0, as the file's own", async () => {
    const opened = await openPlugin(
      buildPlugin("Odd.esp", [buildRecord("KYWD", 0x07000900), buildRecord("KYWD", 0x01000000)], {
        masters: ["A.esm"],
      }),
    );
    expect(Array.from(opened.records(), ({ key }) => key)).toEqual(["000900:Odd.esp", "000000:Odd.esp"]);
    expect([opened.get(0x01000900).row, opened.get("000900:Odd.esp").row, opened.get(0x05000000).row]).toEqual([
      0, 0, 1,
    ]);
  });

  it("lists both records with one FormID, and finds the last", async () => {
    const opened = await openPlugin(buildPlugin("Odd.esp", [buildRecord("KYWD", 0x800), buildRecord("KYWD", 0x800)]));
    expect([opened.index.count, opened.get(0x800).row]).toEqual([2, 1]);
  });

  it("reads XXXX in the header", async () => {
    const overriddenForms = Array.from({ length: 70_000 }, (_, index) => index + 0x800);
    const opened = await openPlugin(buildPlugin("Odd.esm", [buildRecord("KYWD", 0x800)], { overriddenForms }));
    expect([opened.header.overriddenForms.length, opened.index.count]).toEqual([70_000, 1]);
  });
});

describeCorpus("real plugins", () => {
  it("the core matches the reference parser", async () => {
    for (const { path } of listCorpusPlugins()) {
      expect(parseWithCore(await openPlugin(path)), path).toEqual(parseWithReference(readFileSync(path)));
    }
  });
});
