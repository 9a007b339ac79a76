import { GOLD, PLAYER_BASE } from "../../../bindings/conditions/index.js";
import type { Comparison } from "../../conditions/index.js";
import { acceptsResult, getExpectedBoolean, isLine, isRunOnSpeaker } from "../../dialogue/index.js";
import { getRecordCondition } from "../context.js";
import type { Rule } from "../rule.js";

function classifySuspectRunOn(condition: Comparison): "identity" | "gold" | undefined {
  if (!isRunOnSpeaker(condition)) return undefined;
  const { function: conditionFunction, parameter1 } = condition.query;
  if (conditionFunction.name === "GetIsID")
    return parameter1 === PLAYER_BASE && getExpectedBoolean(condition) ? "identity" : undefined;
  const isGoldTest =
    conditionFunction.name === "GetGold" || (conditionFunction.name === "GetItemCount" && parameter1 === GOLD);
  return isGoldTest && acceptsResult(condition, 0) !== true ? "gold" : undefined;
}

export const runOnSuspect: Rule = {
  code: "run-on-suspect",
  severity: "warning",
  summary: "A condition that appears intended for the player runs on the speaker",
  *check({ conditionLists }) {
    for (const { form, quest, conditions } of conditionLists) {
      const index = conditions.findIndex(classifySuspectRunOn);
      if (index < 0) continue;
      const text = String(getRecordCondition(form, index));
      const cause = `${quest?.id} ${text}`;
      if (classifySuspectRunOn(conditions[index]) === "identity") {
        yield {
          form,
          message: `${text} tests whether the speaker is the player.`,
          fix: "Set Run On to Target.",
          cause,
        };
      } else if (isLine(form) && form.topic.kind === "conversation") {
        yield {
          form,
          message: `${text} counts the speaker's gold, not the player's.`,
          fix: "Set Run On to Player.",
          cause,
        };
      }
    }
  },
};
