import type { Rule } from "../rule.js";

export const linkAfterGoodbye: Rule = {
  code: "link-after-goodbye",
  severity: "warning",
  summary: "A line has both links and Goodbye",
  *check({ lines }) {
    for (const line of lines) {
      if (!line.has("goodbye") || line.links.length === 0) continue;
      yield {
        form: line,
        message: "Goodbye ends the conversation, so the topics that the line links to are never offered.",
        fix: "Clear Goodbye, or remove the links.",
        cause: line.topic,
      };
    }
  },
};
