import { HEADER_BYTES, RunWord } from "../../assembly/container/layout.js";

interface TypeRuns {
  count: number;
  /** The word index of each run of this type. */
  readonly runs: number[];
  rows: Uint32Array | undefined;
}

const NO_ROWS = new Uint32Array();
const MAX_SCANS = 3;
/** A search first tries this many runs after the cached run. */
const LOOKAHEAD_RUNS = 4;

/** The runs of a record index, as `RunWord` rows. A run is identified by the index of its first word. */
export class Runs {
  #byType: Map<number, TypeRuns> | undefined;
  #scanCount = 0;
  /** The most recently found run and its row range, cached because rows are mostly accessed in order. */
  #cachedRun = 0;
  #cachedFirstRow = 0;
  #cachedEndRow = 0;

  constructor(
    private readonly words: Uint32Array,
    private readonly offsets: Uint32Array,
  ) {}

  getWord(row: number, word: RunWord): number {
    return this.words[this.#getRun(row) + word];
  }

  getRecordEnd(row: number): number {
    const run = this.#getRun(row);
    return row + 1 < this.#cachedEndRow ? this.offsets[row + 1] : this.words[run + RunWord.End];
  }

  /** Returns the value of `word` for every record, mapped through `convert` if it is given. */
  expandColumn(word: RunWord, convert?: (value: number) => number): Uint32Array {
    const { words } = this;
    const column = new Uint32Array(this.offsets.length);
    for (let run = 0; run < words.length; run += RunWord.Count) {
      const value = convert ? convert(words[run + word]) : words[run + word];
      // Skip zeros: untouched pages use no physical memory.
      if (value !== 0) fillRange(column, value, words[run + RunWord.FirstRow], this.#getEndRow(run));
    }
    return column;
  }

  computeSizes(): Uint32Array {
    const { words, offsets } = this;
    const sizes = new Uint32Array(offsets.length);
    for (let row = 1; row < offsets.length; row++) sizes[row - 1] = offsets[row] - offsets[row - 1] - HEADER_BYTES;
    for (let run = 0; run < words.length; run += RunWord.Count) {
      const last = this.#getEndRow(run) - 1;
      sizes[last] = words[run + RunWord.End] - offsets[last] - HEADER_BYTES;
    }
    return sizes;
  }

  countTypes(): Map<number, number> {
    return new Map(Array.from(this.#types, ([signature, { count }]) => [signature, count]));
  }

  getRowsOfType(signature: number): Uint32Array {
    const type = this.#types.get(signature);
    return type ? (type.rows ??= this.#expandRows(type)) : NO_ROWS;
  }

  /** Returns the ascending rows that have one of `signatures`, by default all rows. */
  selectRows(signatures: readonly number[] | undefined): Uint32Array {
    if (!signatures) return createRange(this.offsets.length);
    // Grouping the runs by type costs several scans, so it is worthwhile only for an index that is queried often.
    if (signatures.length === 1 && (this.#byType || ++this.#scanCount > MAX_SCANS))
      return this.getRowsOfType(signatures[0]);
    const { words } = this;
    const runs: number[] = [];
    const [firstSignature] = signatures;
    const signatureSet = signatures.length > 1 ? new Set(signatures) : undefined;
    let count = 0;
    for (let run = 0; run < words.length; run += RunWord.Count) {
      const type = words[run + RunWord.Type];
      if (type !== firstSignature && !signatureSet?.has(type)) continue;
      runs.push(run);
      count += this.#getEndRow(run) - words[run + RunWord.FirstRow];
    }
    return count === 0 ? NO_ROWS : this.#expandRows({ count, runs });
  }

  #expandRows({ count, runs }: Pick<TypeRuns, "count" | "runs">): Uint32Array {
    const rows = new Uint32Array(count);
    const { words } = this;
    for (let position = 0, index = 0; position < runs.length; position++) {
      const run = runs[position];
      for (let row = words[run + RunWord.FirstRow], end = this.#getEndRow(run); row < end; row++) rows[index++] = row;
    }
    return rows;
  }

  get #types(): Map<number, TypeRuns> {
    if (this.#byType) return this.#byType;
    const { words } = this;
    const byType = new Map<number, TypeRuns>();
    for (let run = 0; run < words.length; run += RunWord.Count) {
      let type = byType.get(words[run + RunWord.Type]);
      if (!type) byType.set(words[run + RunWord.Type], (type = { count: 0, runs: [], rows: undefined }));
      type.count += this.#getEndRow(run) - words[run + RunWord.FirstRow];
      type.runs.push(run);
    }
    return (this.#byType = byType);
  }

  #getEndRow(run: number): number {
    const next = run + RunWord.Count;
    return next < this.words.length ? this.words[next + RunWord.FirstRow] : this.offsets.length;
  }

  #getRun(row: number): number {
    return row >= this.#cachedFirstRow && row < this.#cachedEndRow ? this.#cachedRun : this.#findRun(row);
  }

  #findRun(row: number): number {
    const { words } = this;
    let low = 0;
    let high = words.length / RunWord.Count;
    const lookahead = this.#cachedRun / RunWord.Count + LOOKAHEAD_RUNS;
    if (row >= this.#cachedEndRow && lookahead < high && row < words[lookahead * RunWord.Count + RunWord.FirstRow]) {
      low = lookahead - LOOKAHEAD_RUNS;
      high = lookahead;
    }
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (words[middle * RunWord.Count + RunWord.FirstRow] <= row) low = middle;
      else high = middle;
    }
    this.#cachedRun = low * RunWord.Count;
    this.#cachedFirstRow = words[this.#cachedRun + RunWord.FirstRow];
    this.#cachedEndRow = this.#getEndRow(this.#cachedRun);
    return this.#cachedRun;
  }
}

function createRange(length: number): Uint32Array {
  const range = new Uint32Array(length);
  for (let index = 0; index < length; index++) range[index] = index;
  return range;
}

/** Most runs have a few rows, for which this loop is faster than `TypedArray.prototype.fill`. */
function fillRange(column: Uint32Array, value: number, start: number, end: number): void {
  for (let row = start; row < end; row++) column[row] = value;
}
