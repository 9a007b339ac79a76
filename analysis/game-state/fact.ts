import type { Interval, Query } from "../../bindings/conditions/index.js";
import { Tes5Error } from "../../bindings/io/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";
import type { ConditionFunction } from "../../schema/conditions/index.js";
import { type Domain, getAdjacentValue, getDomain } from "../condition-functions/index.js";
import { formatFloat, formatFormName, formatQuery } from "./format-query.js";
import { getQueryKey, normalizeFactQuery } from "./normalize-query.js";

export type FactOperator = "=" | "!=" | "<" | "<=" | ">" | ">=";

/** An assertion that the value of `query` is in an interval, which is usually a single number. */
export class Fact implements Interval {
  readonly query: Query;
  /** Equal for facts on equivalent queries. */
  readonly key: string;
  /** For a comparison with a global, the interval is the function's domain, and `compareWith` narrows it. */
  readonly low: number;
  readonly high: number;
  readonly excluded: number | undefined;
  readonly #order: LoadOrder;
  #text: string | undefined;

  /** Throws a `Tes5Error` if the function cannot return a value that satisfies the comparison. */
  constructor(
    order: LoadOrder,
    query: Query,
    /** A number, or the query that reads a global. */
    readonly value: number | Query,
    readonly operator: FactOperator = "=",
  ) {
    this.#order = order;
    this.query = normalizeFactQuery(query);
    this.key = getQueryKey(this.query);
    const domain = getDomain(this.query.function);
    const interval = typeof value === "number" ? this.compareWith(Math.fround(value)) : domain;
    if (!interval) throw createDomainError(this.query.function, domain);
    ({ low: this.low, high: this.high, excluded: this.excluded } = interval);
  }

  /** The fact in the syntax of `--set`. */
  get text(): string {
    return (this.#text ??= formatQuery(this.query, this.#order) + this.#formatComparison());
  }

  equals(other: Fact | undefined): boolean {
    if (this.key !== other?.key) return false;
    if (typeof this.value !== "number" || typeof other.value !== "number") return this.text === other.text;
    return this.low === other.low && this.high === other.high && this.excluded === other.excluded;
  }

  /** Returns the values of the query that satisfy the operator for `comparand`, or undefined if there are none. */
  compareWith(comparand: number): Interval | undefined {
    return computeInterval(this.operator, comparand, getDomain(this.query.function));
  }

  #formatComparison(): string {
    const { operator, value, low, high } = this;
    if (typeof value !== "number") return operator + formatFormName(value.parameter1 as number, this.#order);
    return low === high ? `=${formatFloat(low)}` : operator + formatFloat(value);
  }
}

function computeInterval(operator: FactOperator, value: number, domain: Domain): Interval | undefined {
  if (operator === "!=") {
    if (value === domain.low || value === domain.high)
      return computeInterval(value === domain.low ? ">" : "<", value, domain);
    return { low: domain.low, high: domain.high, excluded: value };
  }
  let low = operator === ">" ? getAdjacentValue(value, 1, domain) : operator.startsWith("<") ? -Infinity : value;
  let high = operator === "<" ? getAdjacentValue(value, -1, domain) : operator.startsWith(">") ? Infinity : value;
  if (domain.isInteger) [low, high] = [Math.ceil(low), Math.floor(high)];
  [low, high] = [Math.max(low, domain.low), Math.min(high, domain.high)];
  return low <= high ? { low, high } : undefined;
}

function createDomainError(conditionFunction: ConditionFunction, domain: Domain): Tes5Error {
  const limits = domain.high === Infinity ? `of ${domain.low} or more` : `from ${domain.low} to ${domain.high}`;
  return new Tes5Error(
    "bad-fact",
    `${conditionFunction.name} returns ${domain.isInteger ? "an integer" : "a number"} ${limits}.`,
  );
}
