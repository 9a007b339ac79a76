import { MAYBE, NO, Outcome, YES } from "../../assembly/conditions/layout.js";

export { MAYBE, NO, Outcome, YES };

/** `maybe` means that the plugins and the game state do not determine the result. */
export type Verdict = "yes" | "no" | "maybe";

/** Indexed by the verdict codes of bulk results: `NO`, `MAYBE` and `YES`. */
export const VERDICTS: readonly Verdict[] = ["no", "maybe", "yes"];

/** Returns the three-valued OR of `verdicts`, which is `no` if there are none. */
export function orVerdicts(verdicts: Iterable<Verdict>): Verdict {
  let code = NO;
  for (const verdict of verdicts) code = Math.max(code, VERDICTS.indexOf(verdict));
  return VERDICTS[code];
}
