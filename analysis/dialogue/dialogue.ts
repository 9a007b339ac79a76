import { Evaluator, type Speaker } from "../conditions/index.js";
import { GameState, type StateInput } from "../game-state/index.js";
import type { FormRef, LoadOrder } from "../../bindings/load-order/index.js";
import { SpeakerEvaluation } from "./selection/speaker-evaluation.js";
import { DialogueFiles } from "./model/dialogue-files.js";
import { findExclusiveBranch, findLine, findQuest, findTopic } from "./queries/find.js";
import { type LikeliestSpeaker, inferLikeliestSpeaker } from "./queries/likeliest-speaker.js";
import { ConditionLists } from "./selection/condition-lists.js";
import type { DialogueContext } from "./selection/context.js";
import { OrderDependence } from "./selection/order-dependence.js";
import { PackageIndex } from "./model/package-index.js";
import { type DeadLineProof, proveLineDead } from "./queries/dead-lines.js";
import { DialogueModel } from "./model/model.js";
import type { Line, Quest, Topic } from "./model/types.js";
import { type SayResult, buildSayResult, createSayScope } from "./queries/say.js";
import { type TopicResult, buildTopicResult } from "./queries/topic-order.js";
import { type WhoResult, buildWhoResult } from "./queries/who.js";
import { type LineVerdict, type WhyResult, explainLine, computeLineVerdict } from "./queries/why.js";

export interface DialogueOptions {
  /** `false` skips reading SEQ files and voice directories, which `say`, `who` and `topic` do not use. */
  readonly assets?: boolean;
}

export interface EvaluationOptions {
  /** The game state to evaluate in. By default, only the data in the plugins is known. */
  readonly state?: GameState | StateInput;
  /** The exclusive branch that the NPC is in. By default none. */
  readonly inBranch?: string;
}

export interface WhyOptions extends EvaluationOptions {
  /** By default the line's likeliest speaker. */
  readonly speaker?: string | Speaker;
}

export interface SayOptions extends EvaluationOptions {
  /** Restricts the result to conversations that start in this quest. */
  readonly quest?: FormRef | Quest;
  /** False leaves each line's `dependsOn` empty, which saves time on a full game. */
  readonly dependsOn?: boolean;
}

export interface WhoOptions extends Pick<EvaluationOptions, "state"> {
  /**
   * The approximate number of speakers to list, divided among the voice types with at least three each. A limit avoids
   * reading every actor's name.
   */
  readonly maxListed?: number;
}

export async function openDialogue(order: LoadOrder, { assets = true }: DialogueOptions = {}): Promise<Dialogue> {
  return new Dialogue(order, assets ? await DialogueFiles.read(order) : new DialogueFiles(order));
}

/** Runs queries on a load order's dialogue. Each query reads and caches only the records that it needs. */
export class Dialogue {
  readonly order: LoadOrder;
  readonly model: DialogueModel;
  readonly files: DialogueFiles;
  #evaluator: Evaluator | undefined;
  #cachedContext: DialogueContext | undefined;
  #defaultState: GameState | undefined;
  readonly #defaultEvaluations = new Map<Speaker, SpeakerEvaluation>();
  readonly #likeliestSpeakers = new Map<Line, LikeliestSpeaker>();

  /** @internal */
  constructor(order: LoadOrder, files: DialogueFiles) {
    this.order = order;
    this.model = new DialogueModel(order);
    this.files = files;
  }

