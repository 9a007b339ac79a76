import { MAYBE, NO, VERDICTS, YES } from "../../../bindings/conditions/index.js";
import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import { type LineEdge, isTraversable } from "../model/topic-graph.js";
import type { DialogueModel } from "../model/model.js";
import type { Line, Topic } from "../model/types.js";
import type { PathResult } from "../selection/path-search.js";
import { formatConflict, summarizeConflict } from "./conflict.js";
import { checkRootEdge } from "./entry-point.js";
import { formatExcerpt, formatList, formatLineReference } from "./format.js";
import { type GateResult, createFailResult, createUnknownResult } from "./gate.js";

const NO_OTHER_SCRIPT = "No other script changes the game state during the conversation.";

/** Returns the failure for a `topic` that has no incoming edge. */
export function describeUnreachableTopic(model: DialogueModel, topic: Topic): GateResult {
  const plugin = topic.record?.plugin.name;
  if (topic.kind === "unknown") {
    const detail = `The subtype "${topic.subtypeCode}" of the topic ${topic.label} does not exist.`;
    return createFailResult(detail, "Correct the topic's subtype (SNAM).", plugin);
  }
  if (topic.kind === "scene")
    return createFailResult(
      `No scene uses the topic ${topic.label}.`,
      "Assign it to a scene's dialogue action.",
      plugin,
    );

  const [startedBranch] = model.graph.getBranchesStartingAt(topic);
  const noReferenceClause = "no line links to it, and no package or script references it";
  if (startedBranch) {
    const detail = `The topic ${topic.label} starts ${startedBranch.label}, which is not a top-level branch: ${noReferenceClause}.`;
    return createFailResult(
      detail,
      `Make ${startedBranch.label} Top-Level, or link to the topic from a line.`,
      startedBranch.plugin.name,
    );
  }
  const fix = "Add it to the Link To of the line that it follows, or make it the starting topic of a Top-Level branch.";
  return createFailResult(`The topic ${topic.label} starts no branch, ${noReferenceClause}.`, fix, plugin);
}

/** Checks that the player can reach the topic of `line`. */
export function checkReachability(evaluation: SpeakerEvaluation, line: Line): GateResult {
  const { verdictCode, path, conflict } = evaluation.paths.explain(line);
  if (conflict) return describeConflict(evaluation, conflict, line);
  if (verdictCode === NO) return findBlockingEdge(evaluation, line);
  if (!path) return createUnknownResult("The search for a path to the line was cut off.");

  const { root, steps } = path;
  const start = "line" in root ? undefined : checkRootEdge(evaluation, root, steps[0]?.line ?? line, line);
  const uncertainLines = steps
    .map((step) => step.line)
    .filter((step) => evaluation.selection.evaluateLineSelected(step) !== YES);
  const sentences = [
    "line" in root
      ? `${formatLineReference(root.line)} is not said in this state, but may have been said before it.`
      : start!.detail,
    formatPath("line" in root ? [root, ...steps] : steps, line),
    uncertainLines.length > 0 &&
      `On this path, ${formatList(uncertainLines.map(formatLineReference))} may not be said.`,
  ];
  return { ...start, verdict: VERDICTS[verdictCode], detail: sentences.filter(Boolean).join(" ") };
}

function describeConflict(
  { context }: SpeakerEvaluation,
  { clauses }: NonNullable<PathResult["conflict"]>,
  line: Line,
): GateResult {
  const conflict = summarizeConflict(context.order, clauses);
  const detail = `On every path to the line, conditions conflict. On the first, ${formatConflict(conflict)}.`;
  const fix = "Change one of these conditions, or change the value in a script fragment of an earlier line.";
  return { ...createFailResult(detail, fix, line.plugin.name), conflict, defaults: [NO_OTHER_SCRIPT] };
}

function formatPath(steps: readonly LineEdge[], target: Line): string {
  if (steps.length === 0) return "";
  const lines = [...steps.slice(1).map((step) => step.line), target];
  const transitions = steps.map(({ kind, line: from }, index) => {
    if (kind === "walkAway") return "walk away";
    if (kind === "exclusive") return "talk again";
    const { prompt, topic } = lines[index];
    return prompt && !from.has("invisibleContinue") ? formatExcerpt(prompt) : topic.label;
  });
  const visibleTransitions =
    transitions.length > 6
      ? [...transitions.slice(0, 2), `(${transitions.length - 5} more)`, ...transitions.slice(-3)]
      : transitions;
  return `From there, ${visibleTransitions.join(" > ")} leads to it.`;
}

