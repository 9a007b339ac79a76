import type { AliasFill, Evaluator, ExplainedVerdict } from "../../conditions/index.js";
import type { Quest } from "../model/types.js";

interface QuestStart {
  readonly running: ExplainedVerdict;
  /** True if the game state declares the quest running, which overrides the plugin data. */
  readonly isStated: boolean;
  /** True if only the Story Manager can start the quest and no node lists it. */
  readonly lacksStoryNode: boolean;
  /** The required aliases whose fill verdict is "no" or "maybe". */
  readonly unfilledAliases: readonly AliasFill[];
}

/** Evaluates whether `quest` can start in `evaluator.state`. */
export function evaluateQuestStart(evaluator: Evaluator, quest: Quest): QuestStart {
  const { groups, ...running } = evaluator.explain(evaluator.runningList(quest.id), evaluator.speakers.any);
  const isStated = running.verdict === "yes" && groups[0].conditions[0].basis === "stated";
  return {
    running,
    isStated,
    lacksStoryNode: running.verdict === "maybe" && quest.lacksStoryNode,
    unfilledAliases: evaluator.aliases(quest.id).filter(({ optional, fills }) => !optional && fills !== "yes"),
  };
}

export function isStoppedByAlias({ isStated, unfilledAliases }: QuestStart): boolean {
  return !isStated && unfilledAliases.some(({ fills }) => fills === "no");
}
