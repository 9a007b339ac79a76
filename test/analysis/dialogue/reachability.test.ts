import { openDialogue, openLoadOrder } from "tes5";
import { describe, expect, it } from "vitest";
import {
  buildBranch,
  buildLine,
  encodeLink,
  buildPlugin,
  buildQuest,
  buildRecord,
  buildScene,
  encodeSubrecord,
  buildTopic,
  encodeUint32,
} from "../../../scripts/builder/index.js";
import {
  getGate,
  writeDataDirectory,
  buildMod,
  buildBranchWithTopic,
  openTestDialogue,
  openTestQuest,
  buildReplyTopic,
  buildRunningQuest,
  getFailedGateNames,
} from "./fixtures.js";

const buildSpokenLine = (id, options = {}) => buildLine(id, { text: `${id}.`, ...options });
const getVerdict = (dialogue, name, speaker, options = {}) => dialogue.why(name, { speaker, ...options }).verdict;

describe("links", () => {
  const openLinkedTopics = (first) =>
    openTestQuest([
      ...buildBranchWithTopic("Ask", [buildSpokenLine("First", { links: ["Second"], ...first })]),
      buildReplyTopic("Second", [buildSpokenLine("Middle", { links: ["Third", "Ask"] })]),
      buildReplyTopic("Third", [buildSpokenLine("Last")]),
    ]);

  it("propagate the conditions and speaker of preceding lines", async () => {
    const dialogue = await openLinkedTopics({ conditions: ["GetIsID(Bram)"] });
    expect(dialogue.why("Last")).toMatchObject({ verdict: "yes", speaker: { label: "Bram" } });
    const why = dialogue.why("Last", { speaker: "Ysa" });
    expect(why).toMatchObject({ conditions: "yes", reachable: "no" });
    expect(getGate(why, "reachability").detail).toContain("First leads to Second, but its conditions fail");
  });

  it("add the facts that preceding lines require to dependsOn", async () => {
    const why = (await openLinkedTopics({ conditions: ["GetStage(Q) == 10"] })).why("Last");
    expect(why).toMatchObject({ verdict: "maybe", conditions: "yes", dependsOn: ["GetStage(Q)=10"] });
  });

  it("are not followed from a line with Goodbye", async () => {
    expect(getGate((await openLinkedTopics({ goodbye: true })).why("Last"), "reachability")).toMatchObject({
      verdict: "no",
      fix: "Clear Goodbye on First.",
    });
  });

  it("assume that a preceding line's script may have produced the stated facts", async () => {
    const state = { facts: ["GetStage(Q)=20"] };
    const conditions = ["GetIsID(Bram)", "GetStage(Q) == 10"];
    const scripted = await openLinkedTopics({ conditions, fragments: { script: "TIF", end: "Fragment_0" } });
    expect(getVerdict(await openLinkedTopics({ conditions }), "Last", "Bram", { state })).toBe("no");
    expect(getVerdict(scripted, "Last", "Bram", { state })).toBe("maybe");
    expect(getVerdict(scripted, "Last", "Ysa", { state })).toBe("no");
  });

  it("do not make an isolated cycle reachable", async () => {
    const dialogue = await openTestQuest([
      ...buildBranchWithTopic("Ask", [buildSpokenLine("First")]),
      buildReplyTopic("One", [buildSpokenLine("A", { links: ["Two"] })]),
      buildReplyTopic("Two", [buildSpokenLine("B", { links: ["One"] })]),
    ]);
    expect(getFailedGateNames(dialogue.why("A"))).toEqual(["reachability"]);
    expect(dialogue.model.evaluateReachability(dialogue.findTopic("Two"))).toBe("no");
  });

  it("lead to a walk-away topic only with the flag", async () => {
    const getWalkAwayVerdict = async (walkAway) =>
      (
        await openTestQuest([
          ...buildBranchWithTopic("Ask", [buildSpokenLine("First", { walkAway, walkAwayTopic: "Wait" })]),
          buildReplyTopic("Wait", [buildSpokenLine("L")]),
        ])
      ).why("L").verdict;
    expect([await getWalkAwayVerdict(true), await getWalkAwayVerdict(false)]).toEqual(["yes", "no"]);
  });

  it("are followed through a chain of 12,000 topics", async () => {
    const length = 12_000;
    const replies = Array.from({ length }, (_, index) =>
      buildReplyTopic(`T${index}`, [
        buildSpokenLine(`L${index}`, { links: index + 1 < length ? [`T${index + 1}`] : [] }),
      ]),
    );
    const dialogue = await openTestQuest([
      ...buildBranchWithTopic("Ask", [buildSpokenLine("First", { links: ["T0"] })]),
      ...replies,
    ]);
    expect(dialogue.why(`L${length - 1}`).verdict).toBe("yes");
    expect(Object.keys(dialogue.say("Bram").topics)).toHaveLength(length + 1);
  });
});

