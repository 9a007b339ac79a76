import type { ListId, Speaker } from "../../conditions/index.js";
import { isRunOnSpeaker, getFunctionName, getExpectedBoolean } from "../selection/condition-shape.js";
import type { DialogueContext } from "../selection/context.js";
import type { PackageHolder } from "../model/package-index.js";
import type { Line, Quest, SceneDialogueAction, Topic } from "../model/types.js";

export interface LikeliestSpeaker {
  readonly speaker: Speaker;
  readonly reason: string;
}

/** The maximum number of lines that the backward search for a speaker visits. */
const MAX_VISITED_LINES = 64;
const SPEAKER_IDENTITY_FUNCTIONS = new Set(["GetIsID", "GetIsVoiceType"]);

/** Infers the intended speaker of `line`. Uses the default state, so that stated facts do not change the result. */
export function inferLikeliestSpeaker(context: DialogueContext, line: Line): LikeliestSpeaker {
  const { model, lists, defaultEvaluator: evaluator } = context;
  const restrictsSpeaker = (list: ListId): boolean => evaluator.getComparisons(list).some(isRunOnSpeaker);

  // A reply rarely has speaker conditions, so the search continues through the lines that lead to it.
  const lines = new Set([line]);
  const accumulatedLists: ListId[] = [];
  let result: LikeliestSpeaker | undefined;
  for (const current of lines) {
    const { topic } = current;
    const rootEdges = model.graph.getRootEdges(topic);
    const action = rootEdges.find((edge) => edge.kind === "scene")?.action;
    const isSharedInfo = topic.kind === "shared" && model.getSharedInfoUsers(current).length > 0;
    const lineLists = isSharedInfo
      ? []
      : [...(action ? [lists.getActorList(action)] : []), ...lists.getQuestAndLineLists(current)];
    const restrictingLists = lineLists.filter(restrictsSpeaker);
    if (restrictingLists.length > 0) {
      const source = action
        ? `the scene's alias ${action.scene.getAliasName(action.alias)}`
        : current === line
          ? "its conditions"
          : "the lines that lead to it";
      const match = findBestSpeaker(context, [...accumulatedLists, ...restrictingLists], current, source);
      if (match) accumulatedLists.push(...restrictingLists);
      result = match ?? result ?? findSceneActor(context, action) ?? findReferencedSpeaker(context, restrictingLists);
      if (result && result.speaker.kind !== "any") break;
    }
    if (rootEdges.length > 0) continue;
    const sources =
      topic.kind === "shared"
        ? model.getSharedInfoUsers(current)
        : model.graph.getLineEdges(topic).map((edge) => edge.line);
    const holder = sources.length === 0 ? findPackageActor(context, topic, accumulatedLists) : undefined;
    if (holder) return holder;
    for (const source of sources) if (lines.size < MAX_VISITED_LINES) lines.add(source);
  }
  return result ?? { speaker: evaluator.speakers.any, reason: "no condition restricts the speaker" };
}

const findAliasActor = (
  { defaultEvaluator }: DialogueContext,
  quest: Quest | undefined,
  alias: number,
): Speaker | undefined => quest && defaultEvaluator.aliases(quest.id).find(({ id }) => id === alias)?.speaker;

/** Returns the actor that performs `action`, even if it fails the line's conditions. */
function findSceneActor(
  context: DialogueContext,
  action: SceneDialogueAction | undefined,
): LikeliestSpeaker | undefined {
  const speaker = action && findAliasActor(context, action.scene.quest, action.alias);
  return speaker && { speaker, reason: `it fills the scene's alias ${action.scene.getAliasName(action.alias)}` };
}

