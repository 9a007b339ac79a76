// Translates conditions to clauses. Conditions that test the same value get the same variable.

import {
  createQuery,
  getFunction,
  type Interval,
  isPlayer,
  MAYBE,
  NO,
  Outcome,
  type Query,
  UNREADABLE,
  YES,
} from "../../../bindings/conditions/index.js";
import type { LoadOrder } from "../../../bindings/load-order/index.js";
import {
  ANY_NUMBER,
  BOOLEAN,
  createIntegerDomain,
  type Domain,
  getDescriptor,
  getDomain,
  isExclusiveQuery,
  listPossibleValues,
} from "../../condition-functions/index.js";
import { isExact } from "../../game-data/index.js";
import { getQueryKey, normalizeQuery } from "../../game-state/index.js";
import { accepts, type Comparison, type EvaluatedCondition, mirrorOperator } from "../comparison.js";
import { type Clause, createLiteral, type Literal, negateLiteral, type Term, type Variable } from "./clause.js";

/** A condition without a verdict is unknown, so that its clause holds for every speaker and state. */
export type EncodedCondition = Comparison & Partial<EvaluatedCondition>;

/** In the game each roll is "independent". A stated fact gives all rolls one "shared" value. */
export type RollModel = "independent" | "shared";

/** The variable of a query, and for an exclusive function the argument that the query tests for. */
interface QueryEncoding {
  readonly variable: Variable;
  readonly argument: number | undefined;
  readonly isRandom: boolean;
}

const ANY_FORM = createIntegerDomain(0, Infinity);
const NOT_EQUAL = Outcome.Less | Outcome.Greater;
const AT_LEAST = Outcome.Equal | Outcome.Greater;

export class ClauseEncoder {
  readonly #variables = new Map<string, Variable>();
  readonly #encodings = new WeakMap<Query, QueryEncoding>();

  constructor(readonly order: LoadOrder) {}

