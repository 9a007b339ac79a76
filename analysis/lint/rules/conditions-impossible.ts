import { formatList } from "../../dialogue/index.js";
import { getRecordCondition } from "../context.js";
import type { Rule } from "../rule.js";

export const conditionsImpossible: Rule = {
  code: "conditions-impossible",
  severity: "error",
  summary: "A line's conditions, with its quest's, can never all pass",
  explainsUnsaidLines: true,
  *check(context) {
    const { lines, evaluator } = context;
    for (const line of lines) {
      const listIds = context.getListIds(line);
      const conflictSet = evaluator.contradiction(listIds);
      if (!conflictSet || !context.usesConditions(line.topic)) continue;
      const lineListId = listIds.at(-1);
      const isQuestOnly = conflictSet.every(({ list }) => list !== lineListId);
      const conditionTexts = conflictSet.map(({ list, index }) =>
        list === lineListId
          ? String(getRecordCondition(line, index))
          : `${isQuestOnly ? "" : "the quest's "}${getRecordCondition(line.quest!, index)}`,
      );
      const isSingleCondition = conditionTexts.length === 1;
      yield {
        form: isQuestOnly ? line.quest! : line,
        message: `${formatList(conditionTexts)} ${isSingleCondition ? "can never pass" : "cannot pass together"}.`,
        fix: isSingleCondition
          ? "Correct the comparison."
          : "If either condition is sufficient, set OR on the first. Otherwise remove one.",
        // A patch can disable a line of another plugin this way on purpose.
        severity: line.origin === line.plugin.name ? "error" : "warning",
        cause: `${line.topic.questId} ${conditionTexts.join()}`,
      };
    }
  },
};
