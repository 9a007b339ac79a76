import { GameState } from "tes5";
import { describe, expect, test } from "vitest";
import { CONDITION_FUNCTIONS } from "../../../schema/conditions/condition-functions.js";
import { PARAMETER_TYPES } from "../../../schema/conditions/condition-parameters.js";
import { explainList, openLists } from "./fixtures.js";

const PUNCTUATED_MASTER = "Gone (v1.2), Really.esm";
const { order } = await openLists([], { masters: [PUNCTUATED_MASTER] });
const emptyState = GameState.of(order);

describe("a stated fact", () => {
  test.each([
    ["GetStage(Main)=20", "GetStage(Main) >= 20", "yes"],
    ["GetStage(Main)!=10", "GetStage(Main) != 10", "yes"],
    ["GetStage(Main)!=10", "GetStage(Main) == 10", "no"],
    ["GetStage(Main)!=10", "GetStage(Main) == 20", "maybe"],
    ["GetStage(Main)!=10", "GetStage(Main) >= 10", "maybe"],
    ["GetLevel!=12", "GetLevel == 12", "no"],
    ["GetLevel!=11", "GetLevel == 12", "yes"],
    ["GetItemCount(Coin)>Fixed", "GetItemCount(Coin) >= 4", "yes"],
    ["GetItemCount(Coin)>Price", "GetItemCount(Coin) >= 4", "maybe"],
    ["GetGlobalValue(Price)>Price", "GetGlobalValue(Price) > 0", "maybe"],
    ["GetStage(Main)>10", "GetStage(Main) >= 11", "yes"],
    ["GetStage(Main)>10", "GetStage(Main) == 20", "maybe"],
    ["GetStage(Main)=20", "GetStageDone(Main, 20)", "yes"],
    ["GetStage(Main)=20", "GetStageDone(Main, 10)", "maybe"],
    ["GetStage(Main)=20", "GetStageDone(Main, 100)", "no"],
    ["GetStage(Main)=100", "GetQuestCompleted(Main)", "yes"],
    ["GetStageDone(Main, 20)=1", "GetStage(Main) < 20", "no"],
    ["GetStage(Side)=10", "GetQuestRunning(Side)", "yes"],
    ["GetStage(Side)=200", "GetQuestRunning(Side)", "maybe"],
    ["GetQuestRunning(Main)=0", "HasKeyword(Chosen)", "maybe"],
    ["GetGlobalValue(Price)=0.1", "GetGlobalValue(Price) == 0.1", "yes"],
    ["GetGlobalValue(Price)=20", "GetLevel < Price", "yes"],
    ["GetCurrentTime=13.5", "GetGlobalValue(56) > 13", "yes"],
    ["GetVMQuestVariable(Main, count)=2", "GetVMQuestVariable(Main, ::Count_var) == 2", "yes"],
    ["GetVMQuestVariable(Main, Other)=2", "GetVMQuestVariable(Main, ::Count_var) == 2", "maybe"],
    ["Player.GetIsRace(Nord)=1", "GetPCIsRace(Nord)", "yes"],
    ["GetPCIsRace(Kid)=1", "Target.GetIsRace(Nord)", "no"],
    ["GetPCIsRace(Kid)=1", "Player.IsChild", "yes"],
    ["GetPCIsRace(Kid)=1", "GetIsRace(Nord)", "yes"],
    ["Target.GetIsSex(Male)=0", "Target.GetIsSex(1)", "yes"],
    ["Player.GetItemCount(Gold001)=100", "Player.GetGold >= 100", "yes"],
    ["GetInFaction(Guards)=0", "GetFactionRank(Guards) < 0", "yes"],
    ["GetInFaction(Guards)=0", "GetFactionRank(Guards) == -1", "maybe"],
    ["GetVMQuestVariable(Main, Count)=1", "GetQuestVariable(Main, ::Count_var) == 1", "yes"],
    ["GetPCIsRace(Kid)=1", "SameRaceAsPC", "no"],
    ["GetPCIsSex(Female)=0", "SameSexAsPC", "yes"],
    ["Ysa.GetIsRace(Kid)=1", "SameRace(YsaRef)", "no"],
    ["GetInFaction(Guards)=1", "GetFactionRank(Guards) == 2", "yes"],
    ["GetFactionRank(Hired)=1", "GetInFaction(Hired)", "yes"],
    ["BramRef.GetInFaction(Hired)=1", "GetInFaction(Hired)", "yes"],
    ["Ysa.GetInFaction(Hired)=1", "GetInFaction(Hired)", "maybe"],
    ["Ysa.GetDead=1", "Alias(1).GetDead", "yes"],
    ["GetIsAliasRef(Main/Helper)=1", "GetInFaction(Hired)", "yes"],
    ["Ysa.GetIsAliasRef(Main/Helper)=1", "GetIsAliasRef(2)", "no"],
    ["Ysa.GetIsAliasRef(Main/Helper)=1", "Alias(2).GetIsSex(1)", "yes"],
    ["Main/Smith.DoesNotExist=1", "GetIsAliasRef(0)", "no"],
    ["Player.GetRelationshipRank(Speaker)=2", "GetRelationshipRank(Player) > 1", "yes"],
    ["GetInCurrentLoc(Town)=1", "GetInCurrentLoc(Hold)", "yes"],
    ["GetInCurrentLoc(Town)=1", "GetInCurrentLoc(InnLocation)", "maybe"],
    ["GetInCurrentLoc(Town)=1", "GetInCurrentLoc(Wilds)", "no"],
    ["GetInCurrentLoc(Town)=0", "GetInCurrentLoc(InnLocation)", "no"],
    ["GetInCurrentLoc(Town)=1", "GetInCurrentLocAlias(4)", "yes"],
    ["GetInCurrentLoc(Town)=1", "LocationHasKeyword(City)", "maybe"],
    ["GetInCurrentLoc(Wilds)=1", "LocationHasKeyword(City)", "no"],
    ["GetInCurrentLoc(Wilds)=1", "GetInCell(Inn)", "no"],
    ["GetInCell(Inn)=1", "GetInCurrentLocFormList(Towns)", "yes"],
    ["GetInCell(Inn)=1", "LocationHasKeyword(City)", "maybe"],
    ["GetInCell(Inn)=1", "IsInInterior", "yes"],
    ["GetInCell(Field)=1", "GetInWorldspace(Land)", "yes"],
    ["GetInCell(Field)=1", "GetInCurrentLoc(Wilds)", "yes"],
    ["GetDistance(Player)=100", "GetWithinDistance(Player, 200.0)", "yes"],
  ])("%s makes %s evaluate to %s", async (fact, condition, verdict) => {
    const evaluator = await openLists([condition]);
    const bram = evaluator.speakers.find("Bram");
    const before = evaluator.verdict(0, bram);
    evaluator.state = evaluator.state.with(fact);
    expect(evaluator.verdict(0, bram)).toBe(verdict);
    evaluator.state = evaluator.state.without(fact);
    expect(evaluator.verdict(0, bram)).toBe(before);
  });

  test("suggested by explain() makes a condition pass, for every function", async () => {
    const createParameter = (type) =>
      ({
        form: `000900:${PUNCTUATED_MASTER}`,
        reference: `000901:${PUNCTUATED_MASTER}`,
        text: { text: "::Name_var" },
        float: { float: 1.5 },
        alias: 2,
        eventSelector: 0x31520003,
      })[PARAMETER_TYPES[type].valueType] ?? 1;
    const functions = [...CONDITION_FUNCTIONS.values()];
    const conditions = functions.map(({ index, parameters }) => ({
      function: index,
      parameters: parameters.map(createParameter),
    }));
    const evaluator = await openLists(conditions, { masters: [PUNCTUATED_MASTER] });
    const { state, speakers } = evaluator;
    const stillFailing = functions.filter((_, list) => {
      evaluator.state = state;
      evaluator.state = state.with(...evaluator.explain(list, speakers.any).dependsOn);
      return evaluator.verdict(list, speakers.any) !== "yes";
    });
    expect(functions).toHaveLength(402);
    // These functions return a known 0 for this input, so no fact is suggested.
    expect(stillFailing.map(({ name }) => name).sort()).toEqual([
      "DoesNotExist",
      "GetDead",
      "GetDisabled",
      "GetIsObjectType",
      "IsPS3",
      "IsXBox",
    ]);
  });

  test("overrides an earlier contradictory fact, and intersects with an earlier bound", async () => {
    const facts = ["GetIsRace(Nord)=1", "GetIsRace(Kid)=1", "GetStage(Main)>=10", "GetStage(Main)<20"];
    const { groups } = await explainList(["GetIsRace(Nord)", "GetStage(Main) < 30"], "any", { state: { facts } });
    expect(groups.map(({ conditions }) => conditions[0].found)).toEqual(["0", "10 to 19"]);
  });
});

