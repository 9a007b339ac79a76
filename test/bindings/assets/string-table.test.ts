import * as fc from "fast-check";
import { expect, it } from "vitest";
import { STRING_TABLE_KINDS, type StringTableKind } from "../../../schema/language/string-table-kinds.js";
import { StringTable } from "../../../bindings/assets/string-table.js";
import { buildStringTable } from "../../../scripts/builder/index.js";

const openTable = (data: Uint8Array, kind: StringTableKind = "STRINGS") =>
  new StringTable(data, kind, "windows-1251", "T");

it("reads a table from literal bytes", () => {
  const table = openTable(Buffer.from("0100000007000000010000000000000003000000486900", "hex"), "DLSTRINGS");
  expect([table.get(1), table.get(0), table.get(2)]).toEqual(["Hi", undefined, undefined]);
});

it.each(STRING_TABLE_KINDS)(
  "finds every ID in a %s table, and uses the first entry of a duplicate ID",
  async (kind) => {
    const id = fc.oneof(fc.nat(40), fc.nat(0xffffffff));
    const createEntries = (ids) => fc.array(fc.tuple(ids, fc.string()), { maxLength: 70 });
    await fc.assert(
      fc.property(fc.oneof(createEntries(fc.nat(40)), createEntries(id)), id, (entries, other) => {
        const table = openTable(buildStringTable(kind, entries), kind);
        const expected = new Map(entries.toReversed());
        for (const each of [other, ...expected.keys()]) expect(table.get(each)).toBe(expected.get(each));
        expect(table.truncatedCount).toBe(0);
      }),
    );
  },
);

it("decodes each string as UTF-8, or else in the language's code page", () => {
  const table = openTable(
    buildStringTable("STRINGS", [
      [1, "Да"],
      [2, Uint8Array.of(0xc4, 0xe0)],
    ]),
  );
  expect([table.get(1), table.get(2)]).toEqual(["Да", "Да"]);
});

it.each(STRING_TABLE_KINDS)("returns undefined for a truncated string in a %s table", (kind) => {
  const table = openTable(
    buildStringTable(kind, [
      [1, "Whole"],
      [2, "Cut off"],
    ]).subarray(0, -3),
    kind,
  );
  expect([table.get(1), table.get(2), table.truncatedCount]).toEqual(["Whole", undefined, 1]);
});

it("treats an empty file as an empty table, and rejects a directory that exceeds the file", () => {
  expect(openTable(new Uint8Array()).get(1)).toBeUndefined();
  expect(() => openTable(new Uint8Array(8).fill(0xff))).toThrow("4294967295 strings");
});
