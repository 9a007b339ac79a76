import { NO, YES } from "../../../bindings/conditions/index.js";
import type { FormKey } from "../../../bindings/formid/index.js";
import { isOfficialMaster } from "../../../bindings/discovery/index.js";
import { TOPIC_SUBTYPES } from "../../../schema/records/index.js";
import type { SpeakerEvaluation } from "../selection/speaker-evaluation.js";
import type { PackageSummary } from "../gates/gate.js";
import { summarizePackage } from "../gates/package.js";
import type { DialogueModel } from "../model/model.js";
import type { IncomingEdge } from "../model/topic-graph.js";
import { VersionField } from "../model/line-version-index.js";
import { getTopicKind } from "../model/topic.js";
import type { Line, Quest, Topic } from "../model/types.js";
import { isReplyEdge } from "../selection/path-search.js";
import { formatStageRequirement } from "../selection/stages.js";
import {
  type LineBrief,
  type NamedRef,
  type SpeakerSummary,
  type TopicSummary,
  toLineBrief,
  toNamedRef,
  summarizeSpeaker,
  summarizeTopic,
} from "../model/summaries.js";
import { deduplicate } from "../gates/format.js";

export interface SpokenLine extends LineBrief {
  /** Whether the line is selected, or joins the random pool, when the conversation reaches its topic. */
  readonly verdict: "yes" | "maybe";
  /** Whether the quest is running and the conditions pass. If "yes", a "maybe" in `verdict` is due to another line. */
  readonly valid: "yes" | "maybe";
  readonly flags: readonly string[];
  /** The required stage of the line's quest, such as "stage 20". */
  readonly stage: string | null;
  /** True if the line tests the stage of its quest, and the game state gives that stage. */
  readonly isForStatedStage: boolean;
  /** The facts that would make the line valid. */
  readonly dependsOn: readonly string[];
  /** The topics that the player can choose next, or the topic that follows automatically. */
  readonly next: readonly FormKey[];
  /** The topic that is spoken if the player leaves instead. */
  readonly walkAway: FormKey | null;
}

export interface SpokenTopic extends TopicSummary {
  /** True if speaking any line of the topic puts the NPC in an exclusive branch. */
  readonly isExclusive: boolean;
  readonly lines: readonly SpokenLine[];
}

/** A topic at which a conversation starts. */
export interface EntryTopic {
  readonly topic: FormKey;
  /** Whether the topic has a valid line and is reachable. */
  readonly verdict: "yes" | "maybe";
}

/** Conversations share topics and contain cycles, so each topic is stored once in `topics` and referenced by key. */
export interface SayResult {
  readonly speaker: SpeakerSummary;
  /** Blocking and exclusive branches, which replace the greeting and the menu, by descending rank. */
  readonly takeovers: readonly (EntryTopic & { readonly branch: NamedRef })[];
  readonly greetings: readonly EntryTopic[];
  /** In menu order. Empty if a branch always preempts the menu. */
  readonly menu: readonly EntryTopic[];
  readonly barks: readonly { readonly subtype: string; readonly topics: readonly EntryTopic[] }[];
  /** The scenes in which the speaker has lines, with their topics and zero-based phases. */
  readonly scenes: readonly (NamedRef & { readonly topics: readonly (EntryTopic & { readonly phase: number })[] })[];
  /**
   * Conversations that a force greet, a script or a missing master starts, or that continue after a line's script has
   * produced the stated facts. Those of official plugins are included only
   * with the `quest` option, because finding them requires reading every script property.
   */
  readonly others: readonly (EntryTopic & {
    readonly way: IncomingEdge["kind"];
    readonly package: PackageSummary | null;
  })[];
  readonly topics: Readonly<Record<FormKey, SpokenTopic>>;
  readonly notes: readonly string[];
}

const DEFAULT_TOPIC_PRIORITY = 50;

interface SayScope {
  readonly quest: Quest | undefined;
  /** The result of `createSayScope`. */
  readonly isInScope: (topic: Topic) => boolean;
  readonly includesFacts: boolean;
}

/** Returns a predicate for the topics whose script and package references `say` looks up. */
export function createSayScope(model: DialogueModel, quest: Quest | undefined): (topic: Topic) => boolean {
  if (quest) return (topic) => topic.quest === quest;
  const isMod = model.order.plugins.map(({ name }) => !isOfficialMaster(name));
  return (topic) => model.versionIndex.hasTopicVersion(topic.index, VersionField.Plugin, (position) => isMod[position]);
}