describe("a topic that no line links to", () => {
  const explainWithRecords = async (...records) =>
    (await openTestQuest([...buildBranchWithTopic("Ask", [buildSpokenLine("L")], { kind: "normal" }), ...records])).why(
      "L",
    );

  it.each([
    ["a package", buildRecord("PACK", "Referrer", [encodeSubrecord("PDTO", encodeUint32(0), encodeLink("Ask"))])],
    [
      "a script property",
      buildQuest("Referrer", { scripts: [{ name: "S", properties: { Topic: { object: "Ask" } } }] }),
    ],
  ])("has the verdict maybe if %s references it", async (_, referrer) => {
    expect(getGate(await explainWithRecords(referrer), "reachability")).toMatchObject({
      verdict: "maybe",
      detail: expect.stringContaining("Referrer"),
    });
  });

  it("is unreachable if only a dialogue view references it", async () => {
    expect(
      getFailedGateNames(
        await explainWithRecords(buildRecord("DLVW", "View", [encodeSubrecord("TNAM", encodeLink("Ask"))])),
      ),
    ).toEqual(["reachability"]);
  });
});

it("a bark that another quest outranks has the verdict maybe if a script references its topic", async () => {
  const barks = [
    buildRunningQuest("High", { priority: 90 }),
    buildTopic("Theirs", { quest: "High", subtype: "IDLE" }, [buildSpokenLine("Winner")]),
    buildTopic("Ours", { quest: "Q", subtype: "IDLE" }, [buildSpokenLine("L")]),
  ];
  const scripts = [{ name: "S", properties: { Topic: { object: "Ours" } } }];
  expect((await openTestQuest(barks)).why("L").verdict).toBe("no");
  expect((await openTestQuest(barks, { scripts })).why("L").verdict).toBe("maybe");
});

describe("blocking and exclusive branches", () => {
  const openWithBlockingBranch = (options) =>
    openTestQuest([
      ...buildBranchWithTopic("Ask", [buildSpokenLine("Menu")]),
      ...buildBranchWithTopic("Halt", [buildSpokenLine("Block", { conditions: ["GetIsID(Bram)"], ...options })], {
        kind: "blocking",
      }),
    ]);

  it("replace the menu for speakers that pass their conditions", async () => {
    const dialogue = await openWithBlockingBranch({});
    expect(["Bram", "Ysa"].map((speaker) => getVerdict(dialogue, "Menu", speaker))).toEqual(["no", "yes"]);
    expect(getGate(dialogue.why("Menu", { speaker: "Bram" }), "reachability").detail).toContain("HaltBranch");
    expect(dialogue.say("Bram")).toMatchObject({
      takeovers: [{ branch: { label: "HaltBranch" }, verdict: "yes" }],
      menu: [],
    });
    expect(dialogue.say("Ysa")).toMatchObject({ takeovers: [], menu: [{ verdict: "yes" }] });
  });

  it("make menu lines maybe if their own line is maybe or Say Once", async () => {
    expect(getVerdict(await openWithBlockingBranch({ sayOnce: true }), "Menu", "Bram")).toBe("maybe");
    const dialogue = await openWithBlockingBranch({ conditions: ["GetStage(Q) == 10"] });
    const { verdict, dependsOn: facts } = dialogue.why("Menu", { speaker: "Bram" });
    expect([verdict, getVerdict(dialogue, "Menu", "Bram", { state: { facts } })]).toEqual(["maybe", "yes"]);
  });

  it("are ranked by quest priority", async () => {
    const dialogue = await openTestQuest([
      buildRunningQuest("High", { priority: 90 }),
      ...buildBranchWithTopic("Low", [buildSpokenLine("Loser")], { kind: "blocking" }),
      ...buildBranchWithTopic("Top", [buildSpokenLine("Winner")], { kind: "blocking", quest: "High" }),
    ]);
    expect(["Loser", "Winner"].map((name) => getVerdict(dialogue, name, "Bram"))).toEqual(["no", "yes"]);
  });

  it("replace the menu when given as inBranch", async () => {
    const dialogue = await openTestQuest([
      ...buildBranchWithTopic("Ask", [buildSpokenLine("Menu", { links: ["Inside"] })]),
      ...buildBranchWithTopic("Again", [buildSpokenLine("Resume")], { kind: "exclusive" }),
      buildReplyTopic("Inside", [buildSpokenLine("Enter")], "Again"),
    ]);
    expect(["Menu", "Resume"].map((name) => getVerdict(dialogue, name, "Bram"))).toEqual(["yes", "yes"]);
    const inBranch = "AgainBranch";
    expect(["Menu", "Resume"].map((name) => getVerdict(dialogue, name, "Bram", { inBranch }))).toEqual(["no", "yes"]);
    expect(dialogue.say("Bram", { inBranch })).toMatchObject({
      takeovers: [{ branch: { label: inBranch } }],
      menu: [],
    });
    expect(() => dialogue.say("Bram", { inBranch: "AskBranch" })).toThrow("not exclusive");
  });
});