/** Returns an actor that passes `lists` and has a package that starts `topic`. */
function findPackageActor(
  context: DialogueContext,
  topic: Topic,
  lists: readonly ListId[],
): LikeliestSpeaker | undefined {
  const { model, order, packages, defaultEvaluator: evaluator } = context;
  const findActor = (holder: PackageHolder): Speaker | undefined => {
    if (holder.kind === "alias") return findAliasActor(context, holder.quest, holder.alias);
    if (holder.kind === "scene") return findAliasActor(context, holder.scene.quest, holder.alias);
    return holder.kind === "npc" ? evaluator.speakers.findByForm(holder.id) : undefined;
  };
  for (const { kind, record } of model.scriptReferences.findReferences(topic)) {
    const speaker = (kind === "package" ? packages.getHolders(order.idOf(record)) : [])
      .map(findActor)
      .find((actor) => actor && evaluator.verdict(lists, actor) !== "no");
    if (speaker) return { speaker, reason: `it has the package ${record.editorId || record.key}` };
  }
  return undefined;
}

/** Returns the best speaker that may pass `lists`, or undefined if none does. */
function findBestSpeaker(
  context: DialogueContext,
  lists: ListId[],
  line: Line,
  source: string,
): LikeliestSpeaker | undefined {
  const { defaultEvaluator: evaluator, order } = context;
  const { speakers } = evaluator;

  const mayPass = (speaker: Speaker | undefined): speaker is Speaker =>
    speaker !== undefined && evaluator.verdict(lists, speaker) !== "no";
  const declaredSpeaker = line.record.speaker ? speakers.findByForm(line.record.speaker) : undefined;
  if (mayPass(declaredSpeaker)) return { speaker: declaredSpeaker, reason: "the line names it as its speaker" };
  const referenced = findReferencedSpeaker(context, lists)?.speaker;
  if (mayPass(referenced) && referenced.kind !== "voice") return { speaker: referenced, reason: `named by ${source}` };

  // Evaluating all actors is far more expensive, so it comes last. Actors from the line's own plugin are preferred.
  const set = evaluator.speakersOf(lists);
  const passingSpeakers = set.yes();
  const candidates = passingSpeakers.length > 0 ? passingSpeakers : set.maybe();
  const speaker = candidates.find(({ id }) => order.ownerOf(id) === line.plugin) ?? candidates.at(0);
  const countPassingGroups = (candidate: Speaker): number =>
    lists.flatMap((list) => evaluator.explain(list, candidate).groups).filter(({ verdict }) => verdict === "yes")
      .length;
  // With missing masters few actors are loaded, so a small candidate set is weak evidence.
  const isSelective = candidates.length < speakers.count / 2 && !order.plugins.some(({ missing }) => missing);
  if (speaker && (isSelective || countPassingGroups(speaker) > countPassingGroups(speakers.any))) {
    const matchDescription = candidates.length === 1 ? "the only match for" : `one of ${candidates.length} matches for`;
    return { speaker, reason: `${matchDescription} ${source}` };
  }
  if (mayPass(referenced)) return { speaker: referenced, reason: `named by ${source}` };
  return speaker || set.others !== "no"
    ? { speaker: speakers.any, reason: `no specific speaker is identified by ${source}` }
    : undefined;
}

/**
 * Returns the first speaker that a condition in `lists` requires, even if it fails the other conditions. An actor takes
 * precedence over a voice type.
 */
function findReferencedSpeaker(
  { defaultEvaluator: evaluator, order }: DialogueContext,
  lists: readonly ListId[],
): LikeliestSpeaker | undefined {
  const referenced = lists
    .flatMap((list) => evaluator.getComparisons(list))
    .filter(
      (condition) =>
        isRunOnSpeaker(condition) &&
        SPEAKER_IDENTITY_FUNCTIONS.has(getFunctionName(condition)) &&
        getExpectedBoolean(condition),
    )
    .flatMap(({ query: { function: conditionFunction, parameter1: form } }) => {
      if (typeof form !== "number" || form === 0) return [];
      const isUnloadedVoiceType = conditionFunction.name === "GetIsVoiceType" && !order.typeOf(form);
      return isUnloadedVoiceType
        ? evaluator.speakers.getByVoiceType(form)
        : (evaluator.speakers.findByForm(form) ?? []);
    });
  const speaker = referenced.find(({ kind }) => kind !== "voice") ?? referenced[0];
  return speaker && { speaker, reason: "named by its conditions" };
}
