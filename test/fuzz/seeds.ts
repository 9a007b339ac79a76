// The fuzzer's seed inputs: a master and a mod that together use most dialogue features.

import * as builder from "../../scripts/builder/index.js";

const { buildBranch, buildLine, buildNpc, buildQuest, buildTopic } = builder;
const scripts = [{ name: "Script", properties: { Count: 1, Who: { object: "Bram" }, Rate: { float: 2 }, Name: "x" } }];

export const master = builder.buildPlugin(
  "Base.esm",
  [
    builder.buildVoiceType("Gruff"),
    builder.buildVoiceType("Soft"),
    builder.buildFaction("Guards"),
    builder.buildKeyword("Tall"),
    builder.buildGlobal("Gold", 5),
    builder.buildFormList("Voices", ["Gruff", "Soft"]),
    builder.buildRace("Human", { voices: ["Gruff", "Soft"] }),
    builder.buildLocation("Town"),
    builder.buildLocation("Square", { parent: "Town" }),
    buildNpc("Bram", {
      name: "Bram",
      voice: "Gruff",
      race: "Human",
      unique: true,
      factions: ["Guards"],
      compressed: true,
    }),
    buildNpc("Ulla", { race: "Human", template: "Folk", inherits: ["traits", "factions"] }),
    builder.buildLeveledNpc("Folk", ["Bram"]),
    builder.buildCell("Inn", { location: "Square" }, [
      builder.buildPlacedActor("BramRef", { base: "Bram", persistent: true }),
    ]),
    buildQuest("Talk", {
      startGameEnabled: true,
      stages: [10, 20],
      aliases: [{ name: "Host", uniqueActor: "Bram" }],
      scripts,
    }),
    buildBranch("Chat", { quest: "Talk", start: "Ask" }),
    buildTopic("Ask", { quest: "Talk", branch: "Chat", prompt: "Well?" }, [
      buildLine("Yes", {
        text: "Yes.",
        conditions: ["GetIsID(Bram) OR", "GetInFaction(Guards)", "GetStage(Talk) >= 10"],
        links: ["More"],
      }),
      buildLine("No", {
        text: "No.",
        conditions: ["GetIsVoiceType(Voices)", "GetGlobalValue(Gold) > 2"],
        previous: "Yes",
        scripts,
      }),
    ]),
    buildTopic("More", { quest: "Talk", branch: "Chat" }, [
      buildLine("Again", { text: "Again.", links: ["Ask"], conditions: ["GetIsAliasRef(0)"] }),
    ]),
    buildTopic("Hello", { quest: "Talk", subtype: "HELO" }, [
      buildLine("Hi", { text: "Hi.", random: true }),
      buildLine("Ho", { text: "Ho.", random: true }),
    ]),
  ],
  { master: true },
);

export const modOptions = { masters: [master, "Missing.esm"], light: true };

export const mod = builder.buildPlugin(
  "Mod.esp",
  [
    buildNpc("Ivo", { voice: "Soft", template: "Ulla", inherits: ["factions"], factions: [["Guards", -1]] }),
    buildQuest("Errand", {
      startGameEnabled: true,
      priority: 80,
      conditions: ["HasKeyword(Tall) == 0"],
      aliases: [{ name: "Anyone", conditions: ["GetIsRace(Human)"] }],
    }),
    buildBranch("Halt", { quest: "Errand", start: "Stop", kind: "blocking" }),
    buildTopic("Stop", { quest: "Errand", branch: "Halt" }, [
      buildLine("Wait", {
        text: "Wait.",
        conditions: ["Alias(0).GetDead == 0", "GetIsID(000801:Missing.esm)"],
        links: ["Ask"],
      }),
    ]),
    buildTopic("Ask", { quest: "Talk", branch: "Chat" }, [
      buildLine("No", {
        text: "Never.",
        previous: 0,
        conditions: ["Player.GetInCurrentLoc(Town)", "GetRandomPercent < 50"],
      }),
      buildLine("Echo", { sharedInfo: "Common", previous: "Yes" }),
    ]),
    buildTopic("Shared", { quest: "Errand", subtype: "IDAT" }, [buildLine("Common", { text: "Hm." })]),
    buildTopic("Aside", { quest: "Errand", subtype: "SCEN" }, [buildLine("Psst", { text: "Psst." })]),
    builder.buildScene("Play", { quest: "Errand", actions: [{ alias: 0, topic: "Aside" }] }),
  ],
  modOptions,
);