describe("scenes", () => {
  const openWithScene = (options) =>
    openTestQuest(
      [
        buildTopic("Speech", { quest: "Q", subtype: "SCEN" }, [buildSpokenLine("L")]),
        buildScene("S", { quest: "Q", actions: [{ alias: 1, topic: "Speech" }], ...options }),
      ],
      {
        aliases: [
          { name: "Smith", uniqueActor: "Bram" },
          { name: "Singer", uniqueActor: "Ysa" },
        ],
      },
    );

  it("assign a line to the actor in the action's alias", async () => {
    const dialogue = await openWithScene({ beginOnQuestStart: true });
    expect(dialogue.why("L")).toMatchObject({ verdict: "yes", speaker: { label: "Ysa" } });
    expect(getFailedGateNames(dialogue.why("L", { speaker: "Bram" }))).toEqual(["reachability"]);
    expect([dialogue.say("Ysa").scenes, dialogue.say("Bram").scenes]).toMatchObject([[{ label: "S" }], []]);
  });

  it("depend on being started and on the phase's start conditions", async () => {
    const dialogue = await openWithScene({
      phases: [{ startConditions: ["GetStage(Q) == 20"], completionConditions: ["GetStage(Q) == 10"] }],
    });
    const { verdict, dependsOn: facts } = dialogue.why("L");
    expect([verdict, facts]).toEqual(["maybe", ["IsScenePlaying(S)=1", "GetStage(Q)=20"]]);
    expect(dialogue.why("L", { state: { facts } }).verdict).toBe("yes");
  });

  it("do not play a topic that no action references", async () => {
    expect(getFailedGateNames((await openWithScene({ actions: [] })).why("L"))).toEqual(["reachability"]);
  });
});

describe("shared infos", () => {
  const openWithSharedInfo = () =>
    openTestQuest([
      buildQuest("Store"),
      buildTopic("Shared", { quest: "Store", subtype: "IDAT" }, [
        buildSpokenLine("Common", { conditions: ["GetIsID(Ysa)"] }),
        buildSpokenLine("Unused"),
      ]),
      ...buildBranchWithTopic("Ask", [buildLine("User", { sharedInfo: "Common", conditions: ["GetIsID(Bram)"] })]),
    ]);

  it("provide their text and audio, but not their conditions or quest", async () => {
    const dialogue = await openWithSharedInfo();
    const why = dialogue.why("User");
    expect(why).toMatchObject({ verdict: "yes", line: { text: "Common." } });
    expect(getGate(why, "audio").detail).toContain("Gruff/Store_Shared_00000803_1.fuz");
    expect(dialogue.why("Common")).toMatchObject({ verdict: "yes", speaker: { label: "Bram" } });
  });

  it("are never offered themselves", async () => {
    const dialogue = await openWithSharedInfo();
    expect(dialogue.say("Ysa").topics).toEqual({});
    expect(getFailedGateNames(dialogue.why("Unused"))).toEqual(["reachability"]);
  });
});

describe("a branch in another mod's quest", () => {
  const filler = buildMod([], "Filler.esp");
  const host = buildMod([buildRunningQuest("Q")], "Host.esp");
  const guest = buildMod(buildBranchWithTopic("Ask", [buildSpokenLine("L")]), "Guest.esp", [host]);

  it("works only if the master's slot equals its index in the master list", async () => {
    expect((await openTestDialogue([host, guest])).why("L").verdict).toBe("yes");
    const dialogue = await openTestDialogue([filler, host, guest]);
    const why = dialogue.why("L");
    expect(getFailedGateNames(why)).toEqual(["branch"]);
    expect(why).toMatchObject({ conditions: "yes", reachable: "no", unverified: [expect.stringContaining("twice")] });
    expect(getGate(why, "branch").plugin).toBe("Guest.esp");
    expect(dialogue.say("Bram").menu).toEqual([]);
  });

  it("has the verdict maybe when the plugin is opened alone", async () => {
    const dialogue = await openDialogue(await openLoadOrder(`${writeDataDirectory([host, guest]).data}/Guest.esp`));
    expect(getGate(dialogue.why("L"), "branch").verdict).toBe("maybe");
    expect(dialogue.why("L").verdict).toBe("maybe");
  });
});