  /** Returns a clause for each group of `conditions` that does not pass already. */
  encodePass(conditions: readonly EncodedCondition[], rolls: RollModel = "independent"): Clause[] {
    return this.#encodeGroups(conditions, rolls, false).map((literals) => ({
      terms: literals.map((literal) => [literal]),
    }));
  }

  /** Returns the clause that holds if `conditions` fail. An independent roll can fail even if a fact states it. */
  encodeFail(conditions: readonly EncodedCondition[], rolls: RollModel = "independent"): Clause {
    const groups = this.#encodeGroups(conditions, rolls, rolls === "independent");
    return { terms: groups.map((literals) => literals.map(negateLiteral)) };
  }

  /** Returns the variable for the result of `query`. */
  getResultVariable(query: Query): Variable {
    return this.#variables.getOrInsertComputed(getQueryKey(query), () => {
      const axioms: Clause[] = [];
      const possibleValues = listPossibleValues(query, this.order);
      const variable = { ...createVariable("result", query, getDomain(query.function)), possibleValues, axioms };
      axioms.push(...this.#createAxioms(variable).map((terms) => ({ terms })));
      return variable;
    });
  }

  /** Returns the undecided literals of each OR group in which no condition passes already. */
  #encodeGroups(conditions: readonly EncodedCondition[], rolls: RollModel, ignoresStatedRolls: boolean): Literal[][] {
    const groups: Literal[][] = [];
    let literals: Literal[] = [];
    let isPassing = false;
    for (let index = 0; index < conditions.length; index++) {
      const condition = conditions[index];
      const { verdict = MAYBE, range, query } = condition;
      if (verdict === YES && ignoresStatedRolls && range!.basis === "stated" && this.#encodeQuery(query).isRandom)
        literals.push(this.#encodeCondition({ ...condition, range: undefined }, rolls));
      else if (verdict === YES) isPassing = true;
      else if (verdict !== NO) literals.push(this.#encodeCondition(condition, rolls));
      if (!condition.endsGroup && index + 1 < conditions.length) continue;
      if (!isPassing) groups.push(literals);
      literals = [];
      isPassing = false;
    }
    return groups;
  }

  #encodeCondition(condition: EncodedCondition, rolls: RollModel): Literal {
    const { query, accepted, comparand, range, comparandRange } = condition;
    const encodeComparison = (left: Query, outcomes: number, threshold: number, bounds?: Interval): Literal => {
      const { variable, argument, isRandom } = this.#encodeQuery(left);
      if (argument === undefined) {
        const occurrence = isRandom && rolls === "independent" ? { ...variable } : variable;
        return createLiteral(occurrence, outcomes, threshold, bounds, condition);
      }
      const ifSame = accepts(outcomes, 1, threshold) ? Outcome.Equal : 0;
      const ifOther = accepts(outcomes, 0, threshold) ? NOT_EQUAL : 0;
      return createLiteral(variable, ifSame | ifOther, argument, undefined, condition);
    };

    if (query.function === UNREADABLE || Number.isNaN(comparand))
      return createLiteral(createVariable("opaque", query, BOOLEAN), Outcome.Equal, 1, undefined, condition);
    if (typeof comparand === "number") return encodeComparison(query, accepted, comparand, range);
    if (comparandRange && isExact(comparandRange)) return encodeComparison(query, accepted, comparandRange.low, range);
    if (range && isExact(range))
      return encodeComparison(comparand, mirrorOperator(accepted), range.low, comparandRange);

    const createDifference = (): Variable => createVariable("difference", normalizeQuery(query), ANY_NUMBER);
    const difference =
      this.#encodeQuery(query).isRandom && rolls === "independent"
        ? createDifference()
        : this.#variables.getOrInsertComputed(`${getQueryKey(query)} - ${getQueryKey(comparand)}`, createDifference);
    return createLiteral(difference, accepted, 0, undefined, condition);
  }

  #encodeQuery(originalQuery: Query): QueryEncoding {
    return this.#encodings.getOrInsertComputed(originalQuery, () => {
      const query = normalizeQuery(originalQuery);
      const { function: conditionFunction, parameter1: argument } = query;
      const { isRandom = false } = getDescriptor(conditionFunction);
      if (typeof argument !== "number" || !isExclusiveQuery(query, this.order))
        return { variable: this.getResultVariable(query), argument: undefined, isRandom };
      const variable = this.#variables.getOrInsertComputed(`argument ${getQueryKey({ ...query, parameter1: 0 })}`, () =>
        createVariable("argument", query, conditionFunction.name === "GetIsSex" ? BOOLEAN : ANY_FORM),
      );
      return { variable, argument, isRandom };
    });
  }

  /** Returns the terms of each axiom of `variable`. They mirror the `implications` of the functions' descriptors. */
  #createAxioms(variable: Variable): Term[][] {
    const { function: conditionFunction, parameter1, parameter2, runOn } = variable.query;
    const getRelatedVariable = (name: string): Variable =>
      this.getResultVariable(createQuery(getFunction(name), parameter1, 0, runOn));
    const createImplication = (premise: Literal, conclusion: Literal): Term[] => [
      [negateLiteral(premise)],
      [conclusion],
    ];
    if (conditionFunction.name === "GetStageDone" && parameter2 !== 0) {
      const stage = getRelatedVariable("GetStage");
      const isDone = createLiteral(variable, Outcome.Equal, 1);
      return [
        createImplication(isDone, createLiteral(stage, AT_LEAST, parameter2 as number)),
        createImplication(createLiteral(stage, Outcome.Equal, parameter2 as number), isDone),
      ];
    }
    if (conditionFunction.name !== "GetFactionRank") return [];
    const isMember = createLiteral(getRelatedVariable("GetInFaction"), Outcome.Equal, 1);
    const hasRank = createLiteral(variable, AT_LEAST, 0);
    return [createImplication(hasRank, isMember), createImplication(isMember, hasRank)];
  }
}

function createVariable(kind: Variable["kind"], query: Query, domain: Domain): Variable {
  const { runOn } = query;
  const mayBeAbsent = runOn !== undefined && runOn.kind !== "speaker" && !isPlayer(runOn);
  return { kind, query, domain, possibleValues: undefined, mayBeAbsent, axioms: [] };
}
