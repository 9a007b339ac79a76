// Memory layout: each evaluator has its own instance, and all its data is in these tables, which only grow. A block
// that a table has outgrown is not reused. Capacity doubles, so such blocks total less than the live ones.

const VECTOR_BYTES = 16;
const INITIAL_SLOT_COUNT = 256;

/** A growable array of fixed-size rows. `appendRow` and `resize` may move the rows, which invalidates addresses. */
@unmanaged
export class Table {
  start: usize = 0;
  count: i32 = 0;
  private capacity: i32 = 0;

  constructor(readonly rowBytes: i32) {}


  @inline
  getAddress(row: i32): usize {
    return this.start + <usize>row * this.rowBytes;
  }

  /** Rows that were never used are zero. The table is padded, so a vector can be loaded or stored at the last row. */
  resize(count: i32): void {
    if (count > this.capacity) {
      this.capacity = max(count, this.capacity * 2);
      const newStart = heap.alloc(<usize>this.capacity * this.rowBytes + VECTOR_BYTES);
      memory.copy(newStart, this.start, <usize>this.count * this.rowBytes);
      this.start = newStart;
    }
    this.count = count;
  }


  @inline
  appendRow(): usize {
    if (this.count < this.capacity) this.count++;
    else this.resize(this.count + 1);
    return this.getAddress(this.count - 1);
  }
}

/** A set of rows of two vectors each, indexed in insertion order. */
@unmanaged
export class RowSet {
  readonly rows: Table = new Table(2 * VECTOR_BYTES);
  /** Open addressing, at most half full. A slot holds a row index plus one, or 0 if it is empty. */
  private slots: usize = heap.alloc(INITIAL_SLOT_COUNT << 2);
  private slotCount: i32 = INITIAL_SLOT_COUNT;

  intern(front: v128, back: v128): i32 {
    const slot = this.findSlot(front, back);
    const slotValue = load<i32>(slot);
    if (slotValue != 0) return slotValue - 1;
    const row = this.rows.appendRow();
    v128.store(row, front);
    v128.store(row, back, VECTOR_BYTES);
    store<i32>(slot, this.rows.count);
    if (this.rows.count * 2 > this.slotCount) this.rehash();
    return this.rows.count - 1;
  }

  /** Returns the address of the slot that holds the row, or of the empty slot in which to insert it. */
  @inline
  private findSlot(front: v128, back: v128): usize {
    let probe = hashRow(front, back);
    while (true) {
      const slot = this.slots + ((<usize>(probe++ & (this.slotCount - 1))) << 2);
      const slotValue = load<i32>(slot);
      if (slotValue == 0) return slot;
      const row = this.rows.getAddress(slotValue - 1);
      const difference = v128.or(v128.xor(v128.load(row), front), v128.xor(v128.load(row, VECTOR_BYTES), back));
      if (!v128.any_true(difference)) return slot;
    }
  }

  private rehash(): void {
    this.slotCount *= 4;
    this.slots = heap.alloc((<usize>this.slotCount) << 2);
    for (let rowIndex = 0; rowIndex < this.rows.count; rowIndex++) {
      const row = this.rows.getAddress(rowIndex);
      store<i32>(this.findSlot(v128.load(row), v128.load(row, VECTOR_BYTES)), rowIndex + 1);
    }
  }
}


@inline
function hashRow(front: v128, back: v128): i32 {
  const mixed = v128.xor(
    i32x4.mul(front, i32x4(0x2c1b3c6d, 0x297a2d39, 0x1b873593, 0x27d4eb2f)),
    i32x4.mul(back, i32x4(0x165667b1, 0x5bd1e995, 0x7feb352d, 0x045d9f3b)),
  );
  const folded = <u64>i64x2.extract_lane(mixed, 0) + <u64>rotl<i64>(i64x2.extract_lane(mixed, 1), 17);
  return <i32>(((folded ^ (folded >> 32)) * 0x9e3779b97f4a7c15) >> 36);
}

/** The buffer for arguments from the bindings and results from the core. Any call may overwrite it. */
const exchange = new Table(1);

export function reserveExchange(byteLength: i32): usize {
  exchange.resize(byteLength);
  return exchange.start;
}
