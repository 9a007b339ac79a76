// Evaluates whether lines are valid for one speaker in one game state: their quest runs, and their conditions pass.
// The `evaluate` methods return `NO`, `MAYBE` or `YES`, computed on demand.

import { MAYBE, NO, type Verdict, VERDICTS, YES } from "../../../bindings/conditions/index.js";
import { type Clause, type Evaluator, findConflict, type ListId, type Speaker } from "../../conditions/index.js";
import type { GameState } from "../../game-state/index.js";
import type { NamedRef } from "../model/summaries.js";
import type { DialogueForm, Line, Quest, Topic } from "../model/types.js";
import type { DialogueContext } from "./context.js";
import { evaluateQuestStart, isStoppedByAlias } from "./quest-start.js";

/** A clause with the line, scene or package whose conditions it encodes. */
export interface OwnedClause extends Clause {
  readonly owner: NamedRef;
  readonly shouldPass: boolean;
}

export const toVerdictCode = (verdict: Verdict): number => VERDICTS.indexOf(verdict);

/** Returns `NO` if `topic` is deleted or does not exist. A topic of a missing master is assumed to exist. */
export function evaluateTopicExists(topic: Topic): number {
  return (topic.record ? topic.record.isDeleted : !topic.missingMaster) ? NO : YES;
}

const NO_CLAUSES: readonly Clause[] = [];
/** The clause of a list that can fail in every state. */
const ALWAYS_SATISFIED: Clause = { terms: [[]] };

export class ValidityEvaluation {
  readonly context: DialogueContext;
  readonly speaker: Speaker;
  readonly state: GameState;
  /** Evaluates in `state`. */
  readonly evaluator: Evaluator;
  #listCodes: Uint8Array = new Uint8Array();
  readonly #listClauses = new Map<ListId, readonly Clause[]>();
  readonly #aliasCodes = new Map<Quest, number>();
  readonly #activeCodes = new Map<Topic, number>();
  readonly #lineCodes = new Map<Line, number>();
  readonly #satisfiableLists = new Map<ListId, boolean>();

  constructor(context: DialogueContext, speaker: Speaker, state: GameState) {
    this.context = context;
    this.speaker = speaker;
    this.state = state;
    this.evaluator = context.defaultEvaluator.withState(state);
  }

  /** True if no facts are stated. Verdicts then cover a whole playthrough instead of one point in time. */
  get isStateEmpty(): boolean {
    return !this.state.newGame && this.state.typedFacts.length === 0;
  }

  /** True after `evaluateAll`. */
  get isBulk(): boolean {
    return this.#listCodes.length > 0;
  }

  /** Evaluates the conditions of all lines in one batch, which is much faster than evaluating many separately. */
  evaluateAll(): void {
    this.context.lists.addAll();
    for (const quest of new Set(this.context.model.topicColumns.questIds)) this.evaluator.runningList(quest);
    this.#listCodes = this.evaluator.verdicts(this.speaker);
  }

  /** A prefilter that excludes most topics after `evaluateAll`, without ordering their lines or reading their quest. */
  mayHaveValidLine(topic: Topic): boolean {
    const { lists, orderDependence } = this.context;
    return !this.isBulk || lists.mayAnyLinePass(topic, this.#listCodes) || orderDependence.affectsTopic(topic);
  }

  evaluateList(list: ListId): number {
    return this.#listCodes[list] ?? toVerdictCode(this.evaluator.verdict(list, this.speaker));
  }

  /** Evaluates the dialogue conditions of the quest of `topic`. */
  evaluateQuestConditions(topic: Topic): number {
    const list = this.context.lists.getQuestList(topic);
    if (list === undefined) return topic.isUnknown ? MAYBE : YES;
    if (this.dependsOnLoadOrder(topic.quest)) return MAYBE;
    const verdictCode = this.evaluateList(list);
    const isSatisfiable = (): boolean => !findConflict(this.#getListClauses(list));
    return verdictCode !== MAYBE || this.#satisfiableLists.getOrInsertComputed(list, isSatisfiable) ? verdictCode : NO;
  }

  /** Evaluates the conditions of `line`. They also fail if they conflict with those of its quest. */
  evaluateLineConditions(line: Line): number {
    if (this.dependsOnLoadOrder(line)) return MAYBE;
    const list = this.context.lists.getLineList(line);
    const verdictCode = this.evaluateList(list);
    if (verdictCode !== MAYBE) return verdictCode;
    return this.#lineCodes.getOrInsertComputed(line, () => {
      const failsWithoutLine = this.evaluateQuestConditions(line.topic) === NO;
      const clauses = failsWithoutLine ? this.#getListClauses(list) : this.#getValidityClauses(line);
      return findConflict(clauses) ? NO : MAYBE;
    });
  }

  /** Evaluates the conditions of `line` together with the dialogue conditions of its quest. */
  evaluateConditions(line: Line): number {
    const lineCode = this.evaluateLineConditions(line);
    return lineCode === NO ? NO : Math.min(lineCode, this.evaluateQuestConditions(line.topic));
  }

