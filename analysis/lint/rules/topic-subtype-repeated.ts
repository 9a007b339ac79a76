import type { Rule } from "../rule.js";

export const topicSubtypeRepeated: Rule = {
  code: "topic-subtype-repeated",
  severity: "warning",
  summary: "A quest has two topics of one subtype, such as Hello",
  *check({ topics, scope }) {
    for (const quest of new Set(topics.map((topic) => topic.quest))) {
      // The limit of one topic per quest does not apply to rumors. If they have a limit, it is per branch.
      const barks = quest?.topics.filter(
        (topic) => topic.kind === "bark" && topic.subtypeCode !== "RUMO" && !topic.record?.isDeleted && topic.hasLines,
      );
      for (const [firstTopic, ...laterTopics] of Map.groupBy(barks ?? [], (topic) => topic.subtypeCode).values()) {
        for (const topic of laterTopics.filter((other) => scope.has(other) || scope.has(firstTopic))) {
          yield {
            form: topic,
            message: `${quest!.label} already has the ${firstTopic.subtype} topic ${firstTopic.label}, and the game keeps only one per quest.`,
            fix: `Move the lines into ${firstTopic.label}, or the topic into a quest of its own.`,
            cause: firstTopic,
          };
        }
      }
    }
  },
};
