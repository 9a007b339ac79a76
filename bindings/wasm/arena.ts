// Each thread has one instance of the core, because browsers allow only about a hundred in total. Its memory is an
// arena: a synchronous operation resets it, allocates from it, and copies its results out before returning. Nothing is
// freed individually, and no public result is a view that memory growth could detach.

import { PADDING } from "../../assembly/runtime/layout.js";
import { BINARY } from "./generated/binary.js";
import type { Exports } from "./generated/exports.js";
import { compileCore, instantiateCore } from "./instantiate.js";

const ALIGNMENT = 16;
const PAGE_BYTES = 4096;
/** WebAssembly memory cannot shrink, so an instance that has grown past this size is replaced. */
const MAX_RETAINED_BYTES = 64 * 1024 * 1024;

export class Arena {
  readonly exports: Exports;
  /** The first free address. */
  freeAddress = 0;
  readonly #start: number;
  #bytes = new Uint8Array();
  #words = new Uint32Array();
  #view: DataView | undefined;

  constructor(module: WebAssembly.Module) {
    this.exports = instantiateCore<Exports>(module);
    this.#start = alignUp(this.exports.getArenaStart(), ALIGNMENT);
  }

  /** A view of the whole memory. Do not keep it: any call into the core may grow the memory and detach it. */
  get bytes(): Uint8Array {
    return this.#bytes.length > 0 ? this.#bytes : (this.#bytes = new Uint8Array(this.exports.memory.buffer));
  }

  get words(): Uint32Array {
    return this.#words.length > 0 ? this.#words : (this.#words = new Uint32Array(this.exports.memory.buffer));
  }

  get view(): DataView {
    const { buffer } = this.bytes;
    return this.#view?.buffer === buffer ? this.#view : (this.#view = new DataView(buffer));
  }

  /** Returns a view of `count` words at `address`, valid until the next call into the core. */
  getWords(address: number, count: number): Uint32Array {
    return this.words.subarray(address >>> 2, (address >>> 2) + count);
  }

  reset(): void {
    this.freeAddress = this.#start;
  }

  /** Returns the address of a buffer that is aligned and padded, but not cleared. */
  allocate(byteLength: number): number {
    return this.#allocateAt(this.freeAddress, byteLength);
  }

  /**
   * Allocates a buffer for a file's bytes from `byteOffset`, with at least `prefixBytes` free below it. Its address has
   * the same page offset as `byteOffset`, because a slightly misaligned copy can be five times slower.
   */
  allocateForFile(byteOffset: number, byteLength: number, prefixBytes = 0): number {
    return this.#allocateAt(
      alignUp(this.freeAddress + prefixBytes, PAGE_BYTES) + (byteOffset % PAGE_BYTES),
      byteLength,
    );
  }

  copyIn({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.allocate(byteLength);
    this.bytes.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  #allocateAt(address: number, byteLength: number): number {
    this.freeAddress = alignUp(address + byteLength + PADDING, ALIGNMENT);
    if (this.freeAddress + PADDING > this.bytes.length) this.exports.reserveMemory(this.freeAddress);
    return address;
  }
}

const alignUp = (address: number, alignment: number): number => Math.ceil(address / alignment) * alignment;

let module: WebAssembly.Module | undefined;
let instance: Arena | undefined;

/** Returns the core's module, compiling it on first use. */
export function getCoreModule(): WebAssembly.Module {
  return (module ??= compileCore(BINARY));
}

/** Sets the module that a worker received from its parent, so that both share the engine's optimised code. */
export function setCoreModule(compiled: WebAssembly.Module): void {
  module = compiled;
}

/** Resets and returns this thread's arena. Do not hold it across an `await` or another call that acquires it. */
export function acquireArena(): Arena {
  if (!instance || instance.bytes.length > MAX_RETAINED_BYTES) instance = new Arena(getCoreModule());
  instance.reset();
  return instance;
}
