import { NO, YES } from "../../../bindings/conditions/index.js";
import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import type { Competitor } from "../selection/line-selection.js";
import type { Line } from "../model/types.js";
import { continuesRandomPool } from "../selection/shadowing.js";
import { summarizeLine } from "../model/summaries.js";
import { deduplicate, formatExcerpt, formatList } from "./format.js";
import { type GateResult, createFailResult, createPassResult } from "./gate.js";

const PRIORITY_TIE_RULE = "Quests of equal priority can come in either order.";
const SAY_ONCE_RULE = "Say Once may apply per speaker or globally; in both cases the next line is selected afterwards.";
const POOL_END_RULE = "A line without Random does not join the random pool that precedes it.";

interface CompetingLine extends Competitor {
  /** True if `line` is valid whenever the target line is. */
  readonly isImplied: boolean;
}

/** Returns the competitors of `line`, up to the first that is always selected instead. */
function listCompetingLines({ selection }: SpeakerEvaluation, line: Line): CompetingLine[] {
  const competitors: CompetingLine[] = [];
  for (const competitor of selection.findCompetitors(line)) {
    const isImplied = selection.isImplied(competitor.line, line);
    competitors.push({ ...competitor, isImplied });
    if (isImplied && competitor.isBinding) break;
  }
  return competitors;
}

/** Checks that no earlier line and no quest of higher priority is selected instead of `line`. */
export function checkOrder(evaluation: SpeakerEvaluation, line: Line): GateResult {
  if (line.isDeleted) return createPassResult("Does not apply.");
  const { selection } = evaluation;
  const verdictCode = selection.evaluateOrder(line);
  const defaults = listAssumedDefaults(evaluation, line);
  if (verdictCode === YES) return { ...createPassResult(describeSelectedLine(line)), defaults };

  const competitors = listCompetingLines(evaluation, line);
  const unverified = [
    competitors.some(({ isTied, line: other }) => isTied && other.topic !== line.topic) && PRIORITY_TIE_RULE,
    competitors.some((competitor) => competitor.line.has("sayOnce")) && SAY_ONCE_RULE,
    !line.has("random") && competitors.some((competitor) => competitor.line.has("random")) && POOL_END_RULE,
    ...getOrderWarnings(competitors, line),
  ].filter((text) => text !== false);
  const result = {
    defaults,
    unverified,
    rivals: competitors.map(
      (competitor) => ({ ...summarizeLine(competitor.line), verdict: competitor.isImplied ? "yes" : "maybe" }) as const,
    ),
  };
  if (verdictCode === NO) {
    const winner = competitors.find(({ isImplied, isBinding }) => isImplied && isBinding)?.line;
    const winners = winner ? [winner] : selection.findShadowingLines(line);
    return {
      ...result,
      ...(winners.length === 1 ? describeShadowingLine(winners[0], line) : describeShadowingLines(winners, line)),
    };
  }
  const detail = selection.findShadow(line)
    ? "A line of another quest takes precedence, but a script or package may request this topic directly."
    : describeUndeterminedOrder(evaluation, line, competitors);
  return { ...result, verdict: "maybe", detail };
}

/** Returns the order warnings of `competitors`, whose position or content may depend on an unverified rule. */
function getOrderWarnings(competitors: readonly CompetingLine[], { topic }: Line): string[] {
  const lines = new Set(competitors.map((competitor) => competitor.line));
  return topic.history.warnings
    .filter(({ line }) => lines.has(line))
    .map(({ line, message }) => `${line.label}: ${message}`);
}

function describeSelectedLine(line: Line): string {
  if (line.has("random")) return "The line is in the random pool, and no other line comes first.";
  return line.topic.kind === "bark" ? "No earlier line or quest comes first." : "No earlier line comes first.";
}

function listAssumedDefaults({ context }: SpeakerEvaluation, line: Line): string[] {
  const missing = context.order.plugins.filter((plugin) => plugin.missing).map(({ name }) => name);
  return [
    line.has("sayOnce") && "The line is Say Once, and has not been said yet.",
    !line.has("sayOnce") && line.hasRepeatLimit && "The line's reset time is not running.",
    line.topic.kind === "bark" &&
      missing.length > 0 &&
      `No ${line.topic.subtype} line of a missing master (${formatList(missing)}) comes first.`,
  ].filter((text) => text !== false);
}

