// Generates random actors, quests, conditions and facts, as plain data for the builder and the reference evaluator.

import * as fc from "fast-check";
import { Evaluator, GameState } from "tes5";
import * as build from "../../../scripts/builder/index.js";
import { openListed } from "../../bindings/load-order/support.js";

const generateNames = (prefix, count) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
const oneOf = (values) => fc.constantFrom(...values);
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const integerBetween = (min, max) => fc.integer({ min, max });

export const NPCS = generateNames("Npc", 7);
const [VOICES, FACTIONS, KEYWORDS, QUESTS] = [
  generateNames("Voice", 3),
  generateNames("Faction", 3),
  generateNames("Keyword", 3),
  generateNames("Quest", 2),
];
export const RACES = {
  Human: { voices: ["Voice0", "Voice1"], keywords: ["Keyword0"] },
  Imp: { voices: ["Voice2", "Voice2"], keywords: [], child: true },
};
export const GLOBALS = { Fixed: { value: 1, constant: true }, Loose: { value: 10, constant: false } };
export const VOICE_LIST = ["Voice0", "Voice2"];
const STAGES = [0, 10, 20];
const MISSING_FORMS = ["000801:Gone.esm", "000802:Gone.esm"];

/** A template is an earlier NPC, or a leveled list of earlier ones. */
const createActorArbitrary = (position, missingForms) =>
  fc.record({
    name: fc.constant(NPCS[position]),
    voice: optional(oneOf([...VOICES, ...missingForms])),
    race: oneOf([...Object.keys(RACES), ...missingForms]),
    female: fc.boolean(),
    level: oneOf([1, 10, 20]),
    factions: fc.uniqueArray(fc.tuple(oneOf(FACTIONS), integerBetween(-1, 2)), {
      selector: ([faction]) => faction,
      maxLength: 2,
    }),
    keywords: fc.subarray(KEYWORDS.slice(1)),
    template:
      position === 0
        ? fc.constant(undefined)
        : optional(
            fc.oneof(
              oneOf([...NPCS.slice(0, position), ...missingForms]),
              fc.subarray(NPCS.slice(0, position), { minLength: 1 }),
            ),
          ),
    inherits: fc.subarray(["traits", "stats", "factions", "keywords"]),
  });

const createQuestArbitrary = (name, missingForms) =>
  fc.record({
    name: fc.constant(name),
    startGameEnabled: fc.boolean(),
    startUp: optional(oneOf(STAGES)),
    aliases: fc.array(
      fc.record({ uniqueActor: optional(oneOf([...NPCS, ...missingForms])), factions: fc.subarray(FACTIONS.slice(2)) }),
      { minLength: 2, maxLength: 2 },
    ),
  });

const call = (name, ...parameters) => fc.record({ function: fc.constant(name), parameters: fc.tuple(...parameters) });

const createCallArbitraries = (missingForms) => [
  call("GetIsID", oneOf([...NPCS, ...missingForms])),
  call("GetIsVoiceType", oneOf([...VOICES, "VoiceList", ...missingForms])),
  call("GetIsRace", oneOf([...Object.keys(RACES), ...missingForms])),
  call("GetIsSex", integerBetween(0, 1)),
  call("IsChild"),
  call("GetLevel"),
  call("GetInFaction", oneOf([...FACTIONS, ...missingForms])),
  call("GetFactionRank", oneOf(FACTIONS)),
  call("HasKeyword", oneOf(KEYWORDS)),
  call("GetIsAliasRef", integerBetween(0, 1)),
  call("GetStage", oneOf(QUESTS)),
  call("GetStageDone", oneOf(QUESTS), oneOf(STAGES)),
  call("GetQuestRunning", oneOf(QUESTS)),
  call("GetGlobalValue", oneOf(Object.keys(GLOBALS))),
  call("GetRandomPercent"),
  call("GetSitting"),
];

/** The functions that the reference evaluator does not implement. */
const extendedCalls = [
  call("DoesNotExist"),
  call("GetDead"),
  call("IsUnique"),
  call("IsEssential"),
  call("IsInList", fc.constant("NpcList")),
  call("GetIsReference", oneOf(NPCS.map((name) => `${name}Ref`))),
  call("GetRelationshipRank", oneOf([0, "Player", "Npc0Ref"])),
  call("GetHighestRelationshipRank"),
  call("GetInCurrentLoc", oneOf(["Hold", "Town"])),
  call("GetIsEditorLocation", oneOf(["Hold", "Town"])),
  call("GetPCIsRace", oneOf(Object.keys(RACES))),
  call("GetQuestCompleted", oneOf(QUESTS)),
];

const createConditionArbitrary = (callsToMake) =>
  fc
    .tuple(
      fc.oneof(...callsToMake),
      fc.oneof(
        { weight: 6, arbitrary: fc.constant({}) },
        { weight: 1, arbitrary: oneOf(["Target", "CombatTarget"]).map((runOn) => ({ runOn })) },
        {
          weight: 1,
          arbitrary: oneOf([0, "Player", "Npc1Ref", "Npc6Ref"]).map((reference) => ({ runOn: "Reference", reference })),
        },
        { weight: 1, arbitrary: integerBetween(0, 2).map((selector) => ({ runOn: "Alias", selector })) },
      ),
      fc.record({
        operator: oneOf([0, 0, 0, 0, 1, 1, 2, 3, 4, 5, 6]),
        value: oneOf([1, 1, 1, 0, 0, -1, 2, 10, 20]),
        global: oneOf([...Array(10), ...Object.keys(GLOBALS)]),
        or: fc.boolean(),
        swap: oneOf([false, false, false, false, true]),
        paddingByte: integerBetween(0, 255),
      }),
    )
    .map((parts) => Object.assign({}, ...parts));

