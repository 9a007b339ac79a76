import { MAYBE, NO, type Verdict, VERDICTS, YES } from "../../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import { type LoadOrder, WinnerColumns, type Winners } from "../../../bindings/load-order/index.js";
import type { RecordOf } from "../../../bindings/records/index.js";
import { readBranches } from "./branch.js";
import { type IncomingEdge, TopicGraph, isTraversable } from "./topic-graph.js";
import { LineVersionIndex, NONE } from "./line-version-index.js";
import { LineColumns } from "./line-columns.js";
import type { FormStore } from "./form-store.js";
import { LazyLine } from "./line.js";
import { ScriptReferenceIndex } from "./script-reference-index.js";
import { LazyQuest } from "./quest.js";
import { ReachabilitySolver } from "./reachability-solver.js";
import { LazyScene } from "./scene.js";
import { readSceneColumns, type SceneColumns } from "./scene-columns.js";
import { TopicColumns } from "./topic-columns.js";
import { LazyTopic } from "./topic.js";
import type { Branch, Line, Quest, Scene, Topic } from "./types.js";

/** The dialogue of a load order, merged as the engine merges it. Record data is read on first access. */
export class DialogueModel {
  readonly order: LoadOrder;
  /** @internal */
  readonly versionIndex: LineVersionIndex;
  /** @internal */
  readonly lineWinners: Winners<RecordOf<"INFO">>;
  /** @internal */
  readonly topicWinners: Winners<RecordOf<"DIAL">>;
  /** @internal */
  readonly lineTexts: FormStore["lineTexts"];
  /** @internal */
  readonly topicTexts: FormStore["topicTexts"];
  /** @internal */
  readonly graph: TopicGraph = new TopicGraph(this);
  /** @internal */
  readonly scriptReferences: ScriptReferenceIndex = new ScriptReferenceIndex(this);