function describeUndeterminedOrder(
  evaluation: SpeakerEvaluation,
  line: Line,
  competitors: readonly CompetingLine[],
): string {
  const master = line.topic.missingMaster ?? line.quest?.missingMaster;
  if (competitors.length === 0) return `A line of ${master}, which is missing, may come first.`;
  const unorderedPlugins = evaluation.context.orderDependence.findPositioningPlugins(line.topic);
  if (unorderedPlugins)
    return `Another line may come first: ${formatList(unorderedPlugins.map(({ name }) => name))} both position lines in the topic, and their load order is unknown.`;
  const names = formatList(competitors.map((competitor) => formatLineName(competitor.line)));
  if (competitors.every((competitor) => competitor.isImplied && !competitor.isTied && competitor.line.hasRepeatLimit))
    return `The line is selected only after ${names} ${competitors.length === 1 ? "has" : "have"} been said.`;
  if (competitors.every(({ isTied }) => isTied)) {
    const quests = formatList(deduplicate(competitors.map((competitor) => competitor.line.quest!.label)));
    return `A line of ${quests} may come first: the priority is the same, ${line.quest!.priority}.`;
  }
  if (competitors.every((competitor) => evaluation.hasRoll(competitor.line)))
    return `${names} may come first, depending on ${competitors.length === 1 ? "its own roll" : "their own rolls"} of GetRandomPercent.`;
  if (competitors.every((competitor) => evaluation.evaluateLineValid(competitor.line) === YES))
    return `${names} ${competitors.length === 1 ? "is" : "are"} also valid, and may come first${master ? `: ${master}, which is missing, may change the order` : ""}.`;
  return competitors.length === 1 ? "Another line may come first." : "Other lines may come first.";
}

function describeShadowingLines(winners: readonly Line[], line: Line): GateResult {
  return createFailResult(
    `The game selects the first valid line. Whenever this line is valid, so is one of ${formatList(winners.map(formatLineName))}, which come earlier.`,
    "Move this line above them, or narrow their conditions.",
    line.plugin.name,
  );
}

function describeShadowingLine(winner: Line, line: Line): GateResult {
  if (winner.topic !== line.topic) {
    const [winningQuest, ownQuest] = [winner.quest!, line.quest!];
    return createFailResult(
      `A line of another quest takes precedence: ${winningQuest.label} has priority ${winningQuest.priority}, and ${ownQuest.label} has ${ownQuest.priority}.`,
      `Raise the priority of ${ownQuest.label} above ${winningQuest.priority}, or narrow the other line's conditions.`,
      winningQuest.record!.plugin.name,
    );
  }

  // The last plugin that positioned either line determines their order.
  const decidingChange = line.topic.history.changes.findLast(
    (change) => (change.line === line || change.line === winner) && change.action !== "overrode",
  );
  const plugin = decidingChange?.plugin.name ?? line.plugin.name;
  const poolClause = line.has("random") ? (winner.has("random") ? ", and ends the pool" : ", and is not Random") : "";
  const detail = `The game selects the first valid line of a topic. ${formatLineName(winner)} comes earlier${poolClause}.`;
  if (decidingChange?.action === "moved") {
    const fix = `In ${plugin}, set the Previous INFO (PNAM) of ${decidingChange.line.label} to the line that it followed.`;
    return createFailResult(
      `${detail} An override in ${plugin} moved ${decidingChange.line === line ? "this line" : "that one"}.`,
      fix,
      plugin,
    );
  }
  return createFailResult(detail, suggestFix(winner, line), plugin);
}

const formatLineName = ({ editorId, text, key }: Line): string => editorId ?? (text === "" ? key : formatExcerpt(text));

function suggestFix(winner: Line, line: Line): string {
  if (line.has("random")) return "Move this line above that one, or make that one Random without Random End.";
  if (continuesRandomPool(winner)) return "Set Random on this line, so that it joins the pool.";
  return "Move this line above that one, or add a condition that distinguishes them. To alternate between them, set Random on both.";
}
