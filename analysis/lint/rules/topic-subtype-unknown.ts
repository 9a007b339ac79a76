import { describeUnreachableTopic } from "../../dialogue/index.js";
import { type Rule, toViolation } from "../rule.js";

export const topicSubtypeUnknown: Rule = {
  code: "topic-subtype-unknown",
  severity: "error",
  summary: "A topic has a subtype that the game does not define",
  explainsUnsaidLines: true,
  *check({ topics, model }) {
    for (const topic of topics) {
      if (!topic.record || topic.kind !== "unknown" || topic.isUnknown) continue;
      // Links, scenes, packages and scripts select a topic by its FormID.
      const isNeverUsed = topic.hasLines && model.evaluateReachability(topic) === "no";
      yield {
        ...toViolation(topic, describeUnreachableTopic(model, topic)),
        severity: isNeverUsed ? "error" : "warning",
      };
    }
  },
};
