// Joins the verdict of each deciding gate with its description.

import { MAYBE, VERDICTS } from "../../../bindings/conditions/index.js";
import type { DialogueForm, Line } from "../model/types.js";
import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import { checkAliases } from "./aliases.js";
import { checkBranch } from "./branch.js";
import { checkLineConditions, checkQuestConditions } from "./conditions.js";
import { createGate, createPassResult, type Gate, type GateResult } from "./gate.js";
import type { DecidingGateName, GateCodes } from "./gate-verdicts.js";
import { checkOrder } from "./order.js";
import { checkQuestRunning } from "./quest-running.js";
import { checkReachability, checkSharedInfoUse } from "./reachability.js";
import { checkRecord } from "./record.js";

const SHARED_INFO_RULE = "The game ignores a shared info's own conditions.";
const SHARED_CONDITIONS = createPassResult("Only the conditions of the line that uses this shared info apply.");

interface GateDescription {
  check(evaluation: SpeakerEvaluation, line: Line): GateResult;
  /** Replaces `check` for a shared info. */
  checkShared?(evaluation: SpeakerEvaluation, line: Line): GateResult;
  /** The records that the gate reads. */
  listForms(line: Line): (DialogueForm | undefined)[];
}

const DESCRIPTIONS: Readonly<Record<DecidingGateName, GateDescription>> = {
  record: { check: (_, line) => checkRecord(line), listForms: (line) => [line, line.topic] },
  "quest-running": {
    check: ({ evaluator }, { topic }) => checkQuestRunning(evaluator, topic),
    checkShared: () => createPassResult("Only the quest of the line that uses this shared info must be running."),
    listForms: ({ quest, topic }) => [quest, topic],
  },
  aliases: {
    check: ({ evaluator }, { quest }) => checkAliases(evaluator, quest),
    checkShared: ({ evaluator }) => checkAliases(evaluator, undefined),
    listForms: ({ topic }) => [topic],
  },
  branch: {
    check: ({ context }, { topic }) => checkBranch(context.order, topic),
    checkShared: ({ context }, { topic }) => ({ ...checkBranch(context.order, topic), fix: null }),
    listForms: ({ topic }) => [topic.branch, topic],
  },
  reachability: {
    check: checkReachability,
    checkShared: checkSharedInfoUse,
    listForms: ({ topic }) => [topic.branch, topic],
  },
  "quest-conditions": {
    check: checkQuestConditions,
    checkShared: () => SHARED_CONDITIONS,
    listForms: ({ quest }) => [quest],
  },
  conditions: {
    check: checkLineConditions,
    checkShared: () => ({ ...SHARED_CONDITIONS, unverified: [SHARED_INFO_RULE] }),
    listForms: (line) => [line],
  },
  order: { check: checkOrder, checkShared: () => createPassResult("Does not apply."), listForms: () => [] },
};

export function checkDecidingGate(
  evaluation: SpeakerEvaluation,
  line: Line,
  name: DecidingGateName,
  codes: GateCodes,
): Gate {
  const { check, checkShared = check, listForms } = DESCRIPTIONS[name];
  const counts = name in codes.conditions ? "conditions" : "reachable";
  const verdictCode = { ...codes.conditions, ...codes.reachable }[name];
  const result = (evaluation.isSharedInfo(line) ? checkShared : check)(evaluation, line);
  const form = verdictCode === MAYBE ? listForms(line).find((item) => evaluation.dependsOnLoadOrder(item)) : undefined;
  if (!form)
    return createGate(
      name,
      counts,
      result.counts === "warning" ? result : { ...result, verdict: VERDICTS[verdictCode] },
    );

  const [earlier, later] = evaluation.context.orderDependence.findOverridingPlugins(form)!;
  const detail = `${earlier.name} and ${later.name} both override ${form.label}, and their load order is unknown. If ${later.name} loads last: ${result.detail}`;
  return createGate(name, counts, { ...result, counts, verdict: "maybe", detail, fix: null, plugin: null });
}