  /** Caches by line index and topic index, filled on first access. */
  readonly #lines: (Line | undefined)[];
  readonly #topics: (Topic | undefined)[];
  #lineColumns: LineColumns | undefined;
  #topicColumns: TopicColumns | undefined;
  #sceneColumns: SceneColumns | undefined;
  readonly #quests = new Map<LoadOrderFormId, Quest>();
  readonly #branches = createLazyValue(() => readBranches(this));
  readonly #nonDeletedBranches = createLazyValue(() => this.#branches().filter(({ isDeleted }) => !isDeleted));
  readonly #scenes = new Map<number, Scene>();
  readonly #nonDeletedScenes = createLazyValue(() => {
    const winners = this.order.winners("SCEN");
    return [...winners.ids.keys()]
      .filter((winnerIndex) => !winners.isDeleted(winnerIndex))
      .map((winnerIndex) => this.getSceneByIndex(winnerIndex));
  });
  readonly #allLines = createLazyValue(() => this.versionIndex.lineIndexes.map((index) => this.getLineByIndex(index)!));
  readonly #allTopics = createLazyValue(() => this.#topics.map((_, index) => this.getTopicByIndex(index)));
  readonly #topicsBySubtype = createLazyValue(() => Map.groupBy(this.topics, (topic) => topic.subtypeCode));
  readonly #topicsByQuest = createLazyValue(() => Map.groupBy(this.topics, (topic) => topic.quest));
  readonly #topicsByBranch = createLazyValue(() => Map.groupBy(this.topics, (topic) => topic.branchId));
  readonly #branchesByQuest = createLazyValue(() => Map.groupBy(this.branches, (branch) => branch.quest));
  readonly #scenesByQuest = createLazyValue(() => Map.groupBy(this.scenes, (scene) => scene.quest));
  readonly #storyQuests = createLazyValue(
    () => new Set(this.order.readColumnsSync("SMQN", ["quests.quest"]).getColumn("quests.quest").items.values),
  );
  readonly #sortedTopicsBySubtype = new Map<string, Topic[]>();
  readonly #reachability = new ReachabilitySolver(this, {
    getRootEdges: (topic) => this.graph.getRootEdges(topic),
    evaluateStandalone: (edge) => ("line" in edge ? NO : edge.kind === "unknown" || "record" in edge ? MAYBE : YES),
    evaluateTraversal: (edge) => (isTraversable(edge) ? YES : NO),
  });

  constructor(order: LoadOrder) {
    this.order = order;
    this.lineWinners = order.winners("INFO");
    this.topicWinners = order.winners("DIAL");
    this.lineTexts = new WinnerColumns(order, "INFO", ["responses.text", "prompt", "sharedInfo"]);
    this.topicTexts = new WinnerColumns(order, "DIAL", ["prompt"]);
    this.versionIndex = new LineVersionIndex(order);
    this.#lines = new Array<undefined>(this.lineWinners.count).fill(undefined);
    this.#topics = new Array<undefined>(this.versionIndex.topicCount).fill(undefined);
  }

  /** Every INFO in a topic group, including deleted ones, in load order of its first version. */
  get lines(): readonly Line[] {
    return this.#allLines();
  }

  /** All topics, including deleted ones and topics of missing masters to which a plugin adds lines. */
  get topics(): readonly Topic[] {
    return this.#allTopics();
  }

  /** Excludes deleted records. */
  get branches(): readonly Branch[] {
    return this.#nonDeletedBranches();
  }

  /** Excludes deleted records. */
  get scenes(): readonly Scene[] {
    return this.#nonDeletedScenes();
  }

  /** The quests that have a topic, a branch or a scene. */
  get quests(): Quest[] {
    const quests = [this.topicsByQuest, this.branchesByQuest, this.scenesByQuest].flatMap((map) => [...map.keys()]);
    return [...new Set(quests)].filter((quest) => quest !== undefined);
  }

  findLine(id: LoadOrderFormId): Line | undefined {
    const index = this.lineWinners.indexOf(id);
    return index < 0 ? undefined : this.getLineByIndex(index);
  }

  findTopic(id: LoadOrderFormId): Topic | undefined {
    const index = this.versionIndex.findTopicIndex(id);
    return index === NONE ? undefined : this.getTopicByIndex(index);
  }

  /** Also returns deleted branches. */
  findBranch(id: LoadOrderFormId): Branch | undefined {
    return this.#branches()[this.order.winners("DLBR").indexOf(id)];
  }

  /** Returns a `Quest` for any `id`. Its `record` is undefined if there is no such quest. */
  getQuest(id: LoadOrderFormId): Quest {
    return this.#quests.getOrInsertComputed(id, () => new LazyQuest(this, id));
  }

  /** Returns the topics of a subtype such as "HELO" in evaluation order: by descending quest priority. */
  getTopicsBySubtype(subtypeCode: string): readonly Topic[] {
    const getPriority = (topic: Topic): number => topic.quest?.priority ?? -1;
    return this.#sortedTopicsBySubtype.getOrInsertComputed(subtypeCode, () =>
      (this.#topicsBySubtype().get(subtypeCode) ?? []).toSorted((a, b) => getPriority(b) - getPriority(a)),
    );
  }

  /**
   * Returns the edges into `topic`. Package and script references are expensive to find, so they are returned only if
   * there is no other edge.
   */
  getIncomingEdges(topic: Topic): IncomingEdge[] {
    const edges = [...this.graph.getRootEdges(topic), ...this.graph.getLineEdges(topic)];
    return edges.length > 0 ? edges : this.scriptReferences.findReferences(topic);
  }

  /** Returns the lines that use the responses of `sharedInfo`. */
  getSharedInfoUsers(sharedInfo: Line): readonly Line[] {
    return this.graph.getSharedInfoUsers(sharedInfo);
  }

  /**
   * Returns whether any path leads to `topic`, ignoring conditions. A path from a script, a package or a missing master
   * gives "maybe".
   */
  evaluateReachability(topic: Topic): Verdict {
    return VERDICTS[this.#reachability.findBestPath(topic).verdictCode];
  }

  /** @internal Returns undefined if the INFO is in no topic group. */
  getLineByIndex(index: number): Line | undefined {
    const topic = this.versionIndex.topicByLine[index];
    return topic === NONE ? undefined : (this.#lines[index] ??= new LazyLine(this, index, this.getTopicByIndex(topic)));
  }

  /** @internal */
  getTopicByIndex(index: number): Topic {
    return (this.#topics[index] ??= new LazyTopic(this, index));
  }

  /** @internal */
  getSceneByIndex(winnerIndex: number): Scene {
    return this.#scenes.getOrInsertComputed(winnerIndex, () => new LazyScene(this, winnerIndex));
  }

  /** @internal */
  get lineColumns(): LineColumns {
    return (this.#lineColumns ??= new LineColumns(this.order));
  }

  /** @internal */
  get topicColumns(): TopicColumns {
    return (this.#topicColumns ??= new TopicColumns(this.order, this.versionIndex.topicCount));
  }

  /** @internal */
  get sceneColumns(): SceneColumns {
    return (this.#sceneColumns ??= readSceneColumns(this.order));
  }

  /** @internal */
  get topicsByQuest(): ReadonlyMap<Quest | undefined, Topic[]> {
    return this.#topicsByQuest();
  }

  /** @internal */
  get topicsByBranch(): ReadonlyMap<LoadOrderFormId, Topic[]> {
    return this.#topicsByBranch();
  }

  /** @internal */
  get branchesByQuest(): ReadonlyMap<Quest | undefined, Branch[]> {
    return this.#branchesByQuest();
  }

  /** @internal */
  get scenesByQuest(): ReadonlyMap<Quest | undefined, Scene[]> {
    return this.#scenesByQuest();
  }

  /** @internal */
  get storyQuests(): ReadonlySet<LoadOrderFormId> {
    return this.#storyQuests();
  }
}

function createLazyValue<Value>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}