  /** The condition evaluator, initially in the default state. Queries neither read nor change its `state`. */
  get evaluator(): Evaluator {
    return (this.#evaluator ??= new Evaluator(this.order, this.defaultState));
  }

  /** @internal */
  get lists(): ConditionLists {
    return this.#context.lists;
  }

  /** The game state with no stated facts. */
  get defaultState(): GameState {
    return (this.#defaultState ??= GameState.of(this.order));
  }

  /** Created on first use, because constructing an evaluator reads every actor. */
  get #context(): DialogueContext {
    if (this.#cachedContext) return this.#cachedContext;
    const { order, model, files } = this;
    const defaultEvaluator = this.evaluator.withState(this.defaultState);
    const lists = new ConditionLists(model, defaultEvaluator);
    return (this.#cachedContext = {
      order,
      model,
      files,
      lists,
      packages: new PackageIndex(model),
      orderDependence: new OrderDependence(order),
      defaultEvaluator,
    });
  }

  /** Returns the greetings, menu, replies, barks and scene lines of `speaker`: an NPC, a voice type or "any". */
  say(speaker: string | Speaker, options: SayOptions = {}): SayResult {
    const quest = options.quest === undefined ? undefined : this.findQuest(options.quest);
    const isInScope = createSayScope(this.model, quest);
    const evaluation = this.#createEvaluationFactory(options, isInScope)(this.findSpeaker(speaker));
    return buildSayResult(evaluation, { quest, isInScope, includesFacts: options.dependsOn ?? true });
  }

  /** Returns the speakers that pass the conditions of `line` and of its quest, and for a scene line fill its alias. */
  who(line: FormRef | Line, options: WhoOptions = {}): WhoResult {
    return buildWhoResult(
      this.#context,
      this.evaluator.withState(this.#resolveState(options)),
      this.findLine(line),
      options.maxListed ?? Infinity,
    );
  }

  /** Returns the verdict for the line `name`, with the result of every gate. */
  why(name: FormRef | Line, options: WhyOptions = {}): WhyResult {
    const line = this.findLine(name);
    const { speaker, reason } =
      options.speaker === undefined
        ? this.findLikeliestSpeaker(line)
        : { speaker: this.findSpeaker(options.speaker), reason: null };
    return explainLine(this.#createEvaluationFactory(options)(speaker), line, reason);
  }

  /** Returns the verdicts of `why` for many lines, without the gate results. */
  verdicts(lines: Iterable<FormRef | Line>, options: WhyOptions = {}): LineVerdict[] {
    const createEvaluation = this.#createEvaluationFactory(options);
    const requestedSpeaker = options.speaker === undefined ? undefined : this.findSpeaker(options.speaker);
    // Speakers are inferred in the default state. Doing that first avoids one state switch per line.
    const queries = Array.from(lines, (name) => {
      const line = this.findLine(name);
      return { line, speaker: requestedSpeaker ?? this.findLikeliestSpeaker(line).speaker };
    });
    const evaluations = new Map<Speaker, SpeakerEvaluation>();
    return queries.map(({ line, speaker }) =>
      computeLineVerdict(evaluations.getOrInsertComputed(speaker, createEvaluation), line),
    );
  }

  /** @internal Returns an example of why `line` fails, if it does for every speaker in the default state. */
  proveDead(line: Line): DeadLineProof | undefined {
    const createEvaluation = this.#createEvaluationFactory({});
    return proveLineDead(line, this.findLikeliestSpeaker(line).speaker, (speaker) =>
      this.#defaultEvaluations.getOrInsertComputed(speaker, createEvaluation),
    );
  }

  /** Returns the lines of `topic` in merged order, with each plugin's changes. */
  topic(topic: FormRef | Topic): TopicResult {
    return buildTopicResult(this.findTopic(topic));
  }

  /**
   * Finds a line by editor ID, key, FormID, voice file, or a substring of its text or prompt. `name` can also identify
   * a topic that has exactly one line.
   */
  findLine(name: FormRef | Line): Line {
    return findLine(this.model, name);
  }

  /** Finds a topic by its editor ID, key or FormID, by those of one of its lines, or by a substring of its prompt. */
  findTopic(name: FormRef | Topic): Topic {
    return findTopic(this.model, name);
  }

  findQuest(name: FormRef | Quest): Quest {
    return findQuest(this.model, name);
  }

  /**
   * Finds an NPC by editor ID, key, FormID or name. Also accepts a voice type, the key of an NPC in a missing master,
   * and "any".
   */
  findSpeaker(name: string | Speaker): Speaker {
    return typeof name === "string" ? this.evaluator.speakers.find(name) : name;
  }

  /** Returns the most likely intended speaker of `line`, which `why` uses by default. */
  findLikeliestSpeaker(line: Line): LikeliestSpeaker {
    return this.#likeliestSpeakers.getOrInsertComputed(line, () => inferLikeliestSpeaker(this.#context, line));
  }

  #resolveState({ state }: EvaluationOptions): GameState {
    return state === undefined
      ? this.defaultState
      : state instanceof GameState
        ? state
        : GameState.of(this.order, state);
  }

  #createEvaluationFactory(
    options: EvaluationOptions,
    includesReferences?: (topic: Topic) => boolean,
  ): (speaker: Speaker) => SpeakerEvaluation {
    const state = this.#resolveState(options);
    const exclusiveBranch =
      options.inBranch === undefined ? undefined : findExclusiveBranch(this.model, options.inBranch);
    return (speaker) => new SpeakerEvaluation(this.#context, speaker, state, { exclusiveBranch, includesReferences });
  }
}
