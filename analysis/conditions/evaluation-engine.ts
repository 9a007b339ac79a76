// Synchronizes the core with the added lists and the selected game state. A query is resolved when a list that uses it
// is first evaluated, and only for the requested speaker. A request for a second speaker resolves it for all speakers.
// If only a verdict is requested, a list that already fails leaves its other queries unresolved.

import { accepts, type Comparison, type EvaluatedCondition } from "./comparison.js";
import {
  ConditionProgram,
  type EvaluatorCore,
  NO,
  type Query,
  type TracedCondition,
  YES,
} from "../../bindings/conditions/index.js";
import { type EvaluationMode, QueryResolver, UNKNOWN_COLUMN } from "./query-resolver.js";
import { getQueryRank, QueryRank } from "./query-rank.js";
import { type Column, createConstantColumn, createExactRange, type StaticGameData } from "../game-data/index.js";
import type { GameState } from "../game-state/index.js";

/** The speakers for which a column is valid: one loaded actor's index plus all placeholders, or a constant below. */
type Scope = number;
const UNRESOLVED = -1;
const PLACEHOLDERS = -2;
export const ALL_SPEAKERS = -3;

const coversScope = (scope: Scope, requiredScope: Scope): boolean =>
  scope === ALL_SPEAKERS || scope === requiredScope || (requiredScope === PLACEHOLDERS && scope !== UNRESOLVED);

export class EvaluationEngine {
  readonly program: ConditionProgram;
  readonly resolver: QueryResolver;
  /** `#columns` and `#scopes` are indexed by query. `#columns` mirrors the columns in the core. */
  readonly #columns: Column[] = [];
  readonly #scopes: Scope[] = [];
  /** Indexed by list ID. */
  readonly #comparisons: (readonly Comparison[] | undefined)[] = [];
  readonly #staleQueries = new Set<number>();
  /** The first `count` queries are all resolved for `scope`. */
  #covered = { count: 0, scope: UNRESOLVED };
  /** Every query that is resolved at all is resolved for this scope. */
  #commonScope: Scope = UNRESOLVED;
  #state: GameState | undefined;
  #mode: EvaluationMode | undefined;

  constructor(private readonly gameData: StaticGameData) {
    this.program = new ConditionProgram();
    this.resolver = new QueryResolver(gameData);
  }

