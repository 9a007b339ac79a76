// Generates small quests for property tests. A `GeneratedQuest` is plain data, so that a reference implementation can
// interpret it without reading the plugin.

import * as fc from "fast-check";
import { openDialogue, openLoadOrder } from "tes5";
import { buildGlobal, buildLine, buildQuest, buildScene, buildTopic } from "../../../scripts/builder/index.js";
import { buildBranchWithTopic, buildForceGreet, buildMod, buildRunningQuest, masterPlugin } from "./fixtures.js";

export const SPEAKERS = ["Bram", "Ulf", "Ysa"];
export const MAIN_PRIORITY = 50;

export interface GeneratedCondition {
  readonly query: string;
  readonly operator: "==" | "!=" | ">=" | "<";
  readonly value: number;
  readonly or: boolean;
}

export interface GeneratedLine {
  readonly conditions: readonly GeneratedCondition[];
  readonly random: boolean;
  readonly randomEnd: boolean;
  readonly sayOnce: boolean;
  readonly goodbye: boolean;
  readonly hasScript: boolean;
  /** Topic indexes. */
  readonly links: readonly number[];
}

export interface GeneratedTopic {
  readonly entry: "menu" | "blocking" | "reply" | "hello" | "otherHello" | "scene" | "forceGreet";
  /** For a scene or a force greet: 0 is an alias for Bram, and 1 is an alias that a script fills. */
  readonly alias: number;
  /** For a force greet: the conditions of the package. */
  readonly packageConditions: readonly GeneratedCondition[];
  readonly lines: readonly GeneratedLine[];
}

/** The Start Game Enabled quest Q has all topics but "otherHello", which is in the quest Other that a script starts. */
export interface GeneratedQuest {
  readonly conditions: readonly GeneratedCondition[];
  readonly otherPriority: number;
  readonly topics: readonly GeneratedTopic[];
}

const createBoolean = (percent: number) => fc.nat(99).map((value) => value >= 100 - percent);
const createCondition = (queries, values, operators) =>
  fc.record({
    query: fc.constantFrom(...queries),
    operator: fc.constantFrom(...operators),
    value: fc.constantFrom(...values),
    or: createBoolean(20),
  });
const ALL_OPERATORS = ["==", "!=", ">=", "<"];
const BOOLEAN_QUERIES = ["GetStageDone(Q, 10)", "IsSneaking", "GetIsAliasRef(1)", "GetIsID(Bram)", "GetIsID(Ysa)"];

const conditionArbitrary = fc.oneof(
  { weight: 4, arbitrary: createCondition(["GetStage(Q)"], [10, 20], ALL_OPERATORS) },
  { weight: 2, arbitrary: createCondition(["GetGlobalValue(Mood)"], [1, 2], ALL_OPERATORS) },
  { weight: 3, arbitrary: createCondition(BOOLEAN_QUERIES, [0, 1], ["=="]) },
  { weight: 1, arbitrary: createCondition(["GetRandomPercent"], [30, 60], [">=", "<"]) },
);

const withoutQuery = (query: string) => conditionArbitrary.filter((condition) => condition.query !== query);

function createTopicsArbitrary(topicCount: number) {
  const line = fc.record({
    conditions: fc.array(conditionArbitrary, { maxLength: 3 }),
    random: createBoolean(20),
    randomEnd: createBoolean(10),
    sayOnce: createBoolean(10),
    goodbye: createBoolean(5),
    hasScript: createBoolean(15),
    links: fc.uniqueArray(fc.nat(topicCount - 1), { maxLength: 2 }),
  });
  const entries = ["menu", "menu", "reply", "reply", "reply", "blocking", "hello", "otherHello", "scene", "forceGreet"];
  const topic = fc.record({
    entry: fc.constantFrom(...entries),
    alias: fc.nat(1),
    // A package has no quest whose alias a condition could name.
    packageConditions: fc.array(withoutQuery("GetIsAliasRef(1)"), { maxLength: 2 }),
    lines: fc.array(line, { minLength: 1, maxLength: 3 }),
  });
  return fc.array(topic, { minLength: topicCount, maxLength: topicCount });
}

