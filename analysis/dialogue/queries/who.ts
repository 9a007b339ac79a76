import type { Evaluator, ListId, Speaker } from "../../conditions/index.js";
import type { Verdict } from "../../../bindings/conditions/index.js";
import type { FormKey, LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { DialogueContext } from "../selection/context.js";
import type { Line } from "../model/types.js";
import { findRequiredUnknownStage } from "../selection/stages.js";
import {
  type LineSummary,
  type NamedRef,
  type SpeakerSummary,
  createNamedRef,
  summarizeLine,
  summarizeSpeaker,
} from "../model/summaries.js";
import { findPossibleSpeakers } from "./possible-speakers.js";
import { formatList } from "../gates/format.js";

export interface VoiceGroup {
  /** Null for the speakers whose voice type is not known, or who have none. */
  readonly voiceType: NamedRef | null;
  /** An actor that can have several voice types is listed under each. */
  readonly yes: readonly SpeakerSummary[];
  readonly maybe: readonly SpeakerSummary[];
  /** The total counts, including speakers omitted because of `maxListed`. */
  readonly yesCount: number;
  readonly maybeCount: number;
}

/** The speakers that pass the conditions of a line and of its quest, and for a scene line fill its alias. */
export interface WhoResult {
  readonly line: LineSummary;
  readonly yes: readonly FormKey[];
  readonly maybe: readonly FormKey[];
  /** The verdict for NPCs that are not loaded. */
  readonly others: Verdict;
  /**
   * The speakers by voice type, largest group first. Includes empty groups for voice types that a condition references.
   */
  readonly voiceTypes: readonly VoiceGroup[];
  /** The facts that would change the first speaker in `maybe` to "yes". */
  readonly dependsOn: readonly string[];
  /** Restrictions on the speaker other than conditions. */
  readonly notes: readonly string[];
}

const MIN_LISTED_PER_VOICE_TYPE = 3;

export function buildWhoResult(
  context: DialogueContext,
  evaluator: Evaluator,
  line: Line,
  maxListed: number,
): WhoResult {
  const lists = context.lists.getQuestAndLineLists(line);
  const failureReason = findFailureReason(evaluator, line, lists);
  if (failureReason) {
    const notes = [failureReason];
    return { line: summarizeLine(line), yes: [], maybe: [], others: "no", voiceTypes: [], dependsOn: [], notes };
  }
  const speakers = findPossibleSpeakers(context, evaluator, line);
  const { orderDependence } = context;
  // No speaker can be "yes" if some of the conditions are unknown.
  const isUnknown =
    line.topic.isUnknown || [line, line.quest].some((form) => orderDependence.findOverridingPlugins(form));
  const yes = isUnknown ? [] : speakers.yes;
  const maybe = isUnknown ? speakers.yes.concat(speakers.maybe) : speakers.maybe;

  const members = new Map<LoadOrderFormId, { yes: Speaker[]; maybe: Speaker[] }>();
  const getMembers = (voice: LoadOrderFormId): { yes: Speaker[]; maybe: Speaker[] } =>
    members.getOrInsertComputed(voice, () => ({ yes: [], maybe: [] }));
  const addSpeaker = (speaker: Speaker, verdict: "yes" | "maybe"): void => {
    const { ids } = evaluator.speakers.getVoiceTypes(speaker);
    for (const voice of ids.length > 0 ? ids : [0]) getMembers(voice)[verdict].push(speaker);
  };
  for (const speaker of yes) addSpeaker(speaker, "yes");
  for (const speaker of maybe) addSpeaker(speaker, "maybe");
  for (const voice of speakers.voiceTypes) getMembers(voice);

  const maxPerVoiceType = Math.max(Math.ceil(maxListed / members.size), MIN_LISTED_PER_VOICE_TYPE);
  const summarizeSpeakers = (speakers: Speaker[]): SpeakerSummary[] =>
    speakers.slice(0, maxPerVoiceType).map((speaker) => summarizeSpeaker(evaluator, speaker));
  const groups = Array.from(members, ([voice, group]) => ({
    voiceType: voice ? createNamedRef(context.order, voice) : null,
    yes: summarizeSpeakers(group.yes),
    maybe: summarizeSpeakers(group.maybe),
    yesCount: group.yes.length,
    maybeCount: group.maybe.length,
  }));

  const uncertainSpeaker =
    maybe.at(0) ?? (speakers.others === "maybe" && yes.length === 0 ? evaluator.speakers.others : undefined);
  const openLists =
    uncertainSpeaker && speakers.alternatives.find((item) => evaluator.verdict(item, uncertainSpeaker) === "maybe");
  return {
    line: summarizeLine(line),
    yes: yes.map(({ key }) => key!),
    maybe: maybe.map(({ key }) => key!),
    others: isUnknown && speakers.others === "yes" ? "maybe" : speakers.others,
    voiceTypes: groups.sort(
      (a, b) => Number(!a.voiceType) - Number(!b.voiceType) || b.yesCount - a.yesCount || b.maybeCount - a.maybeCount,
    ),
    dependsOn: openLists ? evaluator.factsToPass(openLists, uncertainSpeaker) : [],
    notes: [...collectNotes(context, evaluator, line), ...describeUnknownOrder(context, line)],
  };
}

/** Returns the reason why no speaker can say `line`, or undefined if there is none. */
function findFailureReason(evaluator: Evaluator, line: Line, lists: readonly ListId[]): string | undefined {
  if (line.isDeleted) return `${line.plugin.name} deletes the line, so it has no speakers.`;
  if (evaluator.contradiction(lists)) return "Its conditions can never pass together.";
  const needsUnknownStage = lists.some((list) => findRequiredUnknownStage(evaluator, list));
  return needsUnknownStage ? "Its conditions require a stage that does not exist." : undefined;
}

function describeUnknownOrder({ orderDependence }: DialogueContext, line: Line): string[] {
  return [line, line.quest].flatMap((form) => {
    const [earlier, later] = orderDependence.findOverridingPlugins(form) ?? [];
    return earlier && later
      ? `${earlier.name} and ${later.name} both override ${form!.label}, and their load order is unknown. This is the result if ${later.name} loads last.`
      : [];
  });
}

function collectNotes({ model }: DialogueContext, evaluator: Evaluator, line: Line): string[] {
  const { topic } = line;
  if (topic.kind === "shared") {
    const users = model.getSharedInfoUsers(line).map(({ label }) => label);
    return [`It is a shared info, said by the speakers of the lines that use it: ${formatList(users) || "none"}.`];
  }
  const rootEdges = model.graph.getRootEdges(topic);
  if (rootEdges.length === 0)
    return ["Its topic is not in the menu, so only speakers that reach it through a link or a script say it."];
  return rootEdges.flatMap((edge) => {
    if (edge.kind !== "scene") return [];
    const { scene, alias } = edge.action;
    const actor = scene.quest && evaluator.aliases(scene.quest.id).find(({ id }) => id === alias)?.speaker;
    return `In the scene ${scene.label} only the alias ${scene.getAliasName(alias)} says it${actor ? `, which is ${actor.label}` : ""}.`;
  });
}
