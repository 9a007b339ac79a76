// Analyzes conditions on quest stages. A quest's current stage is 0 or one of its defined stages.

import { type Comparison, type Evaluator, getOperator, type ListId, splitOrGroups } from "../../conditions/index.js";
import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import { getFunctionName, getExpectedBoolean, acceptsResult } from "./condition-shape.js";

interface UnknownStage {
  readonly quest: LoadOrderFormId;
  readonly stage: number;
  /** True if the condition never passes, false if it always passes. */
  readonly fails: boolean;
}

const isStageTest = (condition: Comparison): boolean =>
  getFunctionName(condition) === "GetStage" || getFunctionName(condition) === "GetStageDone";

/**
 * Returns the undefined stage that makes `condition` constant, if any. A range test with an undefined bound, such as
 * `>= 15`, is valid.
 */
export function findUnknownStage({ gameData }: Evaluator, condition: Comparison): UnknownStage | undefined {
  if (!isStageTest(condition)) return undefined;
  const isStageDoneTest = getFunctionName(condition) === "GetStageDone";
  const quest = condition.query.parameter1 as LoadOrderFormId;
  const outline = gameData.quests.get(quest);
  const stage = isStageDoneTest ? condition.query.parameter2 : condition.comparand;
  if (!outline || outline.isDeleted || typeof stage !== "number") return undefined;
  const { stages } = outline;
  if ((stage === 0 && !isStageDoneTest) || stages.some(({ index }) => index === stage)) return undefined;
  // A missing master that loads later may override the quest, and add the stage.
  if (gameData.forms.lastMissingPosition > gameData.order.getPluginOfRecord(gameData.order.get(quest)!).position)
    return undefined;
  if (isStageDoneTest) return { quest, stage, fails: getExpectedBoolean(condition) === true };
  const fails = !acceptsResult(condition, 0) && !stages.some(({ index }) => acceptsResult(condition, index));
  return fails || getOperator(condition.accepted) === "!=" ? { quest, stage, fails } : undefined;
}

/**
 * Returns a stage that `list` requires and its quest does not define. A stated fact for that stage takes precedence.
 */
export function findRequiredUnknownStage(evaluator: Evaluator, list: ListId): UnknownStage | undefined {
  const failingGroup = splitOrGroups(evaluator.getComparisons(list)).find(
    (group, index) =>
      group.every((condition) => findUnknownStage(evaluator, condition)?.fails) &&
      !evaluator.isGroupSatisfied(list, index, evaluator.speakers.any),
  );
  return failingGroup && findUnknownStage(evaluator, failingGroup[0]);
}

/**
 * Formats the conditions in `list` on the stages of `quest`, such as "stage >= 10 and < 20". Returns null if there are
 * none.
 */
export function formatStageRequirement(evaluator: Evaluator, list: ListId, quest: LoadOrderFormId): string | null {
  const tests = evaluator
    .getComparisons(list)
    .filter((test) => isStageTest(test) && test.query.parameter1 === quest && typeof test.comparand === "number");
  const clauses = tests.map(
    (test, index) => `${index === 0 ? "stage" : tests[index - 1].endsGroup ? "and" : "or"} ${formatStageTest(test)}`,
  );
  return clauses.join(" ") || null;
}

function formatStageTest(test: Comparison): string {
  const { query, accepted, comparand } = test;
  if (getFunctionName(test) === "GetStageDone")
    return `${query.parameter2 as number} ${getExpectedBoolean(test) ? "done" : "not done"}`;
  const operator = getOperator(accepted);
  return `${operator === "==" ? "" : `${operator} `}${comparand as number}`;
}
