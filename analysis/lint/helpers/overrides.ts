import type { Topic } from "../../dialogue/index.js";
import { cachePerContext } from "./cache.js";

/** Returns the topics in which at least one line is overridden. */
export const getTopicsWithOverrides = cachePerContext(({ topics }): readonly Topic[] =>
  topics.filter((topic) => topic.isMerged && topic.versions.some(({ formerTopic }) => formerTopic)),
);
