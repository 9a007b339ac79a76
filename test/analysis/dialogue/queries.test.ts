import { lintDialogue } from "tes5";
import { describe, expect, it } from "vitest";
import { findShadowedLines } from "../../../analysis/dialogue/selection/shadowing.js";
import { formatVoiceFilePrefix, voiceFilesOf } from "../../../analysis/dialogue/model/voice-files.js";
import { buildLine, buildPlugin, buildTopic } from "../../../scripts/builder/index.js";
import {
  getGate,
  buildMod,
  buildBranchWithTopic,
  openTestDialogue,
  openTestQuest,
  buildReplyTopic,
  buildRunningQuest,
  masterPlugin,
} from "./fixtures.js";

const openSampleDialogue = () =>
  openTestQuest([
    ...buildBranchWithTopic(
      "Wares",
      [
        buildLine("Shop", {
          text: "Take a look.",
          conditions: ["GetIsVoiceType(Gruff)"],
          goodbye: true,
          links: ["Why"],
        }),
      ],
      { priority: 10 },
    ),
    ...buildBranchWithTopic(
      "Ask",
      [
        buildLine("News", {
          text: "There’s trouble at the mill.",
          conditions: ["GetInFaction(Guards)"],
          links: ["Why", "Secret"],
          prompt: "Any news?",
        }),
      ],
      { priority: 90 },
    ),
    buildReplyTopic("Why", [buildLine("Reason", { text: "Rats. Look.", links: ["Ask"] })]),
    buildReplyTopic("Secret", [buildLine("Whisper", { text: "Hush.", conditions: ["GetIsID(Ysa)"] })]),
    ...buildBranchWithTopic("Done", [
      buildLine("Thanks", {
        text: "Well done.",
        conditions: ["GetIsID(Ulf) OR", "GetIsID(Bram)", "GetStage(Q) == 20"],
      }),
    ]),
    buildTopic("Hellos", { quest: "Q", subtype: "HELO" }, [buildLine("Hi", { text: "Morning." })]),
    buildTopic("Taunts", { quest: "Q", subtype: "TAUT" }, [
      buildLine("Jeer", { text: "Ha!", conditions: ["GetIsID(Bram)", "GetIsID(Ulf)"] }),
      buildLine("Roar", { text: "Die!" }),
    ]),
  ]);

describe("say", () => {
  it("returns the greeting, the menu by topic priority, the follow-ups that have a valid line, and barks", async () => {
    const say = (await openSampleDialogue()).say("Bram the Smith");
    const getLabels = (keys) => keys.map((key) => say.topics[key].label);
    const [ask, done, wares] = say.menu.map(({ topic }) => say.topics[topic]);
    expect(getLabels(say.greetings.map(({ topic }) => topic))).toEqual(["Hellos"]);
    expect(say.menu.map(({ topic, verdict }) => `${say.topics[topic].label} ${verdict}`)).toEqual([
      "Ask yes",
      "Done maybe",
      "Wares yes",
    ]);
    expect([ask.lines[0].prompt, getLabels(ask.lines[0].next), wares.lines[0].next]).toEqual([
      "Any news?",
      ["Why"],
      [],
    ]);
    expect(done.lines).toMatchObject([{ stage: "stage 20", dependsOn: ["GetStage(Q)=20"] }]);
    expect(say.barks.map(({ subtype }) => subtype)).toEqual(["Taunt"]);
    expect(JSON.parse(JSON.stringify(say))).toStrictEqual(say);
  });

  it("formats the stages that a line requires", async () => {
    const conditions = ["GetStageDone(Q, 10) >= 1", "GetStage(Q) < 20 OR", "GetStageDone(Q, 20) == 0"];
    const [{ lines }] = Object.values(
      (await openTestQuest(buildBranchWithTopic("Ask", [buildLine("L", { conditions })]))).say("Bram").topics,
    );
    expect(lines[0].stage).toBe("stage 10 done and < 20 or 20 not done");
  });

  it("uses only the state passed to each call", async () => {
    const dialogue = await openSampleDialogue();
    const getMenuVerdicts = (state) =>
      dialogue
        .say("Ulf", { state })
        .menu.map(({ verdict }) => verdict)
        .join(" ");
    expect([{ newGame: true }, { quests: { Q: { stage: 20 } } }, undefined].map(getMenuVerdicts)).toEqual([
      "yes",
      "yes yes",
      "maybe yes",
    ]);
  });
});

it("a query with a game state does not affect a lint run in progress", async () => {
  const dialogue = await openTestQuest(buildBranchWithTopic("Ask", [buildLine("L", { text: "Hm." })]), {
    aliases: [{ name: "Lost", reference: 0x00000fff }],
  });
  const pendingFindings = lintDialogue(dialogue);
  expect(dialogue.why("L", { state: { quests: { Q: { aliases: { Lost: "BramRef" } } } } }).verdict).toBe("yes");
  expect((await pendingFindings).map(({ code }) => code)).toContain("alias-cannot-fill");
});

describe("who", () => {
  it("groups the speakers by voice type", async () => {
    const dialogue = await openSampleDialogue();
    const who = dialogue.who("Hi");
    expect(who.voiceTypes.map(({ voiceType, yes }) => [voiceType.label, yes.map(({ label }) => label)])).toEqual([
      ["Gruff", ["Bram", "Ulf"]],
      ["Soft", ["Ysa"]],
    ]);
    const expectedKeys = [masterPlugin.getFormKey("Bram"), masterPlugin.getFormKey("Ulf")];
    expect(dialogue.who("Thanks")).toMatchObject({
      yes: [],
      maybe: expectedKeys,
      others: "no",
      dependsOn: ["GetStage(Q)=20"],
    });
    expect(dialogue.who("Thanks", { state: { facts: ["GetStage(Q)=20"] } })).toMatchObject({
      yes: expectedKeys,
      maybe: [],
    });
  });

  it("applies the quest's conditions too", async () => {
    const dialogue = await openTestQuest(buildBranchWithTopic("Ask", [buildLine("L")]), {
      conditions: ["GetIsVoiceType(Soft)"],
    });
    expect(dialogue.who("L").yes).toEqual([masterPlugin.getFormKey("Ysa")]);
  });
});

