import { deflateSync } from "node:zlib";
import { Tes5Error, openPlugin } from "tes5/scan";
import { describe, expect, it } from "vitest";
import {
  GROUP,
  encodeAscii,
  toBytes,
  buildGroup,
  buildLine,
  buildPlugin,
  buildRecord,
  encodeSubrecord,
  buildTopic,
  encodeUint16,
  encodeUint32,
  encodeZeros,
} from "../../../scripts/builder/index.js";
import { getCorpusPath, describeCorpus } from "../../support/corpus.js";
import { parseWithReference } from "./reference-parser.js";

const validPlugin = buildPlugin("Mod.esp", [
  buildRecord("KYWD", "A"),
  buildRecord("KYWD", "B"),
  buildTopic("T1", {}, [buildLine("L1", { text: "One." })]),
  buildTopic("T2", {}, [buildLine("L2", { text: "Two." })]),
  buildRecord("GLOB", "G"),
]);
const layout = parseWithReference(validPlugin.data);
const getRecordOffset = (name) => layout.records.find(({ id }) => id === validPlugin.getFormId(name)).offset;
const ALL_NAMES = ["A", "B", "T1", "L1", "T2", "L2", "G"];

function patchUint32(byteOffset, value) {
  const data = Buffer.from(validPlugin.data);
  data.writeUInt32LE(value, byteOffset);
  return { name: validPlugin.name, data };
}

const listReadableNames = (opened) => ALL_NAMES.filter((name) => opened.get(validPlugin.getFormId(name)));
const summarizeProblems = ({ problems }) => problems.map(({ code, byteOffset }) => [code, byteOffset]);

describe("a file that is not a Skyrim plugin", () => {
  const buildHeaderBytes = (options, items = []) => buildPlugin("X.esp", items, options).data;

  it.each([
    ["empty-file", "is empty", new Uint8Array()],
    ["not-a-plugin", "zip archive", toBytes(encodeAscii("PK\x03\x04"), encodeZeros(100))],
    ["not-a-plugin", "does not start with TES4", toBytes(encodeAscii("<html>"))],
    ["truncated", "inside its header", toBytes(encodeAscii("TE"))],
    ["truncated", "its header needs", buildHeaderBytes({ author: "Somebody" }).subarray(0, 45)],
    ["bad-header", "Expected a HEDR subrecord", toBytes(encodeAscii("TES4"), encodeZeros(100))],
    [
      "bad-header",
      "Subrecord MAST needs 500 bytes",
      buildHeaderBytes({ extra: [encodeAscii("MAST"), encodeUint16(500)] }),
    ],
    ["bad-header", "more than 255 masters", buildHeaderBytes({ masters: Array(256).fill("A.esm") })],
    ["wrong-game", "Fallout 3", buildHeaderBytes({ version: 0.94, formVersion: 15 })],
    [
      "wrong-game",
      "Fallout 3",
      buildHeaderBytes({ version: 0.94, formVersion: 0 }, [buildRecord("KYWD", 0x800, [], { formVersion: 15 })]),
    ],
    ["wrong-game", "New Vegas", buildHeaderBytes({ version: 0.94, formVersion: 0, masters: ["FalloutNV.esm"] })],
    ["wrong-game", "New Vegas", buildHeaderBytes({ version: 1.34, formVersion: 15 })],
    ["wrong-game", "Fallout 76", buildHeaderBytes({ version: 68, formVersion: 200 })],
  ])("is rejected with code %s: %s", async (code, cause, data) => {
    const error = await openPlugin({ name: "X.esp", data }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Tes5Error);
    expect(error.code).toBe(code);
    expect(error.message).toMatch(new RegExp(`^X\\.esp at byte \\d+: .*${cause}`));
  });

  it.each([
    [{ formVersion: 40 }, []],
    [{ formVersion: 0, masters: ["skyrim.esm"] }, []],
    [{ formVersion: 0 }, [buildRecord("KYWD", 0x800, [], { formVersion: 43 })]],
  ])("is distinguished from a Skyrim plugin with version 0.94: %o", async (options, items) => {
    expect((await openPlugin(buildHeaderBytes({ version: 0.94, ...options }, items))).header.version).toBe(0.94);
  });

  it("is rejected above the size limit after only its prefix is read", async () => {
    const source = {
      name: "X.esp",
      file: "X.esp",
      size: 2 ** 31,
      read: async (_, length) => validPlugin.data.subarray(0, length),
      readChunks: null,
    };
    await expect(openPlugin(source)).rejects.toMatchObject({ code: "file-too-large" });
  });
});

