// Writes a table as an Arrow IPC file. IDs mean nothing outside their load order, so links are written as form keys.

import * as arrow from "@uwdata/flechette";
import { type AnyColumn, type AnyTable, listNamedColumns } from "tes5";

interface ArrowColumn {
  readonly type: arrow.DataType;
  read(index: number): unknown;
}

const NUMBER_TYPES: Readonly<Record<string, () => arrow.DataType>> = {
  Uint8Array: arrow.uint8,
  Int8Array: arrow.int8,
  Uint16Array: arrow.uint16,
  Int16Array: arrow.int16,
  Uint32Array: arrow.uint32,
  Int32Array: arrow.int32,
  Float32Array: arrow.float32,
  Float64Array: arrow.float64,
};

export function encodeArrowFile(table: AnyTable): Uint8Array {
  const columns = listNamedColumns(table).map(([name, column]): [string, arrow.Column<unknown>] => {
    const { type, read } = convertColumn(table, column);
    const values = Array.from({ length: table.rowCount }, (_, row) => read(row));
    return [name, arrow.columnFromArray(values, type)];
  });
  return arrow.tableToIPC(arrow.tableFromColumns(columns), { format: "file" })!;
}

function convertColumn(table: AnyTable, column: AnyColumn): ArrowColumn {
  const { type, read } = convertValues(table, column);
  return { type, read: (index) => (column.isValid(index) ? read(index) : null) };
}

function convertValues(table: AnyTable, column: AnyColumn): ArrowColumn {
  switch (column.kind) {
    case "number":
      return { type: NUMBER_TYPES[column.values.constructor.name](), read: (index) => column.values[index] };
    case "boolean":
      return { type: arrow.bool(), read: (index) => column.get(index) };
    case "link":
      return { type: arrow.utf8(), read: (index) => table.getKey(column.values[index]) };
    case "enum":
    case "text":
      return { type: arrow.utf8(), read: (index) => String(column.get(index)) };
    case "flags":
      return { type: arrow.list(arrow.utf8()), read: (index) => column.get(index)!.map(String) };
    case "list": {
      const { offsets } = column;
      const items = convertColumn(table, column.items);
      const read = (index: number): unknown[] =>
        Array.from({ length: offsets[index + 1] - offsets[index] }, (_, item) => items.read(offsets[index] + item));
      return { type: arrow.list(items.type), read };
    }
    case "struct": {
      const fields = Object.entries(column.fields).map(([name, field]) => [name, convertColumn(table, field)] as const);
      return {
        type: arrow.struct(fields.map(([name, { type }]) => arrow.field(name, type))),
        read: (index) => Object.fromEntries(fields.map(([name, { read }]) => [name, read(index)])),
      };
    }
    case "union": {
      // Few readers support Arrow's unions, so the values are text, and JSON where they have parts.
      const variants = column.variants.map((variant) => convertColumn(table, variant));
      const format = (value: unknown): unknown =>
        value === null || typeof value === "string" ? value : JSON.stringify(value);
      return {
        type: arrow.utf8(),
        read: (index) => format(variants[column.typeIds[index]].read(column.offsets[index])),
      };
    }
  }
}
