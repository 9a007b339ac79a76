import { describeValidity, getShadowedLines } from "../helpers/shadowed-lines.js";
import type { Rule } from "../rule.js";

export const lineShadowed: Rule = {
  code: "line-shadowed",
  severity: "warning",
  summary: "An earlier line of the topic is valid whenever this one is",
  explainsUnsaidLines: true,
  *check(context) {
    for (const shadowed of getShadowedLines(context)) {
      if (shadowed.cause.has("random")) continue;
      yield {
        ...shadowed,
        message: `The line is never said: ${describeValidity(shadowed.winners)}, and comes earlier in the topic.`,
        fix: "Move this line before the earlier line, or restrict the earlier line's conditions. For a random choice between them, set Random on both.",
      };
    }
  },
};
