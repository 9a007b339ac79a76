// Searches for a conversation that leads to a line and whose conditions can all hold. `ReachabilitySolver` rates each
// edge alone, so its `MAYBE` can still hide a conflict between a line, its predecessors and the blocking branches.

import { MAYBE, NO } from "../../../bindings/conditions/index.js";
import { ClauseSolver, minimizeConflict } from "../../conditions/index.js";
import type { BestPath, EdgeEvaluator, ReachabilitySolver } from "../model/reachability-solver.js";
import type { IncomingEdge, LineEdge, ScriptReference } from "../model/topic-graph.js";
import type { Line, Topic } from "../model/types.js";
import type { BranchPreemption } from "./branch-preemption.js";
import type { LineSelection } from "./line-selection.js";
import { moveToOtherMoment } from "./moments.js";
import type { OwnedClause, ValidityEvaluation } from "./validity.js";

/** The number of conflicting paths and dead ends after which the search for one line is cut off. */
const MAX_FAILED_PATHS = 500;

export interface ConversationPath {
  /** How the conversation starts. A `LineEdge` is a line that the stated facts rule out, but that can precede them. */
  readonly root: IncomingEdge;
  /** The edges from the first line to the target's topic. */
  readonly steps: readonly LineEdge[];
}

export interface PathResult {
  readonly verdictCode: number;
  /** Undefined if the verdict is `NO` or the search was cut off. */
  readonly path: ConversationPath | undefined;
  /** If every path has a conflict: the first path, and its clauses that cannot hold together. */
  readonly conflict: { readonly path: ConversationPath; readonly clauses: readonly OwnedClause[] } | undefined;
}

/** The part of a `SpeakerEvaluation` that the search reads. */
interface PathSource extends ValidityEvaluation {
  readonly selection: LineSelection;
  readonly preemption: BranchPreemption;
  readonly reachability: ReachabilitySolver;
  readonly edges: EdgeEvaluator;
  findReferences(topic: Topic): readonly ScriptReference[];
  /** Returns the clauses that hold when the conversation starts at `root`, other than those of blocking branches. */
  getEntryClauses(root: IncomingEdge): OwnedClause[];
}

/** An edge into a topic. The search continues behind it unless it is a root. */
type Choice =
  { readonly isRoot: true; readonly edge: IncomingEdge } | { readonly isRoot: false; readonly edge: LineEdge };

interface SearchFrame {
  /** The edges into the frame's topic that are still to be tried. */
  readonly choices: Iterator<Choice, undefined>;
  /** The edge that leaves the topic toward the target. Undefined for the target's own frame. */
  readonly edge: LineEdge | undefined;
  /** The topics since the last edge that allows a state change. Returning to one of them gains nothing. */
  readonly visitedTopics: Set<Topic>;
  /** True until the search follows one of `choices`. */
  isDeadEnd: boolean;
}

type SearchEvent =
  | { readonly kind: "path"; readonly path: ConversationPath }
  | { readonly kind: "conflict"; readonly path: ConversationPath; readonly clauses: readonly OwnedClause[] }
  | { readonly kind: "cutOff" };

/** Whether a script, or any amount of time, can change the game state at `edge`. */
function allowsStateChange(edge: IncomingEdge): boolean {
  if ("line" in edge) return edge.kind === "exclusive" || edge.line.runsScript;
  if (edge.kind === "package") return "scripts" in edge.record && edge.record.scripts !== undefined;
  return edge.kind === "scene" || edge.kind === "script" || edge.kind === "unknown";
}

/** Whether `edge` continues a conversation from the line before it. */
export const isReplyEdge = ({ kind }: IncomingEdge): boolean => kind === "link" || kind === "walkAway";

export class PathSearch {
  readonly #source: PathSource;
  readonly #verdictCodes = new Map<Line, number>();
  readonly #selectionClauses = new Map<Line, readonly OwnedClause[]>();
  /** By branch rank. Each solver has the clauses of the branches that outrank it. */
  readonly #solvers = new Map<number, ClauseSolver<OwnedClause>>();

  constructor(source: PathSource) {
    this.#source = source;
  }

  /** Returns the most certain edge into `topic`. Only a script or a package can request a topic of shared infos. */
  findEntry(topic: Topic): BestPath {
    const source = this.#source;
    if (topic.kind !== "shared") return source.reachability.findBestPath(topic);
    const entries = source
      .findReferences(topic)
      .map((edge) => ({ edge, verdictCode: source.edges.evaluateStandalone(edge) }));
    return entries.toSorted((a, b) => b.verdictCode - a.verdictCode).at(0) ?? { verdictCode: NO, edge: undefined };
  }

