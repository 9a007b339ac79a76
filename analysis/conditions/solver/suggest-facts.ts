// Suggests facts that make undecided conditions pass or fail together.

import { MAYBE } from "../../../bindings/conditions/index.js";
import { isExact } from "../../game-data/index.js";
import type { EvaluatedCondition } from "../comparison.js";
import { assignFacts, type ClauseFacts } from "./assignment.js";
import type { Clause } from "./clause.js";
import type { ClauseEncoder } from "./clause-encoder.js";
import { ClauseSolver, minimizeConflict } from "./clause-solver.js";

export interface FactSolution<Input extends Clause> {
  /** The clauses that the facts satisfy, in the order of the input. */
  readonly satisfied: readonly ClauseFacts<Input>[];
  /** For each clause that was given up, the clauses that conflict, with that one last. */
  readonly conflicts: readonly (readonly Input[])[];
  readonly isCutOff: boolean;
}

/** Satisfies as many `clauses` as it can. Of those that conflict, it gives up the last. */
export function solveFacts<Input extends Clause>(
  encoder: ClauseEncoder,
  clauses: readonly Input[],
): FactSolution<Input> {
  const conflicts = clauses.filter(({ terms }) => terms.length === 0).map((clause) => [clause]);
  const remaining = new Set(clauses.filter(({ terms }) => terms.length > 0));
  const indexes = new Map(clauses.map((clause, index) => [clause, index]));
  const solver = new ClauseSolver<Input>();
  for (const clause of [...remaining].reverse()) solver.add(clause);
  for (;;) {
    const result = solver.solve();
    if (result.status !== "unsatisfiable") {
      const isCutOff = result.status === "cutOff";
      return { satisfied: isCutOff ? [] : assignFacts(encoder, solver, [...remaining]), conflicts, isCutOff };
    }
    const conflict = minimizeConflict(result.conflict).sort((a, b) => indexes.get(a)! - indexes.get(b)!);
    // Only a state that contradicts the axioms gives a conflict without a clause.
    if (conflict.length === 0) return { satisfied: [], conflicts, isCutOff: false };
    conflicts.push(conflict);
    remaining.delete(conflict.at(-1)!);
    solver.remove(conflict.at(-1)!);
  }
}

const formatFacts = (satisfied: readonly ClauseFacts<Clause>[]): string[] => [
  ...new Set(satisfied.flatMap(({ facts }) => facts.map(({ text }) => text))),
];

export function suggestFactsToPass(encoder: ClauseEncoder, conditions: readonly EvaluatedCondition[]): string[] {
  const clauses = encoder.encodePass(conditions, "shared");
  return clauses.length === 0 ? [] : formatFacts(solveFacts(encoder, clauses).satisfied);
}

/** Returns a fact that makes `condition` pass, regardless of its current verdict. */
export function suggestFactToPass(encoder: ClauseEncoder, condition: EvaluatedCondition): string | undefined {
  const replacesValue = condition.verdict !== MAYBE && isExact(condition.comparandRange);
  const range = replacesValue ? { ...condition.range, low: -Infinity, high: Infinity } : condition.range;
  return suggestFactsToPass(encoder, [{ ...condition, verdict: MAYBE, range }]).at(-1);
}

/** Returns facts that make `conditions` fail and still allow `preservedConditions` to pass. */
export function suggestFactsToFail(
  encoder: ClauseEncoder,
  conditions: readonly EvaluatedCondition[],
  preservedConditions: readonly EvaluatedCondition[],
): string[] {
  // A group that fails already has an empty term, and needs no fact.
  const failClause = { terms: encoder.encodeFail(conditions, "shared").terms.filter((term) => term.length > 0) };
  const { satisfied, conflicts } = solveFacts(encoder, [
    failClause,
    ...encoder.encodePass(preservedConditions, "shared"),
  ]);
  return conflicts.some((conflict) => conflict.includes(failClause)) ? [] : formatFacts(satisfied.slice(0, 1));
}
