import { checkAliases } from "../../dialogue/index.js";
import { type Rule, toViolation } from "../rule.js";

export const aliasCannotFill: Rule = {
  code: "alias-cannot-fill",
  severity: "error",
  summary: "A required alias cannot fill, so its quest does not start",
  explainsUnsaidLines: true,
  *check({ quests, evaluator }) {
    for (const quest of quests) {
      if (evaluator.isStoppedByAlias(quest.id)) yield toViolation(quest, checkAliases(evaluator, quest));
    }
  },
};
