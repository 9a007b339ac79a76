// Decides whether a valid line is the one that the game selects, for one speaker in one game state.

import { MAYBE, NO, YES } from "../../../bindings/conditions/index.js";
import { findConflict } from "../../conditions/index.js";
import type { ScriptReference } from "../model/topic-graph.js";
import type { Line, Topic } from "../model/types.js";
import { excludesLine, listShadowingLines, scanForShadows, type Shadow } from "./shadowing.js";
import type { OwnedClause, ValidityEvaluation } from "./validity.js";

/** A line that the game may select instead of a target line. */
export interface Competitor {
  readonly line: Line;
  /** True if it is unknown which of the two lines the game evaluates first. */
  readonly isTied: boolean;
  /** True if the target is never selected while `line` is valid. */
  readonly isBinding: boolean;
}

/** Lines of several quests compete only in barks. A bark whose quest priority is unknown is scanned alone. */
const getBarkPriority = (topic: Topic): number | undefined =>
  topic.kind === "bark" ? topic.quest?.priority : undefined;

export class LineSelection {
  readonly #validity: ValidityEvaluation;
  readonly #findReferences: (topic: Topic) => readonly ScriptReference[];
  readonly #candidates = new Map<Topic, readonly Line[]>();
  readonly #activeTopicsBySubtype = new Map<string, readonly Topic[]>();
  readonly #shadowsByGroup = new Map<Topic | string, Map<Line, Shadow> | "scannedOnce">();
  readonly #shadows = new Map<Line, Shadow | undefined>();

  constructor(validity: ValidityEvaluation, findReferences: (topic: Topic) => readonly ScriptReference[]) {
    this.#validity = validity;
    this.#findReferences = findReferences;
  }

