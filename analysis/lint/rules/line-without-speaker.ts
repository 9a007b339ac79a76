import { getDescriptor } from "../../condition-functions/index.js";
import { type Comparison, type Evaluator, type ListId, splitOrGroups } from "../../conditions/index.js";
import type { Actor } from "../../game-data/index.js";
import { getRecordCondition } from "../context.js";
import { findRequiredActor } from "../helpers/required-actor.js";
import type { Rule } from "../rule.js";

interface FailedCondition {
  readonly list: ListId;
  readonly index: number;
}

/** Factions and form lists are not static traits: they change at runtime, and a line may depend on that change. */
const isTraitTest = ({ query }: Comparison): boolean => getDescriptor(query.function).isStaticTrait === true;

/** Returns the first condition of the first OR group of trait tests in `lists` that `actor` fails. */
function findFailedTraitTest(
  estimator: Evaluator,
  lists: readonly ListId[],
  actor: Actor,
): FailedCondition | undefined {
  for (const list of lists) {
    const verdicts = estimator.conditionVerdicts(list, estimator.speakers.getByIndex(actor.speakerIndex));
    const conditions = estimator.getComparisons(list).map((condition, index) => ({ ...condition, index }));
    const failedGroup = splitOrGroups(conditions).find((group) =>
      group.every((condition) => isTraitTest(condition) && verdicts[condition.index] === "no"),
    );
    if (failedGroup) return { list, index: failedGroup[0].index };
  }
  return undefined;
}

export const lineWithoutSpeaker: Rule = {
  code: "line-without-speaker",
  severity: "warning",
  summary: "The NPC that a line requires fails a voice type, race, sex or class condition of the line or its quest",
  explainsUnsaidLines: true,
  *check(context) {
    const estimator = context.evaluator.forVoiceEstimate();
    const { gameData } = estimator;
    for (const line of context.lines) {
      const lists = context.getListIds(line);
      if (!lists.some((list) => estimator.getComparisons(list).some(isTraitTest))) continue;
      const requiredActors = lists
        .flatMap((list) => splitOrGroups(estimator.getComparisons(list)))
        .find((group) => group.every((condition) => findRequiredActor(condition, gameData)))
        ?.map((condition) => findRequiredActor(condition, gameData)!);
      const isImpossible = requiredActors?.every((actor) => findFailedTraitTest(estimator, lists, actor));
      if (!isImpossible || !context.usesConditions(line.topic)) continue;

      const [actor] = requiredActors!;
      const { list, index } = findFailedTraitTest(estimator, lists, actor)!;
      const { query } = estimator.getComparisons(list)[index];
      const text =
        list === lists.at(-1)
          ? getRecordCondition(line, index)
          : `the quest's ${getRecordCondition(line.quest!, index)}`;
      const label = context.getLabel(actor.id);
      yield {
        form: line,
        message: `The line requires ${label}, who fails ${text}: ${getDescriptor(query.function).describe!(actor, query, gameData)}.`,
        fix: `Change the condition to match ${label}, or change the NPC to match the condition.`,
        cause: `${actor.id} ${text}`,
      };
    }
  },
};
