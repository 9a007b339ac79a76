// Static properties of a condition, which depend on neither the speaker nor the game state.

import { accepts, type Comparison } from "../../conditions/index.js";

export const getFunctionName = ({ query }: Comparison): string => query.function.name;

export const isRunOnSpeaker = ({ query }: Comparison): boolean => query.runOn?.kind === "speaker";

/** Returns whether the condition passes if its function returns `result`, or undefined if the comparand is a global. */
export function acceptsResult({ accepted, comparand }: Comparison, result: number): boolean | undefined {
  return typeof comparand === "number" ? accepts(accepted, result, comparand) : undefined;
}

/** Returns the value of a boolean function for which `condition` passes, or undefined if both or neither pass. */
export function getExpectedBoolean(condition: Comparison): boolean | undefined {
  const acceptsTrue = acceptsResult(condition, 1);
  return acceptsTrue === acceptsResult(condition, 0) ? undefined : acceptsTrue;
}