const createFactArbitrary = (about, name, parameter, value) =>
  fc.record({ about: oneOf(about), function: fc.constant(name), parameter, value });

const facts = fc.array(
  fc.oneof(
    createFactArbitrary([undefined], "GetStage", oneOf(QUESTS), oneOf(STAGES)),
    createFactArbitrary([undefined], "GetQuestRunning", oneOf(QUESTS), integerBetween(0, 1)),
    createFactArbitrary([undefined], "GetGlobalValue", oneOf(Object.keys(GLOBALS)), oneOf([0, 1, 20])),
    createFactArbitrary(["Speaker", "Player", "Npc1"], "GetFactionRank", oneOf(FACTIONS), integerBetween(-1, 2)),
    createFactArbitrary(["Speaker", "Player", "Npc6"], "GetSitting", fc.constant(undefined), integerBetween(0, 3)),
    createFactArbitrary(["Speaker", "Player"], "GetLevel", fc.constant(undefined), oneOf([2, 10])),
  ),
  { maxLength: 5 },
);

export const formatFact = ({ about, function: name, parameter, value }) =>
  `${about ? `${about}.` : ""}${name}${parameter ? `(${parameter})` : ""}=${value}`;

/** `isExtended` adds a missing master and `extendedCalls`, which the reference evaluator does not support. */
export function createScenarioArbitrary(isExtended = false) {
  const missingForms = isExtended ? MISSING_FORMS : [];
  const line = fc.record({
    quest: oneOf(QUESTS),
    target: oneOf(["player", "unknown"]),
    conditions: fc.array(
      createConditionArbitrary([...createCallArbitraries(missingForms), ...(isExtended ? extendedCalls : [])]),
      { maxLength: 4 },
    ),
  });
  return fc.record({
    missingForms: fc.constant(missingForms),
    actors: fc.tuple(...NPCS.map((_, position) => createActorArbitrary(position, missingForms))),
    quests: fc.tuple(...QUESTS.map((name) => createQuestArbitrary(name, missingForms))),
    scripted: fc.subarray([...FACTIONS, ...KEYWORDS], { maxLength: 2 }),
    lines: fc.array(line, { minLength: 20, maxLength: 40 }),
    states: fc.array(fc.record({ newGame: fc.boolean(), facts }), { minLength: 2, maxLength: 3 }),
    /** Extra NPCs, which move the speaker indexes across a 32-bit word or 128-bit vector boundary. */
    extraNpcCount: oneOf([0, 0, 28, 124]),
  });
}

function buildPlugin({ actors, quests, lines, scripted, missingForms, extraNpcCount }) {
  const leveled = actors.filter(({ template }) => Array.isArray(template));
  const records = [
    ...VOICES.map((name) => build.buildVoiceType(name)),
    ...FACTIONS.map((name) => build.buildFaction(name)),
    ...KEYWORDS.map((name) => build.buildKeyword(name)),
    ...Object.entries(RACES).map(([name, race]) => build.buildRace(name, race)),
    ...Object.entries(GLOBALS).map(([name, { value, constant }]) => build.buildGlobal(name, value, { constant })),
    build.buildFormList("VoiceList", VOICE_LIST),
    build.buildFormList("NpcList", ["Npc2", "Npc3", ...missingForms]),
    ...generateNames("Extra", extraNpcCount).map((name) => build.buildNpc(name, { race: "Imp" })),
    ...actors.map(({ name, template, ...fields }) =>
      build.buildNpc(name, { ...fields, unique: true, template: Array.isArray(template) ? `${name}List` : template }),
    ),
    ...leveled.map(({ name, template }) => build.buildLeveledNpc(`${name}List`, template)),
    build.buildRelationship("Friends", { parent: "Npc0", child: "Npc1", rank: 1 }),
    build.buildLocation("Hold"),
    build.buildLocation("Town", { parent: "Hold" }),
    build.buildCell(
      "Inn",
      { location: "Town" },
      NPCS.map((base) => build.buildPlacedActor(`${base}Ref`, { base })),
    ),
    ...quests.map(({ name, startGameEnabled, startUp, aliases }) =>
      build.buildQuest(name, {
        startGameEnabled,
        stages: STAGES.map((index) => ({ index, startUp: index === startUp })),
        aliases: aliases.map((alias, id) => ({ ...alias, name: `Role${id}` })),
        scripts: [{ name: "Script", properties: Object.fromEntries(scripted.map((object) => [object, { object }])) }],
      }),
    ),
    build.buildTopic(
      "Topic",
      {},
      lines.map(({ conditions }, index) => build.buildLine(`Line${index}`, { conditions })),
    ),
  ];
  return build.buildPlugin("Random.esp", records, { masters: missingForms.length > 0 ? ["Gone.esm"] : [] });
}

/** List `n` belongs to line `n`. Each call of `createEvaluator` returns an evaluator with empty caches. */
export async function openScenario(scenario) {
  const order = await openListed([buildPlugin(scenario)]);
  const quests = scenario.lines.map(({ quest }) => order.idOf(order.require(quest)));
  const createState = ({ newGame, facts }) => GameState.of(order, { newGame, facts: facts.map(formatFact) });
  function createEvaluator(state = GameState.of(order)) {
    const evaluator = new Evaluator(order, state);
    evaluator.addLists(order.winners("INFO"), { quests, target: (index) => scenario.lines[index].target });
    return evaluator;
  }
  return { order, createEvaluator, states: scenario.states.map(createState) };
}
