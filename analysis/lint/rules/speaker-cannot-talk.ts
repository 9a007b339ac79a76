import { isLine, isNameless, type Topic } from "../../dialogue/index.js";
import type { Actor } from "../../game-data/index.js";
import type { LintContext } from "../context.js";
import { findRequiredActor } from "../helpers/required-actor.js";
import type { Rule } from "../rule.js";

/** A defect of an actor, which matters only for some topics. */
interface Restriction {
  affects(topic: Topic): boolean;
  readonly message: string;
  readonly fix: string;
}

function listRestrictions(context: LintContext, { id }: Actor): Restriction[] {
  const { order, model, evaluator } = context;
  const { speakers } = evaluator;
  const speaker = speakers.findByForm(id)!;
  const restrictions: Restriction[] = [];
  if (speakers.canTalkToPlayer(speaker) === "no") {
    restrictions.push({
      affects: ({ kind }) => kind === "conversation",
      message: `The race of the speaker ${speaker.label} lacks Allow PC Dialogue.`,
      fix: "Set Allow PC Dialogue on the race.",
    });
  }
  const { ids, complete } = speakers.getVoiceTypes(speaker);
  if (complete && ids.length === 0) {
    restrictions.push({
      affects: (topic) => context.usesConditions(topic),
      message: `The speaker ${speaker.label} has no voice type.`,
      fix: "Give the actor a voice type.",
    });
  }
  if (isNameless({ order, defaultEvaluator: evaluator }, speaker)) {
    restrictions.push({
      // A force greet or a script starts a conversation without the player activating the speaker.
      affects: (topic) =>
        model.graph.getRootEdges(topic).some(({ kind }) => kind === "menu" || kind === "blocking") &&
        model.scriptReferences.findReferences(topic).length === 0,
      message: `The speaker ${speaker.label} has no name, so the player cannot activate it.`,
      fix: "Give the actor a name.",
    });
  }
  return restrictions;
}

export const speakerCannotTalk: Rule = {
  code: "speaker-cannot-talk",
  severity: "warning",
  summary: "An NPC that a line requires has no voice type, no name, or a race without Allow PC Dialogue",
  *check(context) {
    const restrictionsByActor = new Map<Actor, Restriction[]>();
    for (const { form, conditions } of context.conditionLists) {
      for (const condition of conditions) {
        const actor = findRequiredActor(condition, context.evaluator.gameData);
        if (!actor) continue;
        const topics = isLine(form) ? [form.topic] : form.topics;
        const restriction = restrictionsByActor
          .getOrInsertComputed(actor, () => listRestrictions(context, actor))
          .find((candidate) => topics.some((topic) => candidate.affects(topic)));
        if (restriction) yield { form, message: restriction.message, fix: restriction.fix, cause: restriction };
      }
    }
  },
};
