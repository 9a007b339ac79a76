// What a package, a script, a scene or an unknown load order does to a verdict.

import { openDialogue, openLoadOrder } from "tes5";
import { describe, expect, it } from "vitest";
import {
  buildLine,
  buildNpc,
  buildPlugin,
  buildRecord,
  buildScene,
  buildTopic,
  encodeLinkSubrecord,
  encodeSubrecord,
  encodeUint32,
} from "../../../scripts/builder/index.js";
import {
  buildBranchWithTopic,
  buildForceGreet,
  buildMod,
  buildReplyTopic,
  buildRunningQuest,
  getFailedGateNames,
  getGate,
  openTestDialogue,
  openTestQuest,
  writeDataDirectory,
} from "./fixtures.js";

const buildSpokenLine = (id, conditions = [], options = {}) =>
  buildLine(id, { text: `${id}.`, conditions, ...options });
const getVerdict = (dialogue, speaker, facts = []) => dialogue.why("Line", { speaker, state: { facts } }).verdict;
const buildTopicScript = (topic) => ({ scripts: [{ name: "Sayer", properties: { Topic: { object: topic } } }] });

describe("a force greet", () => {
  const openForceGreet = (packageOptions, records = [], questOptions = {}) =>
    openTestQuest(
      [
        ...buildBranchWithTopic("Greeting", [buildSpokenLine("Line", [], { links: ["More"] })], { kind: "normal" }),
        buildReplyTopic("More", [buildSpokenLine("Reply")], "Greeting"),
        buildForceGreet("Greet", "Greeting", packageOptions),
        ...records,
      ],
      questOptions,
    );
  const buildCourier = (packages) => buildNpc("Courier", { name: "Courier", packages });
  const AT_STAGE_10 = { conditions: ["GetStage(Q) == 10"] };

  it("names its package, its actor and its conditions, which facts settle", async () => {
    const dialogue = await openForceGreet(AT_STAGE_10, [buildCourier(["Greet"])]);
    const why = dialogue.why("Reply");
    expect(why).toMatchObject({ verdict: "maybe", speaker: { label: "Courier" }, dependsOn: ["GetStage(Q)=10"] });
    const summary = { label: "Greet", holders: [{ kind: "npc", label: "Courier" }], conditions: ["GetStage(Q) == 10"] };
    expect(getGate(why, "reachability").package).toMatchObject(summary);
    expect(dialogue.say("Courier").others).toMatchObject([{ way: "package", package: summary }]);
    expect([10, 20].map((stage) => getVerdict(dialogue, "Courier", [`GetStage(Q)=${stage}`]))).toEqual(["yes", "no"]);
    expect(getVerdict(dialogue, "Bram")).toBe("no");
  });

  it("is listed by say if a menu line that is always preempted also links to its topic", async () => {
    const dialogue = await openForceGreet(AT_STAGE_10, [
      buildCourier(["Greet"]),
      ...buildBranchWithTopic("Block", [buildSpokenLine("Blocker", ["IsSneaking"])], { kind: "blocking" }),
      ...buildBranchWithTopic("Ask", [buildSpokenLine("Preempted", ["IsSneaking"], { links: ["Greeting"] })]),
    ]);
    const { others, topics } = dialogue.say("Courier");
    const labels = Object.values(topics).flatMap(({ lines }) => lines.map(({ label }) => label));
    expect(getVerdict(dialogue, "Courier")).toBe("maybe");
    expect(labels).toEqual(["Blocker", "Line", "Reply"]);
    expect(others).toMatchObject([{ way: "package", verdict: "maybe", package: { label: "Greet" } }]);
  });

  it("is run by the actor in an alias that has the package", async () => {
    const dialogue = await openForceGreet({}, [], {
      aliases: [{ name: "Smith", uniqueActor: "Bram", packages: ["Greet"] }],
    });
    expect(dialogue.why("Line")).toMatchObject({ verdict: "yes", speaker: { label: "Bram" } });
    expect(getGate(dialogue.why("Line"), "reachability").detail).toBe(
      "The package Greet, on the alias Smith of Q, starts its topic.",
    );
    expect(getVerdict(dialogue, "Ysa")).toBe("no");
  });

  it("is run by an actor that inherits its packages", async () => {
    const dialogue = await openForceGreet({}, [
      buildCourier(["Greet"]),
      buildNpc("Apprentice", { template: "Courier" }),
    ]);
    expect(getVerdict(dialogue, "Apprentice")).toBe("yes");
  });

  it("that requests the subtype ForceGreet starts a topic of that subtype", async () => {
    const dialogue = await openTestQuest([
      buildTopic("Greeting", { quest: "Q", subtype: "PFGT" }, [buildSpokenLine("Line")]),
      buildForceGreet("Greet", { subtype: "PFGT" }),
      buildCourier(["Greet"]),
    ]);
    expect(["Courier", "Bram"].map((speaker) => getVerdict(dialogue, speaker))).toEqual(["yes", "no"]);
  });

  it("in a scene needs the scene to play", async () => {
    const scene = buildScene("Visit", { quest: "Q", actions: [{ alias: 0, packages: ["Greet"] }] });
    const dialogue = await openForceGreet({}, [scene], { aliases: [{ name: "Smith", uniqueActor: "Bram" }] });
    const { dependsOn } = dialogue.why("Line");
    expect([dependsOn, getVerdict(dialogue, "Bram", dependsOn)]).toEqual([["IsScenePlaying(Visit)=1"], "yes"]);
  });

  it.each([
    ["has a schedule", { startHour: 8 }, [buildCourier(["Greet"])]],
    ["comes after another package", {}, [buildRecord("PACK", "Sleep", []), buildCourier(["Sleep", "Greet"])]],
    [
      "is in a form list",
      {},
      [buildCourier([]), buildRecord("FLST", "Defaults", [encodeLinkSubrecord("LNAM", "Greet")])],
    ],
    ["has no holder", {}, [buildCourier([])]],
  ])("that %s is settled by stating the current package", async (_, options, records) => {
    const dialogue = await openForceGreet(options, records);
    const { dependsOn } = dialogue.why("Line", { speaker: "Courier" });
    expect([dependsOn, getVerdict(dialogue, "Courier", dependsOn)]).toEqual([["GetIsCurrentPackage(Greet)=1"], "yes"]);
  });
});

