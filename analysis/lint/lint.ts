import type { FormKey } from "../../bindings/formid/index.js";
import { type Dialogue, formatExcerpt, isLine, isTopic, OrderDependence } from "../dialogue/index.js";
import { createScope, findSubjectPlugin, listLoadedPlugins, type ScopeOptions } from "../voices/index.js";
import { LintContext } from "./context.js";
import { assignViolationsToMods, overridesLoadedRecord, selectPluginViolations } from "./attribution.js";
import { IgnoreList } from "./ignore-list.js";
import type { Form, Rule, Severity } from "./rule.js";
import { runRules, type Violation } from "./run-rules.js";
import { lineNeverSaid } from "./rules/line-never-said.js";
import { RULES } from "./registry.js";

export interface LintOptions extends ScopeOptions {
  /**
   * Findings to omit. Each entry is a rule code, a record, a plugin name or "code:record". A quest, branch or topic
   * includes the records that it contains.
   */
  readonly ignore?: readonly string[];
}

export interface LintFinding {
  readonly code: string;
  readonly severity: Severity;
  /** The form key of the record, or null for a finding about the whole plugin. */
  readonly key: FormKey | null;
  /** The name of the plugin in which to apply the fix. */
  readonly plugin: string;
  readonly message: string;
  readonly fix: string;
  /** The record type, such as "INFO". */
  readonly type: string | null;
  /** Identifies the record in an editor: its editor ID, or its topic and the start of its text. */
  readonly label: string;
  /** The form keys of the other records that have the same cause. */
  readonly others: FormKey[];
}

export const LINT_RULES: readonly Pick<Rule, "code" | "severity" | "summary">[] = RULES.map(
  ({ code, severity, summary }) => ({ code, severity, summary }),
);

/** Finds dialogue that cannot work, or is unlikely to work as intended. Returns errors before warnings. */
export async function lintDialogue(dialogue: Dialogue, options: LintOptions = {}): Promise<LintFinding[]> {
  const ignoreList = new IgnoreList(
    dialogue.order,
    RULES.map(({ code }) => code),
    options.ignore ?? [],
  );
  const provesDeadLines = !ignoreList.hasRule(lineNeverSaid.code);
  // An ignored rule still explains why a line is never said, so that line-never-said does not report it instead.
  const rules = RULES.filter(
    ({ code, explainsUnsaidLines }) => !ignoreList.hasRule(code) || (explainsUnsaidLines && provesDeadLines),
  );
  const violations = await collectViolations(dialogue, rules, options);
  const orderDependence = new OrderDependence(dialogue.order);
  const findings = mergeViolations(
    violations
      .filter(({ rule: { code }, plugin, form }) => !ignoreList.isIgnored(code, plugin, form))
      .map((violation) => demoteIfOrderDependent(violation, orderDependence)),
  );
  return findings.sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
}

async function collectViolations(
  dialogue: Dialogue,
  rules: readonly Rule[],
  options: ScopeOptions,
): Promise<Violation[]> {
  const { order, model } = dialogue;
  const subject = findSubjectPlugin(order, options);
  if (subject) {
    const focus = createScope(model, [subject]);
    const scope = overridesLoadedRecord(order, subject) ? createScope(model) : focus;
    const violations = await runRules(new LintContext(dialogue, scope, focus, subject), rules);
    return selectPluginViolations(dialogue, subject, focus, violations);
  }
  const mods = listLoadedPlugins(order).filter(({ isOfficial }) => !isOfficial);
  if (mods.length === 0) return runRules(new LintContext(dialogue, createScope(model)), rules);
  const violations = await runRules(new LintContext(dialogue, createScope(model), createScope(model, mods)), rules);
  return assignViolationsToMods(dialogue, mods, violations);
}

/** Turns an error into a warning if the load order is unknown, and another version of its record could win. */
function demoteIfOrderDependent(violation: Violation, orderDependence: OrderDependence): Violation {
  const { form, severity, message } = violation;
  if (severity !== "error" || !form) return violation;
  const plugins = [form, "quest" in form ? form.quest : undefined]
    .map((candidate) => orderDependence.findOverridingPlugins(candidate))
    .find(Boolean);
  if (!plugins) return violation;
  const caveat = `This assumes that ${plugins[1].name} loads after ${plugins[0].name}.`;
  return { ...violation, severity: "warning", message: `${message} ${caveat}` };
}

/** Creates one finding for the violations that have the same rule, plugin and cause. */
function mergeViolations(violations: readonly Violation[]): LintFinding[] {
  const findings: LintFinding[] = [];
  const findingsByGroup = new Map<string, Map<unknown, LintFinding>>();
  for (const violation of violations) {
    const { rule, plugin, cause, form } = violation;
    const findingsByCause = findingsByGroup.getOrInsert(`${rule.code} ${plugin}`, new Map<unknown, LintFinding>());
    const finding = findingsByCause.get(cause);
    if (!finding) findings.push(findingsByCause.getOrInsert(cause, createFinding(violation)));
    else if (form && form.key !== (finding.others.at(-1) ?? finding.key)) finding.others.push(form.key);
  }
  return findings;
}

function createFinding({ rule: { code }, form, message, fix, severity, plugin }: Violation): LintFinding {
  const [key, type, label] = form ? [form.key, form.record?.type ?? null, formatLabel(form)] : [null, null, plugin];
  return { code, severity, key, plugin, message, fix, type, label, others: [] };
}

function formatLabel(form: Form): string {
  if (form.editorId) return form.editorId;
  if (isLine(form)) return `${formatLabel(form.topic)} ${form.text === "" ? "(no text)" : formatExcerpt(form.text)}`;
  return isTopic(form) && form.quest && form.subtype ? `${form.quest.label} (${form.subtype})` : form.key;
}
