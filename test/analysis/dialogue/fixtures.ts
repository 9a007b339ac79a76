// A synthetic master with three NPCs, and functions that load test mods with it.

import { openDialogue, openLoadOrder } from "tes5";
import {
  buildBranch,
  buildCell,
  buildFaction,
  buildGlobal,
  buildNpc,
  buildPlacedActor,
  buildPlugin,
  buildQuest,
  buildRace,
  buildTopic,
  buildRecord,
  buildVoiceType,
  encodeAscii,
  encodeConditions,
  encodeLink,
  encodeStringSubrecord,
  encodeSubrecord,
  encodeUint32,
  encodeUint8,
} from "../../../scripts/builder/index.js";
import { createTemporaryDirectory } from "../../support/temporary.js";

export const masterPlugin = buildPlugin(
  "Skyrim.esm",
  [
    buildVoiceType("Gruff", { allowDefaultDialogue: true }),
    buildVoiceType("Soft"),
    buildFaction("Guards"),
    buildGlobal("Weather", 0),
    buildRace("Human", { voices: ["Gruff", "Soft"] }),
    buildNpc("Bram", { name: "Bram the Smith", voice: "Gruff", race: "Human", unique: true, factions: ["Guards"] }),
    buildNpc("Ulf", { name: "Ulf", voice: "Gruff", race: "Human", unique: true }),
    buildNpc("Ysa", { name: "Ysa", voice: "Soft", race: "Human", unique: true, female: true }),
    buildCell(
      "Inn",
      { name: "Inn" },
      ["Bram", "Ulf", "Ysa"].map((base) => buildPlacedActor(`${base}Ref`, { base, persistent: true })),
    ),
  ],
  { master: true },
);

export const buildMod = (records, name = "Mod.esp", masters = []) =>
  buildPlugin(name, records, { masters: [masterPlugin, ...masters] });

export const buildRunningQuest = (id, options = {}) => buildQuest(id, { startGameEnabled: true, ...options });

/** Builds the topic `id` and the branch `${id}Branch` that starts with it, by default in the quest Q. */
export const buildBranchWithTopic = (id, lines, { kind = "topLevel", quest = "Q", ...options } = {}) => [
  buildBranch(`${id}Branch`, { quest, start: id, kind }),
  buildTopic(id, { quest, branch: `${id}Branch`, prompt: id, ...options }, lines),
];

/** Builds a topic in the quest Q that starts no branch. */
export const buildReplyTopic = (id, lines, from = "Ask") =>
  buildTopic(id, { quest: "Q", branch: `${from}Branch`, prompt: id }, lines);

/** Writes a Data directory with the master and `plugins`, and with `hasList` a plugins.txt that loads them in that order. */
export function writeDataDirectory(plugins, files = {}, hasList = true) {
  const all = [masterPlugin, ...plugins];
  const dataFiles = Object.entries(Object.assign({}, ...all.map(({ files }) => files), files));
  const root = createTemporaryDirectory({
    ...Object.fromEntries(dataFiles.map(([path, data]) => [`Data/${path}`, data])),
    ...(hasList && { "plugins.txt": all.map(({ name }) => `*${name}\n`).join("") }),
  });
  return { data: `${root}/Data`, list: `${root}/plugins.txt` };
}

export async function openTestDialogue(plugins, files = {}) {
  const { data, list } = writeDataDirectory(plugins, files);
  return openDialogue(await openLoadOrder(data, { plugins: list }));
}

/** Opens the master and one mod that has `records` and the Start Game Enabled quest Q. */
export const openTestQuest = (records, options = {}) =>
  openTestDialogue([buildMod([buildRunningQuest("Q", { stages: [10, 20], ...options }), ...records])]);

export const getGate = (why, name) => why.gates.find(({ gate: getGate }) => getGate === name);

/**
 * Returns the names of the gates with the verdict "no". Ignores warnings, since most fixtures have no SEQ file or
 * audio.
 */
export const getFailedGateNames = (why) =>
  why.gates
    .filter(({ verdict, counts }) => verdict === "no" && counts !== "warning")
    .map(({ gate: getGate }) => getGate);

/** Builds an AI package that starts `topic`, which is a link or `{ subtype }`. A `startHour` gives it a schedule. */
export const buildForceGreet = (id, topic, { conditions = [], startHour = -1 } = {}) =>
  buildRecord("PACK", id, [
    encodeSubrecord("PSDT", encodeUint8(0xff, 0xff, 0, startHour & 0xff, 0xff, 0, 0, 0), encodeUint32(0)),
    encodeConditions(conditions),
    encodeSubrecord("PKCU", encodeUint32(1, 0, 1)),
    encodeStringSubrecord("ANAM", "Topic"),
    encodeSubrecord(
      "PDTO",
      topic.subtype ? [encodeUint32(1), encodeAscii(topic.subtype)] : [encodeUint32(0), encodeLink(topic)],
    ),
  ]);
