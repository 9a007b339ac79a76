import type { SayResult } from "tes5";
import { formatCount } from "../../../presentation/index.js";
import { colorizeVerdict, formatLineText, formatSpeaker } from "../../output/dialogue-format.js";
import { colors } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { formatTable, printWrapped } from "../../terminal/layout.js";
import { printLine, printLines } from "../../terminal/output.js";
import { countLines, groupIntoSections, type QuestSection } from "./sections.js";
import { formatVerdictMarker, TreePrinter, type TreeRoot } from "./tree-printer.js";

/** A result with more lines than this, not counting barks, is printed with `COMPACT_LIMITS`. */
const COMPACT_THRESHOLD = 120;
const MAX_LISTED_QUESTS = 20;
const MAX_LISTED_STAGES = 4;
const NO_LIMITS = { maxLinesPerTopic: Infinity, maxDepth: Infinity, maxTopicsPerSection: Infinity };
const DEFAULT_LIMITS = { ...NO_LIMITS, maxLinesPerTopic: 8 };
const COMPACT_LIMITS = { maxLinesPerTopic: 3, maxDepth: 1, maxTopicsPerSection: 12 };

const isForStatedStage = ({ lines }: TreeRoot): boolean => lines.some((line) => line.isForStatedStage);

/** Prints one row for each bark subtype, with its first line and the number of other lines. */
function printBarkTable(barks: readonly TreeRoot[]): void {
  const rows = Array.from(
    Map.groupBy(barks, ({ tag }) => tag),
    ([subtype, roots]) => {
      const firstLine = roots[0].lines[0];
      const omittedCount = countLines(roots) - 1;
      const suffix = omittedCount > 0 ? colors.dim(` and ${omittedCount} more`) : "";
      return [`  ${subtype}`, formatVerdictMarker(firstLine) + formatLineText(firstLine) + suffix];
    },
  );
  printLines(formatTable(rows));
}

/** Prints one row for each quest, with its line count and its stages. */
function printQuestTable(quests: readonly QuestSection[]): void {
  const rows = quests.slice(0, MAX_LISTED_QUESTS).map(({ label, stages, roots }) => {
    const stageLabels = stages.slice(0, MAX_LISTED_STAGES).map(([stage]) => stage);
    if (stages.length > MAX_LISTED_STAGES) stageLabels.push(`${stages.length - MAX_LISTED_STAGES} more`);
    return [
      `  ${colors.bold(escapeText(label))}`,
      formatCount(countLines(roots), "line"),
      colors.dim(stageLabels.join("; ")),
    ];
  });
  printLines(formatTable(rows));
  if (quests.length > MAX_LISTED_QUESTS)
    printLine(`  and ${formatCount(quests.length - MAX_LISTED_QUESTS, "more quest")}`);
}

/**
 * Truncates the output unless `showAll` is set. Lines for a stated stage are never omitted, and lines of
 * `sourcePlugin`, the plugin given as the source, are omitted last.
 */
export function printSayResult(result: SayResult, showAll: boolean, sourcePlugin: string | undefined): void {
  const topics = Object.values(result.topics);
  const lines = topics.flatMap((topic) => topic.lines);
  const { preemptingGreetings, greetings, menu, scenes, others, barks, stateDependentQuests } =
    groupIntoSections(result);
  const isCompact = !showAll && lines.length - countLines(barks) > COMPACT_THRESHOLD;
  const limits = showAll ? NO_LIMITS : isCompact ? COMPACT_LIMITS : DEFAULT_LIMITS;
  const treePrinter = new TreePrinter(result.topics, limits);
  const isFromSource = (root: TreeRoot): boolean => root.lines.some(({ plugin }) => plugin === sourcePlugin);
  const getRank = (roots: readonly TreeRoot[]): number =>
    roots.some(isForStatedStage) ? 2 : Number(roots.some(isFromSource));

  function printTrees(roots: readonly TreeRoot[], indent: number): void {
    const maxCount = Math.max(limits.maxTopicsPerSection, roots.filter(isForStatedStage).length);
    const omittedCount = roots.length - maxCount;
    const visibleRoots =
      omittedCount > 0 ? roots.toSorted((a, b) => getRank([b]) - getRank([a])).slice(0, maxCount) : roots;
    for (const root of visibleRoots) treePrinter.printTree(root, indent);
    if (omittedCount > 0) printLine(colors.dim(`${" ".repeat(indent)}and ${formatCount(omittedCount, "more topic")}`));
  }

  function printSection(title: string, roots: readonly TreeRoot[], printBody = printTrees): void {
    if (roots.length === 0) return;
    printLine(`\n${colors.bold(title)}`);
    printBody(roots, 2);
  }

  /** In compact output, only quests of the source plugin are printed as trees, up to a line budget. */
  function printQuests(quests: readonly QuestSection[]): void {
    if (quests.length === 0) return;
    printLine(`\n${colors.bold("Depending on the game's state")}`);
    let lineBudget = isCompact ? COMPACT_THRESHOLD : Infinity;
    const collapsedQuests: QuestSection[] = [];
    for (const quest of quests.toSorted((a, b) => getRank(b.roots) - getRank(a.roots))) {
      // Estimates two output lines for each topic: the prompt and one response.
      const lineCount = quest.stages.reduce(
        (sum, [, roots]) => sum + Math.min(roots.length, limits.maxTopicsPerSection) * 2,
        0,
      );
      const isOverLimit = lineCount > lineBudget || (isCompact && !quest.roots.some(isFromSource));
      if (isOverLimit && !quest.roots.some(isForStatedStage)) {
        collapsedQuests.push(quest);
        continue;
      }
      lineBudget -= lineCount;
      for (const [stage, roots] of quest.stages) {
        printLine(`  ${colors.bold(escapeText(quest.label))}, ${stage}`);
        printTrees(roots, 4);
      }
    }
    printQuestTable(collapsedQuests);
  }

  const summary =
    lines.length === 0 ? "no lines" : `${formatCount(lines.length, "line")} in ${formatCount(topics.length, "topic")}`;
  printLine(`${colors.bold(formatSpeaker(result.speaker))}: ${summary}`);
  printSection("Greeting, from a branch that replaces the menu", preemptingGreetings);
  printSection(preemptingGreetings.length > 0 ? "Other greetings" : "Greeting", greetings);
  printSection("Menu", menu);
  printSection("Scenes", scenes);
  printSection("Other conversations", others);
  printSection("Barks", barks, showAll ? printTrees : printBarkTable);
  printQuests(stateDependentQuests);

  const hints = result.notes.map(escapeText);
  if (lines.some(({ verdict }) => verdict === "maybe"))
    hints.push(
      `${colorizeVerdict("maybe", "?")} marks a maybe: tes5 why lists the facts that it depends on, and --set or --new-game sets them.`,
    );
  if (isCompact || treePrinter.isTruncated || (!showAll && barks.length > 0))
    hints.push("--quest shows one quest without truncation, and --all shows everything.");
  if (hints.length > 0) printLine();
  for (const hint of hints) printWrapped("", 0, hint);
}