/** Removes what the builder cannot express: links to barks and scenes, and the aliases of Q in the quest Other. */
function removeInvalidReferences(topics) {
  const canBeLinked = (index) => !["hello", "otherHello", "scene"].includes(topics[index].entry);
  return topics.map((topic) => ({
    ...topic,
    lines: topic.lines.map((line) => ({
      ...line,
      conditions: line.conditions.filter(({ query }) => topic.entry !== "otherHello" || query !== "GetIsAliasRef(1)"),
      links: topic.entry === "scene" ? [] : line.links.filter(canBeLinked),
    })),
  }));
}

export const questArbitrary: fc.Arbitrary<GeneratedQuest> = fc.record({
  conditions: fc.oneof(fc.constant([]), fc.array(withoutQuery("GetRandomPercent"), { maxLength: 1 })),
  otherPriority: fc.constantFrom(40, MAIN_PRIORITY, 60),
  topics: fc.integer({ min: 1, max: 5 }).chain(createTopicsArbitrary).map(removeInvalidReferences),
});

/** Returns the editor ID of a line. */
export const getLineName = (topicIndex: number, lineIndex: number): string => `Line${topicIndex}x${lineIndex}`;

const formatConditions = (conditions: readonly GeneratedCondition[]) =>
  conditions.map(({ query, operator, value, or }) => `${query} ${operator} ${value}${or ? " OR" : ""}`);

function buildGeneratedTopic({ entry, alias, packageConditions, lines }: GeneratedTopic, index: number) {
  const id = `Topic${index}`;
  const records = lines.map(({ conditions, links, hasScript, ...flags }, lineIndex) =>
    buildLine(getLineName(index, lineIndex), {
      ...flags,
      text: "Hm.",
      conditions: formatConditions(conditions),
      links: links.map((link) => `Topic${link}`),
      fragments: hasScript ? { script: "Fragments", end: "Fragment_0" } : undefined,
    }),
  );
  switch (entry) {
    case "hello":
    case "otherHello":
      return [buildTopic(id, { quest: entry === "hello" ? "Q" : "Other", subtype: "HELO" }, records)];
    case "scene":
      return [
        buildTopic(id, { quest: "Q", subtype: "SCEN" }, records),
        buildScene(`Scene${index}`, { quest: "Q", actions: [{ alias, topic: id }] }),
      ];
    case "forceGreet":
      return [
        ...buildBranchWithTopic(id, records, { kind: "normal" }),
        buildForceGreet(`Package${index}`, id, { conditions: formatConditions(packageConditions) }),
      ];
    default:
      return buildBranchWithTopic(id, records, {
        kind: { menu: "topLevel", blocking: "blocking", reply: "normal" }[entry],
      });
  }
}

export function buildGeneratedQuest({ conditions, otherPriority, topics }: GeneratedQuest) {
  const listPackages = (alias) =>
    topics.flatMap((topic, index) => (topic.entry === "forceGreet" && topic.alias === alias ? `Package${index}` : []));
  return buildMod([
    buildGlobal("Mood", 0),
    buildRunningQuest("Q", {
      priority: MAIN_PRIORITY,
      stages: [10, 20],
      conditions: formatConditions(conditions),
      aliases: [
        { name: "Smith", uniqueActor: "Bram", packages: listPackages(0) },
        { name: "Helper", optional: true, packages: listPackages(1) },
      ],
    }),
    buildQuest("Other", { priority: otherPriority }),
    ...topics.flatMap(buildGeneratedTopic),
  ]);
}

export async function openGeneratedQuest(quest: GeneratedQuest) {
  return openDialogue(await openLoadOrder([masterPlugin, buildGeneratedQuest(quest)]));
}
