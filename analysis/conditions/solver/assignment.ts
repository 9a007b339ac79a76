// Turns a solution into facts. The solver's own values are arbitrary, so this chooses values that read well: a stage
// that the quest defines, or a round number next to a threshold.

import { createQuery, getFunction, Outcome, type Query } from "../../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { LoadOrder } from "../../../bindings/load-order/index.js";
import { ANY_NUMBER } from "../../condition-functions/index.js";
import { Fact } from "../../game-state/index.js";
import { type EvaluatedCondition, sampleValues } from "../comparison.js";
import { type Clause, createLiteral, type Literal, type Term, type Variable } from "./clause.js";
import type { ClauseEncoder } from "./clause-encoder.js";
import type { ClauseSolver } from "./clause-solver.js";
import { ValueSet } from "./value-set.js";

/** The term that satisfies a clause, and the facts that satisfy the term. */
export interface ClauseFacts<Input extends Clause> {
  readonly clause: Input;
  readonly term: Term;
  readonly facts: readonly Fact[];
}

/** Returns the facts for `clauses`, which `solver` has just satisfied. */
export function assignFacts<Input extends Clause>(
  encoder: ClauseEncoder,
  solver: ClauseSolver<Input>,
  clauses: readonly Input[],
): ClauseFacts<Input>[] {
  const assignment = new Assignment(encoder);
  const terms = new Map<Clause, Term>();
  // Clauses with few alternatives come first, so that the others can reuse their variables.
  for (const clause of [...clauses.toSorted((a, b) => a.terms.length - b.terms.length), ...solver.axioms]) {
    const satisfiedTerms = clause.terms.filter(solver.isSatisfied);
    const term = satisfiedTerms.find((candidate) => assignment.hasVariables(candidate)) ?? satisfiedTerms[0];
    for (const literal of term) assignment.addLiteral(literal);
    terms.set(clause, term);
  }
  assignment.resolveDifferences();

  return clauses.map((clause) => {
    const term = terms.get(clause)!;
    return { clause, term, facts: term.flatMap((literal) => assignment.createFacts(literal)) };
  });
}

/** Returns the preferred value that satisfies all `literals`, which are on one variable, or undefined if none does. */
function chooseValue(order: LoadOrder, literals: readonly Literal[]): number | undefined {
  const [{ variable }] = literals;
  const { possibleValues, domain, query } = variable;
  const values = new ValueSet(variable, possibleValues, literals.find(({ bounds }) => bounds)?.bounds);
  for (const literal of literals) values.narrow(literal);
  if (values.isEmpty) return undefined;
  const thresholds = literals.map(({ threshold }) => threshold);
  // Every quest can be at stage 0, but it is preferred only if the quest defines it.
  const isPreferred = (value: number): boolean =>
    value !== 0 ||
    (values.has(0) &&
      order.get(query.parameter1 as LoadOrderFormId, "QUST")?.stages.some(({ index }) => index === 0) === true);
  const candidates = possibleValues?.filter(isPreferred) ?? sampleValues(thresholds, domain);
  return candidates.find((value) => values.has(value)) ?? values.sample;
}

class Assignment {
  readonly #literals = new Map<Variable, Literal[]>();
  readonly #values = new Map<Variable, number | undefined>();
  /** For the variable of an exclusive function, the literal that determines its argument. */
  readonly #equalities = new Map<Variable, Literal>();

  constructor(private readonly encoder: ClauseEncoder) {}

  hasVariables(term: Term): boolean {
    return term.every(({ variable }) => this.#literals.has(variable));
  }

  addLiteral(literal: Literal): void {
    this.#literals.getOrInsert(literal.variable, []).push(literal);
    if (literal.accepted === Outcome.Equal) this.#equalities.set(literal.variable, literal);
  }

  /** Replaces each comparison of two unknown values by a value for the global and a limit for the query. */
  resolveDifferences(): void {
    for (const [variable, literals] of this.#literals) {
      if (variable.kind !== "difference") continue;
      const { comparand, range, comparandRange } = literals[0].condition as EvaluatedCondition;
      const operands = [variable.query, comparand as Query].map((query) => this.encoder.getResultVariable(query));
      const [left, global] = operands;
      const initialValue = this.encoder.order.get(global.query.parameter1 as LoadOrderFormId, "GLOB")?.value ?? 1;
      const thresholds = operands.flatMap((operand) => this.#literals.get(operand) ?? []).map((item) => item.threshold);
      const limits = [range, comparandRange, left.domain].flatMap(({ low, high }) => [low, high]);
      const createLiterals = (threshold: number): Literal[][] => [
        literals.map((literal) => ({ ...literal, variable: left, threshold, bounds: range })),
        [createLiteral(global, Outcome.Equal, threshold, comparandRange)],
      ];
      const isSatisfiable = (added: Literal[]): boolean =>
        chooseValue(this.encoder.order, [...(this.#literals.get(added[0].variable) ?? []), ...added]) !== undefined;
      const value = sampleValues([initialValue, ...thresholds, ...limits], ANY_NUMBER).find((threshold) =>
        createLiterals(threshold).every(isSatisfiable),
      );
      if (value !== undefined) for (const literal of createLiterals(value).flat()) this.addLiteral(literal);
    }
  }

  /** Returns the facts that satisfy `literal`. */
  createFacts(literal: Literal): Fact[] {
    const { variable, threshold, condition } = literal;
    const { order } = this.encoder;
    if (variable.kind === "opaque") return [];
    if (variable.kind === "difference") {
      const operands = [condition!.comparand as Query, variable.query];
      return operands.flatMap((query) => this.#createResultFact(this.encoder.getResultVariable(query)));
    }
    if (variable.kind === "result") return this.#createResultFact(variable);
    const equality = this.#equalities.get(variable);
    const query = { ...variable.query, parameter1: equality?.threshold ?? threshold };
    return [new Fact(order, query, equality || literal.accepted === Outcome.Any ? 1 : 0)];
  }

  #createResultFact(variable: Variable): Fact[] {
    const literals = this.#literals.get(variable);
    const value =
      literals && this.#values.getOrInsertComputed(variable, () => chooseValue(this.encoder.order, literals));
    if (value === undefined) return [];
    const { order } = this.encoder;
    return Number.isNaN(value)
      ? [new Fact(order, createQuery(getFunction("DoesNotExist"), 0, 0, variable.query.runOn), 1)]
      : [new Fact(order, variable.query, value)];
  }
}
