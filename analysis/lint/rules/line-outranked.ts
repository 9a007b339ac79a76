import { deduplicate, findOutrankedLines, type Quest } from "../../dialogue/index.js";
import { isSpokenByScript } from "../../voices/index.js";
import { describeValidity } from "../helpers/shadowed-lines.js";
import type { Rule } from "../rule.js";

export const lineOutranked: Rule = {
  code: "line-outranked",
  severity: "warning",
  summary: "A quest of higher priority always has a valid line for the same bark",
  explainsUnsaidLines: true,
  *check(context) {
    const { dialogue, model, scope } = context;
    // A quest without stages cannot stop itself.
    const isAlwaysRunning = (quest: Quest): boolean =>
      quest.isStartGameEnabled && context.getQuestData(quest)!.stages.length === 0;
    const barks = context.topics.filter(({ kind, subtypeCode }) => kind === "bark" && subtypeCode !== "RUMO");
    for (const subtype of deduplicate(barks.map(({ subtypeCode }) => subtypeCode))) {
      for (const [line, winners] of findOutrankedLines(dialogue, model.getTopicsBySubtype(subtype), isAlwaysRunning)) {
        const lineInScope = [line, ...winners].find((candidate) => scope.has(candidate));
        if (!lineInScope || isSpokenByScript(model, line.topic)) continue;
        const [quest, winningQuest] = [line.quest!, winners[0].quest!];
        yield {
          form: line,
          message: `${winningQuest.label} has the higher priority (${winningQuest.priority} > ${quest.priority}), and ${describeValidity(winners)}.`,
          fix: `Raise the priority of ${quest.label}, or restrict the conditions of the other line.`,
          plugin: lineInScope.plugin.name,
          cause: winners[0],
        };
      }
    }
  },
};