export function buildSayResult(
  evaluation: SpeakerEvaluation,
  { quest: questFilter, isInScope, includesFacts }: SayScope,
): SayResult {
  evaluation.evaluateAll();
  const { selection, preemption, paths, evaluator } = evaluation;
  const { model, lists } = evaluation.context;
  const linesByTopic = new Map<Topic, Line[]>();
  const pendingTopics: Topic[] = [];
  const getSelectableLines = (topic: Topic): Line[] =>
    selection.getCandidates(topic).filter((line) => evaluation.evaluateLineSaid(line) !== NO);

  /** Adds `topic` to the result if the speaker has a selectable line in it, and returns whether it is included. */
  function includeTopic(topic: Topic | undefined): topic is Topic {
    if (!topic) return false;
    if (linesByTopic.has(topic)) return true;
    const lines = getSelectableLines(topic);
    if (lines.length === 0) return false;
    linesByTopic.set(topic, lines);
    pendingTopics.push(topic);
    return true;
  }
  function createEntryTopics(topic: Topic | undefined, code = YES): EntryTopic[] {
    if (code === NO || (questFilter && topic?.quest !== questFilter) || !includeTopic(topic)) return [];
    return [
      { topic: topic.key, verdict: Math.min(code, selection.evaluateAnyLineValid(topic)) === YES ? "yes" : "maybe" },
    ];
  }

  const { branches } = preemption;
  const takeovers = branches.flatMap(({ branch, topic }) =>
    createEntryTopics(topic, preemption.evaluateBranchAccess(branch)).map((entry) => ({
      ...entry,
      branch: toNamedRef(branch),
    })),
  );
  const isMenuPreempted = branches.some(({ verdictCode }) => verdictCode === YES);
  const isHidden = (topic: Topic): boolean => isMenuPreempted && model.graph.getRootEdges(topic)[0].kind === "menu";
  const listSubtypeEntries = (code: string): EntryTopic[] =>
    model.getTopicsBySubtype(code).flatMap((topic) => (isHidden(topic) ? [] : createEntryTopics(topic)));
  const menuTopics = model.branches
    .flatMap((branch) => {
      const topic = isMenuPreempted || branch.isBlocking || branch.isForFavors ? undefined : branch.startingTopic;
      // `isTopLevel` can read the record, so it is tested last.
      return topic && topic.kind !== "bark" && selection.evaluateAnyLineValid(topic) !== NO && branch.isTopLevel
        ? topic
        : [];
    })
    .sort((a, b) => (b.record?.priority ?? DEFAULT_TOPIC_PRIORITY) - (a.record?.priority ?? DEFAULT_TOPIC_PRIORITY));
  const greetings = listSubtypeEntries("HELO");
  const menu = deduplicate(menuTopics).flatMap((topic) => createEntryTopics(topic));
  const barks = TOPIC_SUBTYPES.filter(({ code }) => code !== "HELO" && getTopicKind(code) === "bark")
    .map(({ code, name }) => ({ subtype: name, topics: listSubtypeEntries(code) }))
    .filter(({ topics }) => topics.length > 0);

  const scenes = deduplicate(
    model.topics
      .filter((topic) => topic.subtypeCode === "SCEN" && evaluation.mayHaveValidLine(topic))
      .flatMap((topic) => model.graph.getScenes(topic)),
  )
    .map((scene) => ({
      ...toNamedRef(scene),
      topics: scene.dialogueActions.flatMap((action) => {
        const topic = model.findTopic(action.topicId);
        if (!topic || !evaluation.mayHaveValidLine(topic)) return [];
        return createEntryTopics(topic, evaluation.entryPoints.evaluateSceneAction(action)).map((entry) => ({
          ...entry,
          phase: action.phase,
        }));
      }),
    }))
    .filter(({ topics }) => topics.length > 0);

  function createOtherEntries(topic: Topic, edge: IncomingEdge, verdictCode: number): SayResult["others"] {
    const summary = edge.kind === "package" ? summarizePackage(evaluation, edge.record) : null;
    return createEntryTopics(topic, verdictCode).map((entry) => ({ ...entry, way: edge.kind, package: summary }));
  }
  const remainingTopics = model.topics.filter(
    (topic) => isInScope(topic) && !linesByTopic.has(topic) && selection.evaluateAnyLineValid(topic) !== NO,
  );
  const others = remainingTopics.flatMap((topic) => {
    const { verdictCode, edge } = paths.findEntry(topic);
    if (!edge) return [];
    // A reply is listed under the line before it, unless that line's script produced the facts that the reply needs.
    const followsScript = (): boolean =>
      evaluation.edges.evaluateStandalone(edge) !== NO &&
      model.graph.getLineEdges(topic).every(({ line }) => evaluation.evaluateLineSaid(line) === NO) &&
      selection.getCandidates(topic).some((line) => evaluation.isDecidedByFact(line));
    return isReplyEdge(edge) && !followsScript() ? [] : createOtherEntries(topic, edge, verdictCode);
  });

  const questsWithStage = new Set(
    evaluation.state.typedFacts.flatMap(({ query }) => (query.function.name === "GetStage" ? query.parameter1 : [])),
  );

  const topics: Record<FormKey, SpokenTopic> = {};
  const includeLinkedTopics = (ids: readonly number[]): FormKey[] =>
    deduplicate(ids)
      .map((id) => model.findTopic(id))
      .filter(includeTopic)
      .map(({ key }) => key);
  function describeTopic(topic: Topic): SpokenTopic {
    return {
      ...summarizeTopic(topic),
      isExclusive: topic.branch?.isExclusive ?? false,
      lines: linesByTopic.get(topic)!.map((line) => {
        const isValid = evaluation.evaluateLineValid(line) === YES;
        const stage = formatStageRequirement(evaluator, lists.getLineList(line), topic.questId);
        const isInvisible = (id: number): boolean => id === line.walkAwayId && line.has("walkAwayInvisibleInMenu");
        return {
          ...toLineBrief(line),
          verdict: selection.evaluateLineSelected(line) === YES ? "yes" : "maybe",
          valid: isValid ? "yes" : "maybe",
          flags: line.flags,
          stage,
          isForStatedStage: stage !== null && questsWithStage.has(topic.questId),
          dependsOn:
            isValid || !includesFacts ? [] : evaluator.factsToPass(lists.getValidityLists(line), evaluation.speaker),
          next: line.has("goodbye") ? [] : includeLinkedTopics(line.links.filter((id) => !isInvisible(id))),
          walkAway: (line.has("walkAway") && includeLinkedTopics([line.walkAwayId])[0]) || null,
        };
      }),
    };
  }

  function describePendingTopics(): void {
    // `describeTopic` appends to `pendingTopics`, which makes this a breadth-first traversal.
    for (const topic of pendingTopics) topics[topic.key] = describeTopic(topic);
    pendingTopics.length = 0;
  }
  describePendingTopics();

  // `findEntry` rates each edge alone, so it can return a link from a line that is never said. Such a topic is still
  // missing here, and the path that `why` reports shows where its conversation starts.
  for (const topic of remainingTopics) {
    if (linesByTopic.has(topic)) continue;
    for (const line of getSelectableLines(topic)) {
      const start = paths.findConversationStart(line);
      if (linesByTopic.has(start.topic)) continue;
      others.push(...createOtherEntries(start.topic, start.edge, evaluation.reachability.evaluateEdge(start.edge)));
      describePendingTopics();
      if (linesByTopic.has(topic)) break;
    }
  }

  const speaker = summarizeSpeaker(evaluator, evaluation.speaker);
  return {
    speaker,
    takeovers,
    greetings,
    menu,
    barks,
    scenes,
    others,
    topics,
    notes: collectNotes(evaluation, linesByTopic),
  };
}

function collectNotes(
  { context, evaluator, speaker, isNameless }: SpeakerEvaluation,
  linesByTopic: ReadonlyMap<Topic, Line[]>,
): string[] {
  const missing = context.order.plugins.filter((plugin) => plugin.missing).map(({ name }) => name);
  const hasRepeatLimit = linesByTopic.values().some((lines) => lines.some((line) => line.hasRepeatLimit));
  return [
    missing.length > 0 && `Dialogue from these missing masters is not included: ${missing.join(", ")}.`,
    evaluator.speakers.canTalkToPlayer(speaker) === "no" &&
      "The speaker's race lacks Allow PC Dialogue, so the menu may never open (unverified).",
    isNameless && "The speaker has no name, so the player cannot activate it to open the menu.",
    hasRepeatLimit &&
      "Lines that are Say Once or have a reset time are assumed not to have been said, so the lines after them are maybe.",
  ].filter((note) => note !== false);
}