  /** Selects `state` for the following calls. The cost is proportional to the number of queries that it invalidates. */
  selectState(state: GameState, mode: EvaluationMode): void {
    if (state === this.#state && mode === this.#mode) return;
    this.#mode = mode;
    this.#state = state;
    const staleQueries = this.resolver.setState(state, mode);
    if (staleQueries) {
      for (const query of staleQueries) this.#staleQueries.add(query);
    } else {
      this.#scopes.fill(UNRESOLVED);
      this.program.core.resetQueries();
      this.#covered = { count: 0, scope: UNRESOLVED };
    }
  }

  /**
   * Resolves the queries of `lists` (default: all) for `speakerIndex`, which may be `ALL_SPEAKERS`, and returns the
   * core.
   */
  prepareCore(speakerIndex: number, lists?: readonly number[]): EvaluatorCore {
    const { core } = this.program;
    const { queryCount } = core;
    while (this.#scopes.length < queryCount) {
      this.#scopes.push(UNRESOLVED);
      this.#columns.push(UNKNOWN_COLUMN);
    }

    const resolved: number[] = [];
    this.#resolveStaleQueries(resolved);
    const requiredScope = this.#getScope(speakerIndex);
    const coveredCount = coversScope(this.#covered.scope, requiredScope) ? this.#covered.count : 0;
    if (coveredCount < queryCount && lists) {
      for (const list of lists) {
        for (const { query, comparand } of core.getConditions(list)) {
          this.#ensureResolved(query, requiredScope, resolved);
          this.#ensureResolved(comparand, requiredScope, resolved);
        }
      }
    } else if (coveredCount < queryCount) {
      for (let query = coveredCount; query < queryCount; query++) this.#ensureResolved(query, requiredScope, resolved);
      this.#covered = { count: queryCount, scope: requiredScope };
    }

    this.#updateCore(resolved);
    return core;
  }

  /** Returns the combined verdict code of `lists`. */
  computeVerdict(lists: readonly number[], speakerIndex: number): number {
    const core = this.prepareCore(speakerIndex, []);
    const scope = this.#getScope(speakerIndex);
    let pending: number[] = [];
    for (const list of lists) {
      for (const { query, comparand } of core.getConditions(list)) {
        if (!coversScope(this.#scopes[query], scope)) pending.push(query);
        if (!coversScope(this.#scopes[comparand], scope)) pending.push(comparand);
      }
    }
    for (;;) {
      if (pending.length > 0) pending = this.#resolveFirstRank(pending, scope);
      let verdict = YES;
      for (const list of lists) verdict = Math.min(verdict, core.evaluateList(list, speakerIndex));
      if (verdict === NO || pending.length === 0) return verdict;
    }
  }

  /** Returns the verdict code of every list. */
  computeAllVerdicts(speakerIndex: number): Uint8Array {
    const core = this.prepareCore(speakerIndex, []);
    const scope = this.#getScope(speakerIndex);
    if (!coversScope(this.#commonScope, scope)) {
      const resolved: number[] = [];
      this.#scopes.forEach(
        (queryScope, query) => queryScope !== UNRESOLVED && this.#ensureResolved(query, scope, resolved),
      );
      this.#updateCore(resolved);
      this.#commonScope = scope;
    }
    for (;;) {
      const { verdicts, pendingQueries } = core.evaluateLists(speakerIndex);
      if (pendingQueries.length === 0) return verdicts;
      this.#resolveFirstRank(pendingQueries, scope);
    }
  }

  /** Returns the conditions of `list`, without evaluating them or reading any record. */
  getComparisons(list: number): readonly Comparison[] {
    const cached = this.#comparisons[list];
    if (cached) return cached;
    const comparisons = this.program.core.getConditions(list).map((traced) => this.#toComparison(traced));
    while (this.#comparisons.length < list) this.#comparisons.push(undefined);
    return (this.#comparisons[list] = comparisons);
  }

  evaluate(list: number, speakerIndex: number): { verdict: number; conditions: EvaluatedCondition[] } {
    const { verdict, conditions } = this.prepareCore(speakerIndex, [list]).trace(list, speakerIndex);
    const evaluated = conditions.map((traced) => {
      const { defaultRange, cases } = this.#columns[traced.query];
      const range = traced.caseIndex < 0 ? defaultRange : cases[traced.caseIndex].range;
      return {
        ...this.#toComparison(traced),
        verdict: traced.verdict,
        range,
        comparandRange: this.#columns[traced.comparand].defaultRange,
      };
    });
    return { verdict, conditions: evaluated };
  }

  /**
   * Returns the indexes of the missing NPCs and voice types that `lists` test for. These all follow the player's index.
   */
  findNamedPlaceholders(lists: readonly number[]): number[] {
    const core = this.prepareCore(ALL_SPEAKERS, lists);
    const { player } = this.gameData.speakerTable;
    const named = new Set<number>();
    for (const list of lists) {
      for (const { query, accepted, comparand } of core.getConditions(list)) {
        if (!accepts(accepted, 1, this.#columns[comparand].defaultRange.low)) continue;
        for (const { selector, range } of this.#columns[query].cases)
          if (selector > player && range.low === 1) named.add(selector);
      }
    }
    return [...named];
  }

  #toComparison({ query, accepted, comparand, endsGroup }: TracedCondition): Comparison {
    const { program } = this;
    return { query: program.getQuery(query) as Query, accepted, comparand: program.getQuery(comparand), endsGroup };
  }

  #getScope(speakerIndex: number): Scope {
    return speakerIndex < this.gameData.speakerTable.loadedCount ? speakerIndex : PLACEHOLDERS;
  }

  /** Copies the columns of the `resolved` queries, and the groups that they select, into the core. */
  #updateCore(resolved: readonly number[]): void {
    const { core } = this.program;
    const { speakerTable } = this.gameData;
    if (resolved.length > 0) core.setColumns(resolved, this.#columns);
    if (speakerTable.changedGroups.size > 0) {
      core.setGroups(speakerTable.groups, speakerTable.changedGroups, speakerTable.count);
      speakerTable.changedGroups.clear();
    }
  }

  /** Resolves those of `queries` that have the lowest rank among them, and returns the others. */
  #resolveFirstRank(queries: readonly number[], scope: Scope): number[] {
    // The column of a query that is resolved for another speaker is wrong for this one, so it cannot wait.
    const ranks = queries.map((query) =>
      this.#scopes[query] === UNRESOLVED ? getQueryRank(this.program.getSpeakerFunction(query)) : QueryRank.Identity,
    );
    const firstRank = ranks.reduce((left, right) => Math.min(left, right));
    const resolved: number[] = [];
    const remaining: number[] = [];
    for (let index = 0; index < queries.length; index++) {
      if (ranks[index] === firstRank) this.#ensureResolved(queries[index], scope, resolved);
      else remaining.push(queries[index]);
    }
    this.#updateCore(resolved);
    return remaining;
  }

  /** Resolves again the queries that a change of state invalidated, and appends them to `resolved`. */
  #resolveStaleQueries(resolved: number[]): void {
    for (const query of this.#staleQueries)
      if (this.#scopes[query] !== UNRESOLVED) this.#resolveQuery(query, this.#scopes[query], resolved);
    this.#staleQueries.clear();
  }

  #ensureResolved(query: number, requiredScope: Scope, resolved: number[]): void {
    const scope = this.#scopes[query];
    if (!coversScope(scope, requiredScope))
      this.#resolveQuery(query, scope >= 0 ? ALL_SPEAKERS : requiredScope, resolved);
  }

  #resolveQuery(queryIndex: number, scope: Scope, resolved: number[]): void {
    const { gameData, resolver } = this;
    const query = this.program.getQuery(queryIndex);
    const actorSet =
      scope === ALL_SPEAKERS
        ? gameData.allActors
        : gameData.getSingleActorSet(scope === PLACEHOLDERS ? gameData.speakerTable.any : scope);
    const isLiteral = typeof query === "number";
    this.#columns[queryIndex] = isLiteral ? createLiteralColumn(query) : resolver.resolve(query, queryIndex, actorSet);
    this.#scopes[queryIndex] = isLiteral || !resolver.usedActorSet ? ALL_SPEAKERS : scope;
    if (!coversScope(this.#scopes[queryIndex], this.#commonScope)) this.#commonScope = UNRESOLVED;
    resolved.push(queryIndex);
  }
}

/** The game's behavior for a NaN comparand is unknown, so NaN is treated as any number. */
const createLiteralColumn = (value: number): Column =>
  Number.isNaN(value) ? UNKNOWN_COLUMN : createConstantColumn(createExactRange(value, "plugins"));
