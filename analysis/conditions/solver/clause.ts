// The solver's input. A clause is a disjunction of terms, and a term is a conjunction of literals. An OR group that must
// pass is a clause of one-literal terms, and a list that must fail is a clause with one term for each of its groups.

import { type Interval, Outcome, type Query } from "../../../bindings/conditions/index.js";
import type { Domain } from "../../condition-functions/index.js";
import type { Comparison } from "../comparison.js";

/** An unknown number. Variables are compared by identity. */
export interface Variable {
  readonly kind:
    /** The result of `query`. */
    | "result"
    /** The one argument for which an exclusive function, such as GetIsID, is true. */
    | "argument"
    /** The result of `query` minus the global that it is compared with. */
    | "difference"
    /** The result of an unreadable condition, which no fact can state. */
    | "opaque";
  /** Normalized by `normalizeQuery`. */
  readonly query: Query;
  readonly domain: Domain;
  /** The sorted values of the variable, if the plugins enumerate them. */
  readonly possibleValues: readonly number[] | undefined;
  /** True if the run-on may not exist, which fails every condition on it. */
  readonly mayBeAbsent: boolean;
  /** Clauses that relate the variable to others in every game state. */
  readonly axioms: readonly Clause[];
}

/** A comparison of a variable with a constant. */
export interface Literal {
  readonly variable: Variable;
  /** The `Outcome` bits that satisfy the literal. */
  readonly accepted: number;
  readonly threshold: number;
  /** Whether an absent run-on satisfies the literal, which is the case for a negated condition. */
  readonly acceptsAbsent: boolean;
  /** The limits that the game state puts on the variable. */
  readonly bounds: Interval | undefined;
  /** The condition that the literal encodes. Undefined in an axiom. */
  readonly condition: Comparison | undefined;
}

export type Term = readonly Literal[];

/** A clause without terms is false, and a term without literals is true. */
export interface Clause {
  readonly terms: readonly Term[];
}

export function createLiteral(
  variable: Variable,
  accepted: number,
  threshold: number,
  bounds?: Interval,
  condition?: Comparison,
): Literal {
  return { variable, accepted, threshold, acceptsAbsent: false, bounds, condition };
}

export function negateLiteral({ variable, accepted, threshold, acceptsAbsent, bounds, condition }: Literal): Literal {
  return { variable, accepted: Outcome.Any & ~accepted, threshold, acceptsAbsent: !acceptsAbsent, bounds, condition };
}

/** Returns the conditions that the literals of `clause` encode. */
export function listClauseConditions({ terms }: Clause): Comparison[] {
  return terms.flatMap((term) => term.flatMap(({ condition }) => condition ?? []));
}