  /** Returns the lines of `topic` that may be valid, in order. */
  getCandidates(topic: Topic): readonly Line[] {
    const validity = this.#validity;
    if (!validity.mayHaveValidLine(topic)) return [];
    return this.#candidates.getOrInsertComputed(topic, () => {
      if (!validity.isBulk && validity.evaluateQuestConditions(topic) === NO) return [];
      // Compile all lists before evaluating any, so that the evaluator processes them in one batch.
      for (const line of topic.lines) validity.context.lists.getLineList(line);
      return topic.lines.filter((line) => validity.evaluateLineValid(line) !== NO);
    });
  }

  /** Returns whether any line of `topic` is valid. */
  evaluateAnyLineValid(topic: Topic): number {
    return this.getCandidates(topic).reduce((best, line) => Math.max(best, this.#validity.evaluateLineValid(line)), NO);
  }

  /** Returns whether `line` is selected or joins the random pool when the game scans its topic. */
  evaluateLineSelected(line: Line): number {
    const validCode = this.#validity.evaluateLineValid(line);
    if (validCode === MAYBE) return this.isNeverSelected(line) ? NO : MAYBE;
    return validCode === NO ? NO : this.evaluateOrder(line);
  }

  /** Returns whether `line` is selected or joins the random pool, if it is valid. */
  evaluateOrder(line: Line): number {
    if (this.findShadow(line)) return this.isNeverSelected(line) ? NO : MAYBE;
    const { topic } = line;
    const mayHaveHiddenCompetitor =
      topic.missingMaster !== undefined || (topic.kind === "bark" && line.quest?.isUnknown);
    return mayHaveHiddenCompetitor || !this.findCompetitors(line).next().done ? MAYBE : YES;
  }

  /** Whether `line` is shadowed, even if a script or a package requests its topic, which bypasses other quests. */
  isNeverSelected(line: Line): boolean {
    const shadow = this.findShadow(line);
    if (!shadow) return false;
    const isOutranked = shadow.failClauses.some((clause) => clause.line.topic !== line.topic);
    return !isOutranked || this.#findReferences(line.topic).length === 0 || this.#scan([line.topic], line).has(line);
  }

  /** Returns the lines of which one is selected whenever `line` is valid, or an empty array if it is not shadowed. */
  findShadowingLines(line: Line): Line[] {
    const shadow = this.findShadow(line);
    return shadow ? listShadowingLines(shadow) : [];
  }

  /** Returns the lines that may be valid together with `line` and be selected instead, in evaluation order. */
  *findCompetitors(line: Line): Generator<Competitor, undefined> {
    const validity = this.#validity;
    const passClauses = validity.getPassClauses(line);
    for (const topic of this.#getCompetingTopics(line.topic)) {
      const isOwnTopic = topic === line.topic;
      const hasUnknownOrder = validity.context.orderDependence.findPositioningPlugins(topic) !== undefined;
      const isTied = isOwnTopic ? hasUnknownOrder : getBarkPriority(topic) === getBarkPriority(line.topic);
      for (const other of this.getCandidates(topic)) {
        if (isOwnTopic && !isTied && other.position >= line.position) break;
        if (other === line || !excludesLine(other, line)) continue;
        if (passClauses.length > 0 && findConflict([...passClauses, ...validity.getPassClauses(other)])) continue;
        yield { line: other, isTied, isBinding: !isTied && this.#canShadow(other) };
      }
    }
  }

  /** Whether `other` is valid whenever `line` is. */
  isImplied(other: Line, line: Line): boolean {
    const failClause = this.#validity.getFailClause(other, other.topic !== line.topic);
    return findConflict([...this.#validity.getPassClauses(line), failClause]) !== undefined;
  }

  /** Returns the clauses that hold whenever `line` is selected. */
  getSelectionClauses(line: Line): OwnedClause[] {
    const validity = this.#validity;
    const competitors = this.findShadow(line) ? [] : this.findCompetitors(line).toArray();
    return validity
      .getPassClauses(line)
      .concat(
        competitors
          .filter(({ isBinding }) => isBinding)
          .map(({ line: other }) => validity.getFailClause(other, other.topic !== line.topic)),
      );
  }

  findShadow(line: Line): Shadow | undefined {
    return this.#shadows.getOrInsertComputed(line, () => {
      const { topic } = line;
      const isBark = getBarkPriority(topic) !== undefined;
      const group = isBark ? topic.subtypeCode : topic;
      let shadows = this.#shadowsByGroup.get(group);
      // A first query scans only up to its own line, which is all that `why` needs. A second scans the whole group.
      if ((!shadows && !this.#validity.isBulk) || this.#validity.evaluateLineValid(line) === NO) {
        this.#shadowsByGroup.getOrInsert(group, "scannedOnce");
        return this.#scan(this.#getCompetingTopics(topic).toArray(), line).get(line);
      }
      if (!(shadows instanceof Map)) {
        shadows = this.#scan(isBark ? this.#getActiveTopics(topic.subtypeCode) : [topic]);
        this.#shadowsByGroup.set(group, shadows);
      }
      return shadows.get(line);
    });
  }

  /** Scans the candidates of `topics`. With `target`, checks only that line, which need not be a candidate. */
  #scan(topics: readonly Topic[], target?: Line): Map<Line, Shadow> {
    const validity = this.#validity;
    return scanForShadows(topics, {
      getLines: (topic) =>
        topic === target?.topic
          ? [...this.getCandidates(topic).filter(({ position }) => position < target.position), target]
          : this.getCandidates(topic),
      canShadow: (line) => this.#canShadow(line),
      isTarget: (line) => !target || line === target,
      getPassClauses: (line) => validity.getPassClauses(line),
      getFailClause: (line, includesQuest) => validity.getFailClause(line, includesQuest),
    });
  }

  /** A line with a repeat limit eventually becomes invalid. A missing master or another load order can move a line. */
  #canShadow({ hasRepeatLimit, topic }: Line): boolean {
    return (
      !hasRepeatLimit && !topic.missingMaster && !this.#validity.context.orderDependence.findPositioningPlugins(topic)
    );
  }

  /** Returns `topic` and the topics that the game may scan before it, by descending quest priority. */
  *#getCompetingTopics(topic: Topic): Generator<Topic> {
    const priority = getBarkPriority(topic);
    if (priority !== undefined) {
      const { isBulk, context } = this.#validity;
      const { subtypeCode } = topic;
      for (const other of isBulk ? this.#getActiveTopics(subtypeCode) : context.model.getTopicsBySubtype(subtypeCode)) {
        if ((getBarkPriority(other) ?? -1) < priority) break;
        if (other !== topic) yield other;
      }
    }
    yield topic;
  }

  #getActiveTopics(subtypeCode: string): readonly Topic[] {
    return this.#activeTopicsBySubtype.getOrInsertComputed(subtypeCode, () =>
      this.#validity.context.model
        .getTopicsBySubtype(subtypeCode)
        .filter((topic) => getBarkPriority(topic) !== undefined && this.getCandidates(topic).length > 0),
    );
  }
}
