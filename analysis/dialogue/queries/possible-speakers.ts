import { orVerdicts, type Verdict } from "../../../bindings/conditions/index.js";
import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { Evaluator, ListId, Speaker } from "../../conditions/index.js";
import { deduplicate } from "../gates/format.js";
import type { Line } from "../model/types.js";
import type { DialogueContext } from "../selection/context.js";

export interface PossibleSpeakers {
  readonly yes: readonly Speaker[];
  readonly maybe: readonly Speaker[];
  /** The verdict for NPCs that are not loaded. */
  readonly others: Verdict;
  /** The voice types of the speakers, and those that the conditions name. */
  readonly voiceTypes: readonly LoadOrderFormId[];
  /** A speaker must pass all lists of one entry. */
  readonly alternatives: readonly ListId[][];
}

/** Returns the lists for the aliases that say `line`, or none if something other than a scene can start its topic. */
function listSceneActors({ model, lists }: DialogueContext, { topic }: Line): ListId[] {
  const edges = model.graph.getRootEdges(topic);
  const actions = edges.flatMap((edge) => (edge.kind === "scene" ? edge.action : []));
  const isSceneOnly =
    actions.length > 0 &&
    actions.length === edges.length &&
    model.graph.getLineEdges(topic).length === 0 &&
    model.scriptReferences.findReferences(topic).length === 0;
  return isSceneOnly ? deduplicate(actions.map((action) => lists.getActorList(action))) : [];
}

/** Returns the speakers that pass the conditions of `line` and of its quest, and for a scene line fill its alias. */
export function findPossibleSpeakers(context: DialogueContext, evaluator: Evaluator, line: Line): PossibleSpeakers {
  const lists = context.lists.getQuestAndLineLists(line);
  const actorLists = listSceneActors(context, line);
  const alternatives = actorLists.length > 0 ? actorLists.map((actorList) => [actorList, ...lists]) : [lists];
  const sets = alternatives.map((alternative) => evaluator.speakersOf(alternative));
  const yes = new Set(sets.flatMap((set) => set.yes()));
  return {
    yes: [...yes],
    maybe: [...new Set(sets.flatMap((set) => set.maybe())).difference(yes)],
    others: orVerdicts(sets.map(({ others }) => others)),
    voiceTypes: deduplicate(sets.flatMap((set) => set.getVoiceTypes().ids)),
    alternatives,
  };
}
