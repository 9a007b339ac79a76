import { globSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { CODES } from "../../bindings/io/codes.js";
import { CODE_TABLE_PATH, formatCodeTable } from "../../scripts/code-table.js";

const readFiles = (pattern: string, exclude: string[] = []) =>
  globSync(pattern, { exclude })
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");

it("docs/codes.md is up to date", () => {
  expect(readFileSync(CODE_TABLE_PATH, "utf8"), "Run `npm run build:codes`").toBe(formatCodeTable());
});

it("docs/codes.md lists every code", () => {
  const page = formatCodeTable();
  expect(Object.keys(CODES).filter((code) => !page.includes(`| \`${code}\` |`))).toEqual([]);
});

it("every code in the table is used by the product", () => {
  const source = readFiles("{bindings,analysis,apps}/**/*.{ts,tsx}", ["bindings/io/codes.ts"]);
  expect(Object.keys(CODES).filter((code) => !source.includes(`"${code}"`))).toEqual([]);
});

it("the bundles contain the codes but not their descriptions", () => {
  const bundles = readFiles("dist/{node,browser,cli}/**/*.js");
  expect(bundles).toContain("master-not-loaded");
  expect(bundles.includes(CODES["master-not-loaded"].cause)).toBe(false);
});
