import { visitStoredTopicData } from "../../../bindings/load-order/index.js";
import { TOPIC_CATEGORIES, TOPIC_SUBTYPES } from "../../../schema/records/index.js";
import type { Rule, RuleViolation } from "../rule.js";

/** Before Dragonborn, the subtype numbers from this one upward were lower by `RENUMBERING_OFFSET`. */
const FIRST_RENUMBERED_SUBTYPE = 26;

const RENUMBERING_OFFSET = 6;

export const topicDataSwapped: Rule = {
  code: "topic-data-swapped",
  severity: "error",
  summary: "A topic's DATA has the subtype where the category belongs",
  check({ order, model, scope }) {
    const subtypeNumbers = new Map(TOPIC_SUBTYPES.map(({ code }, subtypeNumber) => [code, subtypeNumber]));
    const violations: RuleViolation[] = [];
    visitStoredTopicData(order, (id, storedCategory, storedSubtype) => {
      const topic = model.findTopic(id)!;
      const subtypeNumber = subtypeNumbers.get(topic.subtypeCode);
      if (subtypeNumber === undefined || !scope.has(topic)) return;
      const category = TOPIC_CATEGORIES.indexOf(TOPIC_SUBTYPES[subtypeNumber].category);
      const isSubtype = (stored: number): boolean =>
        stored === subtypeNumber ||
        (subtypeNumber >= FIRST_RENUMBERED_SUBTYPE && stored === subtypeNumber - RENUMBERING_OFFSET);

      const isSwapped =
        storedCategory >= TOPIC_CATEGORIES.length ||
        (isSubtype(storedCategory) &&
          storedCategory !== category &&
          (storedSubtype === category || storedSubtype === category << 8));
      if (!isSwapped) return;
      violations.push({
        form: topic,
        message: `The topic's DATA has ${storedCategory} as the category and ${storedSubtype} as the subtype. Such a topic is reported to crash the game at startup.`,
        fix: `Write DATA as flags (1 byte), category (1 byte), subtype (2 bytes): here ${category} and ${subtypeNumber}.`,
        // One faulty tool writes all such topics of a plugin, so they form one finding.
        cause: "plugin",
      });
    });
    return violations;
  },
};
