import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { Rule } from "../rule.js";

export const continueWithoutLink: Rule = {
  code: "continue-without-link",
  severity: "warning",
  summary: "A line has Invisible Continue, and no line to continue with",
  *check(context) {
    const canHaveLines = (id: LoadOrderFormId): boolean => {
      const topic = context.model.findTopic(id);
      return !topic || topic.missingMaster !== undefined || topic.hasLines;
    };
    for (const line of context.lines) {
      if (
        !line.has("invisibleContinue") ||
        line.has("goodbye") ||
        line.topic.kind === "shared" ||
        line.links.some(canHaveLines)
      )
        continue;
      yield {
        form: line,
        message: `The line has Invisible Continue, but ${line.links.length === 0 ? "links to no topic" : "its linked topic has no lines"}.`,
        fix: "Link it to the topic that should follow, or clear Invisible Continue.",
        cause: line.topic,
      };
    }
  },
};
