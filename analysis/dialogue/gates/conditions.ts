import { NO } from "../../../bindings/conditions/index.js";
import {
  type Clause,
  type Comparison,
  type ConditionResult,
  findConflict,
  formatComparison,
  listClauseConditions,
  type ListExplanation,
  type ListId,
  minimizeConflict,
} from "../../conditions/index.js";
import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import type { Line } from "../model/types.js";
import { findRequiredUnknownStage } from "../selection/stages.js";
import { formatList } from "./format.js";
import { type GateResult, createPassResult, createUnknownResult, toPlainGroups } from "./gate.js";

export function checkQuestConditions(evaluation: SpeakerEvaluation, { topic, quest }: Line): GateResult {
  const list = evaluation.context.lists.getQuestList(topic);
  if (topic.isUnknown || quest?.isUnknown) return createUnknownResult("Not known: the quest is not loaded.");
  if (list === undefined || !quest?.record) return createPassResult("None.");
  const isFailing = evaluation.evaluateQuestConditions(topic) === NO;
  return checkList(
    evaluation,
    [list],
    isFailing,
    quest.record.plugin.name,
    `the dialogue conditions of ${quest.label}`,
  );
}

export function checkLineConditions(evaluation: SpeakerEvaluation, line: Line): GateResult {
  const lists = evaluation.context.lists.getValidityLists(line);
  const isFailing = evaluation.evaluateLineConditions(line) === NO;
  return checkList(evaluation, lists, isFailing, line.plugin.name, "the line's conditions");
}

/** Explains the last of `jointLists`, which must all pass at the same time. */
function checkList(
  evaluation: SpeakerEvaluation,
  jointLists: ListId[],
  isFailing: boolean,
  plugin: string,
  listDescription: string,
): GateResult {
  const { evaluator, speaker, context } = evaluation;
  const list = jointLists.at(-1)!;
  const explanation = evaluator.explain(list, speaker);
  const { groups, verdict } = explanation;
  const result = { ...explanation, groups: toPlainGroups(groups) };
  if (verdict === "yes") return { ...result, detail: groups.length === 0 ? "None." : "All conditions pass." };
  if (verdict === "maybe" && !isFailing)
    return { ...result, detail: "The plugins and the stated facts do not determine the result." };

  const describeConflict = (conditions: readonly Comparison[], scope: string): GateResult => {
    const texts = conditions.map((condition) => formatComparison(condition, context.order));
    const detail = `${formatList(texts)} can never pass${texts.length > 1 ? " together" : ""}${scope}.`;
    const fix =
      texts.length > 1 ? `If one of them is sufficient, set the OR flag on ${texts[0]}.` : "Correct the comparison.";
    return { ...result, verdict: "no", dependsOn: [], detail, fix, plugin };
  };
  const contradiction = evaluator.contradiction(jointLists);
  if (contradiction?.some((condition) => condition.list === list))
    return describeConflict(
      contradiction.map((item) => evaluator.getComparisons(item.list)[item.index]),
      "",
    );

  const unknownStage = findRequiredUnknownStage(evaluator, list);
  if (unknownStage) {
    const quest = evaluator.gameData.forms.getLabel(unknownStage.quest);
    const detail = `The conditions require stage ${unknownStage.stage}, which ${quest} does not have.`;
    return {
      ...result,
      verdict: "no",
      dependsOn: [],
      detail,
      fix: `Add the stage, or change ${listDescription}.`,
      plugin,
    };
  }

  if (verdict === "maybe") {
    const findListConflict = (lists: ListId[]): Clause[] | undefined =>
      findConflict(evaluator.encoder.encodePass(evaluator.evaluateConditions(lists, speaker)));
    const conflict = findListConflict([list]) ?? findListConflict(jointLists) ?? [];
    return describeConflict(
      minimizeConflict(conflict).flatMap(listClauseConditions),
      " for this speaker in this state",
    );
  }

  const decidingGroups = groups.filter((group) => group.verdict === "no");
  const texts = formatList(decidingGroups.map((group) => group.conditions.map(({ text }) => text).join(" OR ")));
  return {
    ...result,
    detail: `${texts} ${decidingGroups.length === 1 ? "fails" : "fail"}.`,
    fix: suggestFix(flattenConditions(decidingGroups), listDescription),
    plugin,
  };
}

const flattenConditions = (groups: ListExplanation["groups"]): ConditionResult[] =>
  groups.flatMap((item) => item.conditions);

function suggestFix(failing: readonly ConditionResult[], listDescription: string): string {
  if (failing.every(({ basis }) => basis === "stated")) return `Change the stated facts, or ${listDescription}.`;
  if (failing.every(({ basis }) => basis === "plugins"))
    return `Change ${listDescription}, or the actor, so that they match.`;
  const facts = failing.flatMap(({ fact }) => fact ?? []);
  return `Change ${listDescription}${facts.length > 0 ? `, or make sure that the game reaches the state ${formatList(facts)}` : ""}.`;
}
