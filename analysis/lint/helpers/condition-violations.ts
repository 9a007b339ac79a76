import { type Argument, getParameterKind, type Query } from "../../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import { PARAMETER_TYPES, type ParameterKind } from "../../../schema/conditions/index.js";
import { isLine } from "../../dialogue/index.js";
import type { Comparison } from "../../conditions/index.js";
import { type LintContext, getRecordCondition } from "../context.js";
import type { RuleViolation } from "../rule.js";

/** Creates a violation from the text of a condition. It is deferred because formatting the text decodes the record. */
export type ViolationFactory = (
  text: string,
  /** True if the game requires the condition to pass: it is in no OR group and in no unspoken shared info. */
  isRequired: boolean,
) => Pick<RuleViolation, "message" | "fix" | "severity" | "cause">;

/** Calls `checkCondition` on every condition in scope, and creates a violation for each non-null result. */
export function collectConditionViolations(
  context: LintContext,
  checkCondition: (condition: Comparison) => ViolationFactory | null,
): RuleViolation[] {
  const violations: RuleViolation[] = [];
  for (const { form, conditions } of context.conditionLists) {
    for (let index = 0; index < conditions.length; index++) {
      const createViolation = checkCondition(conditions[index]);
      if (!createViolation) continue;
      const isOutsideOrGroup = conditions[index].endsGroup && (index === 0 || conditions[index - 1].endsGroup);
      const isRequired = isOutsideOrGroup && (!isLine(form) || context.usesConditions(form.topic));
      violations.push({ form, ...createViolation(String(getRecordCondition(form, index)), isRequired) });
    }
  }
  return violations;
}

/** Like `collectConditionViolations`, but calls `checkQuery` once for each distinct query, including those for globals. */
export function collectQueryViolations(
  context: LintContext,
  checkQuery: (query: Query) => ViolationFactory | null,
): RuleViolation[] {
  const resultsByQuery = new Map<Query, ViolationFactory | null>();
  return collectConditionViolations(
    context,
    ({ query, comparand }) =>
      resultsByQuery.getOrInsertComputed(query, checkQuery) ??
      (typeof comparand === "number" ? null : resultsByQuery.getOrInsertComputed(comparand, checkQuery)),
  );
}

interface QueryForm {
  readonly id: LoadOrderFormId;
  /** The record types that are valid for it. Empty if any type is. */
  readonly types: readonly string[];
}

/** Returns the non-null forms in the run-on and the parameters of `query`. */
export function listQueryForms({ function: conditionFunction, runOn, parameter1, parameter2 }: Query): QueryForm[] {
  const toForms = (argument: Argument | undefined, kind: ParameterKind | undefined): QueryForm[] => {
    if (!kind || !("targets" in kind)) return [];
    const id =
      typeof argument === "object" ? argument.kind === "form" && argument.id : kind.valueType === "form" && argument;
    return id ? [{ id: id as LoadOrderFormId, types: kind.targets }] : [];
  };
  return [
    ...toForms(runOn, PARAMETER_TYPES.reference),
    ...toForms(parameter1, getParameterKind(conditionFunction, 0, 0)),
    ...toForms(parameter2, getParameterKind(conditionFunction, 1, parameter1)),
  ];
}
