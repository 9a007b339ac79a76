import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { FormRef, LoadOrder, Winners } from "../../bindings/load-order/index.js";
import { type AnyRecord, findOwningQuest } from "../../bindings/records/index.js";
import type { Problem } from "../../bindings/io/index.js";
import { type AliasFill, evaluateAliasFills, isStoppedByAlias } from "./alias-fills.js";
import { type Comparison, type EvaluatedCondition, splitOrGroups } from "./comparison.js";
import { EvaluationEngine, ALL_SPEAKERS } from "./evaluation-engine.js";
import { Explainer, type ExplainedVerdict, type ListExplanation } from "./explanation.js";
import type { EvaluationMode } from "./query-resolver.js";
import { ClauseEncoder } from "./solver/clause-encoder.js";
import { ConditionProver, type ConditionRef } from "./solver/proofs.js";
import {
  ConditionListReader,
  getFunction,
  getRecordListPath,
  type ListContext,
  type Target,
  UNREADABLE,
  type Verdict,
  VERDICTS,
  YES,
} from "../../bindings/conditions/index.js";
import { SpeakerSet } from "./speaker-set.js";
import { type Speaker, Speakers } from "./speakers.js";
import { GameState } from "../game-state/index.js";
import { suggestFactsToFail, suggestFactsToPass } from "./solver/suggest-facts.js";
import { StaticGameData } from "../game-data/index.js";

/** Lists are numbered from 0, in the order in which they are added. */
export type ListId = number;

/** One list, or several that must all pass. */
export type Lists = ListId | readonly ListId[];

const toListIds = (lists: Lists): readonly ListId[] => (typeof lists === "number" ? [lists] : lists);
const getQuestListKey = (quest: LoadOrderFormId, target: Target): string => `${quest} ${target}`;

/** The data that an evaluator shares with those that its `withState` returns. */
interface SharedData {
  readonly gameData: StaticGameData;
  readonly speakers: Speakers;
  readonly engine: EvaluationEngine;
  readonly encoder: ClauseEncoder;
  readonly prover: ConditionProver;
  readonly listReader: ConditionListReader;
  readonly cachedLists: Map<string, ListId>;
}

function createSharedData(order: LoadOrder): SharedData {
  const gameData = new StaticGameData(order);
  const engine = new EvaluationEngine(gameData);
  const encoder = new ClauseEncoder(order);
  return {
    gameData,
    speakers: new Speakers(gameData),
    engine,
    encoder,
    prover: new ConditionProver(encoder, (list) => engine.getComparisons(list)),
    listReader: new ConditionListReader(order),
    cachedLists: new Map(),
  };
}

function validateLoadOrder(state: GameState, order: LoadOrder): GameState {
  if (state.order !== order) throw new TypeError("Invalid state: it was created for another load order.");
  return state;
}

/**
 * Evaluates condition lists against a load order and a game state. The constructor reads every actor. Other records are
 * read when a list first needs them.
 */
export class Evaluator {
  readonly speakers: Speakers;
  /** @internal */
  readonly gameData: StaticGameData;
  /** @internal */
  readonly encoder: ClauseEncoder;
  /** @internal */
  readonly prover: ConditionProver;
  readonly #shared: SharedData;
  #state: GameState;
  #mode: EvaluationMode = "game";

  constructor(order: LoadOrder, state?: GameState);
  /** @internal */
  // eslint-disable-next-line @typescript-eslint/unified-signatures -- Keeps `shared` out of the published types.
  constructor(order: LoadOrder, state: GameState, shared: SharedData);
  constructor(
    readonly order: LoadOrder,
    state = GameState.of(order),
    shared = createSharedData(order),
  ) {
    this.#state = validateLoadOrder(state, order);
    this.#shared = shared;
    this.gameData = shared.gameData;
    this.speakers = shared.speakers;
    this.encoder = shared.encoder;
    this.prover = shared.prover;
  }

  get state(): GameState {
    return this.#state;
  }

  /** Affects only this evaluator. The next evaluation recomputes the queries that depend on the changed facts. */
  set state(state: GameState) {
    this.#state = validateLoadOrder(state, this.order);
  }

