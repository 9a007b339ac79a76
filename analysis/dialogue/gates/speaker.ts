import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import { isRunOnSpeaker } from "../selection/condition-shape.js";
import type { Line } from "../model/types.js";
import { createNamedRef } from "../model/summaries.js";
import { formatList } from "./format.js";
import { type GateResult, createFailResult, createPassResult } from "./gate.js";

const SPEAKER_RESTRICTION_RULE = "A speaker that lacks a voice type or Allow PC Dialogue can still be given the line.";
const DEFAULT_DIALOGUE_RULE = "Allow Default Dialog matters only to the Creation Kit's export.";

/** Checks that the speaker has a name, a voice type and a race that allows dialogue with the player. */
export function checkSpeaker(evaluation: SpeakerEvaluation, line: Line): GateResult {
  const { context, evaluator, speaker } = evaluation;
  const { order, lists } = context;
  const { speakers } = evaluator;
  const { label } = speaker;
  const plugin = order.get(speaker.id)?.plugin.name;
  if (line.topic.kind === "conversation" && speakers.canTalkToPlayer(speaker) === "no") {
    const failure = createFailResult(
      `The race of ${label} lacks Allow PC Dialogue.`,
      "Set Allow PC Dialogue on the race.",
      plugin,
    );
    return { ...failure, unverified: [SPEAKER_RESTRICTION_RULE] };
  }

  if (line.topic.kind === "conversation" && evaluation.isNameless) {
    const rootKind = evaluation.paths.explain(line).path?.root.kind;
    if (rootKind === "menu" || rootKind === "blocking")
      return createFailResult(
        `${label} has no name, so the player cannot activate it.`,
        "Give the actor a name.",
        plugin,
      );
  }

  const { ids, complete } = speakers.getVoiceTypes(speaker);
  if (ids.length === 0 && complete && speaker.kind === "actor")
    return {
      ...createFailResult(`${label} has no voice type.`, "Set the actor's voice type.", plugin),
      unverified: [SPEAKER_RESTRICTION_RULE],
    };
  if (ids.length === 0 || speaker.kind === "any") return createPassResult("The speaker has no known restriction.");

  const voices = formatList(ids.map((id) => createNamedRef(order, id).label));
  const isUnrestricted =
    (line.topic.kind === "bark" || context.model.graph.getRootEdges(line.topic).some((edge) => "branch" in edge)) &&
    !lists.getQuestAndLineLists(line).some((list) => evaluator.getComparisons(list).some(isRunOnSpeaker));
  const isExcluded = ids.every((id) => order.get(id, "VTYP")?.voiceFlags.includes("allowDefaultDialogue") === false);
  if (!isUnrestricted || !isExcluded) return createPassResult(`The voice type is ${voices}.`);
  return {
    verdict: "maybe",
    detail: `No condition restricts the speaker, and ${voices} lacks Allow Default Dialog.`,
    fix: "Add a condition such as GetIsID or GetIsVoiceType.",
    plugin: line.plugin.name,
    unverified: [DEFAULT_DIALOGUE_RULE],
  };
}
