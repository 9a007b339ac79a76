import type { Rule } from "../rule.js";

export const questWithoutStoryNode: Rule = {
  code: "quest-without-story-node",
  severity: "error",
  summary: "A quest starts on an event, but no Story Manager node contains it",
  explainsUnsaidLines: true,
  *check(context) {
    for (const quest of context.quests) {
      if (!quest.lacksStoryNode) continue;
      yield {
        form: quest,
        message: `${quest.label} starts only on the event ${quest.event}, and no Story Manager node contains it.`,
        fix: "Add the quest to a Story Manager quest node, or clear its event.",
      };
    }
  },
};
