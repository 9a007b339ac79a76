// Prints findings as GitHub Actions workflow commands, which annotate the plugin's file in a pull request.

import { relative, sep } from "node:path";
import type { LintFinding, LoadOrder } from "tes5";
import { escapeText, escapeWorkflowCommands } from "../../terminal/escape.js";
import { printWorkflowCommand } from "../../terminal/output.js";

const escapeMessage = (text: string): string => escapeWorkflowCommands(escapeText(text)).replaceAll("%", "%25");
const escapeProperty = (text: string): string => escapeMessage(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

/** Returns the plugin's path relative to the working directory, or `pluginName` if it is not loaded. */
function getPluginPath(order: LoadOrder, pluginName: string): string {
  const plugin = order.plugin(pluginName);
  return plugin && !plugin.missing ? relative(".", plugin.file.source.file).replaceAll(sep, "/") : pluginName;
}

export function printAnnotations(findings: readonly LintFinding[], order: LoadOrder): void {
  for (const { severity, code, plugin, label, message, fix } of findings) {
    const properties = `file=${escapeProperty(getPluginPath(order, plugin))},title=${escapeProperty(`${code}: ${label}`)}`;
    printWorkflowCommand(`::${severity} ${properties}::${escapeMessage(message)}%0AFix: ${escapeMessage(fix)}`);
  }
}
