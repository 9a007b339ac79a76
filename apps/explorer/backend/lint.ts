import { type Dialogue, LINT_RULES, type LintFinding, lintDialogue } from "tes5";

export interface RuleFindings extends Pick<LintFinding, "code" | "severity"> {
  readonly summary: string | undefined;
  readonly findings: LintFinding[];
}

/** Groups findings by rule and severity, errors first. A rule that reports both severities has two groups. */
export async function lintByRule(dialogue: Dialogue, plugin: string | undefined): Promise<RuleFindings[]> {
  const rules = new Map<string, RuleFindings>();
  for (const finding of await lintDialogue(dialogue, { plugin })) {
    const { code, severity } = finding;
    const group = rules.getOrInsertComputed(`${severity} ${code}`, () => ({
      code,
      severity,
      summary: LINT_RULES.find((rule) => rule.code === code)?.summary,
      findings: [],
    }));
    group.findings.push(finding);
  }
  return [...rules.values()];
}
