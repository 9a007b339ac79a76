import { acquireArena, Arena, getCoreModule } from "../wasm/index.js";

/**
 * A table with more items is built in a dedicated core instance and stays in its memory, which does not grow afterwards.
 * Browsers allow about a hundred instances, far more than the load orders of this size in one program.
 */
const MAX_ITEMS_TO_COPY = 500_000;

type ArrayClass<T> = new (buffer: ArrayBuffer, byteOffset: number, length: number) => T;

/** The memory in which the core builds a table that outlives the operation. */
export class TableMemory {
  readonly core: Arena;
  readonly #isDedicated: boolean;

  constructor(itemCount: number) {
    this.#isDedicated = itemCount > MAX_ITEMS_TO_COPY;
    this.core = this.#isDedicated ? new Arena(getCoreModule()) : acquireArena();
    this.core.reset();
  }

  /** Returns the array at `address` in a form that stays valid. Call it only after the last allocation. */
  retainArray<T extends { slice(): T }>(TypedArray: ArrayClass<T>, address: number, length: number): T {
    const view = new TypedArray(this.core.exports.memory.buffer, address, length);
    return this.#isDedicated ? view : view.slice();
  }
}
