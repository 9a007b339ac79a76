import { describeUnreachableTopic, isTraversable, type Topic } from "../../dialogue/index.js";
import { type Rule, toViolation } from "../rule.js";

/** The rule branch-without-start reports this case once for the whole branch. */
function isStartingTopicMissing({ branch }: Topic): boolean {
  return branch !== undefined && (branch.isTopLevel || branch.isBlocking) && !branch.startingTopic?.record;
}

export const topicUnreachable: Rule = {
  code: "topic-unreachable",
  severity: "warning",
  summary: "No menu, link, package or script leads to a topic",
  explainsUnsaidLines: true,
  *check({ topics, model }) {
    const unreachableTopics = topics.filter(
      (topic) =>
        topic.kind === "conversation" &&
        topic.quest &&
        topic.hasLines &&
        model.evaluateReachability(topic) === "no" &&
        !isStartingTopicMissing(topic),
    );
    // Topics linked from an unreachable root topic share its cause. Topics in a cycle, or linked only from a Goodbye
    // line, have no root, so every remaining topic is then tried as one.
    const unreportedTopics = new Set(unreachableTopics);
    const rootTopics = unreachableTopics.filter((topic) => model.graph.getLineEdges(topic).length === 0);
    for (const root of [...rootTopics, ...unreachableTopics]) {
      if (!unreportedTopics.delete(root)) continue;
      const incomingEdges = model.graph.getLineEdges(root);
      const violation =
        incomingEdges.length === 0
          ? toViolation(root, describeUnreachableTopic(model, root))
          : {
              message: incomingEdges.some(isTraversable)
                ? "Only unreachable lines link to the topic."
                : "The lines that link to the topic are deleted, or their flags end the conversation first.",
              fix: "Link to it from a line that the player can reach, or start a Top-Level branch with it.",
            };
      const queue = [root];
      for (const topic of queue) {
        yield { ...violation, form: topic, cause: root };
        for (const id of topic.lines.flatMap((line) => line.links)) {
          const next = model.findTopic(id);
          if (next && unreportedTopics.delete(next)) queue.push(next);
        }
      }
    }
  },
};
