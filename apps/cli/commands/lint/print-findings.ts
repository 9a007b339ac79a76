import type { LintFinding } from "tes5";
import { formatCount } from "../../../presentation/index.js";
import { colors, formatSeverity } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { printLine } from "../../terminal/output.js";

const MAX_FINDINGS_PER_RULE = 5;
const MAX_LISTED_RECORDS = 2;

function printFinding({ severity, code, label, key, message, fix, others }: LintFinding): void {
  const keySuffix = key && key !== label ? ` ${colors.dim(escapeText(key))}` : "";
  printLine(`  ${formatSeverity(severity)} ${colors.bold(escapeText(label))}${keySuffix} ${colors.cyan(`[${code}]`)}`);
  printLine(`    ${escapeText(message)}`);
  if (others.length > 0) {
    const list = others.slice(0, MAX_LISTED_RECORDS).join(", ") + (others.length > MAX_LISTED_RECORDS ? ", ..." : "");
    printLine(`    Also applies to ${formatCount(others.length, "more record")}: ${escapeText(list)}`);
  }
  printLine(`    ${colors.green("Fix:")} ${escapeText(fix)}`);
  printLine();
}

function printPluginFindings(pluginName: string, findings: readonly LintFinding[], showAll: boolean): void {
  printLine(colors.bold(escapeText(pluginName)));
  for (const [kind, group] of Map.groupBy(findings, ({ code, severity }) => `${code} ${severity}`)) {
    const visibleFindings = showAll ? group : group.slice(0, MAX_FINDINGS_PER_RULE);
    visibleFindings.forEach(printFinding);
    const omittedCount = group.length - visibleFindings.length;
    if (omittedCount > 0) printLine(`  ${formatCount(omittedCount, `more ${kind}`)}, which --all shows.\n`);
  }
}

/** `scope` names what was checked, so that an empty report does not suggest that anything else is free of errors. */
export function printFindings(findings: readonly LintFinding[], scope: string, showAll: boolean): void {
  for (const [pluginName, pluginFindings] of Map.groupBy(findings, ({ plugin }) => plugin))
    printPluginFindings(pluginName, pluginFindings, showAll);

  const errorCount = findings.filter(({ severity }) => severity === "error").length;
  const totals = `${formatCount(errorCount, "error")} and ${formatCount(findings.length - errorCount, "warning")}`;
  printLine(`${findings.length === 0 ? colors.green("No errors or warnings") : totals} in ${escapeText(scope)}.`);
}
