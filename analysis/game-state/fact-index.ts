import type { ConditionFunction } from "../../schema/conditions/index.js";
import type { Argument } from "../../bindings/conditions/index.js";
import type { Fact } from "./fact.js";

export interface StatedFact {
  readonly fact: Fact;
  /** The index of the fact in its state. Of two contradictory facts, the later takes precedence. */
  readonly position: number;
}

const NO_FACTS: readonly StatedFact[] = [];
const FUNCTION_BITS = 11;

/**
 * Hashes a function and its first argument. An undefined `parameter1` gives the key for any argument. Collisions cost
 * only time. All references hash alike, because different `Ref` values can resolve to the same reference.
 */
function computeKey(conditionFunction: ConditionFunction, parameter1: Argument | undefined): number {
  const isAlias = conditionFunction.parameters[0] === "alias" && typeof parameter1 === "object";
  const argument = typeof parameter1 === "number" ? parameter1 : isAlias ? parameter1.id * 31 + parameter1.selector : 0;
  const hash = parameter1 === undefined ? 0 : (Math.imul(argument, 0x9e3779b1) >>> 13) + 1;
  return (hash << FUNCTION_BITS) | (conditionFunction.index & ((1 << FUNCTION_BITS) - 1));
}

/** Indexes facts by function and first argument, and records which queries depend on each key. */
export class FactIndex {
  /** The index of the query being resolved. `findFacts` records it as a dependent. */
  currentQuery: number | undefined;
  #facts: readonly Fact[] = [];
  #factsByKey = new Map<number, StatedFact[]>();
  /** Flattened pairs of key and query index. They are merged into `#dependents` only when the state changes. */
  #pendingDependencies: number[] = [];
  readonly #dependents = new Map<number, Set<number>>();

  /** Returns every fact on `conditionFunction` with `parameter1`. Hash collisions may add others. */
  findFacts(conditionFunction: ConditionFunction, parameter1: Argument | undefined): readonly StatedFact[] {
    const key = computeKey(conditionFunction, parameter1);
    if (this.currentQuery !== undefined) this.#pendingDependencies.push(key, this.currentQuery);
    return this.#factsByKey.get(key) ?? NO_FACTS;
  }

  /** Replaces the indexed facts, and returns the indexes of the queries that depend on a changed key. */
  replaceFacts(facts: readonly Fact[]): Set<number> {
    for (let index = 0; index < this.#pendingDependencies.length; index += 2) {
      this.#dependents
        .getOrInsertComputed(this.#pendingDependencies[index], createSet)
        .add(this.#pendingDependencies[index + 1]);
    }
    this.#pendingDependencies = [];

    let commonPrefixLength = 0;
    while (commonPrefixLength < facts.length && facts[commonPrefixLength].equals(this.#facts[commonPrefixLength]))
      commonPrefixLength++;
    const changedKeys = new Set(
      [...this.#facts.slice(commonPrefixLength), ...facts.slice(commonPrefixLength)].flatMap(computeFactKeys),
    );
    const staleQueries = new Set<number>();
    for (const key of changedKeys)
      for (const queryIndex of this.#dependents.get(key) ?? []) staleQueries.add(queryIndex);

    this.#facts = facts;
    this.#factsByKey = new Map();
    facts.forEach((fact, position) => {
      const stated = { fact, position };
      for (const key of computeFactKeys(fact)) this.#factsByKey.getOrInsert(key, []).push(stated);
    });
    return staleQueries;
  }
}

const createSet = (): Set<number> => new Set();

const computeFactKeys = ({ query }: Fact): number[] => [
  computeKey(query.function, query.parameter1),
  computeKey(query.function, undefined),
];