describe("a script that references", () => {
  it("a topic of shared infos can say its lines, whose conditions then count", async () => {
    const topic = buildTopic("Shared", { quest: "Q", subtype: "IDAT" }, [buildSpokenLine("Line", ["GetIsID(Bram)"])]);
    const dialogue = await openTestQuest([topic], buildTopicScript("Shared"));
    expect(dialogue.why("Line")).toMatchObject({ verdict: "maybe", speaker: { label: "Bram" }, unverified: [] });
    expect(getFailedGateNames(dialogue.why("Line", { speaker: "Ysa" }))).toEqual(["conditions"]);
    expect(dialogue.say("Bram").others).toMatchObject([{ way: "script", verdict: "maybe" }]);
  });

  it("a scene's topic can make any actor say it", async () => {
    const records = [
      buildTopic("Speech", { quest: "Q", subtype: "SCEN" }, [buildSpokenLine("Line")]),
      buildScene("Visit", { quest: "Q", actions: [{ alias: 0, topic: "Speech" }] }),
    ];
    const aliases = [{ name: "Smith", uniqueActor: "Bram" }];
    const withoutScript = await openTestQuest(records, { aliases });
    const withScript = await openTestQuest(records, { aliases, ...buildTopicScript("Speech") });
    expect([withoutScript, withScript].map((dialogue) => getVerdict(dialogue, "Ysa"))).toEqual(["no", "maybe"]);
    expect([withoutScript, withScript].map((dialogue) => dialogue.who("Line").yes.length)).toEqual([1, 3]);
  });
});

it("a blocking branch may be ended by the script of a reply, whatever unrelated facts are stated", async () => {
  const dialogue = await openTestQuest([
    ...buildBranchWithTopic("Halt", [buildSpokenLine("Stop", [], { links: ["More"] })], { kind: "blocking" }),
    buildReplyTopic("More", [buildSpokenLine("Pass", [], { fragments: { script: "Fragments", end: "Stop" } })], "Halt"),
    ...buildBranchWithTopic("Ask", [buildSpokenLine("Line")]),
  ]);
  expect([getVerdict(dialogue, "Bram"), getVerdict(dialogue, "Bram", ["IsSneaking=1"])]).toEqual(["maybe", "maybe"]);
});

it.each([
  ["no flags is top-level, which is unverified", [], [expect.stringContaining("DNAM")]],
  ["two sets of flags uses the last", [0, 1], []],
])("a branch with %s", async (_, flags, unverified) => {
  const dialogue = await openTestQuest([
    buildRecord("DLBR", "AskBranch", [
      encodeLinkSubrecord("QNAM", "Q"),
      flags.map((value) => encodeSubrecord("DNAM", encodeUint32(value))),
      encodeLinkSubrecord("SNAM", "Ask"),
    ]),
    buildReplyTopic("Ask", [buildSpokenLine("Line")]),
  ]);
  expect(dialogue.why("Line")).toMatchObject({ verdict: "yes", unverified });
});

it("a required alias for the player gets no warning, even without Skyrim.esm", async () => {
  const records = [
    buildRunningQuest("Q", { aliases: [{ name: "Hero", reference: "000014:Skyrim.esm" }] }),
    ...buildBranchWithTopic("Ask", [buildSpokenLine("Line")]),
  ];
  const dialogue = await openDialogue(
    await openLoadOrder(buildPlugin("Mod.esp", records, { masters: ["Skyrim.esm"] })),
  );
  expect(dialogue.why("Line")).toMatchObject({ verdict: "yes", warnings: [] });
});