  /**
   * Returns an evaluator for `state`, in constant time. It shares this evaluator's lists, speakers and caches, but no
   * call on either changes the other's results. Alternating between two states costs as much as assigning `state`.
   */
  withState(state: GameState): Evaluator {
    return new Evaluator(this.order, state, this.#shared);
  }

  /**
   * @internal Returns an evaluator that estimates who can speak a line as the Creation Kit does: from the identity, the
   * static traits and the listed factions of the speaker. Every other condition is `maybe`. It shares this evaluator's
   * lists. Alternating between the two resolves every query again.
   */
  forVoiceEstimate(): Evaluator {
    const evaluator = this.withState(GameState.of(this.order).withNewGame(true));
    evaluator.#mode = "voiceEstimate";
    return evaluator;
  }

  /** The conditions that could not be read. Each evaluates to `maybe`. */
  get problems(): readonly Problem[] {
    return this.#shared.engine.program.problems;
  }

  /**
   * Adds the record-level list of each winner, and returns the first list's ID. `context.quests` has the owning quest
   * of each winner, or 0.
   */
  addLists(winners: Winners, context: ListContext): ListId {
    const { engine, listReader } = this.#shared;
    const firstList = engine.program.core.listCount;
    const type = winners.count > 0 ? winners.getRecord(0).type : undefined;
    const path = type && getRecordListPath(type);
    if (path) engine.program.addLists(listReader.readWinners(type, path), 0, winners.count, context);
    else for (let index = 0; index < winners.count; index++) engine.program.addEmptyList();
    return firstList;
  }

  /**
   * Adds the record-level list of `record`, which for a quest is its dialogue conditions. `options.path` selects another
   * field of conditions instead, as a path for `readColumns`. If that passes through a list, as "aliases.conditions"
   * does, `options.index` is the zero-based position among the record's condition lists at the path.
   */
  addList(
    record: AnyRecord,
    options: { quest?: FormRef; target?: Target; path?: string; index?: number } = {},
  ): ListId {
    const { engine, listReader } = this.#shared;
    const { path = getRecordListPath(record.type), index = 0, target = "unknown" } = options;
    if (path === undefined) return engine.program.addEmptyList();
    const { table, firstList, endList } = listReader.readRecord(record, path);
    if (!(Number.isInteger(index) && index >= 0 && firstList + index < endList))
      throw new RangeError(
        `Invalid options.index ${index}: ${record.key} has ${endList - firstList} lists at "${path}".`,
      );
    const quests = [this.order.idOf(options.quest ?? findOwningQuest(record))];
    return engine.program.addLists(table, firstList + index, 1, { quests, target });
  }

  /** @internal Adds each list of `record` at `path`, and returns their IDs. Empty lists are included. */
  addListsAtPath(record: AnyRecord, path: string, quest: LoadOrderFormId): ListId[] {
    const { engine, listReader } = this.#shared;
    const { table, firstList, endList } = listReader.readRecord(record, path);
    const quests = new Array<LoadOrderFormId>(endList - firstList).fill(quest);
    const firstId = engine.program.addLists(table, firstList, quests.length, { quests, target: "unknown" });
    return quests.map((_, index) => firstId + index);
  }

  /**
   * Returns the list of the dialogue conditions of `quest`. For a quest in a missing master it evaluates to `maybe`.
   */
  questList(quest: LoadOrderFormId, target: Target): ListId {
    return this.#shared.cachedLists.getOrInsertComputed(getQuestListKey(quest, target), () => {
      const record = this.order.get(quest, "QUST");
      return record
        ? this.addList(record, { target })
        : this.#shared.engine.program.addSyntheticList(UNREADABLE, quest, 0);
    });
  }

  /** Returns a list that passes if the speaker fills `alias` of `quest`. */
  aliasList(quest: LoadOrderFormId, alias: number): ListId {
    return this.#getSyntheticList("GetIsAliasRef", alias, quest);
  }

  /** Returns the list of the match conditions by which the game fills `alias` of `quest`. */
  aliasMatchList(quest: LoadOrderFormId, alias: number): ListId {
    return this.#shared.cachedLists.getOrInsertComputed(`${quest} matches ${alias}`, () => {
      const record = this.order.get(quest, "QUST");
      if (!record) return this.questList(quest, "unknown");
      const index = this.gameData.quests.get(quest)!.aliases.get(alias)?.position;
      return index === undefined
        ? this.#shared.engine.program.addEmptyList()
        : this.addList(record, { path: "aliases.conditions", index });
    });
  }

  /** Returns a list that passes if `quest` is running. */
  runningList(quest: LoadOrderFormId): ListId {
    return this.#getSyntheticList("GetQuestRunning", quest, quest);
  }

  /** Returns a list that passes if `scene` is playing. */
  playingList(scene: LoadOrderFormId): ListId {
    return this.#getSyntheticList("IsScenePlaying", scene, 0);
  }

  /** @internal Returns a list that passes if the speaker is running the AI package `id`. */
  getCurrentPackageList(id: LoadOrderFormId): ListId {
    return this.#getSyntheticList("GetIsCurrentPackage", id, 0);
  }

  /** @internal */
  getConditionCount(list: ListId): number {
    return this.#shared.engine.getComparisons(list).length;
  }

  /** @internal Equal queries are represented by the same object. */
  getComparisons(list: ListId): readonly Comparison[] {
    return this.#shared.engine.getComparisons(list);
  }

  /** Returns the verdict of every list for `speaker`, by list ID. Each is an index into `VERDICTS`. */
  verdicts(speaker: Speaker): Uint8Array {
    return this.#activateEngine().computeAllVerdicts(speaker.speakerIndex);
  }

  /** Returns the combined verdict of `lists` for `speaker`. */
  verdict(lists: Lists, speaker: Speaker): Verdict {
    return VERDICTS[this.#activateEngine().computeVerdict(toListIds(lists), speaker.speakerIndex)];
  }

  /** Evaluates `lists` for all speakers at once. */
  speakersOf(lists: Lists): SpeakerSet {
    const engine = this.#activateEngine();
    const masks = engine
      .prepareCore(ALL_SPEAKERS, toListIds(lists))
      .computeSpeakerMasks(toListIds(lists), this.gameData.speakerTable.loaded);
    return new SpeakerSet(masks, engine.findNamedPlaceholders(toListIds(lists)), this.speakers, this.gameData);
  }

  /** Evaluates every list for every loaded actor, and counts the verdicts by list. */
  countSpeakers(): { yes: Uint32Array; maybe: Uint32Array } {
    return this.#activateEngine().prepareCore(ALL_SPEAKERS).countAll(this.gameData.speakerTable.loaded);
  }

  /** Returns the verdict and value of each condition of `list` for `speaker`. */
  explain(list: ListId, speaker: Speaker): ListExplanation {
    const engine = this.#activateEngine();
    const { verdict, conditions } = engine.evaluate(list, speaker.speakerIndex);
    return new Explainer(engine.resolver, this.encoder, speaker).explainList(verdict, conditions);
  }

  /** @internal Returns the conditions of `lists` with their verdicts and values for `speaker`. */
  evaluateConditions(lists: Lists, { speakerIndex }: Speaker): EvaluatedCondition[] {
    const engine = this.#activateEngine();
    return toListIds(lists).flatMap((list) => engine.evaluate(list, speakerIndex).conditions);
  }

  /** @internal Returns the verdict of each condition of `list`. */
  conditionVerdicts(list: ListId, { speakerIndex }: Speaker): Verdict[] {
    return this.#activateEngine()
      .evaluate(list, speakerIndex)
      .conditions.map(({ verdict }) => VERDICTS[verdict]);
  }

  /** @internal Whether the OR group at index `group` evaluates to `yes`. Unlike `explain`, it formats no text. */
  isGroupSatisfied(list: ListId, group: number, speaker: Speaker): boolean {
    return splitOrGroups(this.evaluateConditions(list, speaker))[group].some(({ verdict }) => verdict === YES);
  }

  /** @internal */
  explainScenePlaying(scene: LoadOrderFormId): ExplainedVerdict {
    return this.explain(this.playingList(scene), this.speakers.any);
  }

  /** Evaluates each alias of `quest`, in fill order. Returns an empty array if the quest is not loaded. */
  aliases(quest: LoadOrderFormId): AliasFill[] {
    return evaluateAliasFills(quest, this.#activateEngine().resolver, this.speakers);
  }

  /** Whether a required alias of `quest` cannot fill. Much faster than `aliases`. */
  isStoppedByAlias(quest: LoadOrderFormId): boolean {
    return isStoppedByAlias(quest, this.#activateEngine().resolver);
  }

  /** Returns mutually consistent facts that make the `maybe` conditions of `lists` pass. */
  factsToPass(lists: Lists, speaker: Speaker): string[] {
    return suggestFactsToPass(this.encoder, this.evaluateConditions(lists, speaker));
  }

  /**
   * Returns facts that make `lists` fail and still allow `preservedLists` to pass, or an empty array if none are found.
   * Apply them after the facts for `preservedLists`.
   */
  factsToFail(lists: Lists, speaker: Speaker, preservedLists: Lists = []): string[] {
    return suggestFactsToFail(
      this.encoder,
      this.evaluateConditions(lists, speaker),
      this.evaluateConditions(preservedLists, speaker),
    );
  }

  /**
   * Returns conditions of `lists` that cannot all hold for any speaker in any state, or undefined if none are found.
   */
  contradiction(lists: Lists): ConditionRef[] | undefined {
    return this.prover.findContradiction(toListIds(lists));
  }

  /** Returns true if `conclusions` provably pass whenever `lists` do, for every speaker and state. */
  implies(lists: Lists, conclusions: Lists): boolean {
    return this.prover.implies(toListIds(lists), toListIds(conclusions));
  }

  /** Returns the shared engine with this evaluator's state selected. Every state-dependent method must use it. */
  #activateEngine(): EvaluationEngine {
    const { engine } = this.#shared;
    engine.selectState(this.#state, this.#mode);
    return engine;
  }

  #getSyntheticList(name: string, parameter1: number, quest: LoadOrderFormId): ListId {
    return this.#shared.cachedLists.getOrInsertComputed(`${name} ${parameter1} ${quest}`, () =>
      this.#shared.engine.program.addSyntheticList(getFunction(name), parameter1, quest),
    );
  }
}
