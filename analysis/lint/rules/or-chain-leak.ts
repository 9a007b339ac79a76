import { getDescriptor } from "../../condition-functions/index.js";
import { type Comparison, splitOrGroups } from "../../conditions/index.js";
import { getExpectedBoolean, isRunOnSpeaker } from "../../dialogue/index.js";
import { getRecordCondition } from "../context.js";
import type { Rule } from "../rule.js";

function isSpeakerTest(condition: Comparison): boolean {
  const { identifiesSpeaker = false, isSpeakerAttribute = false } = getDescriptor(condition.query.function);
  return isRunOnSpeaker(condition) && (identifiesSpeaker || isSpeakerAttribute);
}

/** A single test for an attribute is often joined to an unrelated condition on purpose. */
const getMinChainLength = ({ query }: Comparison): number => (getDescriptor(query.function).identifiesSpeaker ? 1 : 2);

export const orChainLeak: Rule = {
  code: "or-chain-leak",
  severity: "warning",
  summary: "The OR flag on the last of a chain of speaker conditions adds an unrelated condition to the group",
  *check({ conditionLists }) {
    for (const { form, quest, conditions } of conditionLists) {
      if (conditions.every(({ endsGroup }) => endsGroup)) continue;
      for (const group of splitOrGroups(conditions)) {
        const chainLength = group.findIndex(
          (condition) => !isSpeakerTest(condition) || getExpectedBoolean(condition) === false,
        );
        if (chainLength < getMinChainLength(group[0]) || group.slice(chainLength).some(isSpeakerTest)) continue;
        const [lastSpeakerTest, unrelatedCondition, lastInGroup] = [chainLength - 1, chainLength, group.length - 1].map(
          (groupIndex) => getRecordCondition(form, conditions.indexOf(group[groupIndex])),
        );
        // If the final condition also has OR, the author intended "any of these".
        if (!lastSpeakerTest || !lastInGroup || lastInGroup.or) continue;
        yield {
          form,
          message: `The OR on ${lastSpeakerTest.call} groups the speaker conditions with ${unrelatedCondition}. Every actor passes while that condition is true, and the listed speakers pass while it is false.`,
          fix: `Clear OR on ${lastSpeakerTest.call}.`,
          cause: `${quest?.id} ${lastSpeakerTest} ${unrelatedCondition}`,
        };
      }
    }
  },
};
