// Comparison operators as sets of `Outcome` bits, and helpers that find the values that satisfy them.

import { Outcome, type Query, UNREADABLE } from "../../bindings/conditions/index.js";
import { type Domain, getAdjacentValue } from "../condition-functions/index.js";
import type { LoadOrder } from "../../bindings/load-order/index.js";
import type { ValueRange } from "../game-data/index.js";
import { formatFloat, formatFormName, formatQuery } from "../game-state/index.js";

/** A condition as the core compiled it. */
export interface Comparison {
  readonly query: Query;
  /** The `Outcome` bits that pass. */
  readonly accepted: number;
  /** A literal value, or the query that reads a global. */
  readonly comparand: Query | number;
  readonly endsGroup: boolean;
}

/** A condition with its verdict and operand ranges for one speaker. */
export interface EvaluatedCondition extends Comparison {
  readonly verdict: number;
  readonly range: ValueRange;
  readonly comparandRange: ValueRange;
}

type Operator = "==" | "!=" | ">" | ">=" | "<" | "<=" | "always";

const OPERATORS: readonly Operator[] = ["<", "==", "<=", ">", "!=", ">=", "always"];

/** The two operator codes that the format does not define map to `always`. */
export const getOperator = (accepted: number): Operator => OPERATORS[accepted - 1];

/** Returns text such as `GetStage(MQ101) >= 20`. */
export function formatComparison({ query, accepted, comparand }: Comparison, order: LoadOrder): string {
  if (query.function === UNREADABLE) {
    return query.parameter1
      ? `The dialogue conditions of ${formatFormName(query.parameter1 as number, order)}`
      : "A malformed condition";
  }
  const compared =
    typeof comparand === "number" ? formatFloat(comparand) : formatFormName(comparand.parameter1 as number, order);
  return `${formatQuery(query, order)} ${getOperator(accepted)} ${compared}`;
}

/** Whether `value` passes the comparison with `comparand`. NaN, which means that the run-on is absent, never passes. */
export function accepts(accepted: number, value: number, comparand: number): boolean {
  const outcome =
    value < comparand ? Outcome.Less : value > comparand ? Outcome.Greater : value === comparand ? Outcome.Equal : 0;
  return (accepted & outcome) !== 0;
}

/** Returns the `accepted` bits of the equivalent comparison with swapped operands. */
export const mirrorOperator = (accepted: number): number =>
  (accepted & Outcome.Equal) |
  (accepted & Outcome.Less ? Outcome.Greater : 0) |
  (accepted & Outcome.Greater ? Outcome.Less : 0);

/** Returns at least one value from each interval into which `thresholds` divide `domain`, round values first. */
export function sampleValues(thresholds: readonly number[], domain: Domain): number[] {
  const getAdjacentValues = (step: (value: number, direction: 1 | -1) => number): number[] =>
    thresholds.flatMap((value) => [step(value, 1), step(value, -1)]);
  const values = [
    ...thresholds,
    0,
    1,
    ...getAdjacentValues((value, direction) => Math.fround(value + direction)),
    ...getAdjacentValues((value, direction) => Math.fround(value + direction / 2)),
    ...getAdjacentValues((value, direction) => getAdjacentValue(value, direction, domain)),
  ];
  const isPossible = (value: number): boolean =>
    Number.isFinite(value) &&
    value >= domain.low &&
    value <= domain.high &&
    (!domain.isInteger || Number.isInteger(value));
  return [...new Set(values)].filter(isPossible);
}

/** Splits a list into its OR groups. */
export function splitOrGroups<Condition extends { readonly endsGroup: boolean }>(
  conditions: readonly Condition[],
): Condition[][] {
  const groups: Condition[][] = [];
  conditions.forEach((condition, index) => {
    if (index === 0 || conditions[index - 1].endsGroup) groups.push([]);
    groups.at(-1)!.push(condition);
  });
  return groups;
}
