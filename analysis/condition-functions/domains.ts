// The ranges of values that condition functions return.

import { createRange, type ValueRange } from "../game-data/index.js";

/** A domain also serves as the value range of a query whose value is unknown. */
export interface Domain extends ValueRange {
  readonly isInteger: boolean;
}

export const createIntegerDomain = (low: number, high: number): Domain => ({
  ...createRange(low, high, "unknown"),
  isInteger: true,
});
export const createRealDomain = (low: number, high: number): Domain => ({
  ...createRange(low, high, "unknown"),
  isInteger: false,
});

export const ANY_NUMBER = createRealDomain(-Infinity, Infinity);
export const BOOLEAN = createIntegerDomain(0, 1);
export const COUNT = createIntegerDomain(0, Infinity);
/** An actor outside the faction has -1 according to the Creation Kit wiki, and -2 according to OpenSky. */
export const FACTION_RANKS = createIntegerDomain(-2, 127);
export const RELATIONSHIP_RANKS = createIntegerDomain(-4, 4);
export const LEVELS = createIntegerDomain(0, 0xffff);

/** Returns the next integer, or for a real domain a neighboring 32-bit float, after `value` in `direction`. */
export function getAdjacentValue(value: number, direction: 1 | -1, { isInteger }: Domain): number {
  if (isInteger) return direction * (Math.floor(direction * value) + 1);
  return Math.fround(value + direction * Math.max(Math.abs(value) * 2 ** -23, 2 ** -149));
}