describe("the fact parser", () => {
  test.each([
    [" getstage ( main ) == 20 ", "GetStage(Main)=20"],
    ["Subject.GetInFaction(Guards)", "GetInFaction(Guards)=1"],
    ["GetStage Main == 20", "GetStage(Main)=20"],
    ["GetStageDone Main 20", "GetStageDone(Main, 20)=1"],
    ["player.getitemcount Coin >= 5", "Player.GetItemCount(Coin)>=5"],
    ["'GetStage(Main)=20'", "GetStage(Main)=20"],
    ['GetStage("Main")=20', "GetStage(Main)=20"],
    ["IsSneaking() != 0", "IsSneaking=1"],
    ["PlayerRef.GetIsSex(female)=true", "Player.GetIsSex(Female)=1"],
    ["GetPCMiscStat(Days Passed)>3", "GetPCMiscStat(Days Passed)>3"],
    [
      `900:${PUNCTUATED_MASTER}.GetIsID(901:${PUNCTUATED_MASTER})=0`,
      `000900:${PUNCTUATED_MASTER}.GetIsID(000901:${PUNCTUATED_MASTER})=0`,
    ],
    ["Alias(Helper).GetDistance(alias Smith) [swapped] < 5 OR", "Main/Helper.GetDistance(Main/Smith)<5"],
    ["Subject.GetDead() [swapped] == 1", "Target.GetDead=1"],
    ["GetLevel() >= Price", "GetLevel>=Price"],
    ["GetStage(Main) != 10", "GetStage(Main)!=10"],
    ["Bram the Smith.GetIsAliasRef(Main/Helper)", "Bram.GetIsAliasRef(Main/Helper)=1"],
    ["GetIsID(the smith)", "GetIsID(Bram)=1"],
    ["main/2.GetDead=0", "Main/Helper.GetDead=0"],
  ])("accepts %s", (input, expected) => expect(emptyState.with(input).facts).toEqual([expected]));

  test.each([
    ["GetStge(Main)=1", /GetStge is not a condition function\. Did you mean GetStage/],
    ["GetStage(Mian)=1", /No QUST has the editor ID "Mian"\. Did you mean Main/],
    ["GetStage(Bram)=1", /Bram is of type NPC_, not QUST/],
    ["GetStage(Main)", /GetStage needs a value/],
    ["GetStage Main 20", /GetStage takes quest/],
    ["GetStage=1", /GetStage takes quest/],
    ["GetStage(Main)=ten", /No GLOB has the editor ID "ten"/],
    ["GetStage(Main)=1.2.3", /1.2.3 is not a number/],
    ["GetStage(Main)=1.5", /returns an integer/],
    ["GetIsAliasRef(alias Nobody)", /must be qualified with its quest/],
    ["Event(R1).GetDead", /as in MyQuest\/Event:R1/],
    ["GetStage(000FFF:Skyrim.esm)=1", /There is no record/],
    ["GetInFaction(Guards)=2", /from 0 to 1/],
    ["GetIsAliasRef(Main/Helpr)=1", /Helpr is not an alias of Main\. Did you mean Helper/],
    ["GetIsAliasRef(2)=1", /must be qualified with its quest/],
    ["GetActorValue(Helth)=1", /Did you mean Health/],
    ["Brom.GetDead=1", /Did you mean Bram/],
    ["GetStage(Main=1", /Invalid syntax: expected a fact such as/],
    ["", /Invalid syntax: expected a fact such as/],
    ["a".repeat(100_000), /has 100000 characters, expected at most 1000/],
  ])("rejects invalid fact %#", (input, message) => {
    expect(() => emptyState.with(input)).toThrow(
      expect.objectContaining({ code: "bad-fact", message: expect.stringMatching(message) }),
    );
  });
});

