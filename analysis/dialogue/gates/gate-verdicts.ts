// The verdict of each gate that decides whether a line fires. A line's verdict is the worst of them. The `check`
// functions only describe these verdicts, so that queries which print no gates format no text.

import { MAYBE, NO, YES } from "../../../bindings/conditions/index.js";
import type { Line } from "../model/types.js";
import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import { evaluateTopicExists } from "../selection/validity.js";

/** The verdict codes of the gates, by the verdict that they count towards. */
export interface GateCodes {
  readonly conditions: Readonly<Record<"quest-conditions" | "conditions", number>>;
  readonly reachable: Readonly<
    Record<"record" | "quest-running" | "aliases" | "branch" | "reachability" | "order", number>
  >;
}

export type DecidingGateName = keyof GateCodes["conditions"] | keyof GateCodes["reachable"];

export const getWorstCode = (codes: Readonly<Record<string, number>>): number => Math.min(...Object.values(codes));

export function evaluateGates(evaluation: SpeakerEvaluation, line: Line): GateCodes {
  const { topic, quest } = line;
  const topicCode = evaluation.dependsOnLoadOrder(topic) ? MAYBE : evaluateTopicExists(topic);
  const record = Math.min(evaluation.evaluateLineExists(line), topicCode);
  // The line that uses a shared info passes or fails the other gates in its place.
  if (evaluation.isSharedInfo(line)) {
    const { verdictCode: reachability } = evaluation.findBestSharedInfoUser(line);
    return {
      conditions: { "quest-conditions": YES, conditions: YES },
      reachable: { record, "quest-running": YES, aliases: YES, branch: YES, reachability, order: YES },
    };
  }

  const aliases = quest ? evaluation.evaluateAliases(quest) : YES;
  const startedCode = quest ? evaluation.evaluateQuestStarted(quest) : topic.isUnknown ? MAYBE : NO;
  // A Start Game Enabled quest is `MAYBE` if an alias keeps it from starting, which is the other gate's failure.
  const startsWithGame = aliases === NO && !quest!.event && quest!.record!.questFlags.includes("startGameEnabled");
  const relaxForTopic = (code: number): number => (topicCode === MAYBE ? Math.max(code, MAYBE) : code);
  const reachability = relaxForTopic(evaluation.paths.evaluate(line));
  return {
    conditions: {
      "quest-conditions": evaluation.evaluateQuestConditions(topic),
      conditions: evaluation.evaluateLineConditions(line),
    },
    reachable: {
      record,
      "quest-running": relaxForTopic(startedCode === MAYBE && startsWithGame ? YES : startedCode),
      aliases: relaxForTopic(aliases),
      branch: relaxForTopic(evaluation.evaluateBranch(topic)),
      reachability: evaluation.dependsOnLoadOrder(topic.branch) ? Math.max(reachability, MAYBE) : reachability,
      order: record === NO && line.isDeleted ? YES : evaluation.selection.evaluateOrder(line),
    },
  };
}

export function evaluateLine(evaluation: SpeakerEvaluation, line: Line): number {
  const { conditions, reachable } = evaluateGates(evaluation, line);
  return Math.min(getWorstCode(conditions), getWorstCode(reachable));
}