it("a missing master that loads later may link to a topic that nothing else leads to", async () => {
  const topic = buildBranchWithTopic("Ask", [buildSpokenLine("Line")], { kind: "normal" });
  const base = buildPlugin("Base.esm", [buildRunningQuest("Q"), ...topic], { master: true });
  const addOn = buildPlugin("Mod.esp", [], { masters: [base, "Patch.esp"] });
  const why = (await openDialogue(await openLoadOrder([base, addOn]))).why("Line");
  expect(why).toMatchObject({ verdict: "maybe", unresolved: [expect.stringContaining("Patch.esp")] });
});

it("say leaves out a scene phase whose conditions cannot pass", async () => {
  const phases = [{ startConditions: ["GetStage(Q) == 10", "GetStage(Q) == 20"] }];
  const dialogue = await openTestQuest(
    [
      buildTopic("Speech", { quest: "Q", subtype: "SCEN" }, [buildSpokenLine("Line")]),
      buildScene("Visit", { quest: "Q", actions: [{ alias: 0, topic: "Speech" }], phases }),
    ],
    { aliases: [{ name: "Smith", uniqueActor: "Bram" }] },
  );
  expect([dialogue.say("Bram").scenes, getVerdict(dialogue, "Bram")]).toEqual([[], "no"]);
});

describe("an actor without a name", () => {
  const explainLine = async (records, npcOptions = {}, questOptions = {}) =>
    (
      await openTestQuest(
        [buildNpc("Ghost", { voice: "Gruff", race: "Human", unique: true, ...npcOptions }), ...records],
        questOptions,
      )
    ).why("Line", { speaker: "Ghost" });
  const menu = buildBranchWithTopic("Ask", [buildSpokenLine("Line")]);

  it("cannot be activated, so a menu line is maybe", async () => {
    const why = await explainLine(menu);
    expect([why.verdict, getGate(why, "speaker").fix]).toEqual(["maybe", "Give the actor a name."]);
  });

  it("can bark", async () => {
    const why = await explainLine([buildTopic("Idle", { quest: "Q", subtype: "IDLE" }, [buildSpokenLine("Line")])]);
    expect([why.verdict, getGate(why, "speaker").verdict]).toEqual(["yes", "yes"]);
  });

  it("can get one from a template or an alias", async () => {
    expect((await explainLine(menu, { template: "Bram", inherits: ["baseData"] })).verdict).toBe("yes");
    const aliases = [{ name: "Named", optional: true, fill: encodeLinkSubrecord("ALDN", "Title") }];
    expect((await explainLine([...menu, buildRecord("MESG", "Title", [])], {}, { aliases })).verdict).toBe("yes");
  });
});

describe("without a plugin list", () => {
  const base = buildMod(
    [buildRunningQuest("Q"), ...buildBranchWithTopic("Ask", [buildSpokenLine("Line")])],
    "Base.esp",
  );
  const buildPatch = (name, line, masters = []) =>
    buildMod([buildTopic("Ask", { quest: "Q", branch: "AskBranch" }, [line])], name, [base, ...masters]);
  const openUnordered = async (plugins) =>
    openDialogue(await openLoadOrder(writeDataDirectory(plugins, {}, false).data));
  const first = buildPatch("Fix.esp", buildSpokenLine("Line", ["GetIsID(Bram)"]));
  const excludingLine = buildSpokenLine("Line", ["GetIsID(Bram) == 0"]);

  it("a line that unrelated plugins override is maybe", async () => {
    const plugins = [base, first, buildPatch("Other.esp", excludingLine)];
    const dialogue = await openUnordered(plugins);
    expect(["Bram", "Ysa"].map((speaker) => getVerdict(dialogue, speaker))).toEqual(["maybe", "maybe"]);
    expect(dialogue.why("Line", { speaker: "Bram" }).unresolved[0]).toMatch(
      /^Fix.esp and Other.esp both override Line/,
    );
    expect([dialogue.say("Bram").menu.length, dialogue.who("Line").yes]).toEqual([1, []]);
    expect(getVerdict(await openTestDialogue(plugins), "Bram")).toBe("no");
  });

  it("the verdict is certain if one plugin is the other's master, or their versions agree", async () => {
    expect(
      getVerdict(await openUnordered([base, first, buildPatch("Other.esp", excludingLine, [first])]), "Bram"),
    ).toBe("no");
    const reworded = buildSpokenLine("Line", ["GetIsID(Bram)"], { text: "Reworded." });
    expect(getVerdict(await openUnordered([base, first, buildPatch("Other.esp", reworded)]), "Bram")).toBe("yes");
  });

  it("lines that unrelated plugins put first do not shadow each other", async () => {
    const patches = ["Fix", "Other"].map((name) =>
      buildPatch(`${name}.esp`, buildSpokenLine(name, [], { previous: 0 })),
    );
    const dialogue = await openUnordered([base, ...patches]);
    expect(["Fix", "Other"].map((name) => dialogue.why(name).verdict)).toEqual(["maybe", "maybe"]);
  });
});
