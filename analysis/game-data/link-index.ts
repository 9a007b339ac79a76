import { findRangeIndex, IdTable, type LoadOrderFormId } from "../../bindings/formid/index.js";

/** Finds the rows of a link column that reference a form. It is built in constant time, and hashed if it is used much. */
export class LinkIndex {
  readonly #table: IdTable;

  /** If the column has a list in each row, `ids` are the items and `offsets` the start of each list. */
  constructor(
    ids: Uint32Array,
    private readonly offsets?: Uint32Array,
  ) {
    this.#table = new IdTable(ids);
  }

  /** Returns the row of each link to `target`, in ascending order. No row references the null form. */
  findRows(target: LoadOrderFormId): number[] {
    const { offsets } = this;
    const indexes = target === 0 ? [] : this.#table.findAllIndexes(target);
    return offsets ? indexes.map((index) => findRangeIndex(offsets, index)) : indexes;
  }

  /** Like `findRows(target).some(predicate)`, but usually needs only the last link. */
  hasRow(target: LoadOrderFormId, predicate: (row: number) => boolean): boolean {
    const index = target === 0 ? -1 : this.#table.findLastIndex(target);
    if (index < 0) return false;
    return (
      predicate(this.offsets ? findRangeIndex(this.offsets, index) : index) || this.findRows(target).some(predicate)
    );
  }
}
