import { openLoadOrder, Tes5Error } from "tes5";
import { openPlugin } from "tes5/scan";
import { describe, expect, it } from "vitest";
import { formatErrorMessage } from "../../../apps/presentation/error-message.js";
import { buildFieldTree } from "../../../apps/presentation/field-tree.js";
import { formatBytes, formatCount, formatNumber } from "../../../apps/presentation/numbers.js";
import { summarizePlugin } from "../../../apps/presentation/plugin-summary.js";
import { formatRecordLabel } from "../../../apps/presentation/record-names.js";
import {
  buildKeyword,
  buildLine,
  buildPlugin,
  buildRecord,
  buildTopic,
  encodeFloat32,
  encodeSubrecord,
} from "../../../scripts/builder/index.js";

describe("number formatting", () => {
  it.each([0, 7, 999, 1000, 1234.56, 999.96, 1_234_567, -1234])(
    "formatNumber(%d) equals the result of Intl",
    (value) => {
      expect(formatNumber(value)).toBe(value.toLocaleString("en", { maximumFractionDigits: 1 }));
    },
  );

  it("formatCount() uses the singular only for 1", () => {
    expect([0, 1, 1024].map((count) => formatCount(count, "line"))).toEqual(["0 lines", "1 line", "1,024 lines"]);
  });

  it("formatBytes() uses decimal units", () => {
    expect([1, 999, 1540, 250e6].map(formatBytes)).toEqual(["1 byte", "999 bytes", "1.5 kB", "250 MB"]);
  });
});

it("formatErrorMessage() labels only an unexpected error as a bug", () => {
  const errors = [
    new Tes5Error("bad-argument", "Invalid."),
    Object.assign(new Error("Disk full."), { syscall: "write" }),
    new DOMException("Denied."),
    new TypeError("x is undefined"),
  ];
  expect(errors.map(formatErrorMessage)).toEqual([
    "Invalid.",
    "Disk full.",
    "Denied.",
    "This is a bug in tes5: TypeError: x is undefined",
  ]);
});

it("summarizePlugin() reports the header's flags, or the status in a load order", async () => {
  const unflagged = buildPlugin("A.esl", [buildKeyword("First"), buildKeyword("Second")], {
    master: false,
    light: false,
  });
  expect(summarizePlugin(await openPlugin(unflagged))).toEqual({
    flags: [],
    byteLength: unflagged.data.length,
    recordCount: 2,
    typeCounts: new Map([["KYWD", 2]]),
  });
  const [loaded] = (await openLoadOrder([unflagged])).plugins;
  expect(summarizePlugin(loaded, loaded).flags).toEqual(["master", "light"]);
});

it("formatRecordLabel() quotes the truncated text of a line that has no editor ID", async () => {
  const order = await openLoadOrder([
    buildPlugin("A.esp", [buildTopic("Ask", {}, [buildLine(0x900, { text: "a".repeat(70) })])]),
  ]);
  expect(formatRecordLabel(order, order.require("Ask"))).toBe("Ask");
  expect(formatRecordLabel(order, order.require("000900:A.esp"))).toBe(`"${"a".repeat(60)}…" in Ask`);
});

it("buildFieldTree() formats a float as the record's JSON does", async () => {
  const order = await openLoadOrder([
    buildPlugin("A.esp", [buildRecord("GMST", "fJump", encodeSubrecord("DATA", encodeFloat32(123456.79)))]),
  ]);
  expect(buildFieldTree(order.require("fJump"), { resolveLink: String, maxArrayLength: 4 })).toContainEqual([
    "value",
    { kind: "number", text: "123456.79" },
  ]);
});
