import { hashFormId } from "../../assembly/formid/layout.js";
import { findLowerBound } from "../plugin/index.js";
import type { LoadOrderFormId } from "./slots.js";

/** The maximum average chain length. Longer chains cost more than the smaller table saves. */
const MAX_LOAD_FACTOR = 1.6;

/** Returns the bucket count for `itemCount` items: a power of two, at least 2. */
export function computeBucketCount(itemCount: number): number {
  return 2 ** (32 - Math.clz32((itemCount / MAX_LOAD_FACTOR) | 1));
}

/** Returns the bucket of `id` in a table of `bucketCount` buckets. */
export function computeBucketIndex(id: LoadOrderFormId, bucketCount: number): number {
  return hashFormId(id, 31 - Math.clz32(bucketCount));
}

/** Returns the last index whose value in the ascending `starts` is at most `position`. This skips empty ranges. */
export function findRangeIndex(starts: Uint32Array, position: number): number {
  return findLowerBound(starts, position + 1) - 1;
}