describe("a quest", () => {
  const explainInQuest = async (options, records = [], state = {}) =>
    (await openTestQuest([...buildBranchWithTopic("Ask", [buildSpokenLine("L")]), ...records], options)).why("L", {
      state,
    });

  it("does not start with a required alias that cannot fill", async () => {
    const alias = { name: "Lost", reference: 0x00000fff };
    expect(getFailedGateNames(await explainInQuest({ aliases: [alias] }))).toContain("aliases");
    expect((await explainInQuest({ aliases: [{ ...alias, optional: true }] })).verdict).toBe("yes");
    expect((await explainInQuest({ aliases: [alias] }, [], { facts: ["GetQuestRunning(Q)=1"] })).verdict).toBe("yes");
  });

  it("only gets a warning for a required alias that may not fill", async () => {
    const why = await explainInQuest({ aliases: [{ name: "Anyone", conditions: ["GetInFaction(Guards)"] }] });
    expect(why.verdict).toBe("yes");
    expect(why.warnings).toContainEqual(expect.stringContaining("Anyone"));
  });

  it("with an event needs a Story Manager node", async () => {
    const options = { startGameEnabled: false, event: "SCPT" };
    expect(getFailedGateNames(await explainInQuest(options))).toEqual(["quest-running"]);
    expect(
      (await explainInQuest(options, [buildRecord("SMQN", "Node", [encodeSubrecord("NNAM", encodeLink("Q"))])]))
        .verdict,
    ).toBe("maybe");
  });
});

describe("a later plugin", () => {
  const base = buildMod([buildRunningQuest("Q"), ...buildBranchWithTopic("Ask", [buildSpokenLine("L")])]);
  const explainAfterPatch = async (...records) =>
    (await openTestDialogue([base, buildMod(records, "Patch.esp", [base])])).why(base.getFormKey("L"), {
      speaker: "Bram",
    });
  const ask = { quest: "Q", branch: "AskBranch" };

  it.each([
    ["deletes the line", buildTopic("Ask", ask, [buildLine("L", { deleted: true })]), "record"],
    ["deletes the topic", buildTopic("Ask", { ...ask, deleted: true }), "record"],
    [
      "adds a condition",
      buildTopic("Ask", ask, [buildSpokenLine("L", { conditions: ["GetIsID(Ysa)"] })]),
      "conditions",
    ],
    ["adds one to the quest", buildRunningQuest("Q", { conditions: ["GetIsID(Ysa)"] }), "quest-conditions"],
    ["makes the branch normal", buildBranch("AskBranch", { quest: "Q", start: "Ask", kind: "normal" }), "reachability"],
  ])("is reported when it %s", async (_, override, name) => {
    const why = await explainAfterPatch(override);
    expect([why.verdict, getFailedGateNames(why), getGate(why, name).plugin]).toEqual(["no", [name], "Patch.esp"]);
  });
});

describe("a missing master", () => {
  const QUEST = "000900:Skyrim.esm";
  const standalone = buildPlugin(
    "Lone.esp",
    [
      buildRunningQuest("Q"),
      ...buildBranchWithTopic("Own", [buildSpokenLine("ForStranger", { conditions: ["GetIsID(000A00:Skyrim.esm)"] })]),
      ...buildBranchWithTopic("Guest", [buildSpokenLine("InTheirQuest")], { quest: QUEST }),
      buildTopic("000901:Skyrim.esm", { partial: true }, [buildSpokenLine("InTheirTopic"), buildSpokenLine("Behind")]),
    ],
    { masters: ["Skyrim.esm"] },
  );

  it("causes maybe verdicts, but no failure or warning", async () => {
    const dialogue = await openDialogue(await openLoadOrder(standalone));
    expect(dialogue.why("ForStranger")).toMatchObject({
      verdict: "yes",
      speaker: { key: "000A00:Skyrim.esm" },
      warnings: [],
    });
    for (const name of ["InTheirQuest", "InTheirTopic", "Behind"]) {
      const why = dialogue.why(name);
      expect(why).toMatchObject({ verdict: "maybe", warnings: [] });
      expect(why.gates.filter(({ verdict }) => verdict === "no")).toEqual([]);
    }
  });
});
