/** 2^32 divided by the golden ratio, which spreads consecutive IDs evenly. */
const GOLDEN_RATIO = 0x9e3779b1;
/** The number of linear searches that cost about as much as building the hash table. */
const SEARCHES_BEFORE_HASHING = 128;

/** Finds the indexes of an ID in an array. A `Map` of a million IDs takes several times as long to build. */
export class IdTable {
  #searchCount = 0;
  /** Open addressing, at most half full. A slot holds an ID's last index plus one, or 0 if it is empty. */
  #slots: Int32Array | undefined;
  /** For each index, the previous index with the same ID plus one, or 0 if there is none. */
  #previousIndexes: Int32Array | undefined;
  readonly #shift: number;
  /** Random, so that a crafted file cannot force hash collisions. */
  readonly #multiplier = (Math.random() * 2 ** 32) | 1;

  constructor(private readonly ids: Uint32Array) {
    this.#shift = Math.clz32(ids.length | 1) - 1;
  }

  /** Returns the last index of `id`, or -1. */
  findLastIndex(id: number): number {
    if (this.#searchCount < SEARCHES_BEFORE_HASHING) {
      this.#searchCount++;
      return this.ids.lastIndexOf(id);
    }
    const slots = (this.#slots ??= this.#buildSlots());
    return slots[this.#findSlot(slots, id)] - 1;
  }

  /** Returns all indexes of `id`, in ascending order. */
  findAllIndexes(id: number): number[] {
    const indexes: number[] = [];
    for (let index = this.findLastIndex(id); index >= 0;) {
      indexes.push(index);
      index = this.#previousIndexes
        ? this.#previousIndexes[index] - 1
        : index > 0
          ? this.ids.lastIndexOf(id, index - 1)
          : -1;
    }
    return indexes.reverse();
  }

  #buildSlots(): Int32Array {
    const { ids } = this;
    const slots = new Int32Array(2 ** (32 - this.#shift));
    const previousIndexes = (this.#previousIndexes = new Int32Array(ids.length));
    for (let index = 0; index < ids.length; index++) {
      const slot = this.#findSlot(slots, ids[index]);
      if (slots[slot] !== 0) previousIndexes[index] = slots[slot];
      slots[slot] = index + 1;
    }
    return slots;
  }

  /** Returns the slot that holds `id`, or the empty slot in which to insert it. */
  #findSlot(slots: Int32Array, id: number): number {
    let slot = Math.imul(Math.imul(id, this.#multiplier) ^ (id >>> 12), GOLDEN_RATIO) >>> this.#shift;
    while (slots[slot] !== 0 && this.ids[slots[slot] - 1] !== id) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }
}
