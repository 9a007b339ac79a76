import { formatLineReference } from "../../dialogue/index.js";
import { getTopicsWithOverrides } from "../helpers/overrides.js";
import type { Rule } from "../rule.js";

export const lineMovedByOverride: Rule = {
  code: "line-moved-by-override",
  severity: "warning",
  summary: "An override changes the position of a line in its topic",
  *check(context) {
    for (const topic of getTopicsWithOverrides(context)) {
      for (const { line, plugin, action, after } of topic.history.changes) {
        if (action !== "moved" || line.isDeleted || line.plugin !== plugin || !context.scope.has(line)) continue;
        const newPosition = after ? `after ${formatLineReference(after)}` : "to the start of its topic";
        const cause = line.record.previous === undefined ? " has no PNAM, and so" : "";
        yield {
          form: line,
          message: `The override in ${plugin.name}${cause} moves the line ${newPosition}. That can change which line is said.`,
          fix: "If that is not intended, set the override's Previous Info (PNAM) to the line that came before it.",
          cause: topic,
        };
      }
    }
  },
};
