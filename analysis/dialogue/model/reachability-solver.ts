import { NO, YES } from "../../../bindings/conditions/index.js";
import type { IncomingEdge, LineEdge, TopicGraph } from "./topic-graph.js";
import type { ScriptReferenceIndex } from "./script-reference-index.js";
import type { Topic } from "./types.js";

/** Rates edges with the verdict codes `NO`, `MAYBE` and `YES`. */
export interface EdgeEvaluator {
  /** Returns the edges into `topic` that require no preceding line. */
  getRootEdges(topic: Topic): IncomingEdge[];
  /** Rates `edge` regardless of whether its source is reachable. For a `LineEdge` this is normally `NO`. */
  evaluateStandalone(edge: IncomingEdge): number;
  /** Rates `edge` on the assumption that the topic of `edge.line` is reachable. */
  evaluateTraversal(edge: LineEdge): number;
}

interface EdgeSources {
  readonly graph: TopicGraph;
  readonly scriptReferences: Pick<ScriptReferenceIndex, "findReferences">;
}

/** The most certain path to a topic. */
export interface BestPath {
  readonly verdictCode: number;
  /** The last edge of the path. Undefined if the topic is unreachable. */
  readonly edge: IncomingEdge | undefined;
}

/**
 * Finds the most certain path to a topic. Each topic is solved once, together with its predecessors, so the total cost
 * is linear in the size of the graph.
 */
export class ReachabilitySolver {
  readonly #sources: EdgeSources;
  readonly #edgeEvaluator: EdgeEvaluator;
  readonly #paths = new Map<Topic, BestPath>();

  constructor(sources: EdgeSources, edgeEvaluator: EdgeEvaluator) {
    this.#sources = sources;
    this.#edgeEvaluator = edgeEvaluator;
  }

  findBestPath(topic: Topic): BestPath {
    if (!this.#paths.has(topic)) this.#solve(topic);
    return this.#paths.get(topic)!;
  }

  evaluateEdge(edge: IncomingEdge): number {
    const standaloneCode = this.#edgeEvaluator.evaluateStandalone(edge);
    if (!("line" in edge)) return standaloneCode;
    return Math.max(
      standaloneCode,
      Math.min(this.#edgeEvaluator.evaluateTraversal(edge), this.findBestPath(edge.line.topic).verdictCode),
    );
  }

  #solve(target: Topic): void {
    const paths = this.#paths;
    const { graph, scriptReferences } = this.#sources;
    const outgoingEdges = new Map<Topic, { topic: Topic; edge: LineEdge; verdictCode: number }[]>();
    const relaxEdge = (topic: Topic, edge: IncomingEdge, verdictCode: number): boolean => {
      const isBetter = verdictCode > paths.get(topic)!.verdictCode;
      if (isBetter) paths.set(topic, { verdictCode, edge });
      return isBetter;
    };
    const propagatePaths = (topics: Topic[]): void => {
      for (const from of topics) {
        for (const { topic, edge, verdictCode } of outgoingEdges.get(from) ?? []) {
          if (relaxEdge(topic, edge, Math.min(verdictCode, paths.get(from)!.verdictCode))) topics.push(topic);
        }
      }
    };

    // Search backward until each topic is already solved or reached with `YES`, then propagate forward.
    const unsolved = [target];
    paths.set(target, NO_PATH);
    for (const topic of unsolved) {
      for (const edge of this.#edgeEvaluator.getRootEdges(topic))
        relaxEdge(topic, edge, this.#edgeEvaluator.evaluateStandalone(edge));
      if (paths.get(topic)!.verdictCode === YES) continue;
      for (const edge of graph.getLineEdges(topic)) {
        relaxEdge(topic, edge, this.#edgeEvaluator.evaluateStandalone(edge));
        const verdictCode = this.#edgeEvaluator.evaluateTraversal(edge);
        if (verdictCode === NO) continue;
        const from = edge.line.topic;
        outgoingEdges.getOrInsert(from, []).push({ topic, edge, verdictCode });
        if (paths.has(from)) continue;
        paths.set(from, NO_PATH);
        unsolved.push(from);
      }
    }
    propagatePaths([...outgoingEdges.keys()]);

    // Package and script references are expensive to find, so they are looked up only for unreached topics, and for
    // those that start a normal branch, as the topic of a force greet does.
    for (const topic of unsolved.reverse()) {
      const { verdictCode } = paths.get(topic)!;
      const startsNormalBranch = (): boolean =>
        graph.getBranchesStartingAt(topic).length > 0 && this.#edgeEvaluator.getRootEdges(topic).length === 0;
      if (verdictCode === YES || (verdictCode !== NO && !startsNormalBranch())) continue;
      for (const reference of scriptReferences.findReferences(topic))
        if (relaxEdge(topic, reference, this.#edgeEvaluator.evaluateStandalone(reference))) propagatePaths([topic]);
    }
  }
}

const NO_PATH: BestPath = { verdictCode: NO, edge: undefined };