  /** Returns `NO` if a required alias keeps `quest` from starting, and otherwise `YES`. */
  evaluateAliases(quest: Quest): number {
    const { evaluator } = this;
    return this.#aliasCodes.getOrInsertComputed(quest, () =>
      evaluator.isStoppedByAlias(quest.id) && isStoppedByAlias(evaluateQuestStart(evaluator, quest)) ? NO : YES,
    );
  }

  /** Returns whether `quest` has been started, provided that its aliases fill. */
  evaluateQuestStarted(quest: Quest): number {
    if (this.dependsOnLoadOrder(quest)) return MAYBE;
    const verdictCode = this.evaluateList(this.evaluator.runningList(quest.id));
    return verdictCode === MAYBE && quest.lacksStoryNode ? NO : verdictCode;
  }

  evaluateQuestRunning(quest: Quest): number {
    const verdictCode = this.evaluateQuestStarted(quest);
    return verdictCode === NO ? NO : Math.min(verdictCode, this.evaluateAliases(quest));
  }

  /** Returns whether the game resolves the quest of the branch of `topic`. */
  evaluateBranch({ branch }: Topic): number {
    if (this.dependsOnLoadOrder(branch)) return MAYBE;
    return branch && !branch.isDeleted ? toVerdictCode(branch.questResolution) : YES;
  }

  /** Returns whether the game scans `topic`: it exists, its quest is running and its branch resolves its quest. */
  evaluateTopicActive(topic: Topic): number {
    return this.#activeCodes.getOrInsertComputed(topic, () => {
      if (this.dependsOnLoadOrder(topic)) return MAYBE;
      const questCode = topic.quest ? this.evaluateQuestRunning(topic.quest) : topic.isUnknown ? MAYBE : NO;
      return Math.min(evaluateTopicExists(topic), questCode, this.evaluateBranch(topic));
    });
  }

  /** Returns `NO` if `line` is deleted. */
  evaluateLineExists(line: Line): number {
    return this.dependsOnLoadOrder(line) ? MAYBE : line.isDeleted ? NO : YES;
  }

  evaluateLineValid(line: Line): number {
    const verdictCode = this.evaluateLineExists(line) === NO ? NO : this.evaluateConditions(line);
    return verdictCode === NO ? NO : Math.min(verdictCode, this.evaluateTopicActive(line.topic));
  }

  /** Whether another valid load order has a different version of `form`. */
  dependsOnLoadOrder(form: DialogueForm | undefined): boolean {
    return this.context.orderDependence.findOverridingPlugins(form) !== undefined;
  }

  /** Whether a stated fact decides a condition of `line` or of its quest. */
  isDecidedByFact(line: Line): boolean {
    return this.evaluator
      .evaluateConditions(this.context.lists.getValidityLists(line), this.speaker)
      .some(
        ({ verdict, range, comparandRange }) =>
          verdict !== MAYBE && [range.basis, comparandRange.basis].includes("stated"),
      );
  }

  /** Returns the clauses that hold if `line` is valid. Returns none if it cannot be, since those would prove anything. */
  getPassClauses(line: Line): OwnedClause[] {
    const clauses = this.evaluateLineValid(line) === NO ? NO_CLAUSES : this.#getValidityClauses(line);
    return clauses.map(({ terms }) => ({ terms, owner: line, shouldPass: true }));
  }

  /** Returns the clause that holds if `line` is invalid. Without `includesQuest`, its quest is assumed to be active. */
  getFailClause(line: Line, includesQuest: boolean): OwnedClause {
    const { evaluator, context } = this;
    const lists = includesQuest ? context.lists.getValidityLists(line) : context.lists.getLineList(line);
    const { topic } = line;
    const hasOtherUnknown =
      this.dependsOnLoadOrder(line) ||
      (includesQuest &&
        (this.evaluateBranch(topic) !== YES || this.dependsOnLoadOrder(topic) || this.dependsOnLoadOrder(topic.quest)));
    const { terms } = hasOtherUnknown
      ? ALWAYS_SATISFIED
      : evaluator.encoder.encodeFail(evaluator.evaluateConditions(lists, this.speaker));
    return { terms, owner: line, shouldPass: false };
  }

  #getValidityClauses(line: Line): readonly Clause[] {
    const { lists } = this.context;
    const lineClauses = this.dependsOnLoadOrder(line) ? NO_CLAUSES : this.#getListClauses(lists.getLineList(line));
    const questList = lists.getQuestList(line.topic);
    if (questList === undefined || this.dependsOnLoadOrder(line.quest)) return lineClauses;
    const runningList = this.evaluator.runningList(line.topic.questId);
    const runningClauses = this.evaluateList(runningList) === MAYBE ? this.#getListClauses(runningList) : NO_CLAUSES;
    return runningClauses.concat(this.#getListClauses(questList), lineClauses);
  }

  #getListClauses(list: ListId): readonly Clause[] {
    const { evaluator } = this;
    return this.#listClauses.getOrInsertComputed(list, () =>
      this.evaluateList(list) === YES
        ? NO_CLAUSES
        : evaluator.encoder.encodePass(evaluator.evaluateConditions(list, this.speaker)),
    );
  }
}