describeCorpus("real plugins of other games", () => {
  it.each([
    ["Morrowind-Blank.esp", "Morrowind"],
    ["Oblivion-Blank.esm", "Oblivion"],
    ["Fallout4-Blank.esp", "Fallout 4"],
    ["Starfield-Blank.full.esm", "Starfield"],
  ])("the error for %s names the game %s", async (name, game) => {
    await expect(openPlugin(getCorpusPath("Ortham__testing-plugins/wrong-game", name))).rejects.toThrow(
      `is for ${game},`,
    );
  });
});

describe("damage between records", () => {
  const [keywords, topics, firstLines] = layout.groups.map(({ offset }) => offset);

  it.each([
    ["a record past its group", getRecordOffset("A") + 4, 0xfffffff0, "size-past-container", ALL_NAMES.slice(2)],
    ["a top group past the file", keywords + 4, 0xfffffff0, "truncated", ALL_NAMES],
    ["a top group of size 0", topics + 4, 0, "group-too-small", ALL_NAMES],
    ["a nested group past its parent", firstLines + 4, 100_000, "size-past-container", ALL_NAMES],
    ["zeros for a header", getRecordOffset("B"), 0, "zeros", ALL_NAMES.filter((name) => name !== "B")],
    ["a label that is not the parent's", firstLines + 8, 0x123, "group-label-mismatch", ALL_NAMES],
  ])("reports %s, and reads the other records", async (_, byteOffset, value, code, expectedNames) => {
    const opened = await openPlugin(patchUint32(byteOffset, value));
    const header = [...layout.groups, ...layout.records].find(
      ({ offset }) => byteOffset >= offset && byteOffset < offset + 24,
    );
    expect(summarizeProblems(opened)).toEqual([[code, header.offset]]);
    expect(listReadableNames(opened)).toEqual(expectedNames);
    expect(["L1", "T2", "L2"].map((name) => opened.get(validPlugin.getFormId(name)).parent?.key)).toEqual([
      validPlugin.getFormKey("T1"),
      undefined,
      validPlugin.getFormKey("T2"),
    ]);
  });

  it("reports truncation at any byte offset, and keeps every complete record", async () => {
    for (let length = keywords; length < validPlugin.data.length; length++) {
      const opened = await openPlugin(validPlugin.data.subarray(0, length));
      expect(opened.problems[0].message, `${length}`).toContain("truncated");
      expect(opened.problems.length).toBeLessThanOrEqual(2);
      expect(opened.index.count).toBe(layout.records.filter(({ offset, size }) => offset + 24 + size <= length).length);
    }
  });

  it("reports a record outside any group, and keeps it", async () => {
    const opened = await openPlugin(toBytes(validPlugin.data, encodeAscii("KYWD"), encodeUint32(0, 0, 0x999, 0, 0)));
    expect(summarizeProblems(opened)).toEqual([["record-outside-group", validPlugin.data.length]]);
    expect(opened.get(0x999).type).toBe("KYWD");
  });

  it("reports a topic children group without a preceding DIAL", async () => {
    const opened = await openPlugin(
      buildPlugin("X.esp", [
        buildGroup(GROUP.top, "DIAL", [buildGroup(GROUP.topicChildren, 0x900, [buildRecord("INFO", 0x800)])]),
      ]),
    );
    expect(opened.problems).toMatchObject([{ code: "group-without-parent", severity: "warning" }]);
    expect(opened.get(0x800).parent).toBeUndefined();
  });

  it("skips groups nested past the depth limit, and resumes after them", async () => {
    const depth = 100_000;
    const nested = Array.from({ length: depth }, (_, level) => [
      encodeAscii("GRUP"),
      encodeUint32((depth - level) * 24, 0, 2, 0, 0),
    ]);
    const opened = await openPlugin(buildPlugin("X.esp", [toBytes(nested), buildRecord("KYWD", 0x800)]));
    expect(opened.problems.map(({ code }) => code)).toEqual(["nesting-too-deep"]);
    expect([opened.index.groupCount, opened.index.count]).toEqual([17, 1]);
  });

  it("lists at most 1,000 problems, followed by too-many-problems", async () => {
    const ungroupedRecord = toBytes(encodeAscii("KYWD"), encodeZeros(20));
    const { problems } = await openPlugin(
      Buffer.concat([validPlugin.data, Buffer.alloc(24 * 100_000, ungroupedRecord)]),
    );
    expect([problems.length, problems.at(-1).code]).toEqual([1001, "too-many-problems"]);
  });
});

