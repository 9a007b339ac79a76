import { openDialogue, type OrderedLine, type TopicResult } from "tes5";
import { formatCount } from "../../../presentation/index.js";
import { openSource } from "../../input/open-source.js";
import type { SourceOptions } from "../../options/source.js";
import { formatLineFlags, formatLineText, formatQuote, formatTitle } from "../../output/dialogue-format.js";
import { colors, formatSeverity } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { printWrapped } from "../../terminal/layout.js";
import { printJson, printLine } from "../../terminal/output.js";

export interface TopicOptions extends SourceOptions {
  readonly json?: boolean;
}

const ACTION_LABELS = {
  added: "added by",
  overrode: "overridden by",
  moved: "moved by",
  deleted: "deleted by",
  adopted: "moved from another topic by",
  removed: "moved to another topic by",
};

function formatHistory({ history, addedBy }: OrderedLine): string {
  const entries = history.map(({ action, plugin }) => {
    const entry = `${ACTION_LABELS[action]} ${escapeText(plugin)}`;
    return action === "added" || action === "overrode" ? colors.dim(entry) : colors.yellow(entry);
  });
  return (history[0].action === "added" ? entries : [colors.dim(`from ${escapeText(addedBy)}`), ...entries]).join(", ");
}

/** Prints `line` as item `lineNumber` of a numbered list whose text starts at the column `indent`. */
function printOrderedLine(line: OrderedLine, lineNumber: number, indent: number): void {
  const padding = " ".repeat(indent);
  const text = (line.isDeleted ? "(deleted)" : formatLineText(line)) + formatLineFlags(line.flags);
  printWrapped(`${lineNumber}. `.padStart(indent), indent, text);
  line.conditions.forEach((condition, index) => {
    const keyword = index === 0 ? "if" : line.conditions[index - 1].endsWith(" OR") ? "  or" : "and";
    printWrapped(`${padding}${keyword} `, indent + 4, escapeText(condition.replace(/ OR$/, "")));
  });
  printWrapped(padding, indent, `${escapeText(line.label)}  ${formatHistory(line)}`);
  for (const warning of line.warnings)
    printWrapped(padding, indent, `${formatSeverity("warning")} ${escapeText(warning)}`);
}

function printTopic(topic: TopicResult): void {
  const { lines, quest, branch } = topic;
  printLine(formatTitle(topic));
  if (topic.prompt) printWrapped("  > ", 4, formatQuote(topic.prompt));
  const attributes = [topic.subtype, quest && `quest ${quest.label}`, branch && `branch ${branch.label}`];
  printLine(
    colors.dim(escapeText(`  ${[...attributes.filter(Boolean), formatCount(lines.length, "line")].join(", ")}`)),
  );

  const indent = String(lines.length).length + 4;
  lines.forEach((line, index) => {
    printLine();
    printOrderedLine(line, index + 1, indent);
  });

  if (topic.removed.length > 0 || topic.missingMaster) printLine();
  for (const line of topic.removed)
    printLine(escapeText(`${line.plugin} moved ${line.label} to the topic ${line.topic.label}.`));
  if (topic.missingMaster)
    printLine(
      `The topic is defined in the missing master ${escapeText(topic.missingMaster)}. That master's lines are not listed, and the order may differ.`,
    );
}

export async function runTopic(source: string, topicArgument: string, options: TopicOptions): Promise<void> {
  const dialogue = await openDialogue(await openSource(source, options, { isOnDemand: true }), { assets: false });
  const topic = dialogue.topic(topicArgument);
  if (options.json) printJson(topic);
  else printTopic(topic);
}
