// Says what keeps a line at "maybe" after all facts that can be stated are.

import { MAYBE } from "../../../bindings/conditions/index.js";
import type { Line } from "../model/types.js";
import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import { formatConflict, summarizeConflict } from "./conflict.js";
import { checkDecidingGate } from "./deciding-gates.js";
import { checkRootEdge } from "./entry-point.js";
import type { FiringState } from "./firing-state.js";
import { capitalizeSentence, deduplicate, formatLineReference, formatList } from "./format.js";
import { type DecidingGateName, evaluateGates } from "./gate-verdicts.js";

const CUT_OFF = "The search for a game state was cut off, so the conditions on the path may conflict.";

export function describeUnresolved({ evaluation, conflicts, isCutOff }: FiringState, line: Line): string[] {
  const { order } = evaluation.context;
  const target = (evaluation.isSharedInfo(line) && evaluation.findBestSharedInfoUser(line).user) || line;
  const conflictSentences = conflicts.map(
    (conflict) => `One state cannot satisfy these together: ${formatConflict(summarizeConflict(order, conflict))}.`,
  );
  return deduplicate([
    ...describeOpenGates(evaluation, target, true),
    ...conflictSentences,
    ...(isCutOff ? [CUT_OFF] : []),
  ]);
}

function describeOpenGates(evaluation: SpeakerEvaluation, line: Line, includesPath: boolean): string[] {
  const codes = evaluateGates(evaluation, line);
  const entries = Object.entries({ ...codes.reachable, ...codes.conditions }) as [DecidingGateName, number][];
  return entries.flatMap(([name, code]) => {
    if (code !== MAYBE || (name === "reachability" && !includesPath)) return [];
    // The conditions gate gives the same cause.
    if (name === "record" && evaluation.dependsOnLoadOrder(line)) return [];
    const pathSentences = name === "reachability" ? describeOpenPath(evaluation, line) : [];
    if (pathSentences.length > 0) return pathSentences;
    const { detail, groups } = checkDecidingGate(evaluation, line, name, codes);
    const openConditions = groups
      .filter(({ verdict }) => verdict === "maybe")
      .flatMap(({ conditions }) => conditions.filter(({ verdict }) => verdict === "maybe"))
      .map(({ text, reason }) => (reason ? `${text} (${reason})` : text));
    const isOrderDependent = evaluation.dependsOnLoadOrder(name === "conditions" ? line : line.quest);
    return openConditions.length === 0 || isOrderDependent
      ? detail
      : capitalizeSentence(`no fact settles ${formatList(openConditions)}`);
  });
}

function describeOpenPath(evaluation: SpeakerEvaluation, line: Line): string[] {
  const path = evaluation.isSharedInfo(line) ? undefined : evaluation.paths.explain(line).path;
  if (!path) return [];
  const { root, steps } = path;
  const rootSentence =
    "line" in root
      ? `${formatLineReference(root.line)} leads to it, and is said only before ${root.line.runsScript ? "its script changes the state" : "the next roll"}.`
      : evaluation.edges.evaluateStandalone(root) === MAYBE &&
        checkRootEdge(evaluation, root, steps[0]?.line ?? line, line).detail;
  const stepSentences = steps
    .filter((step) => evaluation.selection.evaluateLineSelected(step.line) === MAYBE)
    .flatMap((step) =>
      describeOpenGates(evaluation, step.line, false).map(
        (sentence) => `On the path, at ${step.line.label}: ${sentence}`,
      ),
    );
  return [...(rootSentence ? [rootSentence] : []), ...stepSentences];
}
