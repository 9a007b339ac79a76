// A synthetic master with every kind of record that conditions use, and helpers that evaluate conditions against it.

import { Evaluator, GameState } from "tes5";
import {
  buildCell,
  buildFaction,
  buildFormList,
  buildGlobal,
  buildKeyword,
  buildLeveledNpc,
  buildLine,
  encodeLink,
  buildLocation,
  buildNpc,
  buildPlacedActor,
  buildPlacedObject,
  buildPlugin,
  buildQuest,
  buildRace,
  buildRecord,
  buildRelationship,
  encodeSubrecord,
  buildTalkingActivator,
  buildTopic,
  encodeUint32,
  buildVoiceType,
  buildWorldspace,
} from "../../../scripts/builder/index.js";
import { openListed } from "../../bindings/load-order/support.js";

const buildEmptyRecords = (type, ...names) => names.map((name) => buildRecord(type, name, []));
const person = { race: "Nord", unique: true };

export const masterPlugin = buildPlugin(
  "Skyrim.esm",
  [
    ...["Gruff", "Soft", "Young"].map((name) => buildVoiceType(name)),
    ...["Guards", "Followers", "Thieves", "Unused", "Hired", "Law"].map((name) => buildFaction(name)),
    ...["Person", "Merchant", "Chosen", "City", "Wooden"].map((name) => buildKeyword(name)),
    ...buildEmptyRecords("CLAS", "Smith", "Bard"),
    ...buildEmptyRecords("PERK", "Haggler"),
    ...buildEmptyRecords("SPEL", "Shout", "Heal"),
    ...buildEmptyRecords("LCRT", "Boss"),
    ...buildEmptyRecords("MISC", "Coin"),
    buildRecord("ASTP", "Siblings", encodeSubrecord("DATA", encodeUint32(1))),
    buildRecord("ASTP", "Partners", encodeSubrecord("DATA", encodeUint32(0))),
    buildRecord("FURN", "Chair", encodeSubrecord("KWDA", encodeLink("Wooden"))),
    buildGlobal("Fixed", 3, { constant: true }),
    buildGlobal("Price", 0.1),
    buildGlobal(0x38, 8),
    buildRace("Nord", { voices: ["Gruff", "Soft"], playable: true, keywords: ["Person"], spells: ["Shout"] }),
    buildRace("Kid", { voices: ["Young", "Young"], child: true, allowsDialogue: false }),
    buildNpc(0x7, { race: "Nord", factions: ["Law"] }),
    buildNpc("Bram", {
      ...person,
      name: "Bram the Smith",
      class: "Smith",
      level: 12,
      essential: true,
      crimeFaction: "Law",
      factions: [["Guards", 2], "Thieves"],
      keywords: ["Merchant"],
      perks: ["Haggler"],
      spells: ["Heal"],
    }),
    buildNpc("Ysa", { ...person, name: "Ysa", class: "Bard", female: true, factions: [["Followers", -1]] }),
    buildNpc("Pip", { race: "Kid", unique: true, ghost: true, levelsWithPlayer: true }),
    buildNpc("Guard", { race: "Nord", name: "Guard", factions: ["Guards"] }),
    buildNpc("Heir", { template: "Bram", inherits: ["factions", "baseData"], race: "Kid" }),
    buildLeveledNpc("Inner", ["Ysa"]),
    buildLeveledNpc("Outer", ["Bram", "Inner"]),
    buildNpc("Stranger", { template: "Outer" }),
    buildNpc("Loop", { template: "Loop" }),
    buildTalkingActivator("Statue", { voice: "Gruff", keywords: ["Wooden"] }),
    buildFormList("Adults", ["Gruff", "Soft"]),
    buildFormList("Couple", ["Bram", "Ysa"]),
    buildFormList("Nested", ["Couple"]),
    buildFormList("Empty", []),
    buildFormList("Towns", ["Town"]),
    buildRelationship("BramYsa", { parent: "Bram", child: "Ysa", rank: 3, association: "Siblings" }),
    buildRelationship("BramPip", { parent: "Pip", child: "Bram", rank: -1, association: "Partners" }),
    buildRelationship("YsaPlayer", { parent: "Ysa", child: 0x7, rank: 1 }),
    buildLocation("Hold"),
    buildLocation("Town", { parent: "Hold", keywords: ["City"] }),
    buildLocation("InnLocation", { parent: "Town" }),
    buildLocation("Wilds", { parent: "Hold" }),
    buildCell("Inn", { location: "InnLocation" }, [
      buildPlacedActor("BramRef", { base: "Bram", referenceTypes: ["Boss"] }),
      buildPlacedActor("YsaRef", { base: "Ysa", location: "Town", enableParent: "ChairRef" }),
      buildPlacedActor("GuardRef", { base: "Guard" }),
      buildPlacedObject("ChairRef", { base: "Chair", disabled: true }),
    ]),
    buildWorldspace("Land", { location: "Wilds" }, [
      buildCell("Field", { grid: [0, 0] }, [buildPlacedActor("PipRef", { base: "Pip", recordFlags: 0x200 })]),
    ]),
    buildQuest("Main", {
      startGameEnabled: true,
      stages: [{ index: 5, startUp: true }, 10, 20, { index: 100, completes: true }],
      scripts: [{ name: "MainScript", properties: { Gang: { object: "Thieves" } } }],
      aliases: [
        { name: "Smith", uniqueActor: "Bram", keywords: ["Chosen"] },
        { name: "Singer", reference: "YsaRef" },
        { name: "Helper", optional: true, factions: ["Hired"] },
        { name: "Watch", reference: "GuardRef" },
        { name: "Home", isLocation: true, location: "Town" },
        { name: "Copy", external: { quest: "Side", alias: 0 } },
      ],
    }),
    buildQuest("Side", {
      stages: [10, { index: 200, shutDown: true }],
      aliases: [{ name: "Child", uniqueActor: "Pip" }],
    }),
  ],
  { master: true },
);

/**
 * Returns an evaluator for a mod that has one line of the quest Main for each of `lists`. List `n` belongs to line `n`.
 */
export async function openLists(lists, { state = {}, records = [], masters = [], target = "player" } = {}) {
  const lines = lists.map((conditions, index) => buildLine(`Line${index}`, { conditions: [conditions].flat() }));
  const mod = buildPlugin("Mod.esp", [...records, buildTopic("Topic", { quest: "Main" }, lines)], {
    masters: [masterPlugin, ...masters],
  });
  const order = await openListed([masterPlugin, mod]);
  const evaluator = new Evaluator(order, GameState.of(order, state));
  lists.forEach((_, index) => evaluator.addList(order.require(`Line${index}`), { target }));
  return evaluator;
}

export async function explainList(conditions, speaker = "Bram", options = {}) {
  const evaluator = await openLists([conditions], options);
  return evaluator.explain(0, evaluator.speakers.find(speaker));
}
