// Finds one game state in which some condition lists pass and others fail.
//
// The clauses know only some of the ways in which one fact implies another, so the evaluator checks each solution. If
// it rejects one, a clause that forbids the combination is added, and the solver runs again.

import type { Fact } from "../../game-state/index.js";
import type { Evaluator, ListId } from "../evaluator.js";
import type { Speaker } from "../speakers.js";
import type { ClauseFacts } from "./assignment.js";
import { type Clause, negateLiteral } from "./clause.js";
import { type FactSolution, solveFacts } from "./suggest-facts.js";

const MAX_REJECTED_SOLUTIONS = 16;

export interface Requirement {
  readonly lists: readonly ListId[];
  readonly speaker: Speaker;
  /** If true, all `lists` must pass. If false, one of them must fail. */
  readonly shouldPass: boolean;
}

export interface RequirementClause<Input extends Requirement> extends Clause {
  /** Undefined for a clause that forbids a rejected solution. */
  readonly requirement: Input | undefined;
}

/** Satisfies as many `requirements` as it can, starting from `evaluator.state`. Earlier ones take precedence. */
export function solveRequirements<Input extends Requirement>(
  evaluator: Evaluator,
  requirements: readonly Input[],
): FactSolution<RequirementClause<Input>> {
  const { encoder } = evaluator;
  const clauses: RequirementClause<Input>[] = requirements.flatMap((requirement) => {
    const conditions = evaluator.evaluateConditions(requirement.lists, requirement.speaker);
    const encoded = requirement.shouldPass
      ? encoder.encodePass(conditions, "shared")
      : [encoder.encodeFail(conditions, "shared")];
    return encoded.map(({ terms }) => ({ terms, requirement }));
  });
  for (let rejectedCount = 0; ; rejectedCount++) {
    const solution = solveFacts(encoder, clauses);
    const rejected = findRejectedTerms(evaluator, solution);
    if (!rejected) return solution;
    if (rejectedCount === MAX_REJECTED_SOLUTIONS) return { ...solution, isCutOff: true };
    const terms = rejected.flatMap(({ term }) => term.map((literal) => [negateLiteral(literal)]));
    clauses.unshift({ terms, requirement: undefined });
  }
}

/** Returns the terms of a requirement that the facts of `solution` violate, and the term whose facts do so. */
function findRejectedTerms<Input extends Requirement>(
  evaluator: Evaluator,
  { satisfied, conflicts }: FactSolution<RequirementClause<Input>>,
): ClauseFacts<RequirementClause<Input>>[] | undefined {
  const applyFacts = (clauseCount: number): Evaluator =>
    evaluator.withState(
      evaluator.state.withFacts(satisfied.slice(0, clauseCount).flatMap(({ facts }): readonly Fact[] => facts)),
    );
  const isViolated = (solved: Evaluator, { lists, speaker, shouldPass }: Requirement): boolean =>
    solved.verdict(lists, speaker) === (shouldPass ? "no" : "yes");

  const abandoned = new Set(conflicts.map((conflict) => conflict.at(-1)!.requirement));
  const requirements = new Set(satisfied.map(({ clause }) => clause.requirement)).difference(abandoned);
  const solved = applyFacts(satisfied.length);
  const violated = requirements.values().find((requirement) => requirement && isViolated(solved, requirement));
  if (!violated) return undefined;

  let [low, high] = [0, satisfied.length];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (isViolated(applyFacts(middle), violated)) high = middle;
    else low = middle;
  }
  return satisfied.filter(({ clause }, index) => index === low || clause.requirement === violated);
}
