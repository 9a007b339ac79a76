import { describeValidity, getShadowedLines } from "../helpers/shadowed-lines.js";
import type { Rule } from "../rule.js";

export const lineOutsidePool: Rule = {
  code: "line-outside-pool",
  severity: "warning",
  summary: "A line is outside the preceding random pool, which has a valid line whenever this one is valid",
  explainsUnsaidLines: true,
  *check(context) {
    for (const shadowed of getShadowedLines(context)) {
      const { form: line, cause: poolLine } = shadowed;
      if (!poolLine.has("random")) continue;
      const [cause, fix] = line.has("random")
        ? ["Random End closes the pool before this line", "Move Random End to the last line of the pool."]
        : [
            "The line is not Random, and comes after a random pool",
            "Set Random on this line too, or move it before the pool.",
          ];
      yield {
        ...shadowed,
        message: `${cause}, and ${describeValidity(shadowed.winners)}.`,
        fix,
      };
    }
  },
};
