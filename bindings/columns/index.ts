export { joinBytes, joinOffsets, toWords } from "./builder-result.js";
export type { ColumnPath, InternalColumnPath, TableOf } from "./column-paths.js";
export type {
  AnyColumn,
  BooleanColumn,
  Column,
  ConditionBytesColumn,
  EnumColumn,
  FlagsColumn,
  LinkColumn,
  ListColumn,
  NumberArray,
  NumberColumn,
  StructColumn,
  TextColumn,
  UnionColumn,
} from "./column.js";
export { type ColumnQuery, compileQuery, hasField, listColumnPaths, listTypesWithField } from "./query.js";
export { readEditorIds, readTable, readTableSync, type TableInput, type TableSource } from "./read-columns.js";
export type { Table } from "./table.js";
