import type { FormKey } from "../formid/index.js";
import { type Problem, Tes5Error } from "../io/index.js";
import type { Column, ValueOf } from "./column.js";

/** What a table needs of the plugin or the load order that it was read from. */
export interface TableOrigin<Row> {
  getKey(id: number): FormKey;
  getRecord(row: number): Row;
}

/** Some fields of some records: a row for each record, and a column for each path. */
export class Table<Columns = Record<string, Column>, Row = unknown> {
  readonly rowCount: number;
  /** The paths that were asked for, in order. */
  readonly paths: readonly (keyof Columns & string)[];
  /** The damage in the subrecords that were read. The fields that it hides are null, or empty if they are lists. */
  readonly problems: readonly Problem[];
  readonly #columns: ReadonlyMap<string, Column>;
  readonly #origin: TableOrigin<Row>;

  /** @internal */
  constructor(
    rowCount: number,
    columns: ReadonlyMap<string, Column>,
    problems: readonly Problem[],
    origin: TableOrigin<Row>,
  ) {
    this.rowCount = rowCount;
    this.paths = [...columns.keys()] as (keyof Columns & string)[];
    this.problems = problems;
    this.#columns = columns;
    this.#origin = origin;
  }

  getColumn<Path extends keyof Columns & string>(path: Path): Columns[Path] {
    const column = this.#columns.get(path);
    if (column) return column as Columns[Path];
    throw new Tes5Error(
      "bad-argument",
      `The table has no column "${path}". Expected one of: ${this.paths.join(", ")}.`,
    );
  }

  /** The form key of a value of a link column. */
  getKey(id: number): FormKey {
    return this.#origin.getKey(id);
  }

  /** A view of the record in `row`, for the fields that the table lacks. */
  getRecord(row: number): Row {
    if (!(Number.isInteger(row) && row >= 0 && row < this.rowCount)) {
      throw new Tes5Error("bad-argument", `Invalid row ${row}: expected an integer below ${this.rowCount}.`);
    }
    return this.#origin.getRecord(row);
  }

  /** A plain object for each row, whose keys are the paths. */
  toObjects(): { [Path in keyof Columns]: ValueOf<Columns[Path]> }[] {
    const template = Object.fromEntries(this.paths.map((path) => [path, null as unknown]));
    const objects = Array.from({ length: this.rowCount }, () => ({ ...template }));
    for (const [path, column] of this.#columns) {
      for (let row = 0; row < objects.length; row++) objects[row][path] = column.get(row);
    }
    return objects as { [Path in keyof Columns]: ValueOf<Columns[Path]> }[];
  }
}
