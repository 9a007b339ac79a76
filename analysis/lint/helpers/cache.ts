import type { LintContext } from "../context.js";

/** Wraps `compute` so that it runs once per lint run, however many rules use its result. */
export function cachePerContext<Result>(compute: (context: LintContext) => Result): (context: LintContext) => Result {
  const results = new WeakMap<LintContext, Result>();
  return (context) => results.getOrInsertComputed(context, compute);
}
