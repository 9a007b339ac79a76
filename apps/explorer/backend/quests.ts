import type { Dialogue, FormKey, Line, Quest, Topic } from "tes5";

/** Pseudo quest key for topics that have no quest or are defined in a missing master. */
const NO_QUEST = "none";

export type Section = "branches" | "barks" | "scenes";

export interface QuestSummary {
  readonly key: string;
  readonly label: string;
  readonly name: string | undefined;
  readonly isLoaded: boolean;
  readonly lineCount: number;
}

export interface QuestOutline extends QuestSummary {
  readonly stages: readonly number[];
  /** The line count for `branches` and `barks`, and the scene count for `scenes`. */
  readonly sectionSizes: Readonly<Record<Section, number>>;
}

const countLines = (topics: readonly Topic[]): number => topics.reduce((sum, { lines }) => sum + lines.length, 0);

export function findQuest(dialogue: Dialogue, key: string): Quest | undefined {
  if (key === NO_QUEST) return undefined;
  // A topic can reference a nonexistent quest. The model lists such a quest, but `dialogue.findQuest` throws for it.
  return dialogue.model.quests.find((quest) => quest.key === key) ?? dialogue.findQuest(key);
}

export function getQuestTopics(dialogue: Dialogue, key: string): readonly Topic[] {
  return findQuest(dialogue, key)?.topics ?? dialogue.model.topics.filter(({ quest }) => !quest);
}

/** Returns a function that maps a topic to its section. A topic that no conversation or scene uses is a bark. */
function createSectionClassifier(quest: Quest | undefined): (topic: Topic) => Section {
  const sceneTopicIds = new Set(
    quest?.scenes.flatMap(({ dialogueActions }) => dialogueActions.map(({ topicId }) => topicId)),
  );
  return ({ id, kind }) =>
    sceneTopicIds.has(id) ? "scenes" : kind === "conversation" || kind === "unknown" ? "branches" : "barks";
}

export function getSectionTopics(dialogue: Dialogue, quest: string, section: Section): Topic[] {
  const classifyTopic = createSectionClassifier(findQuest(dialogue, quest));
  return getQuestTopics(dialogue, quest).filter((topic) => classifyTopic(topic) === section);
}

/** Returns the lines of `section`. Scene lines come from the scene's actions, which may use another quest's topics. */
export function getSectionLines(dialogue: Dialogue, quest: string, section: Section): Line[] {
  if (section !== "scenes") return getSectionTopics(dialogue, quest, section).flatMap(({ lines }) => lines);
  const cues = findQuest(dialogue, quest)?.scenes.flatMap((scene) => scene.dialogueActions) ?? [];
  return cues.flatMap(({ topicId }) => dialogue.model.findTopic(topicId)?.lines ?? []);
}

function summarizeQuest(quest: Quest | undefined, topics: readonly Topic[]): QuestSummary {
  return {
    key: quest?.key ?? NO_QUEST,
    label: quest?.label ?? "Unknown quest",
    name: quest?.record?.name?.toString() || undefined,
    isLoaded: quest?.record !== undefined,
    lineCount: countLines(topics),
  };
}

/**
 * Lists the quests with lines in `plugin`, or all quests if it is undefined. Quests of later plugins come first,
 * because those are the mods.
 */
export function listQuests(dialogue: Dialogue, plugin: string | undefined): QuestSummary[] {
  const { model } = dialogue;
  const lastPluginPositions = new Map<Quest | undefined, number>();
  for (const line of model.lines) {
    const { name, position } = line.plugin;
    if (!plugin || name === plugin)
      lastPluginPositions.set(line.quest, Math.max(position, lastPluginPositions.get(line.quest) ?? 0));
  }
  if (!plugin)
    for (const quest of model.quests) if (!lastPluginPositions.has(quest)) lastPluginPositions.set(quest, -1);
  return Array.from(lastPluginPositions, ([quest, position]) => ({
    position,
    summary: summarizeQuest(quest, quest?.topics ?? getQuestTopics(dialogue, NO_QUEST)),
  }))
    .sort(
      (a, b) =>
        Number(b.summary.isLoaded) - Number(a.summary.isLoaded) ||
        b.position - a.position ||
        a.summary.label.localeCompare(b.summary.label),
    )
    .map(({ summary }) => summary);
}

export function getQuestOutline(dialogue: Dialogue, key: string): QuestOutline {
  const quest = findQuest(dialogue, key);
  const countSectionLines = (section: Section): number => countLines(getSectionTopics(dialogue, key, section));
  return {
    ...summarizeQuest(quest, getQuestTopics(dialogue, key)),
    stages: [...new Set(quest?.record?.stages.map(({ index = 0 }) => index))].sort((a, b) => a - b),
    sectionSizes: {
      branches: countSectionLines("branches"),
      barks: countSectionLines("barks"),
      scenes: quest?.scenes.length ?? 0,
    },
  };
}

/** Returns the quest and section that display the line `key`. */
export function locateLine(dialogue: Dialogue, key: FormKey): { quest: string; section: Section } {
  const { quest, topic } = dialogue.findLine(key);
  return { quest: quest?.key ?? NO_QUEST, section: createSectionClassifier(quest)(topic) };
}

const DISPLAYED_FLAGS = ["random", "sayOnce", "goodbye"] as const;

export interface LineRow {
  readonly key: FormKey;
  /** Undefined if the line uses a shared info that is not loaded. */
  readonly text: string | undefined;
  /** Set only if it differs from the topic's prompt. */
  readonly prompt: string | undefined;
  readonly isDeleted: boolean;
  readonly flags: readonly (typeof DISPLAYED_FLAGS)[number][];
}

export function toLineRow(line: Line): LineRow {
  const { key, text, responseSource, prompt, topic, isDeleted } = line;
  return {
    key,
    text: responseSource && text,
    prompt: prompt === topic.prompt ? undefined : prompt,
    isDeleted,
    flags: DISPLAYED_FLAGS.filter((flag) => line.has(flag)),
  };
}
