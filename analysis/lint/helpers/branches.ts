import { getDescriptor } from "../../condition-functions/index.js";
import type { Comparison } from "../../conditions/index.js";
import { type Branch, isRunOnSpeaker, type Line } from "../../dialogue/index.js";
import { type LintContext, getActiveLines } from "../context.js";
import { cachePerContext } from "./cache.js";

/** Returns the branches that have lines. The Creation Kit leaves empty branches in plugins, and they are harmless. */
export const getUsedBranches = cachePerContext(({ branches }): readonly Branch[] =>
  branches.filter(({ topics, startingTopic }) => topics.some(({ hasLines }) => hasLines) || startingTopic?.hasLines),
);

export const getStartingLines = ({ startingTopic }: Branch): Line[] =>
  startingTopic ? getActiveLines(startingTopic) : [];

/** Returns true if no change of game state can make `line` invalid for an actor who has said it. */
export function isPermanentlyValid(context: LintContext, line: Line): boolean {
  const isImmutable = (condition: Comparison): boolean =>
    isRunOnSpeaker(condition) && getDescriptor(condition.query.function).isImmutable === true;
  return (
    context.evaluator.getComparisons(context.getListIds(line).at(-1)!).every(isImmutable) &&
    !line.hasRepeatLimit &&
    !line.runsScript
  );
}
