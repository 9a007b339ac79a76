// Finds the facts that make a line fire. One solution covers the whole path: the entry point, each line that leads to
// the target, the lines that must fail before each, and the target itself. The gates then check it.

import { MAYBE, NO, YES } from "../../../bindings/conditions/index.js";
import type { RecordOf } from "../../../bindings/records/index.js";
import { listClauseConditions, type Requirement, solveRequirements } from "../../conditions/index.js";
import { type Fact, getQueryKey } from "../../game-state/index.js";
import { createNamedRef, type NamedRef } from "../model/summaries.js";
import type { Line } from "../model/types.js";
import type { ConversationPath } from "../selection/path-search.js";
import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import type { OwnedClause } from "../selection/validity.js";
import { type DecidingGateName, evaluateLine } from "./gate-verdicts.js";

/** The number of paths to try for a state that gives `YES`. */
const MAX_TRIED_PATHS = 8;
/** A fact can make a default uncertain, such as whether a quest still runs. Each round settles those of the last. */
const MAX_ROUNDS = 3;

interface GateRequirement extends Requirement {
  readonly gate: DecidingGateName;
  readonly owner: NamedRef;
}

export interface FiringState {
  /** A fact that several gates need is listed for each. */
  readonly facts: readonly { readonly fact: Fact; readonly gate: DecidingGateName }[];
  /** Evaluates in the state with `facts`. */
  readonly evaluation: SpeakerEvaluation;
  /** The line's verdict in that state, which is never `NO`. */
  readonly verdictCode: number;
  /** Sets of clauses that no single state satisfies, although the state can change or the lines be reordered. */
  readonly conflicts: readonly (readonly OwnedClause[])[];
  readonly isCutOff: boolean;
}

/** `line` must have the verdict `MAYBE` in `evaluation`. */
export function findFiringState(evaluation: SpeakerEvaluation, line: Line): FiringState {
  let result = solveBestPath(evaluation, line);
  for (let round = 1; round < MAX_ROUNDS && result.verdictCode === MAYBE && result.facts.length > 0; round++) {
    const next = solveBestPath(result.evaluation, line);
    if (next.facts.length === 0) break;
    result = { ...next, facts: [...result.facts, ...next.facts], conflicts: [...result.conflicts, ...next.conflicts] };
  }
  return result;
}

function solveBestPath(evaluation: SpeakerEvaluation, line: Line): FiringState {
  const target = (evaluation.isSharedInfo(line) && evaluation.findBestSharedInfoUser(line).user) || line;
  let best: FiringState | undefined;
  for (const path of evaluation.paths.findPaths(target).take(MAX_TRIED_PATHS)) {
    const result = solvePath(evaluation, line, target, path);
    if (result.verdictCode === YES) return result;
    if (!best || result.conflicts.length < best.conflicts.length) best = result;
  }
  if (best) return best;
  const isCutOff = evaluation.paths.evaluate(target) === MAYBE;
  const result = solvePath(evaluation, line, target, undefined);
  return { ...result, isCutOff: result.verdictCode !== YES && (isCutOff || result.isCutOff) };
}

/** `target` is `line`, or the line that uses it if it is a shared info. */
function solvePath(
  evaluation: SpeakerEvaluation,
  line: Line,
  target: Line,
  path: ConversationPath | undefined,
): FiringState {
  const requirements = listRequirements(evaluation, target, path);
  const { satisfied, isCutOff, ...solution } = solveRequirements(evaluation.evaluator, requirements);
  const conflicts = solution.conflicts
    .map((conflict) => conflict.flatMap(({ terms, requirement }) => (requirement ? { ...requirement, terms } : [])))
    .filter((conflict) => conflict.some(({ terms }) => terms.length > 0));
  const applyFacts = (facts: FiringState["facts"]): FiringState => {
    if (facts.length === 0) return { facts, evaluation, verdictCode: MAYBE, conflicts, isCutOff };
    const solved = evaluation.withState(evaluation.state.withFacts(facts.map(({ fact }) => fact)));
    return { facts, evaluation: solved, verdictCode: evaluateLine(solved, line), conflicts, isCutOff };
  };

  let result = applyFacts(
    satisfied.flatMap(({ clause: { requirement }, facts }) =>
      facts.map((fact) => ({ fact, gate: target === line && requirement ? requirement.gate : "reachability" })),
    ),
  );
  // A state describes one moment, so a value that must change during the conversation cannot be stated.
  if (result.verdictCode === NO) {
    const keys = new Set(
      conflicts
        .flat()
        .flatMap(listClauseConditions)
        .map(({ query }) => getQueryKey(query)),
    );
    result = applyFacts(result.facts.filter(({ fact }) => !keys.has(fact.key)));
  }
  while (result.verdictCode === NO) result = applyFacts(result.facts.slice(0, result.facts.length >>> 1));
  return result;
}

/** Returns the requirements from the most to the least important. */
function listRequirements(
  evaluation: SpeakerEvaluation,
  target: Line,
  path: ConversationPath | undefined,
): GateRequirement[] {
  const { context, evaluator, speaker } = evaluation;
  const { lists } = context;
  const requirements: GateRequirement[] = [];
  /** Requirements without which the verdict is still `MAYBE`. */
  const optionalRequirements: GateRequirement[] = [];
  for (const line of [target, ...(path?.steps.map((step) => step.line).reverse() ?? [])]) {
    const getGate = (gate: DecidingGateName): DecidingGateName => (line === target ? gate : "reachability");
    const requirePass = (gate: DecidingGateName, list: number | undefined): void => {
      if (list !== undefined)
        requirements.push({ lists: [list], speaker, shouldPass: true, gate: getGate(gate), owner: line });
    };
    requirePass("quest-running", line.quest && evaluator.runningList(line.quest.id));
    requirePass("quest-conditions", lists.getQuestList(line.topic));
    requirePass("conditions", lists.getLineList(line));
    for (const { line: other, isBinding } of evaluation.selection.findCompetitors(line)) {
      const otherLists = other.topic === line.topic ? [lists.getLineList(other)] : lists.getValidityLists(other);
      const requirement = { lists: otherLists, speaker, shouldPass: false, gate: getGate("order"), owner: other };
      (isBinding ? requirements : optionalRequirements).push(requirement);
    }
  }
  return [...requirements, ...(path ? listEntryRequirements(evaluation, path) : []), ...optionalRequirements];
}

function listEntryRequirements(evaluation: SpeakerEvaluation, { root }: ConversationPath): GateRequirement[] {
  const { context, entryPoints, preemption, selection, speaker } = evaluation;
  const gate = "reachability";
  switch (root.kind) {
    case "menu":
    case "blocking":
      return preemption
        .getCompetingBranches(root.branch)
        .flatMap(({ topic }) => selection.getCandidates(topic))
        .map((owner) => ({ lists: context.lists.getValidityLists(owner), speaker, shouldPass: false, gate, owner }));
    case "scene":
      return entryPoints.getSceneRequirements(root.action).map((item) => ({ ...item, gate, owner: root.action.scene }));
    case "package": {
      const owner = createNamedRef(context.order, context.order.idOf(root.record));
      return entryPoints
        .getPackageRequirements(root.record as RecordOf<"PACK">)
        .map((item) => ({ ...item, gate, owner }));
    }
    default:
      return [];
  }
}
