// Three-valued comparison. Comparing two ranges can have several possible outcomes. A test is `YES` if it accepts all
// of them, `NO` if it accepts none, and otherwise `MAYBE`. Values are compared exactly, as f32, as the game does.

import { getColumn } from "./columns";
import { Outcome } from "./layout";
import { Test } from "./program";

/** Returns the verdicts of four tests. Each argument has one lane per test. */
@inline
export function compareRangeVectors(
  low: v128,
  high: v128,
  comparandLow: v128,
  comparandHigh: v128,
  accepted: v128,
): v128 {
  const less = v128.and(f32x4.lt(low, comparandHigh), i32x4.splat(Outcome.Less));
  const greater = v128.and(f32x4.gt(high, comparandLow), i32x4.splat(Outcome.Greater));
  const overlap = v128.and(f32x4.le(low, comparandHigh), f32x4.ge(high, comparandLow));
  const intervalOutcomes = v128.or(v128.or(less, greater), v128.and(overlap, i32x4.splat(Outcome.Equal)));

  const isComplement = v128.and(f32x4.eq(low, low), f32x4.ne(high, high));
  const isExcluded = v128.and(f32x4.eq(low, comparandLow), f32x4.eq(low, comparandHigh));
  const complementOutcomes = v128.andnot(i32x4.splat(Outcome.Any), v128.and(isExcluded, i32x4.splat(Outcome.Equal)));
  const outcomes = v128.bitselect(complementOutcomes, intervalOutcomes, isComplement);

  const zeros = i32x4.splat(0);
  const mayPass = i32x4.ne(v128.and(outcomes, accepted), zeros);
  const mustPass = v128.and(mayPass, i32x4.eq(v128.andnot(outcomes, accepted), zeros));
  return i32x4.neg(i32x4.add(mayPass, mustPass));
}

/** Returns the verdict of `test` for `range`. A comparand is a literal or a global, so it has no per-speaker cases. */
export function compareRange(test: Test, range: u64): i32 {
  const ranges = i64x2(range, getColumn(test.comparand).range);
  const verdicts = compareRangeVectors(
    ranges,
    v128.shuffle<f32>(ranges, ranges, 1, 1, 1, 1),
    v128.shuffle<f32>(ranges, ranges, 2, 2, 2, 2),
    v128.shuffle<f32>(ranges, ranges, 3, 3, 3, 3),
    i32x4.splat(test.accepted),
  );
  return i32x4.extract_lane(verdicts, 0);
}
