import type { LoadOrder } from "../../../bindings/load-order/index.js";
import { formatComparison } from "../../conditions/index.js";
import type { NamedRef } from "../model/summaries.js";
import type { OwnedClause } from "../selection/validity.js";
import { deduplicate, formatList } from "./format.js";

/** One of several requirements that cannot hold together. */
export interface ConflictingConditions {
  /** The line, scene or package that has the conditions. */
  readonly owner: NamedRef;
  /** Such as `GetStage(MQ101) == 20`. Conditions that already have a verdict are left out. */
  readonly conditions: string;
  /** False for the conditions of a line that would be selected instead. */
  readonly mustPass: boolean;
}

export function summarizeConflict(order: LoadOrder, clauses: readonly OwnedClause[]): ConflictingConditions[] {
  return clauses.map(({ terms, owner: { key, label }, shouldPass }) => {
    const groups = (shouldPass ? [terms.flat()] : terms).map((group) =>
      group.map(({ condition }) => formatComparison(condition!, order)).join(" OR "),
    );
    return { owner: { key, label }, conditions: groups.join(" AND "), mustPass: shouldPass };
  });
}

/** Returns a clause such as "A must pass for First and B must fail for Second". */
export function formatConflict(conflict: readonly ConflictingConditions[]): string {
  const clauses = conflict.map(({ owner, conditions, mustPass }) =>
    conditions === ""
      ? `${owner.label} must be invalid`
      : `${conditions} must ${mustPass ? "pass" : "fail"} for ${owner.label}`,
  );
  return formatList(deduplicate(clauses));
}
