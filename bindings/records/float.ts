/** Any decimal of six digits survives a round trip through f32, and nine digits distinguish all f32 values. */
const MIN_DIGITS = 6;
const MAX_DIGITS = 9;
const EXACT_POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/**
 * Returns the shortest decimal that rounds to the f32 `value`: 0.1 for 0.10000000149011612. A `value` that is not an
 * f32 is returned unchanged.
 */
export function toShortestFloat(value: number): number {
  if (Number.isSafeInteger(value) || Math.fround(value) !== value) return value;
  const integerDigits = Math.floor(Math.log10(Math.abs(value))) + 1;
  for (let digits = MIN_DIGITS; digits <= MAX_DIGITS; digits++) {
    // Arithmetic rounding is many times faster than toPrecision, and equal to it while the power of ten is exact.
    const scale = EXACT_POWERS_OF_TEN[digits - integerDigits];
    const rounded = scale
      ? (Math.sign(value) * Math.round(Math.abs(value) * scale)) / scale
      : Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}
