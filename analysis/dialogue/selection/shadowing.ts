// The game selects the first valid line of a topic. If that line is Random, further valid Random lines join it in a
// pool, up to one with Random End or a valid line that is not Random. For barks, it scans the topics of all quests as
// one list, by descending quest priority.
//
// So a line is selected only if it is valid and each earlier line is invalid, unless both are in one pool. A line is
// shadowed if no game state satisfies that. The scan adds each line to a solver once, so it needs no limit.

import { type Clause, ClauseSolver, type Evaluator, findConflict, minimizeConflict } from "../../conditions/index.js";
import type { Line, Quest, Topic } from "../model/types.js";
import type { ConditionLists } from "./condition-lists.js";

/** The knowledge about lines that a scan uses: for one speaker in one state, or for all. */
export interface ShadowingInput {
  /** Returns the lines of `topic` to scan, in order. */
  getLines(topic: Topic): readonly Line[];
  /** Whether `line`, if valid, keeps later lines from being selected. */
  canShadow(line: Line): boolean;
  /** Whether to check if `line` is shadowed. */
  isTarget(line: Line): boolean;
  getPassClauses(line: Line): readonly Clause[];
  /** Returns undefined if `line` can be invalid in every state. */
  getFailClause(line: Line, includesQuest: boolean): Clause | undefined;
}

interface FailClause extends Clause {
  readonly line: Line;
}

/** Why a line is shadowed: its `passClauses` conflict with `failClauses`. */
export interface Shadow {
  readonly passClauses: readonly Clause[];
  readonly failClauses: readonly FailClause[];
}

export const continuesRandomPool = (line: Line): boolean => line.has("random") && !line.has("randomEnd");

/** Whether `earlier`, if it is valid and is evaluated first, keeps `line` from being selected. */
export const excludesLine = (earlier: Line, line: Line): boolean =>
  !line.has("random") || !continuesRandomPool(earlier);

/** Returns the earlier lines of which one is valid whenever the shadowed line is. */
export function listShadowingLines({ passClauses, failClauses }: Shadow): Line[] {
  return minimizeConflict(failClauses, passClauses)
    .map(({ line }) => line)
    .sort((a, b) => (b.quest?.priority ?? 0) - (a.quest?.priority ?? 0) || a.position - b.position);
}

/** The clauses that hold if all lines so far are invalid. A Random line is not excluded by a pool before it. */
class EarlierLines {
  readonly #solvers = { any: new ClauseSolver(), outsidePool: new ClauseSolver() };
  readonly #clauses = new Set<Clause>();

  add(clause: FailClause): void {
    this.#clauses.add(clause);
    this.#solvers.any.add(clause);
    if (!continuesRandomPool(clause.line)) this.#solvers.outsidePool.add(clause);
  }

  remove(clause: FailClause): void {
    this.#clauses.delete(clause);
    this.#solvers.any.remove(clause);
    this.#solvers.outsidePool.remove(clause);
  }

  findShadow(line: Line, input: ShadowingInput): Shadow | undefined {
    if (this.#clauses.size === 0) return undefined;
    const passClauses = input.getPassClauses(line);
    const result = this.#solvers[line.has("random") ? "outsidePool" : "any"].solve(passClauses);
    if (result.status !== "unsatisfiable") return undefined;
    return {
      passClauses,
      failClauses: result.conflict.filter((clause): clause is FailClause => this.#clauses.has(clause)),
    };
  }
}

/** Scans `topics`, which are sorted by descending quest priority, and returns the shadowed targets. */
export function scanForShadows(topics: readonly Topic[], input: ShadowingInput): Map<Line, Shadow> {
  const shadows = new Map<Line, Shadow>();
  const earlierLines = new EarlierLines();
  const addLine = (line: Line, includesQuest: boolean): FailClause[] => {
    const terms = input.getFailClause(line, includesQuest)?.terms;
    const clauses = terms ? [{ terms, line }] : [];
    for (const clause of clauses) earlierLines.add(clause);
    return clauses;
  };

  // The order of quests with equal priority is unknown, so their lines shadow only those of a lower priority.
  let higherPriorityLines: Line[] = [];
  for (const tiedTopics of Map.groupBy(topics, (topic) => topic.quest?.priority).values()) {
    for (const line of higherPriorityLines) addLine(line, true);
    higherPriorityLines = [];
    for (const topic of tiedTopics) {
      const lines = input.getLines(topic);
      const lastTargetIndex = lines.findLastIndex((line) => input.isTarget(line));
      const topicClauses = lines.flatMap((line, index) => {
        const shadow = input.isTarget(line) ? earlierLines.findShadow(line, input) : undefined;
        if (shadow) shadows.set(line, shadow);
        // The lines that shadow a line exclude everything that it would, unless it closes their pool.
        const isRedundant = shadow?.failClauses.every((clause) => !continuesRandomPool(clause.line));
        if (isRedundant || !input.canShadow(line)) return [];
        higherPriorityLines.push(line);
        return index < lastTargetIndex ? addLine(line, false) : [];
      });
      for (const clause of topicClauses) earlierLines.remove(clause);
    }
  }
  return shadows;
}

interface ListSource {
  readonly evaluator: Evaluator;
  readonly lists: ConditionLists;
}

/** Scans `topics` for every speaker and state. Lines whose own conditions cannot pass are not returned. */
function findShadowsInAllStates(
  { evaluator: { prover }, lists }: ListSource,
  topics: readonly Topic[],
  isAlwaysRunning: (quest: Quest) => boolean,
): Map<Line, Line[]> {
  const shadows = scanForShadows(topics, {
    getLines: (topic) => topic.lines.filter(({ isDeleted }) => !isDeleted),
    canShadow: ({ hasRepeatLimit, topic }) => !hasRepeatLimit && !topic.missingMaster,
    isTarget: () => true,
    getPassClauses: (line) => prover.getPassClauses(lists.getQuestAndLineLists(line)),
    getFailClause(line, includesQuest) {
      if (!includesQuest) return prover.getFailClause([lists.getLineList(line)]);
      return line.quest && isAlwaysRunning(line.quest)
        ? prover.getFailClause(lists.getQuestAndLineLists(line))
        : undefined;
    },
  });
  return new Map(
    shadows
      .entries()
      .filter(([, { passClauses }]) => !findConflict(passClauses))
      .map(([line, shadow]) => [line, listShadowingLines(shadow)]),
  );
}

/** Maps each line of `topic` that is never selected, for any speaker in any state, to the lines that shadow it. */
export function findShadowedLines(source: ListSource, topic: Topic): Map<Line, Line[]> {
  const hasSelection = topic.kind !== "shared" && topic.lines.length > 1;
  return findShadowsInAllStates(source, hasSelection ? [topic] : [], () => false);
}

/** Like `findShadowedLines`, for the barks of one subtype that lose to a quest of higher priority. */
export function findOutrankedLines(
  source: ListSource,
  topicsByPriority: readonly Topic[],
  isAlwaysRunning: (quest: Quest) => boolean,
): Map<Line, Line[]> {
  const topics = topicsByPriority.filter(({ quest }) => quest?.priority !== undefined);
  const shadows = findShadowsInAllStates(source, topics, isAlwaysRunning);
  return new Map(shadows.entries().filter(([line, winners]) => winners.some(({ topic }) => topic !== line.topic)));
}
