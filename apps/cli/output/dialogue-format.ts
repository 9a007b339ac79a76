// Formatting that `why`, `say`, `who` and `topic` share. Text from input files is escaped unless a comment says
// otherwise.

import type { LineBrief, LineSummary, NamedRef, SpeakerSummary, Verdict } from "tes5";
import { formatCount } from "../../presentation/index.js";
import { colors } from "../terminal/colors.js";
import { escapeText } from "../terminal/escape.js";
import { printWrapped } from "../terminal/layout.js";
import { printLine } from "../terminal/output.js";

const MAX_LISTED_FACTS = 8;
/** Characters that at least one common shell interprets inside double quotes. */
const SHELL_METACHARACTERS = /["“”„$`%\\]|!(?!=)/;
const VERDICT_COLORS = { yes: colors.green, no: colors.red, maybe: colors.yellow };
/** The line flags that affect selection or the flow of a conversation. */
const DISPLAYED_FLAGS = new Set(["goodbye", "random", "randomEnd", "sayOnce", "invisibleContinue", "walkAway"]);

/** Applies the color of `verdict` to `text`, which it does not escape. */
export function colorizeVerdict(verdict: Verdict, text: string = verdict): string {
  return VERDICT_COLORS[verdict](text);
}

export function formatQuote(text: string): string {
  return `"${escapeText(text.replace(/\s+/g, " ").trim())}"`;
}

export function formatLineText({ text, sharedInfo }: LineBrief): string {
  if (text !== "") return formatQuote(text);
  return colors.dim(sharedInfo ? `(the shared info ${escapeText(sharedInfo)})` : "(no text)");
}

/** Returns the editor ID followed by the key, or only the key for a form without an editor ID. */
export function formatTitle({ key, label }: NamedRef): string {
  return colors.bold(escapeText(label)) + (label === key ? "" : `  ${colors.dim(escapeText(key))}`);
}

export function formatSpeaker({ kind, label, name }: SpeakerSummary): string {
  if (kind === "any") return "any NPC";
  if (kind === "voice") return `any NPC with the voice type ${escapeText(label)}`;
  if (kind === "missing") return `${escapeText(label)} (not loaded)`;
  return escapeText(name && name !== label ? `${label} (${name})` : label);
}

/** Formats the displayed `flags` as a suffix: "sayOnce" becomes " [say once]". */
export function formatLineFlags(flags: readonly string[]): string {
  return flags
    .filter((flag) => DISPLAYED_FLAGS.has(flag))
    .map((flag) => colors.cyan(` [${flag.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}]`))
    .join("");
}

export function printLineHeading(line: LineSummary): void {
  const { topic } = line;
  const topicKind = topic.subtype && topic.subtype !== "Custom" ? `${topic.subtype} topic` : "topic";
  const questSuffix = topic.quest ? ` of the quest ${topic.quest.label}` : "";
  printLine(formatTitle(line));
  if (line.prompt) printWrapped("  > ", 4, formatQuote(line.prompt));
  printWrapped("  ", 2, formatLineText(line));
  printLine(colors.dim(escapeText(`  in the ${topicKind} ${topic.label}${questSuffix}`)));
}

/**
 * Prints `facts` as `--set` options to paste. A fact with a shell metacharacter is offered for a state file instead.
 */
export function printRequiredFacts(facts: readonly string[]): void {
  if (facts.length === 0) return;
  printLine("The result depends on these facts, shown with values that pass:");
  for (const fact of facts.slice(0, MAX_LISTED_FACTS)) {
    const text = escapeText(fact);
    printLine(SHELL_METACHARACTERS.test(fact) ? `  in a state file: ${text}` : `  ${colors.cyan(`--set "${text}"`)}`);
  }
  const omittedCount = facts.length - MAX_LISTED_FACTS;
  if (omittedCount > 0)
    printLine(`  and ${formatCount(omittedCount, "more fact")}, which --json lists. --new-game sets most of them.`);
}