  /** Returns whether a conversation reaches the topic of `line` in a state in which `line` is selected. */
  evaluate(line: Line): number {
    const { verdictCode, edge } = this.findEntry(line.topic);
    if (verdictCode !== MAYBE) return verdictCode;
    return this.#verdictCodes.getOrInsertComputed(line, () => {
      // This keeps a long chain of lines without conditions linear.
      const extendsKnownPath =
        "line" in edge! && this.#verdictCodes.get(edge.line) === MAYBE && this.#getSelectionClauses(line).length === 0;
      return extendsKnownPath ? MAYBE : this.explain(line).verdictCode;
    });
  }

  explain(line: Line): PathResult {
    const { verdictCode } = this.findEntry(line.topic);
    let conflict: PathResult["conflict"];
    // Package and script references are expensive to find, so they are tried last.
    for (const triesReferences of verdictCode === NO ? [] : [false, true]) {
      for (const event of this.#search(line, triesReferences)) {
        if (event.kind === "conflict") conflict ??= event;
        else return { verdictCode, path: event.kind === "path" ? event.path : undefined, conflict: undefined };
      }
    }
    return {
      verdictCode: NO,
      path: undefined,
      conflict: conflict && { ...conflict, clauses: minimizeConflict(conflict.clauses) },
    };
  }

  /** Returns the topic at which the conversation that reaches `line` starts, and the edge into it. `line` must be said. */
  findConversationStart(line: Line): { topic: Topic; edge: IncomingEdge } {
    const { path } = this.explain(line);
    if (!path) return { topic: line.topic, edge: this.findEntry(line.topic).edge! };
    const index = path.steps.findLastIndex((step) => !isReplyEdge(step));
    return { topic: (path.steps[index + 1]?.line ?? line).topic, edge: path.steps[index] ?? path.root };
  }

  /** Returns the paths to `line` that have no conflict, the most certain first. */
  *findPaths(line: Line): Generator<ConversationPath> {
    let hasPath = false;
    for (const event of this.#search(line, false)) {
      if (event.kind !== "path") continue;
      hasPath = true;
      yield event.path;
    }
    const fallbackPath = hasPath ? undefined : this.explain(line).path;
    if (fallbackPath) yield fallbackPath;
  }

  /** Searches depth first from `target` backward, with an explicit stack, since a chain can be very long. */
  *#search(target: Line, triesReferences: boolean): Generator<SearchEvent> {
    const createFrame = (topic: Topic, edge: LineEdge | undefined, visitedTopics: Set<Topic>): SearchFrame => ({
      choices: this.#listChoices(topic, triesReferences),
      edge,
      visitedTopics,
      isDeadEnd: true,
    });
    const stack = [createFrame(target.topic, undefined, new Set())];
    const visitedLines = new Set([target]);
    const popFrame = (): void => {
      const { edge, visitedTopics } = stack.pop()!;
      if (!edge) return;
      visitedLines.delete(edge.line);
      visitedTopics.delete(edge.line.topic);
    };

    for (let failureCount = 0; stack.length > 0;) {
      if (failureCount > MAX_FAILED_PATHS) return yield { kind: "cutOff" };
      const frame = stack.at(-1)!;
      const choice = frame.choices.next().value;
      if (!choice) {
        if (frame.isDeadEnd) failureCount++;
        popFrame();
      } else if (!choice.isRoot) {
        const { edge } = choice;
        const visitedTopics = allowsStateChange(edge) ? new Set<Topic>() : frame.visitedTopics;
        if (visitedLines.has(edge.line) || visitedTopics.has(edge.line.topic)) continue;
        frame.isDeadEnd = false;
        visitedLines.add(edge.line);
        stack.push(createFrame(edge.line.topic, edge, visitedTopics.add(edge.line.topic)));
      } else {
        frame.isDeadEnd = false;
        const path = { root: choice.edge, steps: stack.flatMap(({ edge }) => edge ?? []).reverse() };
        const conflict = this.#findConflict(path, target);
        yield conflict ? { kind: "conflict", path, clauses: conflict.clauses } : { kind: "path", path };
        if (!conflict) continue;
        failureCount++;
        // If nothing earlier can resolve the conflict, skip the other paths that end in the same lines.
        const depth = path.steps.length - conflict.firstIndex;
        const isSettled =
          conflict.firstIndex >= 0 && !this.#mayFollowStateChange(stack[depth].edge?.line.topic ?? target.topic);
        while (isSettled && stack.length > depth) popFrame();
      }
    }
  }

  *#listChoices(topic: Topic, triesReferences: boolean): Generator<Choice, undefined> {
    const source = this.#source;
    const { edges, reachability } = source;
    const isTraversable = (edge: LineEdge): boolean =>
      edges.evaluateTraversal(edge) !== NO &&
      reachability.findBestPath(edge.line.topic).verdictCode !== NO &&
      this.#verdictCodes.get(edge.line) !== NO;
    const listRoots = (candidates: readonly IncomingEdge[]): Choice[] =>
      candidates.filter((edge) => edges.evaluateStandalone(edge) !== NO).map((edge) => ({ isRoot: true, edge }));

    const { edge: bestEdge } = this.findEntry(topic);
    const bestLine = bestEdge && "line" in bestEdge && isTraversable(bestEdge) ? bestEdge : undefined;
    if (bestLine) yield { isRoot: false, edge: bestLine };
    const { graph } = source.context.model;
    const rootEdges = edges.getRootEdges(topic);
    yield* listRoots(rootEdges);
    // `ReachabilitySolver` has already looked up the references of these topics.
    const hasKnownReferences =
      (bestEdge !== undefined && "record" in bestEdge) ||
      (rootEdges.length === 0 && graph.getBranchesStartingAt(topic).length > 0);
    if (hasKnownReferences) {
      const references = source.findReferences(topic);
      yield* listRoots(references.toSorted((a, b) => edges.evaluateStandalone(b) - edges.evaluateStandalone(a)));
    }
    const lineEdges = topic.kind === "shared" && hasKnownReferences ? [] : graph.getLineEdges(topic);
    for (const edge of lineEdges)
      if (!(edge.line === bestLine?.line && edge.kind === bestLine.kind) && isTraversable(edge))
        yield { isRoot: false, edge };
    yield* listRoots(lineEdges);
    if (triesReferences && !hasKnownReferences) yield* listRoots(source.findReferences(topic));
  }

  /** `firstIndex` is the index of the first line of the path that is in the conflict, or -1 if its root is. */
  #findConflict(
    { root, steps }: ConversationPath,
    target: Line,
  ): { clauses: OwnedClause[]; firstIndex: number } | undefined {
    const { preemption } = this.#source;
    const rank = root.kind === "menu" || root.kind === "blocking" ? preemption.getRank(root.branch) : Infinity;
    let hasScriptRun = "line" in root || allowsStateChange(root);
    const entryClauses = moveToOtherMoment(this.#source.getEntryClauses(root), hasScriptRun);
    const lineIndexes = new Map<OwnedClause, number>();
    [...steps.map(({ line }) => line), target].forEach((line, index) => {
      const clauses = this.#getSelectionClauses(line);
      if (index > 0) hasScriptRun ||= allowsStateChange(steps[index - 1]);
      for (const clause of index > 0 ? moveToOtherMoment(clauses, hasScriptRun) : clauses)
        lineIndexes.set(clause, index);
    });

    const solver = this.#solvers.getOrInsertComputed(rank, () => {
      const rankSolver = new ClauseSolver<OwnedClause>();
      for (const clause of rank === Infinity ? [] : preemption.getAccessClauses(rank)) rankSolver.add(clause);
      return rankSolver;
    });
    const result = solver.solve([...entryClauses, ...lineIndexes.keys()]);
    if (result.status !== "unsatisfiable") return undefined;
    const getIndex = (clause: OwnedClause): number => lineIndexes.get(clause) ?? -1;
    const clauses = result.conflict.sort((a, b) => getIndex(a) - getIndex(b));
    return { clauses, firstIndex: clauses.length > 0 ? getIndex(clauses[0]) : -1 };
  }

  /** Whether any path to `start` has an edge that allows a state change. */
  #mayFollowStateChange(start: Topic): boolean {
    const source = this.#source;
    const topics = new Set([start]);
    for (const topic of topics) {
      const lineEdges = source.context.model.graph.getLineEdges(topic);
      const edges = [...source.edges.getRootEdges(topic), ...lineEdges, ...source.findReferences(topic)];
      if (edges.some(allowsStateChange) || lineEdges.some((edge) => source.edges.evaluateStandalone(edge) !== NO))
        return true;
      for (const { line } of lineEdges) topics.add(line.topic);
    }
    return false;
  }

  #getSelectionClauses(line: Line): readonly OwnedClause[] {
    return this.#selectionClauses.getOrInsertComputed(line, () => this.#source.selection.getSelectionClauses(line));
  }
}
