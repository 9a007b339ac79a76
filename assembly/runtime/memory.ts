// Memory layout: static tables come first, and the rest is an arena that the bindings reset for each operation
// (bindings/wasm/arena.ts). A function whose output size is not known in advance takes `freeAddress`, the first
// unallocated address, and reserves what it uses above it. Nothing is freed, and nothing outlives the operation.

import { PADDING } from "./layout";

const PAGE_BITS = 16;

export function getArenaStart(): usize {
  return __heap_base;
}

/** Grows the memory to at least `end + PADDING` bytes. Growth detaches the bindings' views. */
export function reserveMemory(end: usize): void {
  const missingPages = <i32>((<u64>end + PADDING) >> PAGE_BITS) + 1 - memory.size();
  if (missingPages > 0 && memory.grow(max(missingPages, memory.size() >> 1)) < 0) abort("out of memory");
}


@inline
export function alignUp(address: usize): usize {
  return (address + 15) & ~15;
}
