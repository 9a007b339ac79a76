// Evaluates dialogue for one speaker in one game state. `why`, `say` and `lint` all read their verdicts from here.

import { MAYBE, NO, type Query, YES } from "../../../bindings/conditions/index.js";
import type { RecordOf } from "../../../bindings/records/index.js";
import { getDescriptor } from "../../condition-functions/index.js";
import type { Speaker } from "../../conditions/index.js";
import type { GameState } from "../../game-state/index.js";
import { type EdgeEvaluator, ReachabilitySolver } from "../model/reachability-solver.js";
import { createNamedRef } from "../model/summaries.js";
import { type IncomingEdge, type LineEdge, type ScriptReference, isTraversable } from "../model/topic-graph.js";
import type { Branch, Line, Topic } from "../model/types.js";
import { BranchPreemption } from "./branch-preemption.js";
import type { DialogueContext } from "./context.js";
import { EntryPoints } from "./entry-points.js";
import { LineSelection } from "./line-selection.js";
import { PathSearch } from "./path-search.js";
import { isNameless } from "./speaker-name.js";
import { type OwnedClause, ValidityEvaluation } from "./validity.js";

export interface SpeakerEvaluationOptions {
  /** The exclusive branch that the NPC is in. */
  readonly exclusiveBranch?: Branch;
  /** Selects the topics whose script and package references are looked up. By default all. */
  readonly includesReferences?: (topic: Topic) => boolean;
}

const isRoll = ({ query }: { query: Query }): boolean => getDescriptor(query.function).isRandom === true;

export class SpeakerEvaluation extends ValidityEvaluation {
  readonly selection: LineSelection;
  readonly preemption: BranchPreemption;
  readonly entryPoints: EntryPoints;
  readonly edges: EdgeEvaluator;
  readonly reachability: ReachabilitySolver;
  readonly paths: PathSearch;
  readonly #options: SpeakerEvaluationOptions;
  readonly #references = new Map<Topic, ScriptReference[]>();
  #defaultStateEvaluation: SpeakerEvaluation | undefined;
  #evaluationWithoutRolls: SpeakerEvaluation | undefined;
  #isNameless: boolean | undefined;

