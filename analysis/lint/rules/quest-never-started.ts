import type { Rule } from "../rule.js";

export const questNeverStarted: Rule = {
  code: "quest-never-started",
  severity: "warning",
  summary: "Nothing in the plugins starts a quest that has dialogue",
  *check(context) {
    const { scope, model, order } = context;
    const manuallyStartedQuests = context.quests.filter((quest) => {
      const { startGameEnabled, hasEvent } = context.getQuestData(quest)!;
      return scope.has(quest) && !quest.missingMaster && !startGameEnabled && !hasEvent;
    });
    if (manuallyStartedQuests.length === 0) return;
    const path = "stages.logEntries.nextQuest";
    const nextQuestIds = new Set(order.readColumnsSync("QUST", [path]).getColumn(path).items.items.values);
    for (const quest of manuallyStartedQuests) {
      if (nextQuestIds.has(quest.id) || model.storyQuests.has(quest.id)) continue;
      if (model.scriptReferences.findReferences(quest).length > 0) continue;
      yield {
        form: quest,
        message: `${quest.label} is not Start Game Enabled, has no event, and no script property of another record references it.`,
        fix: "Set Start Game Enabled and generate a SEQ file, or start the quest from a script.",
      };
    }
  },
};
