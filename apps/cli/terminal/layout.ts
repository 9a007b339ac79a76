// Aligns and wraps text by its width in terminal columns. `string-width` and `wrap-ansi` load Unicode data, which takes
// longer than a whole `scan` of a typical plugin, so each is required only when some text needs it.

import { createRequire } from "node:module";
import { stripVTControlCharacters } from "node:util";
import { formatNumber } from "../../presentation/index.js";
import { printLine } from "./output.js";

export type TableCell = string | number;

const MIN_WRAP_WIDTH = 30;
const PRINTABLE_ASCII = /^[ -~]*$/;

const require = createRequire(import.meta.url);
let stringWidth: typeof import("string-width").default | undefined;
let wrapAnsi: typeof import("wrap-ansi").default | undefined;

/** Returns the number of terminal columns that `text` occupies. Color codes occupy none. */
function measureWidth(text: string): number {
  const visibleText = stripVTControlCharacters(text);
  if (PRINTABLE_ASCII.test(visibleText)) return visibleText.length;
  stringWidth ??= (require("string-width") as typeof import("string-width")).default;
  return stringWidth(visibleText);
}

/** Breaks `text` at spaces into lines of at most `maxWidth` columns. A longer word is not split. */
export function wrapText(text: string, maxWidth: number): string[] {
  if (measureWidth(text) <= maxWidth) return [text];
  wrapAnsi ??= (require("wrap-ansi") as typeof import("wrap-ansi")).default;
  return wrapAnsi(text, maxWidth).split("\n");
}

/**
 * Prints `prefix` and then `text`. On a terminal, `text` is wrapped, with continuation lines indented by `indent`
 * columns. Redirected output is not wrapped, so that line-based tools can search it.
 */
export function printWrapped(prefix: string, indent: number, text: string): void {
  const { isTTY, columns } = process.stdout;
  const lines = isTTY ? wrapText(text, Math.max(columns - indent - 1, MIN_WRAP_WIDTH)) : [text];
  lines.forEach((line, index) => printLine(((index === 0 ? prefix : " ".repeat(indent)) + line).trimEnd()));
}

/**
 * Returns one line for each row, with strings aligned left and numbers aligned right. Cells may contain color codes.
 */
export function formatTable(rows: readonly (readonly TableCell[])[]): string[] {
  const lastColumn = rows.reduce((maxLength, row) => Math.max(maxLength, row.length), 0) - 1;
  // A string in the last column needs no padding, so it is not measured.
  const measureCell = (cell: TableCell, column: number): number =>
    typeof cell === "number" ? formatNumber(cell).length : column === lastColumn ? 0 : measureWidth(cell);
  const columnWidths: number[] = [];
  for (const row of rows)
    row.forEach(
      (cell, column) => (columnWidths[column] = Math.max(columnWidths[column] ?? 0, measureCell(cell, column))),
    );

  const padCell = (cell: TableCell, column: number): string => {
    const padding = " ".repeat(columnWidths[column] - measureCell(cell, column));
    return typeof cell === "number" ? padding + formatNumber(cell) : cell + padding;
  };
  return rows.map((row) => row.map(padCell).join("  ").trimEnd());
}
