import { checkQuestExists } from "../../dialogue/index.js";
import { type Rule, toViolation } from "../rule.js";

export const topicWithoutQuest: Rule = {
  code: "topic-without-quest",
  severity: "error",
  summary: "A topic has no quest, or references one that does not exist",
  explainsUnsaidLines: true,
  *check(context) {
    for (const topic of context.topics) {
      // An override without a quest inherits it from the previous version, which is unknown if its master is missing.
      const gateResult = topic.record && (topic.quest ?? !topic.missingMaster) ? checkQuestExists(topic) : undefined;
      if (!gateResult) continue;
      const message = gateResult.detail.replace("Its topic", "The topic");
      yield {
        ...toViolation(topic, gateResult),
        message,
        severity: topic.hasLines && context.usesConditions(topic) ? "error" : "warning",
        cause: topic.quest,
      };
    }
  },
};
