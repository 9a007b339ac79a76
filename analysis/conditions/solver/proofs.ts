// Proves contradictions and implications between condition lists, for every game state and speaker.

import { getDescriptor } from "../../condition-functions/index.js";
import { normalizeQuery } from "../../game-state/index.js";
import { accepts, type Comparison } from "../comparison.js";
import { type Clause, listClauseConditions } from "./clause.js";
import type { ClauseEncoder } from "./clause-encoder.js";
import { findConflict, minimizeConflict, type SolverOptions } from "./clause-solver.js";

export interface ConditionRef {
  readonly list: number;
  /** The zero-based index of the condition in its list. */
  readonly index: number;
}

/** A stage that does not exist is a different defect from a contradiction, and callers report it separately. */
const OPTIONS: SolverOptions = { ignoresPossibleValues: true };

/**
 * A filter that avoids encoding most lists: each condition can pass alone, and no two can share a variable or an
 * axiom, because they differ in their first argument, or in their function if that is exclusive or takes no form.
 */
function isTriviallySatisfiable(conditions: readonly Comparison[]): boolean {
  const keys = new Set<unknown>();
  return conditions.every(({ query, accepted, comparand }) => {
    const { function: conditionFunction, parameter1 } = normalizeQuery(query);
    const { domain, isExclusive } = getDescriptor(conditionFunction);
    const key = isExclusive || typeof parameter1 !== "number" || parameter1 === 0 ? conditionFunction : parameter1;
    if (keys.has(key) || typeof comparand !== "number") return false;
    keys.add(key);
    const isPossibleValue = Number.isInteger(comparand) && comparand >= domain.low && comparand <= domain.high;
    return isPossibleValue && [comparand, domain.low, domain.high].some((value) => accepts(accepted, value, comparand));
  });
}

export class ConditionProver {
  readonly #passClauses = new Map<number, readonly Clause[]>();

  constructor(
    private readonly encoder: ClauseEncoder,
    private readonly getComparisons: (list: number) => readonly Comparison[],
  ) {}

  /** Returns the clauses that hold if `lists` pass. */
  getPassClauses(lists: readonly number[]): Clause[] {
    return lists.flatMap((list) =>
      this.#passClauses.getOrInsertComputed(list, () => this.encoder.encodePass(this.getComparisons(list))),
    );
  }

  /** Returns the clause that holds if one of `lists` fails. */
  getFailClause(lists: readonly number[]): Clause {
    return { terms: lists.flatMap((list) => this.encoder.encodeFail(this.getComparisons(list)).terms) };
  }

  findContradiction(lists: readonly number[]): ConditionRef[] | undefined {
    if (isTriviallySatisfiable(lists.flatMap((list) => this.getComparisons(list)))) return undefined;
    const conflict = findConflict(this.getPassClauses(lists), OPTIONS);
    if (!conflict) return undefined;
    const conditions = new Set(minimizeConflict(conflict, [], OPTIONS).flatMap(listClauseConditions));
    return lists.flatMap((list) =>
      this.getComparisons(list).flatMap((condition, index) => (conditions.has(condition) ? { list, index } : [])),
    );
  }

  implies(premises: readonly number[], conclusions: readonly number[]): boolean {
    return findConflict([...this.getPassClauses(premises), this.getFailClause(conclusions)], OPTIONS) !== undefined;
  }
}
