import type { Gate, Verdict, WhyResult } from "tes5";
import { formatCount, GATE_TITLES, isBlockedBySeq } from "../../../presentation/index.js";
import {
  colorizeVerdict,
  formatLineText,
  formatSpeaker,
  printLineHeading,
  printRequiredFacts,
} from "../../output/dialogue-format.js";
import { colors } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { printWrapped } from "../../terminal/layout.js";
import { printLine } from "../../terminal/output.js";

const STATUS_WIDTH = 7;
const TITLE_WIDTH = 18;
const DETAIL_COLUMN = 2 + STATUS_WIDTH + TITLE_WIDTH;
const DETAIL_INDENT = " ".repeat(DETAIL_COLUMN);
const MAX_COMPETING_LINES = 5;

const VERDICT_HEADLINES = {
  yes: "Yes: the line fires.",
  no: "No: the line does not fire.",
  maybe: "Maybe: the files do not determine whether the line fires.",
};

const SEQ_HEADLINE = "Not until the game is saved and loaded: the SEQ file does not list the line's quest.";
const VERDICTS_AFTER_LOADING = { yes: "Then it fires.", no: "", maybe: "Then it may fire." };

const isWarning = ({ counts, fix }: Gate): boolean => counts === "warning" && fix !== null;
const formatGateTitles = (gates: readonly Gate[]): string => gates.map(({ gate }) => GATE_TITLES[gate]).join(", ");

function formatGateStatus(gate: Gate): string {
  if (isWarning(gate)) return colors.yellow("warn".padEnd(STATUS_WIDTH));
  if (gate.counts === "warning" && gate.verdict !== "yes") return colors.dim("-".padEnd(STATUS_WIDTH));
  return colorizeVerdict(gate.verdict, gate.verdict.padEnd(STATUS_WIDTH));
}

/** Prints a condition or a competing line below the detail text of its gate. */
function printGateItem(verdict: Verdict, text: string): void {
  printWrapped(
    DETAIL_INDENT + colorizeVerdict(verdict, verdict.padEnd(STATUS_WIDTH)),
    DETAIL_COLUMN + STATUS_WIDTH,
    text,
  );
}

function printGate(gate: Gate): void {
  const prefix = `  ${formatGateStatus(gate)}${GATE_TITLES[gate.gate].padEnd(TITLE_WIDTH)}`;
  printWrapped(prefix, DETAIL_COLUMN, escapeText(gate.detail));
  for (const { conditions } of gate.groups) {
    conditions.forEach(({ verdict, text, found, reason }, index) => {
      const operator = index < conditions.length - 1 ? " OR" : "";
      const explanation = `${found === "unknown" ? found : `found ${found}`}${reason ? `: ${reason}` : ""}`;
      printGateItem(verdict, `${escapeText(text)}${operator}  ${colors.dim(escapeText(`(${explanation})`))}`);
    });
  }
  for (const line of gate.rivals.slice(0, MAX_COMPETING_LINES)) {
    const location = escapeText(`${line.label} in ${line.topic.quest?.label}`);
    printGateItem(line.verdict, `${formatLineText(line)}  ${colors.dim(location)}`);
  }
  const omittedCount = gate.rivals.length - MAX_COMPETING_LINES;
  if (omittedCount > 0) printLine(`${DETAIL_INDENT}and ${formatCount(omittedCount, "more line")}`);
  if (gate.fix !== null) {
    const label = colors.bold(gate.plugin ? `Fix in ${escapeText(gate.plugin)}:` : "Fix:");
    printWrapped(DETAIL_INDENT, DETAIL_COLUMN, `${label} ${escapeText(gate.fix)}`);
  }
}

function printBulletList(heading: string, items: readonly string[]): void {
  if (items.length === 0) return;
  printLine(heading);
  for (const item of items) printWrapped("  - ", 4, escapeText(item));
}

function printVerdict(result: WhyResult): void {
  const { gates, verdict, conditions, reachable } = result;
  const decidingGates = gates.filter((gate) => gate.counts !== "warning" && gate.verdict === verdict);
  const cause =
    verdict === "yes" ? "" : ` ${verdict === "no" ? "Failed" : "Undetermined"}: ${formatGateTitles(decidingGates)}.`;
  const headline = isBlockedBySeq(result)
    ? `${colors.bold(colors.yellow(SEQ_HEADLINE))} ${VERDICTS_AFTER_LOADING[verdict]}`
    : colors.bold(colorizeVerdict(verdict, VERDICT_HEADLINES[verdict]));
  printLine(headline + cause);
  printLine(
    `Its conditions pass: ${colorizeVerdict(conditions)}. The player can reach it: ${colorizeVerdict(reachable)}.`,
  );
  const warnings = gates.filter(isWarning);
  if (warnings.length > 0)
    printLine(colors.yellow(`${warnings.length === 1 ? "Warning" : "Warnings"}: ${formatGateTitles(warnings)}.`));
}

export function printWhyResult(result: WhyResult): void {
  const { speaker } = result;
  printLineHeading(result.line);
  printLine(`Speaker: ${formatSpeaker(speaker)}`);
  if (speaker.chosenBecause)
    printWrapped("  ", 2, colors.dim(`${escapeText(speaker.chosenBecause)}; --speaker selects another`));
  printLine();
  result.gates.forEach(printGate);
  printLine();
  printVerdict(result);
  printRequiredFacts(result.dependsOn);
  printBulletList("No fact can settle this:", result.unresolved);
  printBulletList("The result assumes these defaults:", result.defaults);
  printBulletList("The result relies on unverified engine rules:", result.unverified);
}
