import { describe, expect, test } from "vitest";
import {
  buildFormList,
  buildNpc,
  buildQuest,
  buildRace,
  buildRecord,
  encodeLink,
  encodeSubrecord,
  encodeUint32,
} from "../../../scripts/builder/index.js";
import { CONDITION_FUNCTIONS } from "../../../schema/conditions/condition-functions.js";
import { DESCRIPTORS } from "../../../analysis/condition-functions/registry.js";
import { openLists } from "./fixtures.js";

/** Each row has a condition and the expected verdicts by speaker. Checks both `verdict` and `speakersOf`. */
function describeVerdicts(title, rows, options = {}) {
  describe(title, () => {
    test.each(rows)("%s", async (condition, expected) => {
      const evaluator = await openLists([condition], options);
      const speakers = Object.keys(expected).map((name) => evaluator.speakers.find(name));
      expect(speakers.map((speaker) => evaluator.verdict(0, speaker))).toEqual(Object.values(expected));
      expect(speakers.map((speaker) => evaluator.speakersOf(0).getVerdict(speaker))).toEqual(Object.values(expected));
    });
  });
}

const [yes, no, maybe] = ["yes", "no", "maybe"];

describeVerdicts("lists", [
  [[], { Bram: yes }],
  [["GetIsID(Bram) OR", "GetIsID(Ysa)", "GetIsSex(1)"], { Bram: no, Ysa: yes, Pip: no }],
  [["GetIsSex(1)", "GetIsID(Bram) OR"], { Bram: no }],
  [["GetIsID(Bram) OR", "IsRaining"], { Bram: yes, Ysa: maybe }],
  [["GetIsID(Bram)", "IsRaining"], { Bram: maybe, Ysa: no }],
  ["GetIsID(Bram) == 2", { Bram: no, any: no }],
  ["GetRandomPercent < 100", { Bram: yes }],
  ["GetLevel > Fixed", { Bram: yes, Ysa: no }],
  ["GetLevel > Price", { Bram: maybe }],
  [{ function: "GetLevel", value: NaN }, { Bram: maybe }],
  [{ function: "GetIsID", parameters: ["Player"], swap: true }, { Bram: no }],
  [{ function: "GetIsID", parameters: [0x7], swap: true }, { Bram: yes }],
]);

describeVerdicts("actor attributes", [
  ["GetIsID(Bram)", { Bram: yes, Ysa: no, Heir: no, Stranger: maybe, any: maybe, Gruff: maybe, Soft: no }],
  ["GetIsID(Couple)", { Bram: maybe, Pip: no }],
  ["GetIsVoiceType(Gruff)", { Bram: yes, Ysa: no, Statue: yes, Stranger: maybe, Loop: maybe, Gruff: yes, Soft: no }],
  ["GetIsVoiceType(Adults)", { Bram: yes, Stranger: yes, Pip: no, Soft: yes, Young: no, any: maybe }],
  ["GetIsRace(Nord)", { Bram: yes, Heir: no, Stranger: yes, Statue: no }],
  ["GetIsSex(0)", { Bram: yes, Ysa: no, Stranger: maybe, Statue: no }],
  ["GetIsClass(Smith)", { Bram: yes, Ysa: no, Stranger: maybe }],
  ["GetIsPlayableRace", { Bram: yes, Pip: no }],
  ["IsChild", { Bram: no, Pip: yes }],
  ["GetLevel >= 12", { Bram: yes, Ysa: no, Pip: maybe, Stranger: maybe }],
  ["GetIsCrimeFaction(Law)", { Bram: yes, Heir: yes, Ysa: no }],
  ["IsUnique", { Bram: yes, Guard: no, Heir: yes }],
  ["IsEssential", { Bram: maybe, Ysa: maybe }],
  ["GetIsGhost", { Pip: maybe, Bram: maybe }],
  ["SameRace(YsaRef)", { Bram: yes, Pip: no, any: maybe }],
  ["SameSex(YsaRef)", { Bram: no, Ysa: yes }],
  ["SameSex(alias 2)", { Bram: maybe }],
  ["SameRaceAsPC", { Bram: maybe }],
  ["IsPS3", { any: no }],
  ["IsXBox", { any: no }],
  ["IsWin32", { any: yes }],
  ["IsGuard", { Guard: maybe }],
  ["GetIsID(Main)", { Bram: no, any: no }],
  ["GetIsRace(Bram) == 0", { Bram: yes, any: yes }],
  ["IsActor", { Bram: yes, Statue: no }],
  ["GetIsObjectType(33)", { Bram: no, Statue: yes }],
  ["ChairRef.GetIsObjectType(22)", { Bram: yes }],
  ["ChairRef.GetIsID(Chair)", { Bram: yes }],
  ["ChairRef.HasKeyword(Wooden)", { Bram: yes }],
  ["IsInList(Couple)", { Bram: yes, Pip: no }],
  ["IsInList(Nested)", { Bram: maybe }],
  ["IsInList(Empty)", { Bram: maybe }],
]);