describe("a stage that the quest does not have", async () => {
  const { state } = await openLists([]);

  test.each(["GetStage(Main)=15", "GetStage(Main)>100", "GetStageDone(Main, 15)=1"])("is rejected in %s", (fact) => {
    expect(() => state.with(fact)).toThrow("Main has no such stage. Its stages are 0, 5, 10, 20, 100.");
  });

  test.each(["GetStage(Main)>=15", "GetStage(Main)=0", "GetStageDone(Main, 15)=0"])("is accepted in %s", (fact) => {
    expect(state.with(fact).facts).toEqual([fact]);
  });

  test("is accepted if a missing master may override the quest", () => {
    expect(emptyState.with("GetStage(Main)=15").facts).toEqual(["GetStage(Main)=15"]);
  });

  test("is accepted in a state file", () => {
    const json = '{"quests":{"Side":{"stage":15}},"facts":["GetStage(Main)=15"]}';
    expect(GameState.fromJson(state.order, json, "state.json").facts).toEqual([
      "GetStage(Side)=15",
      "GetStage(Main)=15",
    ]);
  });
});

describe("a state file", () => {
  const input = {
    newGame: true,
    quests: { Main: { stage: 20, variables: { Ready: true }, aliases: { Helper: "Ysa", Smith: null } } },
    location: "Town",
    player: { sex: "Female", items: { Coin: 3 } },
    actors: { Bram: { factions: { Guards: -1 } } },
    facts: ["GetStage(Main)=10"],
  };
  const text = JSON.stringify(input, null, 2);

  test("is refused above 16 MiB", () => {
    expect(() => GameState.fromJson(order, text.padEnd(2 ** 24 + 1), "state.json")).toThrow(/state\.json.*at most/);
  });

  test("expands to facts, and round-trips through JSON", () => {
    const state = GameState.fromJson(order, text, "state.json");
    expect(state.facts).toEqual([
      "GetVMQuestVariable(Main, Ready)=1",
      "Ysa.GetIsAliasRef(Main/Helper)=1",
      "Main/Smith.DoesNotExist=1",
      "Player.GetInCurrentLoc(Town)=1",
      "GetInCurrentLoc(Town)=1",
      "Player.GetIsSex(Female)=1",
      "Player.GetItemCount(Coin)=3",
      "Bram.GetFactionRank(Guards)=-1",
      "GetStage(Main)=10",
    ]);
    expect(GameState.fromJson(order, JSON.stringify(state), "saved.json").toJSON()).toEqual({
      newGame: true,
      facts: state.facts,
    });
  });

  test.each([
    ["UTF-8 with a BOM", Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
    ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
  ])("can be encoded as %s", (_, bytes) => {
    expect(GameState.fromJson(order, bytes, "state.json").facts).toEqual(GameState.of(order, input).facts);
  });

  test.each([
    ['{"quests":{"Main":{"stage":"20"}}}', /^state\.json: quests\.Main\.stage: Expected number/],
    ['{"quests":{"Main":{"stgae":20}}}', /quests\.Main\.stgae: Unknown key\. Expected one of stage, /],
    ['{"quests":{"Mian":{"stage":20}}}', /quests\.Mian\.stage: .*Did you mean Main/],
    ['{"quests":{"Mian":{}}}', /quests\.Mian: .*Did you mean Main/],
    ['{"facts":["IsRaining=1","Nope=1"]}', /facts\.1: Nope is not a condition function/],
    ['{"globals":[1]}', /globals: Expected Object but received Array/],
    ['{\n"hour": 1,\n}', /not valid JSON.* on line 3\.$/],
    ["null", /Expected Object/],
    ["{", /state\.json: It is not valid JSON/],
  ])("%s is rejected with an error that names the key or cause", (json, message) => {
    expect(() => GameState.fromJson(order, json, "state.json")).toThrow(message);
  });
});
