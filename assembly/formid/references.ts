// The reference table: a chained hash table from a load-order FormID to the links whose target it is.

import { hashFormId } from "./layout";

/**
 * Inserts the links from `start` to `end` in descending order, so that each chain is in ascending order. `targets` and
 * `nextInChain` have one word per link. `bucketCount` must be a power of two. A null target is not inserted.
 */
export function chainLinks(
  targets: usize,
  nextInChain: usize,
  buckets: usize,
  bucketCount: u32,
  start: i32,
  end: i32,
): void {
  const bucketBits = ctz(bucketCount);
  for (let link = end - 1; link >= start; link--) {
    const target = load<u32>(targets + (link << 2));
    if (!target) continue;
    const bucket = buckets + (hashFormId(target, bucketBits) << 2);
    store<i32>(nextInChain + (link << 2), load<i32>(bucket));
    store<i32>(bucket, link);
  }
}

/** Adds `addend` to each of the `count` words at `words`. */
export function addToWords(words: usize, count: u32, addend: u32): void {
  for (let address = words, end = words + (count << 2); address < end; address += 4) {
    store<u32>(address, load<u32>(address) + addend);
  }
}