describeVerdicts("factions, keywords, perks and spells", [
  ["GetInFaction(Guards)", { Bram: yes, Heir: yes, Ysa: no, Stranger: maybe }],
  ["GetFactionRank(Guards) == 2", { Bram: yes, Guard: no, Ysa: no }],
  ["GetInFaction(Followers)", { Ysa: maybe, Bram: no }],
  ["GetInFaction(Thieves)", { Bram: maybe, Ysa: maybe }],
  ["GetFactionRank(Guards) == -1", { Bram: no, Ysa: maybe }],
  ["GetFactionRank(Guards) == -2", { Bram: no, Ysa: maybe }],
  ["GetFactionRank(Guards) < 0", { Bram: no, Ysa: yes }],
  ["GetInFaction(Hired)", { Bram: maybe }],
  ["GetInFaction(Unused)", { Bram: maybe }],
  ["HasKeyword(Person)", { Bram: yes, Pip: no }],
  ["HasKeyword(Merchant)", { Bram: yes, Ysa: no }],
  ["HasKeyword(Chosen)", { Bram: yes, Ysa: maybe }],
  ["HasKeyword(Wooden)", { Statue: yes, Bram: no }],
  ["HasPerk(Haggler)", { Bram: yes, Ysa: no }],
  ["HasSpell(Shout)", { Ysa: yes, Pip: no }],
  ["HasSpell(Heal)", { Bram: yes, Ysa: no }],
  ["GetPCInFaction(Law)", { Bram: maybe }],
]);

describeVerdicts("aliases and references", [
  ["GetIsAliasRef(0)", { Bram: yes, Ysa: no }],
  ["GetIsAliasRef(1)", { Ysa: yes, Bram: no }],
  ["GetIsAliasRef(2)", { Bram: maybe }],
  ["GetIsAliasRef(3)", { Guard: maybe, Bram: no }],
  ["GetIsAliasRef(5)", { Pip: yes, Bram: no }],
  ["GetIsAliasRef(9)", { Bram: no }],
  ["GetIsReference(BramRef)", { Bram: yes, Ysa: no }],
  ["GetIsReference(alias 1)", { Ysa: yes, Bram: no }],
  ["Exists(BramRef)", { Bram: no, Ysa: yes }],
  ["Alias(1).GetIsSex(1)", { Bram: yes }],
  ["Alias(2).GetIsSex(1) >= 0", { Bram: maybe }],
  ["Alias(9).GetDead == 0", { Bram: no }],
  ["Alias(9).GetDistance(Player) < 100", { Bram: maybe }],
  ["Alias(9).DoesNotExist", { Bram: yes }],
  ["Alias(2).DoesNotExist", { Bram: maybe }],
  ["Alias(0).DoesNotExist", { Bram: no }],
  ["Target.GetIsID(7)", { Bram: yes }],
  ["CombatTarget.GetIsID(Bram)", { Bram: maybe }],
  ["LinkedReference.GetIsID(Bram)", { Bram: maybe }],
  ["Package(0).GetIsID(Bram)", { Bram: maybe }],
  ["Event(R1).GetIsID(Bram)", { Bram: maybe }],
  ["LocAliasIsLocation(4, Town)", { Bram: yes }],
  ["LocAliasHasKeyword(4, Person)", { Bram: no }],
]);

describeVerdicts("a bark's target", [["Target.GetIsID(7)", { Bram: maybe }]], { target: "unknown" });

describeVerdicts("placed references", [
  ["HasRefType(Boss)", { Bram: yes, Ysa: no, Heir: maybe }],
  ["GetIsEditorLocation(Town)", { Bram: yes, Ysa: yes, Pip: no, Heir: maybe }],
  ["GetIsEditorLocation(Wilds)", { Pip: yes, Bram: no }],
  ["GetIsEditorLocAlias(4)", { Bram: yes, Pip: no }],
  ["HasSameEditorLocAsRef(BramRef, 0)", { Guard: yes, Ysa: no }],
  ["HasSameEditorLocAsRef(BramRef, City)", { Ysa: yes, Pip: no }],
  ["HasSameEditorLocAsRefAlias(1, City)", { Bram: yes, Pip: no }],
  ["GetDead == 0", { Bram: yes }],
  ["BramRef.GetDead", { Ysa: maybe }],
]);

