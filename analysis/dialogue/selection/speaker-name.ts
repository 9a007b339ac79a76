import type { Speaker } from "../../conditions/index.js";
import { type Actor, TemplateFlag } from "../../game-data/index.js";
import type { DialogueContext } from "./context.js";

const HAS_NAME = { read: (source: Actor): boolean => source.hasName };

/**
 * Whether `speaker` is an NPC without a name, which the player cannot activate. A template or a quest alias can give it
 * one. If a missing master might, the result is false.
 */
export function isNameless(
  { order, defaultEvaluator: evaluator }: Pick<DialogueContext, "order" | "defaultEvaluator">,
  speaker: Speaker,
): boolean {
  const { actors } = evaluator.gameData;
  const actor = speaker.kind === "actor" ? actors.get(speaker.id) : undefined;
  if (!actor?.isNpc) return false;
  const names = actors.collectValues(actor, TemplateFlag.BaseData, HAS_NAME);
  if (!names.complete || names.values.includes(true)) return false;

  // An alias with an unknown fill counts only in the NPC's own plugin. The game's masters always have such an alias.
  const quests = order.readColumnsSync("QUST", ["formId", "aliases.id", "aliases.displayName"]).toObjects();
  return !quests.some(({ formId, "aliases.id": ids, "aliases.displayName": displayNames }) =>
    displayNames?.some((displayName, index) => {
      const verdict = displayName ? evaluator.verdict(evaluator.aliasList(formId!, ids![index] ?? -1), speaker) : "no";
      return verdict === "yes" || (verdict === "maybe" && order.ownerOf(formId!) === order.ownerOf(speaker.id));
    }),
  );
}
