import { type Interval, Outcome } from "../../../bindings/conditions/index.js";
import { ANY_NUMBER, type Domain, getAdjacentValue } from "../../condition-functions/index.js";
import type { Literal, Variable } from "./clause.js";

const MAX_FLOAT32 = 3.4028234663852886e38;

/** The value of a variable whose run-on does not exist. */
export const ABSENT = NaN;

/** The state of a `ValueSet` before one call of `narrow`. */
export interface Narrowing extends Interval {
  readonly includesAbsent: boolean;
  /** The value that the call excluded, if any. */
  readonly excludedValue: number | undefined;
}

/** The values that a variable can still have: an interval without some single values. Both endpoints are members. */
export class ValueSet {
  low: number;
  high: number;
  #includesAbsent: boolean;
  #excludedValues: Set<number> | undefined;
  readonly #domain: Domain;
  readonly #possibleValues: readonly number[] | undefined;

  constructor({ domain, mayBeAbsent }: Variable, possibleValues: readonly number[] | undefined, bounds?: Interval) {
    this.#domain = domain;
    this.#possibleValues = possibleValues;
    this.#includesAbsent = mayBeAbsent;
    this.low = this.#findMember(Math.max(domain.low, bounds?.low ?? -Infinity, -MAX_FLOAT32), 1);
    this.high = this.#findMember(Math.min(domain.high, bounds?.high ?? Infinity, MAX_FLOAT32), -1);
  }

  get isEmpty(): boolean {
    return this.low > this.high && !this.#includesAbsent;
  }

  /** Any member of a non-empty set. It is `ABSENT` only if no number is left. */
  get sample(): number {
    return this.low <= this.high ? this.low : ABSENT;
  }

  has(value: number): boolean {
    if (Number.isNaN(value)) return this.#includesAbsent;
    if (value < this.low || value > this.high || this.#excludedValues?.has(value)) return false;
    return this.#possibleValues?.includes(value) ?? (!this.#domain.isInteger || Number.isInteger(value));
  }

  /** Removes the values that do not satisfy `literal`. Returns undefined if there are none. */
  narrow({ accepted, threshold, acceptsAbsent }: Literal): Narrowing | undefined {
    const { low, high } = this;
    const includesAbsent = this.#includesAbsent;
    const excludedValue = !(accepted & Outcome.Equal) && this.has(threshold) ? threshold : undefined;
    if (excludedValue !== undefined) (this.#excludedValues ??= new Set()).add(excludedValue);
    this.#includesAbsent &&= acceptsAbsent;
    if (low <= high) {
      this.low = this.#findMember(accepted & Outcome.Less ? low : Math.max(low, threshold), 1);
      this.high = this.#findMember(accepted & Outcome.Greater ? high : Math.min(high, threshold), -1);
    }
    const isUnchanged =
      low === this.low && high === this.high && includesAbsent === this.#includesAbsent && excludedValue === undefined;
    return isUnchanged ? undefined : { low, high, includesAbsent, excludedValue };
  }

  /** Reverts the call of `narrow` that returned `narrowing`. Calls must be reverted in reverse order. */
  undo({ low, high, includesAbsent, excludedValue }: Narrowing): void {
    this.low = low;
    this.high = high;
    this.#includesAbsent = includesAbsent;
    if (excludedValue !== undefined) this.#excludedValues!.delete(excludedValue);
  }

  /** Returns the first value from `start` in `direction` that is possible and not excluded, ignoring the interval. */
  #findMember(start: number, direction: 1 | -1): number {
    const excludedValues = this.#excludedValues;
    if (this.#possibleValues) {
      const isMember = (value: number): boolean => direction * (value - start) >= 0 && !excludedValues?.has(value);
      const member = direction > 0 ? this.#possibleValues.find(isMember) : this.#possibleValues.findLast(isMember);
      return member ?? direction * Infinity;
    }
    let value = this.#domain.isInteger ? (direction > 0 ? Math.ceil(start) : Math.floor(start)) : start;
    // Adding 1 does not change an unsafe integer, so those advance as floats.
    while (excludedValues?.has(value))
      value = getAdjacentValue(value, direction, Number.isSafeInteger(value) ? this.#domain : ANY_NUMBER);
    return value;
  }
}
