import { inflateSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import {
  toBytes,
  buildCell,
  encodeCondition,
  buildLine,
  buildNpc,
  buildPlacedActor,
  buildPlugin,
  buildQuest,
  buildRecord,
} from "../../scripts/builder/index.js";
import {
  buildStringTable,
  encodeSubrecord,
  buildTopic,
  encodeUint8,
  buildVoiceType,
  buildWorldspace,
  encodeZeros,
} from "../../scripts/builder/index.js";

const toHex = (data: Uint8Array) => Buffer.from(data).toString("hex");
const removeSpaces = (text: string) => text.replaceAll(" ", "");

/** Formats the record signatures and group types in `data`, nested as in the file. */
function formatStructure(data: Uint8Array, start = 0, end = data.length): string {
  const file = Buffer.from(data);
  const names = [];
  for (let byteOffset = start; byteOffset < end;) {
    const [signature, size] = [file.toString("latin1", byteOffset, byteOffset + 4), file.readUInt32LE(byteOffset + 4)];
    names.push(
      signature === "GRUP"
        ? `${file[byteOffset + 12]}(${formatStructure(data, byteOffset + 24, byteOffset + size)})`
        : signature,
    );
    byteOffset += signature === "GRUP" ? size : size + 24;
  }
  return names.join(" ");
}

describe("the plugin builder", () => {
  it("nests groups as the Creation Kit does", () => {
    const { data } = buildPlugin("A.esp", [
      buildNpc("Ada"),
      buildCell("Inn", {}, [buildPlacedActor("AdaRef", { base: "Ada", persistent: true })]),
      buildWorldspace("Land", {}, [buildCell("Field", { grid: [-1, 9] }, [buildRecord("LAND", "Ground")])]),
      buildTopic("Talk", { quest: "Errand" }, [buildLine("Hello")]),
      buildQuest("Errand"),
      buildNpc("Bo"),
    ]);
    expect(formatStructure(data)).toBe(
      "TES4 0(NPC_ NPC_) 0(2(3(CELL 6(8(ACHR))))) 0(WRLD 1(4(5(CELL 6(9(LAND)))))) 0(DIAL 7(INFO)) 0(QUST)",
    );
  });

  it("numbers new records, and overrides a master's record of the same name", () => {
    const base = buildPlugin("Base.esm", [buildRecord("MISC", 0x800), buildVoiceType("Gruff")]);
    const mod = buildPlugin("Mod.esp", [buildVoiceType("Gruff"), buildVoiceType("Soft")], {
      masters: ["Other.esm", base],
    });
    expect([mod.getFormId("Gruff"), mod.getFormId("Soft")]).toEqual([0x01000801, 0x02000800]);
    expect([mod.getFormKey("Gruff"), mod.getFormKey("Soft")]).toEqual(["000801:Base.esm", "000800:Mod.esp"]);
    expect(() => mod.getFormId("Hoarse")).toThrow("Hoarse");
  });

  it("writes XXXX before a subrecord larger than 65,535 bytes", () => {
    expect(toHex(toBytes(encodeSubrecord("DATA", encodeZeros(0xffff))).subarray(0, 6))).toBe(
      removeSpaces("44415441 ffff"),
    );
    expect(toHex(toBytes(encodeSubrecord("DATA", encodeZeros(0x10000))).subarray(0, 16))).toBe(
      removeSpaces("58585858 0400 00000100 44415441 0000"),
    );
  });

  it("compresses a record", () => {
    const { data } = buildPlugin("A.esp", [
      buildRecord("LAND", 0x800, encodeSubrecord("DATA", encodeUint8(7)), { compressed: true }),
    ]);
    const stored = Buffer.from(data).subarray(Buffer.from(data).lastIndexOf("LAND") + 24);
    expect(stored.readUInt32LE(0)).toBe(7);
    expect(toHex(inflateSync(stored.subarray(4)))).toBe(removeSpaces("44415441 0100 07"));
  });

  it("parses a condition from text", () => {
    expect(toHex(toBytes(encodeCondition("Alias(3).GetStageDone(0x800, 20) >= 1 OR")))).toBe(
      removeSpaces("43544441 2000 61000000 0000803f 3b000000 00080000 14000000 05000000 00000000 03000000"),
    );
  });

  it("moves the text of a localized plugin into its tables", () => {
    const { files } = buildPlugin("A.esm", [buildTopic("T", {}, [buildLine("L", { text: "Hi" })])], {
      localized: true,
    });
    const table = removeSpaces("01000000 07000000 01000000 00000000 03000000 486900");
    expect(toHex(files["Strings/A_english.ILSTRINGS"])).toBe(table);
    expect(toHex(buildStringTable("STRINGS", [[1, "Hi"]]))).toBe(
      removeSpaces("01000000 03000000 01000000 00000000 486900"),
    );
  });
});
