// The decoder's memory above the schema and the static data. Retained allocations, such as input and column buffers,
// last until `resetArena`. Above them lies the current record: its inflated body, and then its cells.

import { alignUp, reserveMemory } from "../runtime/memory";

let retainedEnd: usize = 0;
let reservedEnd: usize = 0;
export let arenaTop: usize = 0;

export function resetArena(): void {
  retainedEnd = arenaTop = alignUp(__heap_base);
}

/** Frees the previous record, and returns the first free address. */
@inline
export function releaseRecord(): usize {
  return (arenaTop = retainedEnd);
}

/** Returns uninitialized memory that lasts until the next record. `byteLength` must be a multiple of 16. */
@inline
export function allocate(byteLength: usize): usize {
  const address = arenaTop;
  arenaTop = address + byteLength;
  if (arenaTop > reservedEnd) reserveToTop();
  return address;
}

function reserveToTop(): void {
  reserveMemory((reservedEnd = arenaTop + 0x10000));
}

/** Also retains the current record, which lies below. Buffers grow geometrically, so that happens rarely. */
export function allocateRetained(byteLength: usize): usize {
  const address = allocate(alignUp(byteLength) + 16);
  retainedEnd = arenaTop;
  return address;
}
