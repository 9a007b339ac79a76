import { findUnknownStage, formatList } from "../../dialogue/index.js";
import { collectConditionViolations } from "../helpers/condition-violations.js";
import type { Rule } from "../rule.js";

export const stageUnknown: Rule = {
  code: "stage-unknown",
  severity: "error",
  summary: "A condition references a stage that its quest does not have",
  explainsUnsaidLines: true,
  check: (context) =>
    collectConditionViolations(context, (condition) => {
      const unknownStage = findUnknownStage(context.evaluator, condition);
      if (!unknownStage) return null;
      const id = unknownStage.quest;
      const stages = context.evaluator.gameData.quests.get(id)!.stages.map(({ index }) => String(index));
      return (text, isRequired) => ({
        message: `${text} ${unknownStage.fails ? "never" : "always"} passes: ${context.getLabel(id)} has no stage ${unknownStage.stage}.`,
        fix: stages.length > 0 ? `Add the stage, or use one of ${formatList(stages)}.` : "Add the stage to the quest.",
        severity: unknownStage.fails && isRequired ? "error" : "warning",
        cause: `${id} ${unknownStage.stage} ${unknownStage.fails && isRequired}`,
      });
    }),
};
