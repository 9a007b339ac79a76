// Describes how a conversation starts: from the menu, as a bark, in a scene, or by a package or a script.

import { NO, VERDICTS, YES } from "../../../bindings/conditions/index.js";
import type { IncomingEdge, LineEdge } from "../model/topic-graph.js";
import type { Branch, Line, SceneDialogueAction } from "../model/types.js";
import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import { formatExcerpt, formatList } from "./format.js";
import { type GateResult, createFailResult } from "./gate.js";
import { checkPackage } from "./package.js";

const DEFAULT_FLAGS_RULE = "A branch without flags (DNAM) is top-level.";
const BRANCH_RANK_RULE = "An exclusive branch outranks every blocking one.";

/** `first` is the line that `edge` leads to, and `target` is the line in question. */
export function checkRootEdge(
  evaluation: SpeakerEvaluation,
  edge: Exclude<IncomingEdge, LineEdge>,
  first: Line,
  target: Line,
): GateResult {
  const verdict = VERDICTS[evaluation.edges.evaluateStandalone(edge)];
  const subject = first === target ? "its topic" : `the topic ${first.topic.label}`;
  switch (edge.kind) {
    case "bark":
      return { verdict, detail: `The game selects ${first.topic.subtype} lines automatically.` };
    case "menu":
    case "blocking":
      return { ...checkBranchEdge(evaluation, edge.branch, first), verdict };
    case "favor":
      return { verdict, detail: `${edge.branch.label} is offered only while the player commands a follower.` };
    case "scene":
      return checkSceneAction(evaluation, edge.action);
    case "package":
      return { ...checkPackage(evaluation, edge.record, subject), verdict };
    case "script": {
      const { record } = edge;
      const referrer = record.type === "FLST" ? "The form list" : "A script or patrol on";
      return {
        verdict,
        detail: `${referrer} ${record.editorId || record.key} references ${subject}, and may trigger it.`,
      };
    }
    case "unknown":
      return {
        verdict,
        detail: `A branch or link that leads to ${subject} may be in ${edge.master}, which is missing.`,
      };
  }
}

function checkBranchEdge(evaluation: SpeakerEvaluation, branch: Branch, first: Line): Omit<GateResult, "verdict"> {
  const { preemption, speaker } = evaluation;
  const competitors = preemption.getCompetingBranches(branch);
  const unverified = [
    ...(branch.hasFlags ? [] : [DEFAULT_FLAGS_RULE]),
    ...(preemption.exclusiveBranch && competitors.length > 0 ? [BRANCH_RANK_RULE] : []),
  ];
  if (preemption.evaluateBranchAccess(branch) === NO) {
    const { branch: winner } = competitors.at(-1)!;
    const detail = `The ${winner.isBlocking ? "blocking" : "exclusive"} branch ${winner.label} preempts other dialogue.`;
    const fix = `Narrow the conditions of the lines that start ${winner.label}, or add a line that ends the branch.`;
    return { ...createFailResult(detail, fix, winner.startingTopic?.record?.plugin.name), unverified };
  }
  const sentences = [
    branch.isBlocking || branch === preemption.exclusiveBranch
      ? `${branch.label} opens the conversation.`
      : `The player selects ${first.prompt ? formatExcerpt(first.prompt) : first.topic.label} from the menu.`,
    competitors.length > 0 &&
      `But ${formatList(competitors.map((competitor) => competitor.branch.label))} may preempt it.`,
    evaluation.isNameless &&
      `${speaker.label} has no name, so only a script or a force greet can start the conversation.`,
  ];
  return { detail: sentences.filter(Boolean).join(" "), unverified };
}

function checkSceneAction(evaluation: SpeakerEvaluation, action: SceneDialogueAction): GateResult {
  const { evaluator, speaker, context, entryPoints } = evaluation;
  const { scene } = action;
  const edgeDetail = `${scene.getAliasName(action.alias)} says it in phase ${action.phase + 1} of the scene ${scene.label}.`;
  const verdictCode = entryPoints.evaluateSceneAction(action);
  const actor = evaluator.explain(context.lists.getActorList(action), speaker);
  const plugin = scene.record.plugin.name;
  if (verdictCode === NO) {
    return actor.verdict === "no"
      ? createFailResult(
          `${edgeDetail} ${speaker.label} does not fill that alias.`,
          "Use the actor that fills it as the speaker, or change the action's actor.",
          plugin,
        )
      : createFailResult(
          `${edgeDetail} That phase does not play in this state.`,
          "Check the scene's quest and conditions, and the phase's start conditions.",
          plugin,
        );
  }
  const needsScript = entryPoints.needsScript(scene);
  const isAssumedPlaying = !needsScript && evaluation.evaluateList(evaluator.playingList(scene.id)) !== YES;
  return {
    verdict: VERDICTS[verdictCode],
    detail: needsScript ? `${edgeDetail} A script must start the scene.` : edgeDetail,
    defaults: [
      ...actor.defaults,
      ...(isAssumedPlaying ? [`${scene.label} began with its quest, and has not ended.`] : []),
    ],
  };
}
