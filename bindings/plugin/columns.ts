const NO_WORDS = new Uint32Array();

/** Growable `Uint32Array` columns of equal length in one buffer. */
export class Columns {
  length = 0;
  #capacity = 0;
  #words = NO_WORDS;

  constructor(
    readonly columnCount: number,
    /** The initial capacity, unless the first `extend` call is the last. Untouched pages use no physical memory. */
    readonly expectedLength: number,
  ) {}

  /** Extends the columns to `length` from columns that start at `source[first]` and are `stride` words apart. */
  extend(length: number, source: Uint32Array, first: number, stride: number, isLast: boolean): void {
    const addedCount = length - this.length;
    if (addedCount === 0) return;
    if (length > this.#capacity) this.#resize(isLast ? length : Math.max(this.expectedLength, length * 2));
    for (let column = 0, from = first; column < this.columnCount; column++, from += stride) {
      this.#words.set(source.subarray(from, from + addedCount), column * this.#capacity + this.length);
    }
    this.length = length;
  }

  getColumn(columnIndex: number): Uint32Array {
    return this.#words.subarray(columnIndex * this.#capacity, columnIndex * this.#capacity + this.length);
  }

  #resize(capacity: number): void {
    const words = new Uint32Array(capacity * this.columnCount);
    if (this.length > 0)
      for (let column = 0; column < this.columnCount; column++) words.set(this.getColumn(column), column * capacity);
    this.#words = words;
    this.#capacity = capacity;
  }
}
