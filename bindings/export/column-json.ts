// The values of columns as plain data, in the form that a record's JSON has.

import type { AnyColumn, Table } from "../columns/index.js";
import { type Json, toJson } from "../records/index.js";

/** A table of any paths. */
export type AnyTable = Pick<Table, "rowCount" | "paths" | "getKey"> & { getColumn(path: never): unknown };

/** The name that the `formId` column has in exported data, where a link is a form key. */
const KEY_COLUMN = "key";

export function listNamedColumns(table: AnyTable): [name: string, column: AnyColumn][] {
  return table.paths.map((path) => [
    path === "formId" ? KEY_COLUMN : path,
    table.getColumn(path as never) as AnyColumn,
  ]);
}

/** Unlike in a record's JSON, an absent field of a struct is null. */
export function readJson(table: AnyTable, column: AnyColumn, index: number): Json {
  if (!column.isValid(index) || (column.kind === "list" && column.isPacked)) return toJson(column.get(index));
  switch (column.kind) {
    case "link":
      return table.getKey(column.values[index]);
    case "list": {
      const items: Json[] = [];
      for (let item = column.offsets[index]; item < column.offsets[index + 1]; item++)
        items.push(readJson(table, column.items, item));
      return items;
    }
    case "struct": {
      const object: Record<string, Json> = {};
      for (const name in column.fields) object[name] = readJson(table, column.fields[name], index);
      return object;
    }
    case "union":
      return readJson(table, column.variants[column.typeIds[index]], column.offsets[index]);
    default:
      return toJson(column.get(index));
  }
}

/** Yields each row of `table` as plain data. Links are form keys, and the column `formId` is named `key`. */
export function* tableToJson(table: AnyTable): Generator<Record<string, Json>, void, undefined> {
  const columns = listNamedColumns(table);
  for (let row = 0; row < table.rowCount; row++) {
    const object: Record<string, Json> = {};
    for (const [name, column] of columns) object[name] = readJson(table, column, row);
    yield object;
  }
}
