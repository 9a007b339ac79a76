const MODULUS: u32 = 65521;
const VECTOR_BYTES: usize = 16;
/** The prefix sums of a run reach 255 * (0 + 1 + … + 15). One more row would overflow a signed 16-bit lane. */
const RUN_BYTES: usize = 16 * VECTOR_BYTES;


@inline
function sumLanes(lanes: v128): u32 {
  const halves = i32x4.add(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}

/** Returns the dot products of the `even` and `odd` column sums with their weights, as four partial sums. */
@inline
function computeWeightedSum(even: v128, evenWeights: v128, odd: v128, oddWeights: v128): v128 {
  return i32x4.add(i32x4.dot_i16x8_s(even, evenWeights), i32x4.dot_i16x8_s(odd, oddWeights));
}

/**
 * Returns the Adler-32 of the bytes from `start` to `end`: their sum, and their sum weighted by distance from the end.
 * With the bytes in rows of 16, that distance is 16 for each later row plus the distance within the row. A run
 * therefore needs only the sum of each column and the total of those sums before each row, and multiplies once, at its
 * end.
 */
export function computeAdler32(start: usize, end: usize): u32 {
  const lowBytes = i16x8.splat(0xff);
  const ones = i16x8.splat(1);
  const rowWeight = i16x8.splat(<i16>VECTOR_BYTES);
  let sum: u32 = 1;
  let weightedSum: u32 = 0;
  let address = start;

  while (end - address >= VECTOR_BYTES) {
    const runBytes = min((end - address) & ~(VECTOR_BYTES - 1), RUN_BYTES);
    const runEnd = address + runBytes;
    let even = i16x8.splat(0);
    let odd = even;
    let evenPrefixSums = even;
    let oddPrefixSums = even;
    do {
      const row = v128.load(address);
      evenPrefixSums = i16x8.add(evenPrefixSums, even);
      oddPrefixSums = i16x8.add(oddPrefixSums, odd);
      even = i16x8.add(even, v128.and(row, lowBytes));
      odd = i16x8.add(odd, i16x8.shr_u(row, 8));
      address += VECTOR_BYTES;
    } while (address < runEnd);

    const rowTerm = computeWeightedSum(evenPrefixSums, rowWeight, oddPrefixSums, rowWeight);
    const columnTerm = computeWeightedSum(
      even,
      i16x8(16, 14, 12, 10, 8, 6, 4, 2),
      odd,
      i16x8(15, 13, 11, 9, 7, 5, 3, 1),
    );
    weightedSum = (weightedSum + sum * <u32>runBytes + sumLanes(i32x4.add(rowTerm, columnTerm))) % MODULUS;
    sum = (sum + sumLanes(i32x4.dot_i16x8_s(i16x8.add(even, odd), ones))) % MODULUS;
  }

  for (; address < end; address++) {
    sum += load<u8>(address);
    weightedSum += sum;
  }
  return ((weightedSum % MODULUS) << 16) | (sum % MODULUS);
}