/** For an unreachable `target`: follows the most likely path backward and describes the first edge that blocks it. */
function findBlockingEdge(evaluation: SpeakerEvaluation, target: Line): GateResult {
  const { model } = evaluation.context;
  const visited = new Set<Topic>();
  for (let line = target; ;) {
    const { topic } = line;
    visited.add(topic);
    const edges = topic.kind === "shared" ? evaluation.findReferences(topic) : model.getIncomingEdges(topic);
    const prefix = line === target ? "" : `The line is reached through ${topic.label}. `;
    const addPrefix = (result: GateResult): GateResult => ({ ...result, detail: prefix + result.detail });
    if (edges.length === 0) return addPrefix(describeUnreachableTopic(model, topic));
    if (!("line" in edges[0])) return addPrefix(checkRootEdge(evaluation, edges[0], line, target));

    const links = edges.filter((edge) => "line" in edge);
    const traversableLinks = links.filter((link) => evaluation.edges.evaluateTraversal(link) !== NO);
    if (traversableLinks.length === 0)
      return addPrefix(describeBlockedLink(evaluation, links.find(isTraversable) ?? links[0], links.length, topic));
    const next = traversableLinks.find((link) => !visited.has(link.line.topic));
    if (!next) {
      const fix = "Link to it from a line that the player can reach, or start a Top-Level branch with it.";
      const detail = `${topic.label} is linked only from lines that are reached through it.`;
      return addPrefix(createFailResult(detail, fix, topic.record?.plugin.name));
    }
    // A path to `next` can exist, but have a conflict.
    const { conflict } = evaluation.paths.explain(next.line);
    if (conflict) return addPrefix(describeConflict(evaluation, conflict, next.line));
    line = next.line;
  }
}

function describeBlockedLink(evaluation: SpeakerEvaluation, link: LineEdge, links: number, topic: Topic): GateResult {
  const { line } = link;
  const plugin = line.plugin.name;
  const edgeDetail = `${formatLineReference(line)} leads to ${topic.label}`;
  if (line.isDeleted)
    return createFailResult(`${edgeDetail}, but is deleted.`, "Link to the topic from another line.", plugin);
  if (!isTraversable(link)) {
    return link.kind === "link"
      ? createFailResult(
          `${edgeDetail}, but has Goodbye, which ends the conversation.`,
          `Clear Goodbye on ${line.label}.`,
          plugin,
        )
      : createFailResult(
          `${edgeDetail} when the player walks away, but lacks the Walk Away flag.`,
          `Set Walk Away on ${line.label}.`,
          plugin,
        );
  }
  const cause = evaluation.evaluateConditions(line) === NO ? "its conditions fail" : "it is not selected";
  const others = links > 1 ? " No other line that leads there is selected either." : "";
  return createFailResult(
    `${edgeDetail}, but ${cause}.${others}`,
    `Run tes5 why on ${line.label}, and fix that line first.`,
    plugin,
  );
}

export function checkSharedInfoUse(evaluation: SpeakerEvaluation, line: Line): GateResult {
  const users = evaluation.context.model.getSharedInfoUsers(line);
  const { verdictCode, user } = evaluation.findBestSharedInfoUser(line);
  const verdict = VERDICTS[verdictCode];
  if (user) return { verdict, detail: `It is a shared info, played by ${user.label} in ${user.topic.label}.` };
  if (verdictCode === MAYBE)
    return { verdict, detail: `It is a shared info, which lines of ${line.missingMaster} may use.` };
  const plugin = line.plugin.name;
  if (users.length === 0)
    return createFailResult(
      "It is a shared info that no line uses.",
      "Choose it as the shared response data of a line.",
      plugin,
    );
  const detail = `It is a shared info, and none of the lines that use it is said: ${formatList(users.map((candidate) => candidate.label))}.`;
  return createFailResult(detail, `Run tes5 why on ${users[0].label}, and fix that line first.`, users[0].plugin.name);
}
