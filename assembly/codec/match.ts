const VECTOR_BYTES: u32 = 16;

/** For each distance up to `VECTOR_BYTES`, a swizzle mask that repeats the lane indexes 0 to distance - 1. */
const PATTERNS = memory.data((VECTOR_BYTES + 1) * VECTOR_BYTES, 16);
/** For each such distance, its largest multiple that fits in a vector. */
const STRIDES = memory.data(VECTOR_BYTES + 1);
for (let distance: u32 = 1; distance <= VECTOR_BYTES; distance++) {
  for (let lane: u32 = 0; lane < VECTOR_BYTES; lane++)
    store<u8>(distance * VECTOR_BYTES + lane, lane % distance, PATTERNS);
  store<u8>(distance, VECTOR_BYTES - (VECTOR_BYTES % distance), STRIDES);
}

/**
 * Copies `length` bytes from `output - distance` to `output`. The ranges may overlap. Writes up to 15 excess bytes.
 * Most matches fit in one vector, and the swizzle handles those at any distance without a branch.
 */
@inline
export function copyMatch(output: usize, distance: u32, length: u32): void {
  const firstVector = i8x16.swizzle(
    v128.load(output - distance),
    v128.load(min(distance, VECTOR_BYTES) * VECTOR_BYTES, PATTERNS),
  );
  v128.store(output, firstVector);
  if (length <= VECTOR_BYTES) return;

  const end = output + length;
  if (distance >= VECTOR_BYTES) {
    for (let address = output + VECTOR_BYTES; address < end; address += VECTOR_BYTES)
      v128.store(address, v128.load(address - distance));
  } else {
    const stride = <usize>load<u8>(distance, STRIDES);
    for (let address = output + stride; address < end; address += stride) v128.store(address, firstVector);
  }
}
