// Groups the result of `say` for printing: lines that are available by their role in the conversation, and lines that
// depend on the game state by quest and stage.

import type { EntryTopic, IncomingEdge, SayResult, SpokenLine } from "tes5";
import { escapeText } from "../../terminal/escape.js";
import type { TreeRoot } from "./tree-printer.js";

const ANY_STAGE = "any stage";
/** Replaces the stage heading for a topic that is not entered from the menu. */
const ENTRY_HEADINGS: Partial<Record<IncomingEdge["kind"], string>> = {
  script: "if a script starts it",
  favor: "while the player commands a follower",
  unknown: "if a missing master links to it",
  link: "after the script of an earlier line",
  walkAway: "after the script of an earlier line",
};

function formatEntryHeading({ way, package: summary }: SayResult["others"][number]): string | undefined {
  if (!summary) return ENTRY_HEADINGS[way];
  const conditions = summary.conditions.length > 0 ? ` (${summary.conditions.join(" AND ")})` : "";
  return escapeText(`if the package ${summary.label} runs${conditions}`);
}

export interface QuestSection {
  readonly label: string;
  /** Sorted by stage number, with scenes and other headings last. */
  readonly stages: readonly (readonly [stage: string, roots: readonly TreeRoot[]])[];
  /** The roots of all stages. */
  readonly roots: readonly TreeRoot[];
}

interface Sections {
  readonly preemptingGreetings: readonly TreeRoot[];
  readonly greetings: readonly TreeRoot[];
  readonly menu: readonly TreeRoot[];
  readonly scenes: readonly TreeRoot[];
  readonly others: readonly TreeRoot[];
  readonly barks: readonly TreeRoot[];
  /** Sorted by descending line count. */
  readonly stateDependentQuests: readonly QuestSection[];
}

export const countLines = (roots: readonly TreeRoot[]): number =>
  roots.reduce((sum, { lines }) => sum + lines.length, 0);

const getStageSortKey = (stage: string): number =>
  stage === ANY_STAGE ? -1 : Number(/^stage \D*(\d+)/.exec(stage)?.[1] ?? Number.MAX_SAFE_INTEGER);

const replaceTags = (roots: readonly TreeRoot[], tag: string): TreeRoot[] => roots.map((root) => ({ ...root, tag }));

export function groupIntoSections(result: SayResult): Sections {
  const stagesByQuest = new Map<string, Map<string, TreeRoot[]>>();

  function addStateDependentLine(line: SpokenLine, { topic, tag }: TreeRoot, stage: string): void {
    const questLabel = topic.quest?.label ?? "A quest of a missing master";
    const roots = stagesByQuest.getOrInsert(questLabel, new Map()).getOrInsert(stage, []);
    if (roots.at(-1)?.topic !== topic) roots.push({ topic, lines: [], tag });
    roots.at(-1)!.lines.push(line);
  }

  /**
   * Returns the available lines of `entryTopics`, and adds the others to `stagesByQuest` under `heading` or their
   * stage. Topics without a `tag` have prompts. If such a topic is available, all its lines stay under the prompt.
   */
  function partitionLines(entryTopics: readonly EntryTopic[], tag?: string, heading?: string): TreeRoot[] {
    return entryTopics.flatMap(({ topic: key, verdict }) => {
      const root: TreeRoot = { topic: result.topics[key], lines: [], tag };
      for (const line of root.topic.lines) {
        if (verdict === "yes" && (line.valid === "yes" || tag === undefined)) root.lines.push(line);
        else addStateDependentLine(line, root, heading ?? line.stage ?? ANY_STAGE);
      }
      return root.lines.length > 0 ? [root] : [];
    });
  }

  const availableSections = {
    preemptingGreetings: replaceTags(partitionLines(result.takeovers, "Instead of the menu"), ""),
    greetings: replaceTags(partitionLines(result.greetings, "Hello"), ""),
    menu: partitionLines(result.menu),
    scenes: result.scenes.flatMap(({ label, topics }) => {
      const sceneLabel = escapeText(label);
      const roots = topics.flatMap((topic) =>
        partitionLines([topic], `Phase ${topic.phase + 1}`, `scene ${sceneLabel}`),
      );
      return replaceTags(roots, sceneLabel);
    }),
    others: result.others.flatMap((topic) => partitionLines([topic], undefined, formatEntryHeading(topic))),
    barks: result.barks.flatMap(({ subtype, topics }) => partitionLines(topics, subtype)),
  };
  const quests = Array.from(stagesByQuest, ([label, stages]) => ({
    label,
    stages: [...stages].sort(([a], [b]) => getStageSortKey(a) - getStageSortKey(b)),
    roots: [...stages.values()].flat(),
  }));
  return {
    ...availableSections,
    stateDependentQuests: quests.sort((a, b) => countLines(b.roots) - countLines(a.roots)),
  };
}
