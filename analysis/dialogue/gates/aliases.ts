import type { Evaluator } from "../../conditions/index.js";
import type { Quest } from "../model/types.js";
import { isStoppedByAlias, evaluateQuestStart } from "../selection/quest-start.js";
import { formatList, capitalizeSentence } from "./format.js";
import { type GateResult, toWarning, createFailResult, createPassResult, createUnknownResult } from "./gate.js";

/** A quest does not start unless every alias without Optional fills. */
export function checkAliases(evaluator: Evaluator, quest: Quest | undefined): GateResult {
  if (quest?.isUnknown) return toWarning(createUnknownResult("Not checked: the quest is not loaded."));
  const required = quest ? evaluator.aliases(quest.id).filter(({ optional }) => !optional) : [];
  if (!quest || required.length === 0) return createPassResult("The quest has no required alias.");

  const start = evaluateQuestStart(evaluator, quest);
  const { unfilledAliases, isStated } = start;
  if (isStated)
    return createPassResult("The game state declares the quest running, so its required aliases are filled.");
  if (unfilledAliases.length === 0) {
    return createPassResult(
      `${formatList(required.map(({ name }) => name))} ${required.length === 1 ? "does" : "do"} not prevent the quest from starting.`,
    );
  }

  const plugin = quest.record!.plugin.name;
  if (isStoppedByAlias(start)) {
    const { name, reason } = unfilledAliases.find(({ fills }) => fills === "no")!;
    const detail = `The required alias ${name} cannot fill, so ${quest.label} does not start. ${capitalizeSentence(reason)}`;
    return createFailResult(detail, `Set a valid fill for the alias ${name}, or make it Optional.`, plugin);
  }
  const aliasDescriptions = formatList(unfilledAliases.map(({ name, reason }) => `${name} (${reason})`));
  return toWarning({
    verdict: "maybe",
    detail: `${quest.label} starts only if these aliases fill: ${aliasDescriptions}.`,
    fix: `If the quest does not start, "sqv ${quest.label}" in the console shows the empty alias. Make that alias Optional.`,
    plugin,
  });
}
