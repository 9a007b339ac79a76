import type { Topic } from "../dialogue/index.js";
import type { LintContext } from "./context.js";
import type { Form, Rule, RuleViolation, Severity } from "./rule.js";

/** A violation with its rule, and with the defaults applied. */
export interface Violation extends Pick<RuleViolation, "message" | "fix"> {
  readonly rule: Rule;
  readonly form: Form | undefined;
  readonly severity: Severity;
  readonly plugin: string;
  readonly cause: unknown;
}

/** Runs `rules` in order. */
export async function runRules(context: LintContext, rules: readonly Rule[]): Promise<Violation[]> {
  const violations: Violation[] = [];
  for (const rule of rules) {
    for (const violation of await rule.check(context)) {
      const { form, message, fix, severity = rule.severity, cause = violation } = violation;
      const plugin = violation.plugin ?? getPluginName(form!);
      violations.push({ rule, form, message, fix, severity, plugin, cause });
      if (form && rule.explainsUnsaidLines) context.explainedForms.add(form);
    }
  }
  return violations;
}

/** Returns the name of the winning plugin of `form` or, for a topic without a record, that of its first line. */
function getPluginName(form: Form): string {
  return (form.record ?? (form as Topic).versions[0]).plugin.name;
}
