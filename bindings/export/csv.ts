// CSV for Excel. A table can have millions of cells, for which a general CSV library is ten times too slow.

import type { AnyColumn, LinkColumn } from "../columns/index.js";
import { formatFloats } from "../decode/index.js";
import { OVERFLOW_BASE } from "../formid/index.js";
import { Utf8Writer } from "../io/index.js";
import type { Json } from "../records/index.js";
import { type AnyTable, listNamedColumns, readJson } from "./column-json.js";

export interface CsvOptions {
  /** The field separator, "," by default. Excel expects ";" in locales that use a decimal comma. */
  readonly separator?: "," | ";";
  /** Applied to each text before it is quoted. */
  readonly escapeText?: (text: string) => string;
}

/** Without it, Excel decodes the file in the system code page. */
export const BYTE_ORDER_MARK = "\uFEFF";
export const LINE_END = "\r\n";
const ROWS_PER_CHUNK = 16384;
/** Within a block of IDs, keys differ only in their last three digits. The engine's own IDs are the first block. */
const ID_BLOCK_BITS = 11;
const KEY_DIGITS = 6;
const HEX_DIGITS = Uint8Array.from("0123456789ABCDEF", (digit) => digit.charCodeAt(0));
const QUOTE = 0x22;
/** Includes the full-width forms, which Excel also evaluates. */
const FORMULA_START = /^[=+\-@\t\r＝＋－＠]/;
/** Both separators, because if Excel splits on the other one, part of an unquoted cell could become a formula. */
const NEEDS_QUOTES = /[",;\t\r\n]/;

/** A cell that Excel would evaluate as a formula gets an apostrophe in front, so that it stays text. */
export function formatTextCell(text: string): string {
  const cell = FORMULA_START.test(text) ? `'${text}` : text;
  return NEEDS_QUOTES.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/** Prepares the rows from `start` to `end`, and returns the function that writes their cells, in order. */
type CellWriterFactory = (start: number, end: number) => (row: number) => void;

/**
 * Yields `table` as CSV in UTF-8, in chunks of whole rows. A struct has a column for each field. A list of single values is
 * joined with commas, and any other list is JSON. Links are form keys, and the column `formId` is named `key`.
 */
export function* tableToCsv(table: AnyTable, options: CsvOptions = {}): Generator<Uint8Array, void, undefined> {
  const { separator = "," } = options;
  const columns = listNamedColumns(table).flatMap(flattenStructs);
  const separatorCode = separator.charCodeAt(0);
  const output = new Utf8Writer();
  const factories = columns.map(([, column]) => createCellWriterFactory(table, column, output, options));
  output.append(BYTE_ORDER_MARK + columns.map(([name]) => name).join(separator) + LINE_END);
  yield output.take();
  for (let start = 0; start < table.rowCount; start += ROWS_PER_CHUNK) {
    const end = Math.min(start + ROWS_PER_CHUNK, table.rowCount);
    const writers = factories.map((createWriter) => createWriter(start, end));
    for (let row = start; row < end; row++) {
      for (let column = 0; column < writers.length; column++) {
        writers[column](row);
        if (column + 1 < writers.length) output.appendByte(separatorCode);
      }
      output.append(LINE_END);
    }
    yield output.take();
  }
}

function flattenStructs([name, column]: [string, AnyColumn]): [string, AnyColumn][] {
  if (column.kind !== "struct") return [[name, column]];
  return Object.entries(column.fields).flatMap(([field, child]) => flattenStructs([`${name}.${field}`, child]));
}

function createCellWriterFactory(
  table: AnyTable,
  column: AnyColumn,
  output: Utf8Writer,
  { separator, escapeText = String }: CsvOptions,
): CellWriterFactory {
  const formatNumber = (text: string): string => (separator === ";" ? text.replace(".", ",") : text);
  const isSingleValue = (value: Json): boolean => typeof value !== "object" || value === null;

  function formatCell(value: Json): string {
    if (value === null) return "";
    if (typeof value === "number") return formatNumber(String(value));
    if (typeof value !== "object") return formatTextCell(escapeText(String(value)));
    return formatTextCell(
      escapeText(Array.isArray(value) && value.every(isSingleValue) ? value.join(", ") : JSON.stringify(value)),
    );
  }

  const writeCell = (row: number): void => output.append(formatCell(readJson(table, column, row)));

  if (column.kind === "link") return () => createKeyWriter(column, output, writeCell);
  if (column.kind !== "number" || !(column.values instanceof Float32Array) || separator === ";") return () => writeCell;
  return (start, end) => {
    const texts = formatFloats(column.values.subarray(start, end) as Float32Array);
    let offset = 0;
    return (row) => {
      let textEnd = offset;
      while (texts[textEnd] !== 0) textEnd++;
      if (textEnd > offset && column.isValid(row)) output.appendBytes(texts, offset, textEnd);
      else writeCell(row);
      offset = textEnd + 1;
    };
  };
}

/** Formats the first key of each block of IDs with `writeCell`, and copies that cell for the others. */
function createKeyWriter(
  { values }: LinkColumn,
  output: Utf8Writer,
  writeCell: (row: number) => void,
): (row: number) => void {
  const cellsByBlock = new Map<number, readonly [start: number, end: number]>();
  return (row) => {
    const id = values[row];
    if (id === 0 || id >= OVERFLOW_BASE) return writeCell(row);
    const start = output.length;
    const cell = cellsByBlock.get(id >>> ID_BLOCK_BITS);
    if (!cell) {
      writeCell(row);
      return void cellsByBlock.set(id >>> ID_BLOCK_BITS, [start, output.length]);
    }
    output.appendBytes(output.bytes, cell[0], cell[1]);
    const { bytes } = output;
    const lastDigit = start + KEY_DIGITS - (bytes[start] === QUOTE ? 0 : 1);
    for (let digit = 0; digit < 3; digit++) bytes[lastDigit - digit] = HEX_DIGITS[(id >>> (digit * 4)) & 15];
  };
}