describeVerdicts("relationships", [
  ["GetRelationshipRank(BramRef) == 3", { Ysa: yes, Pip: no }],
  ["GetRelationshipRank(BramRef) < 0", { Pip: yes, Guard: no }],
  ["GetRelationshipRank(Player) >= 1", { Ysa: maybe, Bram: maybe }],
  ["GetHighestRelationshipRank >= 3", { Bram: yes, Pip: maybe }],
  ["GetLowestRelationshipRank < 0", { Bram: yes, Ysa: maybe }],
  ["HasAssociationType(YsaRef, Siblings)", { Bram: yes, Pip: no }],
  ["HasAssociationTypeAny(Partners)", { Pip: yes, Ysa: no }],
  ["HasFamilyRelationship(BramRef)", { Ysa: yes, Pip: no }],
  ["HasParentRelationship(BramRef)", { Ysa: maybe, Guard: no }],
  ["GetRelationshipRank(alias 0) == 3", { Ysa: maybe, Pip: maybe }],
  ["HasFamilyRelationshipAny", { Bram: yes, Pip: no }],
]);

describeVerdicts(
  "a quest that starts with the game, but has an alias that cannot fill",
  [["GetQuestRunning(Stuck)", { any: maybe }]],
  {
    records: [
      buildQuest("Stuck", {
        startGameEnabled: true,
        aliases: [{ name: "Lost", external: { quest: "Side", alias: 7 } }],
      }),
    ],
  },
);

describeVerdicts("quests and globals by default", [
  ["GetQuestRunning(Main)", { any: yes }],
  ["GetQuestRunning(Side)", { any: maybe }],
  ["GetStage(Main) == 5", { any: maybe }],
  ["GetGlobalValue(Fixed) == 3", { any: yes }],
  ["GetGlobalValue(Price) == 0.1", { any: maybe }],
  ["GetQuestVariable(Main, ::Count_var)", { any: maybe }],
  ["GetStage(4095) == 0", { any: yes }],
]);

describeVerdicts(
  "a new game",
  [
    ["GetQuestRunning(Side)", { any: no }],
    ["IsEssential", { Bram: yes, Ysa: no }],
    ["GetIsGhost", { Pip: yes, Bram: no }],
    ["GetInFaction(Thieves)", { Bram: yes, Ysa: no }],
    ["GetStage(Main) == 5", { any: yes }],
    ["GetStageDone(Main, 5)", { any: yes }],
    ["GetStageDone(Main, 10)", { any: no }],
    ["GetQuestCompleted(Main)", { any: no }],
    ["GetGlobalValue(Price) == 0.1", { any: yes }],
    ["GetInFaction(Followers)", { Ysa: no }],
    ["GetInFaction(Hired)", { Ysa: no }],
    ["GetPCInFaction(Law)", { any: yes }],
    ["GetPCIsRace(Nord)", { any: maybe }],
    ["GetRelationshipRank(0) == 1", { Ysa: yes, Bram: no }],
    ["Target.GetRelationshipRank(0) == 1", { Ysa: yes, Bram: no }],
    ["PipRef.GetDead", { any: yes }],
    ["GetDisabled", { Ysa: yes, Bram: no }],
    ["GetVMQuestVariable(Main, ::Count_var) == 0", { any: maybe }],
  ],
  { state: { newGame: true } },
);

const buildScriptedQuest = (...forms) =>
  buildQuest("Scripted", {
    startGameEnabled: true,
    scripts: [{ name: "Script", properties: Object.fromEntries(forms.map((object) => [object, { object }])) }],
  });

describeVerdicts(
  "a form that a script can add or remove",
  [
    ["GetInFaction(Guards) == 0", { Bram: maybe, Ysa: maybe }],
    ["GetFactionRank(Guards) == 5", { Bram: maybe }],
    ["GetIsCrimeFaction(Law)", { Bram: maybe, Ysa: maybe }],
    ["HasKeyword(Merchant) == 0", { Bram: maybe, Ysa: maybe }],
    ["HasPerk(Haggler) == 0", { Bram: maybe, Ysa: maybe }],
    ["HasSpell(Heal) == 0", { Bram: maybe, Ysa: maybe }],
    ["IsInList(Couple) == 0", { Bram: maybe, Pip: maybe }],
    ["GetIsVoiceType(Adults)", { Bram: maybe, Pip: maybe }],
    ["GetIsRace(Beast)", { Bram: maybe }],
    ["GetIsRace(Kid)", { Bram: no, Pip: yes }],
    ["GetRelationshipRank(BramRef) == 4", { Ysa: maybe }],
    ["GetQuestRunning(Scripted) == 0", { any: maybe }],
  ],
  {
    records: [
      buildRace("Beast", { playable: false }),
      buildFormList("Rewards", ["Haggler", "Heal"]),
      buildScriptedQuest("Guards", "Law", "Merchant", "Rewards", "Couple", "Adults", "Beast", "Kid"),
    ],
  },
);

