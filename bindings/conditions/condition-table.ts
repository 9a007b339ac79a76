import type { BooleanColumn, Column, ConditionBytesColumn, ListColumn, Table } from "../columns/index.js";
import { findRangeIndex } from "../formid/index.js";
import type { AnyRecord } from "../records/index.js";

/**
 * The condition lists at one path of some records, such as "phases.startConditions". A list index counts the lists of all
 * rows in order.
 */
export class ConditionTable {
  readonly conditions: ConditionBytesColumn;
  /** The position in `conditions` of each list's first condition, followed by that of the end. */
  readonly offsets: Uint32Array;
  readonly #table: Table<Record<string, Column>, AnyRecord>;
  /** The offsets of the lists that enclose the condition lists, outermost first. */
  readonly #enclosingOffsets: Uint32Array[] = [];

  /** Returns the paths that the constructor needs in its table. */
  static listPaths(path: string): string[] {
    return [`${path}.bytes`, "isDamaged"];
  }

  constructor(table: Table<Record<string, Column>, AnyRecord>) {
    this.#table = table;
    let list = table.getColumn(table.paths[0]) as ListColumn<ListColumn | ConditionBytesColumn>;
    for (; list.items.kind === "list"; list = list.items as typeof list) this.#enclosingOffsets.push(list.offsets);
    this.conditions = list.items;
    this.offsets = list.offsets;
  }

  /** False if no list is damaged. */
  get mayBeDamaged(): boolean {
    return this.#table.problems.length > 0;
  }

  /** Returns the index of the first list of `row`, or of a later row if it has none. */
  getFirstList(row: number): number {
    return this.#enclosingOffsets.reduce((index, offsets) => offsets[index], row);
  }

  /** Whether the list may lack conditions, because its record has damage in the field that contains it. */
  isDamaged(list: number): boolean {
    return (this.#table.getColumn("isDamaged") as BooleanColumn).get(this.#getRow(list)) !== false;
  }

  getRecord(list: number): AnyRecord {
    return this.#table.getRecord(this.#getRow(list));
  }

  #getRow(list: number): number {
    return this.#enclosingOffsets.reduceRight((index, offsets) => findRangeIndex(offsets, index), list);
  }
}
