import { checkBranch } from "../../dialogue/index.js";
import { type Rule, toViolation } from "../rule.js";

export const topicWithoutBranch: Rule = {
  code: "topic-without-branch",
  severity: "warning",
  summary: "A topic of player dialogue has no branch, or references one that does not exist",
  *check({ topics, order }) {
    for (const topic of topics) {
      if (topic.subtypeCode !== "CUST" || topic.branch || topic.missingMaster || !topic.hasLines) continue;
      const gateResult = checkBranch(order, topic);
      if (gateResult.verdict !== "no") continue;
      const message = gateResult.detail.replace("Its topic", "The topic");
      yield { ...toViolation(topic, gateResult), message, cause: topic.branchId || topic.quest };
    }
  },
};
