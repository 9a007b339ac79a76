import { styleText } from "node:util";
import { expect, it } from "vitest";
import { escapeWorkflowCommands } from "../../../apps/cli/terminal/escape.js";
import { toJson, toJsonChunks } from "../../../apps/cli/terminal/json.js";
import { formatTable, wrapText } from "../../../apps/cli/terminal/layout.js";

const colorizeRed = (text) => styleText("red", text, { validateStream: false });

it.each([0, 1, 256, 257, 700])("toJsonChunks() of %i items concatenates to the result of toJson()", (length) => {
  const items = Array.from({ length }, (_, index) => ({ index, list: [index] }));
  expect([...toJsonChunks(items)].join("")).toBe(`${toJson(items)}\n`);
});

it("escapeWorkflowCommands() escapes CI commands, and leaves other text unchanged", () => {
  expect(escapeWorkflowCommands("::error::a\n  ::stop-commands::b\nc ##[warning]d ##vso[e]\nf::g #h")).toBe(
    "\\u003a:error::a\n  \\u003a:stop-commands::b\nc \\u0023#[warning]d \\u0023#vso[e]\nf::g #h",
  );
});

it("formatTable() aligns wide characters, combining marks and colored text by their terminal width", () => {
  const rows = [
    ["天際.esp", 1000, "a"],
    ["e\u0301.esp", 2, "b"],
    [colorizeRed("x.esp"), 30, "c"],
  ];
  expect(formatTable(rows)).toEqual([
    "天際.esp  1,000  a",
    "e\u0301.esp         2  b",
    `${colorizeRed("x.esp")}        30  c`,
  ]);
});

it("wrapText() breaks at spaces by terminal width, and does not split a long word", () => {
  expect(wrapText("天際 天際 天際", 9)).toEqual(["天際 天際", "天際"]);
  expect(wrapText(`${colorizeRed("one")} two abcdefghijk`, 7)).toEqual([`${colorizeRed("one")} two`, "abcdefghijk"]);
});