  constructor(context: DialogueContext, speaker: Speaker, state: GameState, options: SpeakerEvaluationOptions = {}) {
    super(context, speaker, state);
    const { graph } = context.model;
    const { exclusiveBranch } = (this.#options = options);
    this.selection = new LineSelection(this, (topic) => this.findReferences(topic));
    this.preemption = new BranchPreemption(this, this.selection, exclusiveBranch);
    this.entryPoints = new EntryPoints(this);
    this.edges = {
      getRootEdges: (topic) =>
        topic === exclusiveBranch?.startingTopic
          ? [{ kind: "blocking", branch: exclusiveBranch }]
          : this.#getRootEdges(topic),
      evaluateStandalone: (edge) => this.#evaluateStandalone(edge),
      evaluateTraversal: (edge) => (isTraversable(edge) ? this.selection.evaluateLineSelected(edge.line) : NO),
    };
    this.reachability = new ReachabilitySolver({ graph, scriptReferences: this }, this.edges);
    this.paths = new PathSearch(this);
  }

  /** True if the speaker has no name, so that the player cannot activate it. */
  get isNameless(): boolean {
    return (this.#isNameless ??= isNameless(this.context, this.speaker));
  }

  /** Returns an evaluation of the same speaker, with the same options, in `state`. */
  withState(state: GameState): SpeakerEvaluation {
    return new SpeakerEvaluation(this.context, this.speaker, state, this.#options);
  }

  /** Returns the packages and scripts that reference `topic`, and so can make the speaker say it. */
  findReferences(topic: Topic): ScriptReference[] {
    if (this.#options.includesReferences?.(topic) === false) return [];
    const { model, packages } = this.context;
    return this.#references.getOrInsertComputed(topic, () => {
      const subtypePackages = topic.subtypeCode === "PFGT" ? packages.findBySubtype(topic.subtypeCode) : [];
      return model.scriptReferences
        .findReferences(topic)
        .concat(subtypePackages.map((record) => ({ kind: "package", record })));
    });
  }

  /** Whether a condition of `line` or of its quest draws a random number. */
  hasRoll(line: Line): boolean {
    return this.context.lists
      .getQuestAndLineLists(line)
      .some((list) => this.evaluator.getComparisons(list).some(isRoll));
  }

  /** Returns whether `line` is said: it is selected, and a conversation reaches it. */
  evaluateLineSaid(line: Line): number {
    const selectedCode = this.selection.evaluateLineSelected(line);
    return selectedCode === NO ? NO : Math.min(selectedCode, this.paths.evaluate(line));
  }

  /**
   * Whether `line` is evaluated as a shared info, whose own quest and conditions do not count. If no line that uses it
   * is said, but a script or a package references its topic, it is evaluated as any other line.
   */
  isSharedInfo(line: Line): boolean {
    return (
      line.topic.kind === "shared" &&
      (this.findBestSharedInfoUser(line).user !== undefined || this.findReferences(line.topic).length === 0)
    );
  }

  /** Returns the line with the best verdict among those that use `sharedInfo`. */
  findBestSharedInfoUser(sharedInfo: Line): { verdictCode: number; user: Line | undefined } {
    let best: { verdictCode: number; user: Line | undefined } = { verdictCode: NO, user: undefined };
    for (const user of this.context.model.getSharedInfoUsers(sharedInfo)) {
      const verdictCode = this.evaluateLineSaid(user) || this.#evaluateInEarlierState({ kind: "shared", line: user });
      if (verdictCode > best.verdictCode) best = { verdictCode, user };
      if (verdictCode === YES) break;
    }
    return sharedInfo.missingMaster && !best.user ? { verdictCode: MAYBE, user: undefined } : best;
  }

  /** Returns the clauses that hold when the conversation starts at `root`, other than those of blocking branches. */
  getEntryClauses(root: IncomingEdge): OwnedClause[] {
    if (root.kind !== "package") return [];
    const { evaluator, context, speaker } = this;
    const record = root.record as RecordOf<"PACK">;
    const { conditionsCode, verdictCode } = this.entryPoints.evaluatePackage(record);
    if (conditionsCode !== MAYBE || verdictCode !== MAYBE) return [];
    const owner = createNamedRef(context.order, context.order.idOf(record));
    return evaluator.encoder
      .encodePass(evaluator.evaluateConditions(context.lists.getPackageList(record), speaker))
      .map(({ terms }) => ({ terms, owner, shouldPass: true }));
  }

  /** A missing master that loads after the plugin of `topic` may have the only edge into it. */
  #getRootEdges(topic: Topic): IncomingEdge[] {
    const { order, model } = this.context;
    const { forms, runtimeChanges } = this.evaluator.gameData;
    const edges = model.graph.getRootEdges(topic);
    const mayHaveHiddenEdge =
      edges.length === 0 &&
      (topic.kind === "conversation" || topic.kind === "scene") &&
      runtimeChanges.isVisibleToMissingMaster(topic.id) &&
      model.graph.getLineEdges(topic).length === 0;
    return mayHaveHiddenEdge ? [{ kind: "unknown", master: order.plugins[forms.lastMissingPosition].name }] : edges;
  }

  #evaluateStandalone(edge: IncomingEdge): number {
    switch (edge.kind) {
      case "bark":
        return YES;
      case "menu":
      case "blocking": {
        const isUncertain = this.isNameless || this.dependsOnLoadOrder(edge.branch);
        return Math.min(this.preemption.evaluateBranchAccess(edge.branch), isUncertain ? MAYBE : YES);
      }
      case "scene":
        return this.entryPoints.evaluateSceneAction(edge.action);
      case "package": {
        const { verdictCode } = this.entryPoints.evaluatePackage(edge.record as RecordOf<"PACK">);
        const mayHaveChangedState =
          verdictCode === NO && !this.isStateEmpty && "scripts" in edge.record && edge.record.scripts;
        return mayHaveChangedState
          ? Math.min(MAYBE, this.#getDefaultStateEvaluation().#evaluateStandalone(edge))
          : verdictCode;
      }
      case "favor":
      case "script":
      case "unknown":
        return MAYBE;
      default:
        return this.#evaluateInEarlierState(edge);
    }
  }

  /**
   * The stated facts describe the moment of the target line, and may not have held when `edge.line` was said: its script
   * may have produced them, and its roll was another one.
   */
  #evaluateInEarlierState(edge: LineEdge): number {
    if (this.isStateEmpty) return NO;
    const { line } = edge;
    const earlier = line.runsScript ? this.#getDefaultStateEvaluation() : this.#getEvaluationWithoutRolls(line);
    return earlier && isTraversable(edge) && earlier.evaluateLineSaid(line) !== NO ? MAYBE : NO;
  }

  #getDefaultStateEvaluation(): SpeakerEvaluation {
    const { context, speaker } = this;
    const options = { includesReferences: this.#options.includesReferences };
    return (this.#defaultStateEvaluation ??= new SpeakerEvaluation(
      context,
      speaker,
      context.defaultEvaluator.state,
      options,
    ));
  }

  /** Returns undefined unless a fact states a roll and `line` has one. */
  #getEvaluationWithoutRolls(line: Line): SpeakerEvaluation | undefined {
    const statedRoll = this.state.typedFacts.find(isRoll);
    if (!statedRoll || !this.hasRoll(line)) return undefined;
    return (this.#evaluationWithoutRolls ??= this.withState(this.state.without(statedRoll.text)));
  }
}
