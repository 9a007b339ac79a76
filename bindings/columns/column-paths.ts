// The paths that `readColumns` accepts, and the column that each gives, derived from the types of the views.

import type { Text } from "../assets/index.js";
import type { BooleanColumn, ConditionBytesColumn, EnumColumn, FlagsColumn, LinkColumn, ListColumn } from "./column.js";
import type { NumberColumn, StructColumn, TextColumn, UnionColumn } from "./column.js";
import type { Table } from "./table.js";

/** The members of record views that these types use. Views are declared on top of this module. */
interface View {
  readonly type: string;
  readonly recordFlags: readonly (string | number)[];
  readonly fields: object;
}

interface Link {
  readonly fileFormId: number;
}

interface Condition {
  readonly functionIndex: number;
  readonly call: string;
}

/** A path to a field of any of the records `Row`, such as "position.x". It passes through lists: "responses.text". */
export type ColumnPath<Row extends View> = keyof CommonColumns<Row> | PathsOf<Row["fields"]>;

/** Adds whether a record or any subrecord that is read is damaged, and the stored bytes of conditions. */
export type InternalColumnPath<Row extends View> =
  ColumnPath<Row> | "isDamaged" | `${Extract<ColumnPath<Row>, `${string}onditions`>}.bytes`;

/** What `readColumns` gives for the records `Row` and the paths `Path`. */
export type TableOf<Row extends View, Path extends string> = Table<
  {
    [Name in Path]: Name extends keyof CommonColumns<Row>
      ? CommonColumns<Row>[Name]
      : Name extends "isDamaged"
        ? BooleanColumn
        : ColumnAt<Row["fields"], Name>;
  },
  Row
>;

interface CommonColumns<Row extends View> {
  formId: LinkColumn;
  parent: LinkColumn;
  plugin: EnumColumn<string>;
  type: EnumColumn<Row["type"]>;
  recordFlags: FlagsColumn<Extract<Row["recordFlags"][number], string>>;
  editorId: TextColumn<string>;
}

/** A marker type for a condition's function, which a view has as text and a column as an enumeration. */
interface FunctionName {
  readonly isFunctionName: true;
}
type Fields<Value> = Value extends Condition
  ? Omit<Value, "call" | "function" | "toString" | "toJSON"> & { readonly function: FunctionName }
  : Value;
type Leaf = string | number | boolean | null | undefined | ArrayBufferView | Link | Text | FunctionName;
type List<Item = unknown> = readonly Item[];

type PathsOf<Value> = Value extends Leaf
  ? never
  : Value extends List<infer Item>
    ? PathsOf<Item>
    : { [Name in keyof Fields<Value> & string]: Name | `${Name}.${PathsOf<Fields<Value>[Name]>}` }[keyof Fields<Value> &
        string];

type FieldOf<Value, Name> = Value extends Leaf
  ? never
  : Name extends keyof Fields<Value>
    ? NonNullable<Fields<Value>[Name]>
    : never;
/** The members of the union `Value` that have the path. */
type WithPath<Value, Path> = Value extends unknown ? (Path extends PathsOf<Value> ? Value : never) : never;

type ColumnAt<
  Value,
  Path extends string,
  Holder = WithPath<Value, Path extends `${infer List}.bytes` ? List : Path extends "bytes" ? "or" : Path>,
> = [Holder] extends [List<infer Item>]
  ? ListColumn<ColumnAt<Item, Path>>
  : [Extract<Holder, List>] extends [never]
    ? Path extends `${infer Name}.${infer Rest}`
      ? ColumnAt<FieldOf<Holder, Name>, Rest>
      : Path extends "bytes"
        ? ConditionBytesColumn
        : ColumnOf<FieldOf<Holder, Path>>
    : UnionColumn;

type ColumnOf<Value> = [Value] extends [boolean]
  ? BooleanColumn
  : [Value] extends [number]
    ? NumberColumn
    : [Value] extends [Link]
      ? LinkColumn
      : [Value] extends [FunctionName]
        ? EnumColumn<string>
        : [Value] extends [ArrayBufferView]
          ? ListColumn<NumberColumn, Value>
          : string extends Value
            ? [Value] extends [Text]
              ? TextColumn<Value>
              : UnionColumn
            : [Value] extends [string | number]
              ? EnumColumn<Value>
              : [Value] extends [List<infer Item>]
                ? ListColumnOf<Item>
                : [Extract<Value, Leaf | List>] extends [never]
                  ? StructColumn<{ [Name in keyof Fields<Value>]: ColumnOf<FieldOf<Value, Name>> }>
                  : UnionColumn;

/** A view gives flags as a list of names and numbers. */
type ListColumnOf<Item> = [Item] extends [number]
  ? ListColumn<NumberColumn>
  : string extends Item
    ? ListColumn<ColumnOf<Item>>
    : [Item] extends [string | number]
      ? FlagsColumn<Extract<Item, string>>
      : ListColumn<ColumnOf<NonNullable<Item>>>;
