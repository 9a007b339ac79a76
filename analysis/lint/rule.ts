import type { LintContext } from "./context.js";
import type { Branch, GateResult, Line, Quest, Scene, Topic } from "../dialogue/index.js";

/** An error always prevents dialogue from working. A warning may be intended, or may depend on runtime state. */
export type Severity = "error" | "warning";

export type Form = Quest | Branch | Topic | Line | Scene;

/** One result of a rule. It identifies a form, or a plugin if it applies to no single form. */
export type RuleViolation = {
  readonly message: string;
  readonly fix: string;
  /** Defaults to the severity of the rule. */
  readonly severity?: Severity;
  /**
   * Violations of one rule with the same `cause` and plugin are merged into one finding, with the text of the first.
   */
  readonly cause?: unknown;
} & (
  | {
      readonly form: Form;
      /** The plugin in which to apply the fix. Defaults to the winning plugin of `form`. */
      readonly plugin?: string;
    }
  | { readonly form?: undefined; readonly plugin: string }
);

export interface Rule {
  /** Must not change: users pass it to `--ignore` in their CI configuration. */
  readonly code: string;
  readonly severity: Severity;
  readonly summary: string;
  /** The rule checks the files of the plugins in focus. No other plugin can cause its violations. */
  readonly checksFiles?: true;
  /** A violation can be the reason why the lines of its form are never said. */
  readonly explainsUnsaidLines?: true;
  check(context: LintContext): Iterable<RuleViolation> | Promise<Iterable<RuleViolation>>;
}

/** Converts a failed gate result to a violation, so that `lint` and `why` give the same message for the same cause. */
export function toViolation(form: Form, { detail, fix, plugin }: GateResult): RuleViolation {
  return { form, message: detail, fix: fix!, plugin: plugin ?? undefined };
}
