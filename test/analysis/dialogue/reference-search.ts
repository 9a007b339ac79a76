// A brute-force search over the game states and conversations of a generated quest. It shares no code with the solver.

import { type GeneratedCondition, type GeneratedQuest, getLineName, MAIN_PRIORITY } from "./quest-generator.js";

type World = Record<string, number>;

const COMPARATORS = { "==": (a, b) => a === b, "!=": (a, b) => a !== b, ">=": (a, b) => a >= b, "<": (a, b) => a < b };
/** One value from each interval between the thresholds that the generator uses. */
const ROLLS = [0, 30, 60];

function createWorlds(values: Record<string, number[]>): World[] {
  return Object.entries(values).reduce<World[]>(
    (worlds, [query, options]) => worlds.flatMap((world) => options.map((value) => ({ ...world, [query]: value }))),
    [{}],
  );
}

/** The values that only a script changes. Stage 10 is done at stage 10, and may have been skipped at stage 20. */
function listWorlds(speaker: string): World[] {
  return createWorlds({
    "GetStage(Q)": [0, 10, 20],
    "GetStageDone(Q, 10)": [0, 1],
    "GetGlobalValue(Mood)": [0, 1, 1.5, 2, 3],
    "GetIsAliasRef(1)": [0, 1],
    "GetIsID(Bram)": [Number(speaker === "Bram")],
    "GetIsID(Ysa)": [Number(speaker === "Ysa")],
    isOtherRunning: [0, 1],
  }).filter((world) => world["GetStage(Q)"] === 20 || world["GetStageDone(Q, 10)"] === world["GetStage(Q)"] / 10);
}

/** Returns whether `conditions` can have the result `expected`. A roll that `world` lacks is drawn for each condition. */
function canEvaluateTo(expected: boolean, conditions: readonly GeneratedCondition[], world: World): boolean {
  const groups: GeneratedCondition[][] = [];
  conditions.forEach((condition, index) => {
    if (index === 0 || !conditions[index - 1].or) groups.push([]);
    groups.at(-1)!.push(condition);
  });
  const canMatch = ({ query, operator, value }) =>
    (query in world ? [world[query]] : ROLLS).some((actual) => COMPARATORS[operator](actual, value) === expected);
  return expected ? groups.every((group) => group.some(canMatch)) : groups.some((group) => group.every(canMatch));
}

/**
 * Returns the editor IDs of the lines that `speaker` can say. With `isSingleState`, one state and one roll hold for the
 * whole conversation, and no line may be spent or win a tie: that is what stated facts can guarantee.
 */
export function findSpokenLines(quest: GeneratedQuest, speaker: string, isSingleState: boolean): Set<string> {
  const { topics } = quest;
  const worlds = listWorlds(speaker);
  const getPriority = (topic) => (topic.entry === "otherHello" ? quest.otherPriority : MAIN_PRIORITY);
  const canBeValid = (expected, topic, line, world) => {
    const isActive =
      topic.entry === "otherHello" ? world.isOtherRunning === 1 : canEvaluateTo(true, quest.conditions, world);
    return isActive ? canEvaluateTo(expected, line.conditions, world) : !expected;
  };
  const canBeSkipped = (topic, line, world) =>
    (line.sayOnce && !isSingleState) || canBeValid(false, topic, line, world);

  function canBeSelected(topic, line, world) {
    const isHello = ({ entry }) => entry === "hello" || entry === "otherHello";
    const comesFirst = (other) =>
      getPriority(other) > getPriority(topic) || (isSingleState && getPriority(other) === getPriority(topic));
    const earlierLines = [
      ...topics
        .filter((other) => other !== topic && isHello(topic) && isHello(other) && comesFirst(other))
        .flatMap((other) => other.lines.map((earlier) => [other, earlier])),
      ...topic.lines.slice(0, topic.lines.indexOf(line)).map((earlier) => [topic, earlier]),
    ];
    const isInSamePool = (earlier) => line.random && earlier.random && !earlier.randomEnd;
    return (
      canBeValid(true, topic, line, world) &&
      earlierLines.every(([other, earlier]) => isInSamePool(earlier) || canBeSkipped(other, earlier, world))
    );
  }

  function leadsToScript(start) {
    const reached = new Set([start]);
    for (const { lines } of reached) for (const link of lines.flatMap(({ links }) => links)) reached.add(topics[link]);
    return [...reached].some(({ lines }) => lines.some(({ hasScript }) => hasScript));
  }

  function canStart(topic, world) {
    const fillsAlias = topic.alias === 0 ? speaker === "Bram" : world["GetIsAliasRef(1)"] === 1;
    const isUnblocked = () =>
      topics
        .filter((other) => other !== topic && other.entry === "blocking" && (isSingleState || !leadsToScript(other)))
        .every((other) => other.lines.every((line) => canBeSkipped(other, line, world)));
    switch (topic.entry) {
      case "reply":
        return false;
      case "menu":
        return isUnblocked();
      case "blocking":
        return !isSingleState || isUnblocked();
      case "scene":
        return isSingleState ? fillsAlias : topic.alias === 1 || fillsAlias;
      case "forceGreet":
        return (
          (isSingleState ? fillsAlias : topic.alias === 1 || fillsAlias) &&
          (isSingleState ? [world] : [0, 1].map((IsSneaking) => ({ ...world, IsSneaking }))).some((moment) =>
            canEvaluateTo(true, topic.packageConditions, moment),
          )
        );
      default:
        return true;
    }
  }

  const spokenLines = new Set<string>();
  const visited = new Set<string>();
  /** Tries each line of a topic at one moment. After a script, `base` is undefined and every later moment is free. */
  function visitMoment(topicIndex, world, base) {
    const topic = topics[topicIndex];
    topic.lines.forEach((line, lineIndex) => {
      if (!canBeSelected(topic, line, world)) return;
      spokenLines.add(getLineName(topicIndex, lineIndex));
      for (const link of line.goodbye ? [] : line.links)
        visitTopic(link, line.hasScript && !isSingleState ? undefined : base);
    });
  }
  function visitTopic(topicIndex, base) {
    const key = JSON.stringify([topicIndex, base]);
    if (visited.has(key)) return;
    visited.add(key);
    for (const world of base ? [base] : worlds)
      for (const IsSneaking of isSingleState ? [world.IsSneaking] : [0, 1])
        visitMoment(topicIndex, { ...world, IsSneaking }, base);
  }

  const moments = createWorlds(
    isSingleState ? { IsSneaking: [0, 1], GetRandomPercent: ROLLS } : { IsSneaking: [0, 1] },
  );
  for (const world of worlds) {
    for (const start of moments.map((moment) => ({ ...world, ...moment })))
      topics.forEach(
        (topic, index) => canStart(topic, start) && visitMoment(index, start, isSingleState ? start : world),
      );
  }
  return spokenLines;
}
