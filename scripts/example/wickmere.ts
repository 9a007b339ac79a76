// The example's master: a village with four NPCs and their generic dialogue.

import {
  buildBranch,
  buildCell,
  buildFaction,
  buildGlobal,
  buildKeyword,
  buildLocation,
  buildNpc,
  buildPlacedActor,
} from "../builder/index.js";
import { buildQuest, buildRace, buildRelationship, buildVoiceType, type NpcOptions } from "../builder/index.js";
import { buildVoicedPlugin } from "./voiced-plugin.js";

export const WARM = "FemaleWarm";
export const GRAVELLY = "MaleGravelly";
export const CHIRPY = "ChildChirpy";

const villager = { unique: true, race: "MarshfolkRace", factions: ["WickmereFaction"] };
const innkeeper = { ...villager, female: true, voice: WARM, factions: ["WickmereFaction", "InnkeeperFaction"] };

export const PEOPLE = {
  Maren: { ...innkeeper, name: "Maren Tallow" },
  Odile: { ...innkeeper, name: "Odile Tallow" },
  Tobin: { ...villager, name: "Tobin the Ferryman", voice: GRAVELLY },
  Pip: { ...villager, name: "Pip", voice: CHIRPY, race: "MarshfolkChildRace" },
} satisfies Record<string, NpcOptions>;

const hello = { random: true, conditions: ["GetIsRace(MarshfolkRace)"], recordedBy: [WARM, GRAVELLY] };

export const wickmere = buildVoicedPlugin({
  name: "Wickmere.esm",
  options: { master: true, description: "A village at the edge of a marsh." },
  records: [
    buildKeyword("PlaceInn"),
    buildGlobal("FogThickness", 2),
    buildFaction("WickmereFaction", { name: "People of Wickmere" }),
    buildFaction("InnkeeperFaction", { name: "Innkeepers" }),
    buildVoiceType(WARM, { female: true, allowDefaultDialogue: true }),
    buildVoiceType(GRAVELLY, { allowDefaultDialogue: true }),
    buildVoiceType(CHIRPY),
    buildRace("MarshfolkRace", { name: "Marshfolk", playable: true, voices: [GRAVELLY, WARM] }),
    buildRace("MarshfolkChildRace", { name: "Marshfolk Child", child: true, voices: [CHIRPY, CHIRPY] }),
    ...Object.entries(PEOPLE).map(([id, person]) => buildNpc(id, { ...person, compressed: true })),
    buildRelationship("MarenAndOdile", { parent: "Maren", child: "Odile", rank: 3 }),
    buildLocation("WickmereLocation", { name: "Wickmere" }),
    buildLocation("DampHeronLocation", { name: "The Damp Heron", parent: "WickmereLocation", keywords: ["PlaceInn"] }),
    buildCell(
      "DampHeronInn",
      { name: "The Damp Heron", location: "DampHeronLocation" },
      Object.keys(PEOPLE).map((id, index) =>
        buildPlacedActor(`${id}Ref`, { base: id, persistent: true, position: [128 * index, 0, 0] }),
      ),
    ),
    buildQuest("WickmereTalk", {
      name: "Small Talk in Wickmere",
      startGameEnabled: true,
      priority: 30,
      conditions: ["GetInFaction(WickmereFaction)"],
    }),
    buildBranch("AskPlaceBranch", { quest: "WickmereTalk", start: "AskPlace" }),
  ],
  quest: "WickmereTalk",
  topics: {
    Hellos: {
      subtype: "HELO",
      lines: {
        HelloPip: { text: "I've got a frog. You can't see him.", conditions: ["GetIsID(Pip)"], recordedBy: [CHIRPY] },
        HelloBoots: { ...hello, text: "Wipe your boots. No, the other way. You're making it worse." },
        HelloRain: { ...hello, text: "Fine weather. The rain is coming straight down for once." },
        HelloFog: {
          ...hello,
          text: "Is someone there? Speak up, it's foggy.",
          conditions: [...hello.conditions, "GetGlobalValue(FogThickness) >= 2"],
        },
      },
    },
    AskPlace: {
      branch: "AskPlaceBranch",
      prompt: "What is this place?",
      lines: {
        PlaceInnkeeper: {
          responses: ["The Damp Heron. Driest beds in Wickmere.", "That isn't saying much, but we do say it."],
          conditions: ["GetInFaction(InnkeeperFaction)"],
          recordedBy: [WARM],
        },
        PlaceFerryman: {
          text: "Wickmere. Half land, half water, and they change places overnight.",
          conditions: [`GetIsVoiceType(${GRAVELLY})`],
          recordedBy: [GRAVELLY],
        },
      },
    },
  },
});
