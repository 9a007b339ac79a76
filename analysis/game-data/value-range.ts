// The possible values of a query, with their provenance. The core does the comparisons.

import type { Interval, IntervalColumn, SpeakerSelector } from "../../bindings/conditions/index.js";

/** A `plugins` value holds in every game. A `default` value is defined by the plugins and can change at run time. */
export type ValueSource = "plugins" | "default" | "stated" | "unknown";

export interface ValueRange extends Interval {
  readonly basis: ValueSource;
  readonly reason: string | undefined;
  /** An engine rule that the range assumes and that has not been confirmed in the game. */
  readonly unverified: string | undefined;
}

export interface Case {
  readonly selector: SpeakerSelector;
  readonly range: ValueRange;
}

/** An `IntervalColumn` whose ranges carry their provenance. */
export interface Column extends IntervalColumn {
  readonly defaultRange: ValueRange;
  readonly cases: readonly Case[];
}

export function createRange(
  low: number,
  high: number,
  basis: ValueSource,
  reason?: string,
  unverified?: string,
): ValueRange {
  return { low, high, basis, reason, unverified };
}

export function createExactRange(value: number, basis: ValueSource, reason?: string, unverified?: string): ValueRange {
  return createRange(value, value, basis, reason, unverified);
}

export function createUnknownBoolean(reason?: string): ValueRange {
  return createRange(0, 1, "unknown", reason);
}

export const TRUE = createExactRange(1, "plugins");
export const FALSE = createExactRange(0, "plugins");
export const TRUE_BY_DEFAULT = createExactRange(1, "default");
export const FALSE_BY_DEFAULT = createExactRange(0, "default");
export const UNKNOWN_BOOLEAN = createUnknownBoolean();

export const fromBoolean = (value: boolean): ValueRange => (value ? TRUE : FALSE);
export const fromDefaultBoolean = (value: boolean): ValueRange => (value ? TRUE_BY_DEFAULT : FALSE_BY_DEFAULT);
export const isExact = ({ low, high }: Interval): boolean => low === high;

const NO_CASES: readonly Case[] = [];

export function createConstantColumn(range: ValueRange): Column {
  return { defaultRange: range, cases: NO_CASES };
}

export function mapColumn({ defaultRange, cases }: Column, transform: (range: ValueRange) => ValueRange): Column {
  return {
    defaultRange: transform(defaultRange),
    cases: cases.map(({ selector, range }) => ({ selector, range: transform(range) })),
  };
}

/** Returns a range that covers both arguments, for an actor whose leveled template allows either. */
export function unionRanges(left: ValueRange, right: ValueRange): ValueRange {
  if (left.low <= right.low && left.high >= right.high) return left;
  if (right.low <= left.low && right.high >= left.high) return right;
  const reason = "the value differs between instances of the actor";
  return createRange(Math.min(left.low, right.low), Math.max(left.high, right.high), "unknown", reason);
}

/** Returns the intersection of `current` and `stated`, or `stated` if they are disjoint. */
export function narrowRange(current: ValueRange, stated: ValueRange): ValueRange {
  const low = Math.max(current.low, stated.low);
  const high = Math.min(current.high, stated.high);
  if (!(low <= high) || (low === high && low === stated.excluded)) return stated;
  const excluded =
    low < high
      ? [stated.excluded, current.excluded].find((value) => value !== undefined && value >= low && value <= high)
      : undefined;
  const isEqual = (range: ValueRange): boolean =>
    low === range.low && high === range.high && excluded === range.excluded;
  return isEqual(stated) ? stated : isEqual(current) ? current : { ...stated, low, high, excluded };
}

/** Changes the basis of `range` from `plugins` to `default`. Other ranges are returned unchanged. */
export function markDefault(range: ValueRange): ValueRange {
  if (range === TRUE || range === FALSE) return fromDefaultBoolean(range === TRUE);
  return range.basis === "plugins" ? { ...range, basis: "default" } : range;
}

/** Records that `range` assumes the rule `unverified`, unless it is unknown or already records a rule. */
export function markUnverified(unverified: string, range: ValueRange): ValueRange {
  return range.basis === "unknown" || range.unverified ? range : { ...range, unverified };
}