describe("why without a speaker", () => {
  it.each([
    ["Whisper", "Ysa"],
    ["News", "Bram"],
    ["Reason", "Bram"],
    ["Hi", "any"],
    ["Jeer", "Bram"],
  ])("infers for %s the speaker %s", async (name, label) => {
    expect((await openSampleDialogue()).why(name).speaker).toMatchObject({ label, chosenBecause: expect.any(String) });
  });

  it("shows each condition with the value found, and reports contradictory conditions", async () => {
    const { groups, detail, fix } = getGate((await openSampleDialogue()).why("Jeer"), "conditions");
    expect(groups.flatMap(({ conditions }) => conditions)).toMatchObject([
      { verdict: "yes", found: "1" },
      { verdict: "no", found: "0" },
    ]);
    expect([detail, fix]).toEqual([expect.stringContaining("never pass together"), expect.stringContaining("OR")]);
  });
});

it("an hour range across midnight that is joined by AND has the verdict no, although the hour is unknown", async () => {
  const dialogue = await openTestQuest(
    buildBranchWithTopic("Ask", [buildLine("L", { conditions: ["GetCurrentTime >= 22", "GetCurrentTime <= 6"] })]),
  );
  expect(dialogue.why("L")).toMatchObject({ verdict: "no", conditions: "no", reachable: "yes" });
  expect(dialogue.who("L")).toMatchObject({ maybe: [], others: "no" });
});

describe("findLine finds a line", () => {
  it.each([
    ["editor ID", "news"],
    ["key", "000806:mod.esp"],
    ["FormID", "01000806"],
    ["text, however it is punctuated", "THERE'S  trouble"],
    ["prompt", "any news"],
    ["topic", "Ask"],
    ["voice file", "q_ask_00000806_1"],
    ["voice file's path, under an old name", "Data\\Sound\\Voice\\Mod.esp\\Gruff\\Old_Name_00000806_1.fuz"],
  ])("by its %s", async (_, name) => {
    expect((await openSampleDialogue()).findLine(name).label).toBe("News");
  });

  it("or throws an error that lists the matches or similar names", async () => {
    const dialogue = await openSampleDialogue();
    expect(() => dialogue.findLine("look")).toThrow(/2 lines.*\n.*000803:Mod.esp +Wares.*\n.*Why/);
    expect(() => dialogue.findLine("Whipser")).toThrow("Did you mean Whisper?");
    expect(() => dialogue.findLine("Bram")).toThrow("NPC_");
    expect(() => dialogue.findLine(" ")).toThrow("No line");
  });
});

describe("voice files", () => {
  it.each([
    ["THGFMisc", "THGFMiscGreetings", "THGFMisc_THGFMiscGreetings"],
    ["MG01", "MG01MirabelleStage30TourSkip", "MG01_MG01MirabelleStage30T"],
    ["DSilHand_M70UncPast", "DSilHand_M70FA_Topic02", "DSilHand_M_DSilHand_M70FA_"],
    ["DES_DramExchangerDropDram", "", "DES_DramExchangerDropDram_"],
    ["DES_DramMorrowindServicesQuest", "", "DES_DramMo_"],
  ])("shorten %s and %s as the game does", (quest, topic, prefix) => {
    expect(formatVoiceFilePrefix(quest, topic)).toBe(prefix);
  });

  it("have no light slot in their names", async () => {
    const light = buildPlugin(
      "Small.esl",
      [buildRunningQuest("Q"), ...buildBranchWithTopic("Ask", [buildLine("L", { text: "Hm." })])],
      {
        masters: [masterPlugin],
        light: true,
      },
    );
    expect(voiceFilesOf((await openTestDialogue([light])).findLine("FE000803"))[0].name).toBe("Q_Ask_00000803_1");
  });

  it("use the response number and the plugin that first defines the line", async () => {
    const base = buildMod([buildRunningQuest("Q"), ...buildBranchWithTopic("Ask", [buildLine("L")])]);
    const responses = [
      { text: "One.", number: 7 },
      { text: "Clang.", sound: 0x00000fff },
    ];
    const patch = buildMod([buildTopic("Ask", { quest: "Q" }, [buildLine("L", { responses })])], "Patch.esp", [base]);
    const files = voiceFilesOf((await openTestDialogue([base, patch])).findLine("L"));
    expect(files.map(({ folder, name }) => `${folder} ${name}`)).toEqual(["Sound/Voice/Mod.esp Q_Ask_00000803_7"]);
  });
});

describe("shadowing", () => {
  it.each([
    [{}, {}, true],
    [{ conditions: ["GetIsID(Bram)"] }, {}, false],
    [{ sayOnce: true }, {}, false],
    [{ random: true }, { random: true }, false],
    [{ random: true, randomEnd: true }, { random: true }, true],
  ])("by %j of %j is %s", async (first, second, isShadowed) => {
    const dialogue = await openTestQuest(
      buildBranchWithTopic("Ask", [
        buildLine("First", first),
        buildLine("Second", { conditions: ["GetStage(Q) == 10"], ...second }),
      ]),
    );
    const shadows = [...findShadowedLines(dialogue, dialogue.findTopic("Ask"))].map((pair) =>
      pair.flat().map(({ label }) => label),
    );
    expect(shadows).toEqual(isShadowed ? [["Second", "First"]] : []);
  });
});
