import { GroupWord, NO_ROW, RunWord } from "../../assembly/container/layout.js";
import { findLowerBound } from "./batch.js";
import { Runs } from "./runs.js";

/** One row for each group, in file order. */
export interface GroupIndex {
  readonly count: number;
  /** 0 for a top group, 1 for a world's children, 6 for a cell's, 7 for a topic's, and so on. */
  readonly types: Int32Array;
  /** A signature, a FormID or block numbers, according to the type. */
  readonly labels: Uint32Array;
  readonly offsets: Uint32Array;
  /** The row of the enclosing group, or -1. */
  readonly parentGroups: Int32Array;
  /** The row of the record whose children are in this group, or -1. */
  readonly parentRecords: Int32Array;
}

const toInt32Array = ({ buffer, byteOffset, length }: Uint32Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length);

/**
 * The index of a file: one row for each record except `TES4`, in file order. Do not modify the columns. Values that
 * adjacent records share are run-length encoded: the methods read the runs directly, and the getters expand a whole
 * column on first use.
 */
export class RecordIndex {
  readonly count: number;
  readonly groupCount: number;
  /** The FormID of each record, as the file stores it. */
  readonly formIds: Uint32Array;
  /** The file offset of each record's header. */
  readonly offsets: Uint32Array;
  /** @internal Rows of `RunWord`. */
  readonly runWords: Uint32Array;
  readonly #runs: Runs;
  readonly #groupRows: Uint32Array;
  #types: Uint32Array | undefined;
  #flags: Uint32Array | undefined;
  #sizes: Uint32Array | undefined;
  #groupOf: Int32Array | undefined;
  #parents: Int32Array | undefined;
  #groups: GroupIndex | undefined;
  #children: { starts: Uint32Array; rows: Uint32Array } | undefined;

  /** @internal */
  constructor(formIds: Uint32Array, offsets: Uint32Array, runRows: Uint32Array, groupRows: Uint32Array) {
    this.count = formIds.length;
    this.groupCount = groupRows.length / GroupWord.Count;
    this.formIds = formIds;
    this.offsets = offsets;
    this.runWords = runRows;
    this.#runs = new Runs(runRows, offsets);
    this.#groupRows = groupRows;
  }

  /** The signature of each record. See `signatureOf`. */
  get types(): Uint32Array {
    return (this.#types ??= this.#runs.expandColumn(RunWord.Type));
  }

  get flags(): Uint32Array {
    return (this.#flags ??= this.#runs.expandColumn(RunWord.Flags));
  }

  /** The stored size of the data after the 24-byte header. */
  get sizes(): Uint32Array {
    return (this.#sizes ??= this.#runs.computeSizes());
  }

  /** The row in `groups` of the group that holds each record, or -1. */
  get groupOf(): Int32Array {
    return (this.#groupOf ??= toInt32Array(this.#runs.expandColumn(RunWord.Group)));
  }

  /** The row of each record's `DIAL`, `CELL` or `WRLD`, or -1. */
  get parents(): Int32Array {
    return (this.#parents ??= toInt32Array(
      this.#runs.expandColumn(RunWord.Group, (group) => this.#getGroupParent(group | 0)),
    ));
  }

  get groups(): GroupIndex {
    return (this.#groups ??= createGroupIndex(this.#groupRows, this.groupCount));
  }

  /** Returns the file offset of the end of the record at `row`. */
  endOf(row: number): number {
    return this.#runs.getRecordEnd(row);
  }

  /** @internal Returns the row of the record that is at `row` in `other`, another index of the same file. */
  translateRow(other: RecordIndex, row: number): number {
    return other === this ? row : findLowerBound(this.offsets, other.offsets[row]);
  }

  /** @internal Returns `types[row]` without expanding the column. */
  getType(row: number): number {
    return this.#runs.getWord(row, RunWord.Type);
  }

  /** @internal Returns `flags[row]` without expanding the column. */
  getFlags(row: number): number {
    return this.#runs.getWord(row, RunWord.Flags);
  }

  /** Returns `groupOf[row]` without expanding the column. */
  groupAt(row: number): number {
    return this.#runs.getWord(row, RunWord.Group) | 0;
  }

  /** @internal Returns one field of the row `group` of `groups`. */
  getGroupWord(group: number, word: GroupWord): number {
    return this.#groupRows[group * GroupWord.Count + word];
  }

  /** Returns `parents[row]` without expanding the column. */
  parentOf(row: number): number {
    return this.#getGroupParent(this.groupAt(row));
  }

  /** Returns the rows of the children of the record at `row`. The first call sorts all rows by parent. */
  childrenOf(row: number): Uint32Array {
    const { starts, rows } = (this.#children ??= sortRowsByParent(this.parents));
    return rows.subarray(starts[row], starts[row + 1]);
  }

  /** Returns the record count of each signature, in order of first appearance. */
  typeCounts(): Map<number, number> {
    return this.#runs.countTypes();
  }

  rowsOfType(signature: number): Uint32Array {
    return this.#runs.getRowsOfType(signature);
  }

  /** @internal Returns the ascending rows that have one of `signatures`, by default all rows. */
  selectRows(signatures?: readonly number[]): Uint32Array {
    return this.#runs.selectRows(signatures);
  }

  #getGroupParent(group: number): number {
    return group === NO_ROW ? NO_ROW : this.getGroupWord(group, GroupWord.ParentRecord) | 0;
  }
}

function createGroupIndex(rows: Uint32Array, count: number): GroupIndex {
  function extractColumn(word: GroupWord): Uint32Array {
    const values = new Uint32Array(count);
    for (let row = 0; row < count; row++) values[row] = rows[row * GroupWord.Count + word];
    return values;
  }
  return {
    count,
    types: toInt32Array(extractColumn(GroupWord.Type)),
    labels: extractColumn(GroupWord.Label),
    offsets: extractColumn(GroupWord.Offset),
    parentGroups: toInt32Array(extractColumn(GroupWord.ParentGroup)),
    parentRecords: toInt32Array(extractColumn(GroupWord.ParentRecord)),
  };
}

/** A counting sort: the children of row n are `rows` from `starts[n]` to `starts[n + 1]`. */
function sortRowsByParent(parents: Int32Array): { starts: Uint32Array; rows: Uint32Array } {
  const starts = new Uint32Array(parents.length + 1);
  for (let row = 0; row < parents.length; row++) if (parents[row] !== NO_ROW) starts[parents[row]]++;
  for (let row = 1; row < starts.length; row++) starts[row] += starts[row - 1];
  const rows = new Uint32Array(starts[parents.length]);
  for (let row = parents.length - 1; row >= 0; row--) if (parents[row] !== NO_ROW) rows[--starts[parents[row]]] = row;
  return { starts, rows };
}
