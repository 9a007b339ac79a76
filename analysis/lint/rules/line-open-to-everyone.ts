import { isRunOnSpeaker } from "../../dialogue/index.js";
import type { Rule } from "../rule.js";

export const lineOpenToEveryone: Rule = {
  code: "line-open-to-everyone",
  severity: "warning",
  summary: "No condition restricts the speaker of a menu topic, a greeting or a bark",
  *check(context) {
    const { lines, model } = context;
    for (const line of lines) {
      const { topic, quest } = line;
      if (topic.kind === "scene" || topic.kind === "shared") continue;
      if (context.getListIds(line).some((list) => context.evaluator.getComparisons(list).some(isRunOnSpeaker)))
        continue;
      if (topic.missingMaster || !quest?.record) continue;
      const entryKind = model.graph.getRootEdges(topic).find(({ kind }) => kind !== "scene")?.kind;
      if (!entryKind || model.scriptReferences.findReferences(topic).length > 0) continue;
      const effect =
        entryKind === "bark"
          ? `can say it as ${topic.subtype}`
          : entryKind === "menu"
            ? "offers it in the dialogue menu"
            : "starts a conversation with it";
      yield {
        form: line,
        message: `No condition of the line or of ${quest.label} tests the speaker, so every NPC ${effect}.`,
        fix: "Add a condition such as GetIsID or GetIsVoiceType, to the line or to the quest's dialogue conditions.",
        cause: quest,
      };
    }
  },
};
