import type { Rule } from "../rule.js";

export const lineOrderDoubtful: Rule = {
  code: "line-order-doubtful",
  severity: "warning",
  summary: "The game and xEdit give a line different positions, or its position in the game is unknown",
  *check({ topics, scope }) {
    for (const topic of topics) {
      if (!topic.isMerged) continue;
      for (const { line, plugin, message } of topic.history.warnings) {
        if (line.isDeleted || !scope.plugins.includes(plugin)) continue;
        const fix =
          "Keep a non-partial record under its original topic, with a Previous Info (PNAM) that references an earlier line.";
        yield { form: line, message, fix, plugin: plugin.name, cause: message };
      }
    }
  },
};