describeVerdicts("the guard faction", [["IsGuard", { Guard: yes, Ysa: no }]], {
  records: [buildRecord("DOBJ", "Defaults", encodeSubrecord("DNAM", encodeUint32(0x43414647), encodeLink("Guards")))],
});

const [MISSING_FORM, OTHER_MISSING_FORM] = ["000900:Gone.esm", "000901:Gone.esm"];

describeVerdicts(
  "a missing master",
  [
    [`GetIsID(${MISSING_FORM})`, { [MISSING_FORM]: yes, [OTHER_MISSING_FORM]: no, Bram: no, any: maybe }],
    [`GetInFaction(${MISSING_FORM})`, { Bram: maybe, [OTHER_MISSING_FORM]: maybe }],
    [`GetIsVoiceType(${MISSING_FORM})`, { Bram: maybe, Foreign: maybe }],
    [`IsInList(${MISSING_FORM})`, { Bram: maybe }],
    [`GetIsReference(${MISSING_FORM})`, { [OTHER_MISSING_FORM]: maybe }],
    [`GetQuestRunning(${MISSING_FORM})`, { Bram: maybe }],
    [`GetLevel >= ${MISSING_FORM}`, { Bram: maybe }],
    ["GetInFaction(Guards)", { Bram: maybe, Ysa: maybe }],
    ["HasFamilyRelationshipAny", { Bram: yes, Guard: maybe, Foreign: no }],
    ["GetIsSex(1)", { Clone: maybe, Foreign: no, [MISSING_FORM]: maybe }],
    ["HasKeyword(Person)", { Foreign: maybe }],
    ["IsChild", { Foreign: maybe }],
    [{ function: "GetDead", runOn: "Reference", reference: MISSING_FORM, value: 0 }, { Bram: maybe }],
  ],
  {
    masters: ["Gone.esm"],
    records: [buildNpc("Clone", { template: OTHER_MISSING_FORM }), buildNpc("Foreign", { race: OTHER_MISSING_FORM })],
  },
);

describe("the voice estimate", () => {
  test.each([
    ["GetInFaction(Followers)", { Ysa: maybe, Bram: no }],
    ["GetInFaction(Thieves) == 0", { Bram: maybe, Ysa: yes }],
    ["GetFactionRank(Guards) >= 3", { Guard: maybe, Ysa: no }],
    ["GetInFaction(Unused)", { Bram: maybe }],
    ["GetIsID(Bram)", { Bram: yes, Stranger: no }],
    ["IsInList(Couple)", { Bram: yes, Pip: no }],
    ["GetIsVoiceType(Adults)", { Bram: yes, Pip: no }],
    ["IsChild", { Bram: no, Pip: yes }],
    ["Target.IsChild", { Bram: maybe }],
    ["HasPerk(Haggler)", { Ysa: maybe }],
  ])("%s, without changing the result of the evaluator that it came from", async (condition, expected) => {
    const evaluator = await openLists([condition], { state: { newGame: true } });
    const speakers = Object.keys(expected).map((name) => evaluator.speakers.find(name));
    const listVerdicts = (source) => speakers.flatMap((speaker) => source.conditionVerdicts(0, speaker));
    const before = listVerdicts(evaluator);
    expect(listVerdicts(evaluator.forVoiceEstimate())).toEqual(Object.values(expected));
    expect(listVerdicts(evaluator)).toEqual(before);
  });
});

describe("function indices", () => {
  const buildCall = (index, parameter) => ({ function: index, parameters: [parameter] });

  test("67 is GetInCell and 71 is GetInFaction", async () => {
    const evaluator = await openLists([buildCall(67, "Inn"), buildCall(71, "Guards")], {
      state: { facts: ["GetInCell(Inn)=1"] },
    });
    expect([0, 1].map((list) => evaluator.getComparisons(list)[0].query.function.name)).toEqual([
      "GetInCell",
      "GetInFaction",
    ]);
    expect(evaluator.verdict(0, evaluator.speakers.find("Ysa"))).toBe("yes");
    expect(
      evaluator
        .speakersOf(1)
        .yes()
        .map(({ label }) => label),
    ).toEqual(["Bram", "Guard", "Heir"]);
  });

  test("every name in the evaluator's tables is a condition function", () => {
    const functionNames = new Set(Array.from(CONDITION_FUNCTIONS.values(), ({ name }) => name));
    const used = [...DESCRIPTORS].flatMap(([name, { implications = [] }]) => [
      name,
      ...implications.map(({ from }) => from),
    ]);
    expect(used.filter((name) => !functionNames.has(name))).toEqual([]);
  });
});
