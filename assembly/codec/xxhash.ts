// xxHash-32 with a seed of zero, the checksum of LZ4 frames.

const PRIME_1: u32 = 0x9e3779b1;
const PRIME_2: u32 = 0x85ebca77;
const PRIME_3: u32 = 0xc2b2ae3d;
const PRIME_4: u32 = 0x27d4eb2f;
const PRIME_5: u32 = 0x165667b1;
const STRIPE_BYTES: usize = 16;


@inline function mixLane(lane: u32, address: usize): u32 {
  return rotl<u32>(lane + load<u32>(address) * PRIME_2, 13) * PRIME_1;
}

export function computeXxHash32(start: usize, size: usize): u32 {
  const end = start + size;
  let address = start;
  let hash = PRIME_5;
  if (size >= STRIPE_BYTES) {
    let lane1 = PRIME_1 + PRIME_2;
    let lane2 = PRIME_2;
    let lane3: u32 = 0;
    let lane4: u32 = 0 - PRIME_1;
    for (; end - address >= STRIPE_BYTES; address += STRIPE_BYTES) {
      lane1 = mixLane(lane1, address);
      lane2 = mixLane(lane2, address + 4);
      lane3 = mixLane(lane3, address + 8);
      lane4 = mixLane(lane4, address + 12);
    }
    hash = rotl<u32>(lane1, 1) + rotl<u32>(lane2, 7) + rotl<u32>(lane3, 12) + rotl<u32>(lane4, 18);
  }
  hash += <u32>size;
  for (; end - address >= 4; address += 4) hash = rotl<u32>(hash + load<u32>(address) * PRIME_3, 17) * PRIME_4;
  for (; address < end; address++) hash = rotl<u32>(hash + <u32>load<u8>(address) * PRIME_5, 11) * PRIME_1;
  hash = (hash ^ (hash >> 15)) * PRIME_2;
  hash = (hash ^ (hash >> 13)) * PRIME_3;
  return hash ^ (hash >> 16);
}
