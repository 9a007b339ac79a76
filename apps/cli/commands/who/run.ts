import { openDialogue, type SpeakerSummary, type VoiceGroup, type WhoResult } from "tes5";
import { formatCount, formatNumber } from "../../../presentation/index.js";
import { loadGameState } from "../../input/load-game-state.js";
import { openSource } from "../../input/open-source.js";
import type { SourceOptions } from "../../options/source.js";
import type { StateOptions } from "../../options/state.js";
import { colorizeVerdict, formatSpeaker, printLineHeading, printRequiredFacts } from "../../output/dialogue-format.js";
import { colors } from "../../terminal/colors.js";
import { escapeText } from "../../terminal/escape.js";
import { printWrapped } from "../../terminal/layout.js";
import { printJson, printLine } from "../../terminal/output.js";

export interface WhoOptions extends SourceOptions, StateOptions {
  readonly all?: boolean;
  readonly json?: boolean;
}

const MAX_LISTED_VOICE_TYPES = 20;
const MAX_LISTED_SPEAKERS = 100;

/** One sentence for each value of `WhoResult.others`. */
const UNLOADED_NPC_MESSAGES = {
  yes: "Any NPC that is not loaded also meets them.",
  maybe: "NPCs that are not loaded may meet them.",
  no: "No other NPC can meet them.",
};

function printSpeakers(verdict: "yes" | "maybe", speakers: readonly SpeakerSummary[], totalCount: number): void {
  if (totalCount === 0) return;
  const suffix = totalCount > speakers.length ? ` and ${formatNumber(totalCount - speakers.length)} more` : "";
  printWrapped(`  ${colorizeVerdict(verdict, verdict.padEnd(7))}`, 9, speakers.map(formatSpeaker).join(", ") + suffix);
}

function printVoiceGroup({ voiceType, yes, maybe, yesCount, maybeCount }: VoiceGroup): void {
  printLine(colors.bold(voiceType ? escapeText(voiceType.label) : "Unknown voice type"));
  if (yes.length + maybe.length === 0)
    printLine(colors.dim("  The conditions name this voice type, but no loaded NPC that meets them has it."));
  printSpeakers("yes", yes, yesCount);
  printSpeakers("maybe", maybe, maybeCount);
}

function printWhoResult(result: WhoResult, showAll: boolean): void {
  printLineHeading(result.line);
  printLine();
  const groups = showAll ? result.voiceTypes : result.voiceTypes.slice(0, MAX_LISTED_VOICE_TYPES);
  groups.forEach(printVoiceGroup);
  const omittedCount = result.voiceTypes.length - groups.length;
  if (omittedCount > 0) printLine(`and ${formatCount(omittedCount, "more voice type")}, which --all lists.`);
  if (groups.length > 0) printLine();

  const [yesCount, maybeCount] = [result.yes.length, result.maybe.length];
  const subject =
    yesCount === 0 ? "No known speaker definitely meets" : formatCount(yesCount, "speaker meets", "speakers meet");
  const maybeSuffix = maybeCount > 0 ? `, and ${formatNumber(maybeCount)} may` : "";
  printLine(`${colors.bold(`${subject} the conditions`)}${maybeSuffix}. ${UNLOADED_NPC_MESSAGES[result.others]}`);
  for (const note of result.notes) printWrapped("", 0, escapeText(note));
  printRequiredFacts(result.dependsOn);
}

export async function runWho(source: string, line: string, options: WhoOptions): Promise<void> {
  const order = await openSource(source, options, { isOnDemand: true });
  const result = (await openDialogue(order, { assets: false })).who(line, {
    state: loadGameState(order, options),
    maxListed: options.json || options.all ? Infinity : MAX_LISTED_SPEAKERS,
  });
  if (options.json) printJson(result);
  else printWhoResult(result, options.all ?? false);
}
