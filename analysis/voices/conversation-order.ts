import type { DialogueModel, Line, Topic } from "../dialogue/index.js";

type Step = Line | { readonly topic: Topic; readonly previousLine: Line | undefined };

/**
 * Returns a map from each of `lines` to the line that precedes it, with keys in playback order, grouped by quest.
 * Conversations are traversed through their links, then scenes by phase, then barks. Shared infos come last.
 */
export function sortByConversationOrder(model: DialogueModel, lines: readonly Line[]): Map<Line, Line | undefined> {
  const includedLines = new Set(lines);
  const previousByLine = new Map<Line, Line | undefined>();
  const unvisited = new Set(lines.map(({ topic }) => topic));
  const isReply = (topic: Topic): boolean =>
    topic.kind === "conversation" && model.graph.getRootEdges(topic).length === 0;

  function traverseTopic(start: Topic | undefined, initialPreviousLine?: Line): void {
    const previousByTopic = new Map<Topic, Line | undefined>();
    const stack: Step[] = start ? [{ topic: start, previousLine: initialPreviousLine }] : [];
    for (let step = stack.pop(); step; step = stack.pop()) {
      if (!("previousLine" in step)) {
        if (includedLines.has(step)) previousByLine.set(step, previousByTopic.get(step.topic));
      } else if (unvisited.delete(step.topic)) {
        previousByTopic.set(step.topic, step.previousLine ?? findLinkingLine(step.topic));
        for (const next of getSteps(step.topic).reverse()) stack.push(next);
      }
    }
  }

  /** Returns the first line that links to the reply `topic`. That line can be in another quest or plugin. */
  function findLinkingLine(topic: Topic): Line | undefined {
    return isReply(topic) ? model.graph.getLineEdges(topic).at(0)?.line : undefined;
  }

  /**
   * Returns the lines of `topic` and their replies. A reply follows the last line that links to it, so that alternative
   * lines stay adjacent.
   */
  function getSteps(topic: Topic): Step[] {
    const activeLines = topic.lines.filter((line) => !line.isDeleted);
    const getReplyTopics = (line: Line): Topic[] =>
      [...line.links, line.walkAwayId]
        .flatMap((id) => model.findTopic(id) ?? [])
        .filter((reply) => reply.quest === topic.quest && isReply(reply));
    const repliesByLineIndex = activeLines.map(getReplyTopics);
    const lastLinkingLines = new Map(
      activeLines.flatMap((line, lineIndex) => repliesByLineIndex[lineIndex].map((reply) => [reply, line])),
    );
    return activeLines.flatMap((line, lineIndex) => [
      line,
      ...repliesByLineIndex[lineIndex]
        .filter((reply) => lastLinkingLines.get(reply) === line)
        .map((reply) => ({ topic: reply, previousLine: line })),
    ]);
  }

  for (const [quest, topics] of Map.groupBy(unvisited, (topic) => topic.quest)) {
    const conversations = topics.filter((topic) => topic.kind === "conversation");
    for (const topic of [...conversations.filter((topic) => !findLinkingLine(topic)), ...conversations])
      traverseTopic(topic);

    for (const scene of quest?.scenes ?? []) {
      let previousLine: Line | undefined;
      for (const { topicId } of scene.dialogueActions) {
        const topic = model.findTopic(topicId);
        traverseTopic(topic, previousLine);
        previousLine = topic?.lines.find((line) => !line.isDeleted) ?? previousLine;
      }
    }
    for (const topic of topics) if (topic.kind !== "shared") traverseTopic(topic);
  }
  for (const topic of unvisited) traverseTopic(topic);
  return previousByLine;
}