describe("damage inside a record", () => {
  const validSubrecord = encodeSubrecord("EDID", encodeAscii("ok\0"));
  const stream = deflateSync(toBytes(validSubrecord));
  const createCompressedOptions = (...stored) => ({ compressed: true, stored });

  it.each([
    [
      "subrecord-past-record",
      "DATA needs 9 bytes",
      { stored: [validSubrecord, encodeAscii("DATA"), encodeUint16(9), encodeZeros(8)] },
      ["EDID"],
    ],
    ["subrecord-past-record", "ends with 5 bytes", { stored: [validSubrecord, encodeZeros(5)] }, ["EDID"]],
    [
      "subrecord-past-record",
      "needs 4294967295",
      { stored: [encodeSubrecord("XXXX", encodeUint32(-1)), encodeSubrecord("DATA")] },
      [],
    ],
    [
      "bad-size-prefix",
      "No subrecord follows",
      { stored: [validSubrecord, encodeSubrecord("XXXX", encodeUint32(0))] },
      ["EDID"],
    ],
    [
      "bad-size-prefix",
      "2 bytes instead of 4",
      { stored: [encodeSubrecord("XXXX", encodeUint16(0)), validSubrecord, validSubrecord] },
      [],
    ],
    ["bad-stream", "only 2 bytes", createCompressedOptions(encodeUint16(9)), []],
    ["bad-stream", "zlib stream", createCompressedOptions(encodeUint32(9), encodeZeros(20)), []],
    ["bad-stream", "ends too soon", createCompressedOptions(encodeUint32(9), stream.subarray(0, 5)), []],
    ["bad-stream", "more than the declared", createCompressedOptions(encodeUint32(8), stream), []],
    ["bad-stream", "less than the declared", createCompressedOptions(encodeUint32(10), stream), []],
    ["inflated-size-absurd", "4294967295 bytes", createCompressedOptions(encodeUint32(-1), stream), []],
    [
      "inflated-size-absurd",
      "is 67108864",
      createCompressedOptions(encodeUint32(70e6), stream, encodeZeros(100_000)),
      [],
    ],
    [
      "checksum-mismatch",
      "checksum is wrong",
      createCompressedOptions(encodeUint32(9), stream.subarray(0, -4), encodeUint32(0)),
      ["EDID"],
    ],
  ])("%s: %s", async (code, cause, options, signatures) => {
    const damaged = buildPlugin("X.esp", [
      buildRecord("NPC_", 0x800, validSubrecord),
      buildRecord("NPC_", 0x801, [], options),
      buildRecord("NPC_", 0x802, validSubrecord),
    ]);
    const opened = await openPlugin(damaged);
    const [before, damagedRecord, after] = opened.records();
    const expected = {
      code,
      file: "X.esp",
      byteOffset: damagedRecord.byteOffset,
      record: { type: "NPC_", fileFormId: 0x801 },
    };

    expect(damagedRecord.subrecords.map(({ signature }) => signature)).toEqual(signatures);
    expect(damagedRecord.problem).toMatchObject({ ...expected, message: expect.stringContaining(cause) });
    for (const neighbour of [before, after])
      expect([neighbour.problem, neighbour.subrecord("EDID").length]).toEqual([undefined, 3]);
    expect(opened.problems).toEqual([damagedRecord.problem]);
    expect((await opened.deepScan()).problems).toEqual([damagedRecord.problem]);
    expect((await (await openPlugin(damaged)).deepScan()).problems).toEqual([damagedRecord.problem]);
  });
});
