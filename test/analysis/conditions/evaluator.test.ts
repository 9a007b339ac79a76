import { Evaluator } from "tes5";
import { describe, expect, test } from "vitest";
import {
  encodeConditions,
  buildCell,
  buildGlobal,
  buildLine,
  encodeLink,
  buildLeveledNpc,
  buildNpc,
  buildPlacedActor,
  buildPlacedObject,
  buildTopic,
  buildPlugin,
  buildQuest,
  buildRecord,
  buildScene,
  encodeSubrecord,
  encodeUint32,
  encodeVmad,
  encodeZeros,
} from "../../../scripts/builder/index.js";
import { openListed } from "../../bindings/load-order/support.js";
import { explainList, openLists } from "./fixtures.js";

const getLabels = (speakers) => speakers.map(({ label }) => label);
const MISSING_FORM = "000900:Gone.esm";

describe("explain()", () => {
  test("reports each condition's value, grouped by OR group", async () => {
    const { verdict, groups } = await explainList(["GetIsID(Ysa) OR", "GetLevel > 10", "GetIsRace(Nord)"], "Heir");
    expect(verdict).toBe("no");
    expect(groups).toMatchObject([
      {
        verdict: "no",
        conditions: [
          { text: "GetIsID(Ysa) == 1", found: "0", basis: "plugins", fact: undefined },
          { text: "GetLevel > 10", value: 1 },
        ],
      },
      {
        verdict: "no",
        conditions: [{ index: 2, basis: "default", reason: "its race is Kid", fact: "GetIsRace(Nord)=1" }],
      },
    ]);
  });

  test.each([
    [["GetStage(Main) > 10", "GetStage(Main) < 100"], ["GetStage(Main)=20"]],
    [["GetPCIsRace(Kid) OR", "GetPCIsRace(Nord)", "Target.GetIsRace(Nord)"], ["Player.GetIsRace(Nord)=1"]],
    [["GetCurrentTime > 22", "GetCurrentTime < 23"], ["GetCurrentTime=22.5"]],
    [["GetLevel < Price"], ["GetGlobalValue(Price)=13"]],
    [["Player.GetItemCount(Coin) >= Price"], ["GetGlobalValue(Price)=0.1", "Player.GetItemCount(Coin)=1"]],
    [["Alias(2).GetDead == 0", "GetIsID(Bram)"], ["Main/Helper.GetDead=0"]],
  ])("suggests facts that make %j pass", async (list, facts) => {
    expect((await explainList(list)).dependsOn).toEqual(facts);
    expect((await explainList(list, "Bram", { state: { facts } })).verdict).toBe("yes");
  });

  test("lists a default only if the verdict depends on it", async () => {
    const { defaults, groups } = await explainList("GetInFaction(Guards)", "Ysa");
    expect(defaults).toEqual(["GetInFaction(Guards) is 0 by default."]);
    expect(groups[0].conditions[0].fact).toBe("GetInFaction(Guards)=1");
    expect((await explainList(["GetInFaction(Guards)", "GetIsID(Bram)"], "Ysa")).defaults).toEqual([]);
    expect((await explainList(["GetInFaction(Guards) OR", "GetIsID(Bram)"])).defaults).toEqual([]);
  });

  test("lists an unverified rule only if the verdict depends on it", async () => {
    expect((await explainList("Alias(9).GetDead == 0")).unverified).toEqual([
      expect.stringMatching(/run-on does not exist fails/),
    ]);
    expect((await explainList("HasSpell(Shout)")).unverified).toEqual([expect.stringMatching(/race's spells/)]);
    expect((await explainList(["HasSpell(Shout) OR", "GetIsID(Bram)"])).unverified).toEqual([]);
    const state = { facts: ["GetVMQuestVariable(Main, Count)=1"] };
    expect((await explainList("GetQuestVariable(Main, ::Count_var)", "Bram", { state })).unverified).toEqual([
      expect.stringMatching(/read Papyrus variables/),
    ]);
  });

  test("factsToFail() suggests only facts that let the preserved list pass", async () => {
    const evaluator = await openLists(["GetStage(Main) < 20", "GetStage(Main) >= 10", "GetStage(Main) == 10"]);
    const { any } = evaluator.speakers;
    expect(evaluator.factsToFail(0, any, 1)).toEqual(["GetStage(Main)=20"]);
    expect(evaluator.factsToFail(0, any, 2)).toEqual([]);
  });
});

describe("withState()", () => {
  test("returns evaluators whose interleaved calls do not affect each other's results", async () => {
    const evaluator = await openLists(["GetStage(Main) == 20"]);
    const { any } = evaluator.speakers;
    const passing = evaluator.withState(evaluator.state.with("GetStage(Main)=20"));
    const failing = evaluator.withState(evaluator.state.withNewGame(true));
    const queries = [
      [(handle) => handle.verdict(0, any), ["maybe", "yes", "no"]],
      [(handle) => handle.verdicts(any)[0], [1, 2, 0]],
      [(handle) => handle.explain(0, any).verdict, ["maybe", "yes", "no"]],
      [(handle) => handle.speakersOf(0).others, ["maybe", "yes", "no"]],
      [(handle) => handle.countSpeakers().yes[0], [0, evaluator.speakers.count, 0]],
      [(handle) => handle.factsToPass(0, any), [["GetStage(Main)=20"], [], []]],
      [(handle) => handle.factsToFail(0, any), [["GetStage(Main)=5"], [], []]],
    ];
    for (const [query, expected] of queries) expect([evaluator, passing, failing].map(query)).toEqual(expected);
  });

  test("returns an evaluator that fills aliases from its own state", async () => {
    const evaluator = await openLists([], {
      records: [buildQuest("Q", { aliases: [{ name: "A", reference: 0xfff }] })],
    });
    const id = evaluator.order.idOf(evaluator.order.require("Q"));
    const handles = [evaluator, evaluator.withState(evaluator.state.with("Bram.GetIsAliasRef(Q/A)=1"))];
    expect(handles.map((handle) => handle.isStoppedByAlias(id))).toEqual([true, false]);
    expect(handles.map((handle) => handle.aliases(id)[0].fills)).toEqual(["no", "yes"]);
  });

  test("shares lists, but not assignments to state", async () => {
    const evaluator = await openLists([]);
    const { order, speakers, state } = evaluator;
    const handle = evaluator.withState(state);
    const list = handle.runningList(order.idOf(order.require("Side")));
    evaluator.state = state.with("GetQuestRunning(Side)=1");
    expect([evaluator.verdict(list, speakers.any), handle.verdict(list, speakers.any)]).toEqual(["yes", "maybe"]);
  });

  test("rejects a state of another load order", async () => {
    const [evaluator, { state }] = [await openLists([]), await openLists([])];
    expect(() => evaluator.withState(state)).toThrow(/another load order/);
    expect(() => (evaluator.state = state)).toThrow(/another load order/);
  });
});

describe("speakers", () => {
  test("attributes are inherited through 3,000 nested leveled lists, each the template of an actor", async () => {
    const depth = 3_000;
    const records = Array.from({ length: depth }, (_, index) => [
      buildNpc(`Entry${index}`, { race: "Kid", factions: ["Guards"] }),
      buildLeveledNpc(`List${index}`, [`Entry${index}`, ...(index > 0 ? [`List${index - 1}`] : [])]),
      buildNpc(`Leveled${index}`, { template: `List${index}` }),
    ]).flat();
    const evaluator = await openLists(["IsChild", "GetInFaction(Guards)", "GetIsID(Entry0)"], { records });
    const { yes, maybe } = evaluator.countSpeakers();
    const baseline = (await openLists(["IsChild", "GetInFaction(Guards)", "GetIsID(Coin)"])).countSpeakers();
    expect([0, 1, 2].map((list) => yes[list] - baseline.yes[list])).toEqual([2 * depth, 2 * depth, 2]);
    expect(maybe[2] - baseline.maybe[2]).toBe(depth - 1);
  });

  test("find() accepts a unique part of a name, and prefers a whole name", async () => {
    const records = [buildNpc("Captain", { name: "Guard Captain" }), buildNpc("Recruit", { name: "Guard Recruit" })];
    const { speakers } = await openLists([], { records });
    expect(["capt", "guard"].map((text) => speakers.find(text).label)).toEqual(["Captain", "Guard"]);
    expect(() => speakers.find("uard ")).toThrow(/3 speakers.*\n.*Guard\n.*Guard Captain\n.*Guard Recruit/);
  });

  test("find() accepts an editor ID, a display name, a form key and a reference", async () => {
    const { speakers, order } = await openLists([]);
    const ysa = speakers.find("ysa");
    for (const name of [order.require("Ysa").key, "YsaRef"]) expect(speakers.find(name)).toBe(ysa);
    expect(() => speakers.find("bram the smith")).toThrow(/2 speakers.*\n.*Bram .*\n.*Heir/);
    expect(() => speakers.find("Isa")).toThrow(/Did you mean Ysa/);
    expect(speakers.canTalkToPlayer(speakers.find("Pip"))).toBe("no");
  });

  test("speakersOf() includes the missing masters' NPCs that the conditions name", async () => {
    const evaluator = await openLists(
      [["GetIsID(Bram) OR", "GetIsID(Ysa) OR", `GetIsID(${MISSING_FORM})`], "GetIsSex(0)"],
      {
        masters: ["Gone.esm"],
      },
    );
    expect(getLabels(evaluator.speakersOf(0).yes())).toEqual(["Bram", "Ysa", MISSING_FORM]);
    const both = evaluator.speakersOf([0, 1]);
    expect([getLabels(both.yes()), getLabels(both.maybe()), both.others]).toEqual([
      ["Bram"],
      ["Stranger", MISSING_FORM],
      "maybe",
    ]);
  });

  test("getVoiceTypes() includes the voice types that conditions name, loaded or missing", async () => {
    const lists = [
      ["GetIsID(Ysa)", "GetIsID(Bram) == 0", "GetIsID(Stranger) == 0"],
      [`GetIsVoiceType(${MISSING_FORM})`, "IsChild == 2 OR", "GetIsID(Bram) == 0"],
    ];
    const evaluator = await openLists(lists, { masters: ["Gone.esm"] });
    const getVoiceLabels = (list) =>
      evaluator
        .speakersOf(list)
        .getVoiceTypes()
        .ids.map((id) => evaluator.speakers.getByVoiceType(id).label);
    expect(getVoiceLabels(0)).toEqual(["Gruff", "Soft"]);
    expect(getVoiceLabels(1)).toContain(MISSING_FORM);
  });

  test("verdicts are unchanged after 600 placeholders grow the masks", async () => {
    const keys = Array.from(
      { length: 600 },
      (_, index) => `${(0x900 + index).toString(16).toUpperCase().padStart(6, "0")}:Gone.esm`,
    );
    const evaluator = await openLists(["GetIsVoiceType(Adults)", keys.map((key) => `GetIsID(${key}) OR`)], {
      masters: ["Gone.esm"],
    });
    const adults = getLabels(evaluator.speakersOf(0).yes());
    expect(getLabels(evaluator.speakersOf(1).yes())).toEqual(keys);
    expect(getLabels(evaluator.speakersOf(0).yes())).toEqual(adults);
  });

  test("attributes are inherited along a chain of 20,000 templates", async () => {
    const chain = Array.from({ length: 20_000 }, (_, index) =>
      buildNpc(0x1000 + index, index === 19_999 ? { female: true } : { template: 0x1001 + index }),
    );
    const order = await openListed([
      buildPlugin("Chain.esp", [...chain, buildRecord("IDLE", "Idle", encodeConditions(["GetIsSex(1)"]))]),
    ]);
    const evaluator = new Evaluator(order);
    expect(evaluator.speakersOf(evaluator.addList(order.require("Idle"))).yesCount).toBe(20_000);
  });

  test("a mod's NPC that is placed once matches its reference without the Unique flag", async () => {
    const placed = [
      buildPlacedActor("OnlyRef", { base: "Only" }),
      buildPlacedActor("TwinRef", { base: "Twin" }),
      buildPlacedActor("OtherTwinRef", { base: "Twin" }),
    ];
    const records = [buildNpc("Only"), buildNpc("Twin"), buildCell("Hut", {}, placed)];
    expect((await explainList("GetIsReference(OnlyRef)", "Only", { records })).verdict).toBe("yes");
    expect((await explainList("GetIsReference(TwinRef)", "Twin", { records })).verdict).toBe("maybe");
  });
});

describe("lists", () => {
  test("a quest's default list is its dialogue conditions, and its other lists can be selected", async () => {
    const aliases = [{ name: "Found", conditions: ["IsChild"] }];
    const records = [
      buildQuest("Q", { conditions: ["GetIsSex(1)"], eventConditions: ["IsRaining"], aliases }),
      buildScene("S", { quest: "Q", conditions: ["IsSnowing"] }),
    ];
    const evaluator = await openLists([], { records });
    const { order } = evaluator;
    const id = order.idOf(order.require("Q"));
    const lists = [
      evaluator.questList(id, "player"),
      evaluator.addList(order.require("Q"), { path: "eventConditions" }),
      evaluator.aliasMatchList(id, 0),
      evaluator.addList(order.require("S")),
    ];
    expect(lists.map((list) => evaluator.getComparisons(list).map(({ query }) => query.function.name))).toEqual([
      ["GetIsSex"],
      ["IsRaining"],
      ["IsChild"],
      ["IsSnowing"],
    ]);
  });

  test("a malformed condition or an unknown function evaluates to maybe and reports a problem", async () => {
    const records = [buildRecord("IDLE", "Short", encodeSubrecord("CTDA", encodeZeros(24)))];
    const evaluator = await openLists([{ function: 2048 + 72, parameters: [0] }], {
      records,
      state: { facts: ["GetIsID(None)=1"] },
    });
    const lists = [0, evaluator.addList(evaluator.order.require("Short"))];
    expect(lists.map((list) => evaluator.explain(list, evaluator.speakers.any).verdict)).toEqual(["maybe", "maybe"]);
    expect(evaluator.problems.map(({ code }) => code)).toEqual(["condition-function-unknown", "condition-malformed"]);
  });

  test("an invalid list ID throws a RangeError", async () => {
    const evaluator = await openLists(["IsRaining"]);
    for (const list of [1, -1, undefined])
      expect(() => evaluator.verdict([list], evaluator.speakers.any)).toThrow(RangeError);
  });

  test.each([
    [
      ["GetIsID(Bram)", "IsRaining", "GetIsID(Ysa)"],
      [0, 2],
    ],
    [
      ["GetCurrentTime >= 22", "GetCurrentTime <= 6"],
      [0, 1],
    ],
    [
      ["GetStage(Main) > 10", "GetStage(Main) < 11"],
      [0, 1],
    ],
    [
      ["GetPCIsSex(0)", "Target.GetIsSex(1)"],
      [0, 1],
    ],
    [
      ["IsRaining OR", "IsSnowing", "IsRaining == 0", "IsSnowing == 0"],
      [0, 1, 2, 3],
    ],
    [["GetIsID(Bram) == 2"], [0]],
    [["GetIsID(Bram) OR", "GetIsID(Ysa)", "GetIsID(Ysa)"], undefined],
    [["GetIsID(Bram)", "Target.GetIsID(Ysa)"], undefined],
    [["GetIsVoiceType(Gruff)", "GetIsVoiceType(Adults)"], undefined],
    [["GetRandomPercent < 10", "GetRandomPercent > 90"], undefined],
    [["GetCurrentTime > 10", "GetCurrentTime < 10.25"], undefined],
  ])("contradiction() of %j returns the indexes %j", async (list, indices) => {
    expect((await openLists([list])).contradiction(0)?.map(({ index }) => index)).toEqual(indices);
  });

  test.each([
    [["GetStage(Main) == 20", "IsRaining"], ["GetStage(Main) >= 10"], true],
    [["GetIsID(Bram)"], ["GetIsID(Ysa) OR", "GetIsID(Bram)"], true],
    [["GetIsID(Bram)"], ["GetIsID(Ysa) == 0"], true],
    [["IsRaining"], [], true],
    [["GetStage(Main) >= 10"], ["GetStage(Main) == 20"], false],
    [["GetIsID(Ysa) OR", "GetIsID(Bram)"], ["GetIsID(Bram)"], false],
    [["GetRandomPercent < 50"], ["GetRandomPercent < 50"], false],
  ])("%j implies %j: %s", async (list, other, implies) => {
    expect((await openLists([list, other])).implies(0, 1)).toBe(implies);
  });
});

test.each([
  [
    "a line, in the old object format",
    (scripts) => buildTopic("T", {}, [buildLine(0x900, { scripts, vmadFormat: { version: 4, objectFormat: 1 } })]),
  ],
  ["a compressed NPC", (scripts) => buildNpc("Caster", { scripts, compressed: true })],
  ["a potion", (scripts) => buildRecord("ALCH", "Potion", encodeVmad(scripts))],
  ["ammunition", (scripts) => buildRecord("AMMO", "Arrow", encodeVmad(scripts))],
  ["a scroll", (scripts) => buildRecord("SCRL", "Scroll", encodeVmad(scripts))],
  [
    "a trigger that a mod places",
    (scripts) => buildCell("Hut", {}, [buildPlacedObject("Trigger", { base: "Chair", scripts })]),
  ],
])("faction membership is maybe if a script on %s references the faction", async (_, buildScriptedRecord) => {
  const evaluateWithProperty = async (object) =>
    (
      await explainList("GetInFaction(Guards)", "Ysa", {
        records: [buildScriptedRecord([{ name: "S", properties: { P: { object } } }])],
      })
    ).verdict;
  expect([await evaluateWithProperty("Guards"), await evaluateWithProperty("Law")]).toEqual(["maybe", "no"]);
});

test("a condition's forms are fixed up by the masters of its own plugin", async () => {
  const first = buildPlugin("First.esm", [buildNpc("One")], { master: true });
  const light = buildPlugin("Light.esp", [buildNpc("Two", { level: 5 }), buildGlobal("Limit", 5, { constant: true })], {
    light: true,
  });
  const mod = buildPlugin(
    "Mod.esp",
    [buildRecord("IDLE", "Idle", encodeConditions(["GetIsID(Two)", "GetLevel == Limit"]))],
    {
      masters: [light],
    },
  );
  const order = await openListed([first, light, mod]);
  const evaluator = new Evaluator(order);
  expect(getLabels(evaluator.speakersOf(evaluator.addList(order.require("Idle"))).yes())).toEqual(["Two"]);
});

test("aliases() reports the fill type and verdict of each alias", async () => {
  const aliases = [
    { name: "Actor", uniqueActor: "Bram" },
    { name: "Disabled", reference: "ChairRef" },
    { name: "Hidden", reference: MISSING_FORM },
    { name: "Searched", conditions: ["IsChild"] },
    { name: "Scripted", optional: true },
    { name: "Early", fill: [encodeSubrecord("ALFA", encodeUint32(6)), encodeSubrecord("ALRT", encodeLink("Boss"))] },
    { name: "Absent", reference: 0xfff },
  ];
  const evaluator = await openLists([], { records: [buildQuest("Q", { aliases })], masters: ["Gone.esm"] });
  const getId = (name) => evaluator.order.idOf(evaluator.order.require(name));
  const fills = evaluator.aliases(getId("Q"));
  expect(fills.map(({ how, fills }) => `${how} ${fills}`)).toEqual([
    "unique-actor yes",
    "reference maybe",
    "reference maybe",
    "conditions maybe",
    "none yes",
    "from-alias no",
    "reference no",
  ]);
  expect(fills[0].speaker.label).toBe("Bram");
  expect(["Q", "Main"].map((name) => evaluator.isStoppedByAlias(getId(name)))).toEqual([true, false]);
});
