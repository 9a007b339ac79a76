import { expect, it } from "vitest";
import {
  encodeCondition,
  buildGlobal,
  buildLine,
  buildNpc,
  buildPlacedActor,
  buildCell,
  buildPlugin,
  buildQuest,
  encodeStringSubrecord,
  encodeSubrecord,
  buildTopic,
  buildVoiceType,
  encodeZeros,
} from "../../../scripts/builder/index.js";
import { decodeRecord, toPlainJson, openStandalonePlugin } from "./open.js";

async function decodeCondition(conditionSpec) {
  const built = buildPlugin(
    "Mod.esp",
    [
      buildVoiceType("MaleNord"),
      buildGlobal("Price", 5),
      buildNpc("Bram"),
      buildCell("Inn", {}, [buildPlacedActor("BramRef", { base: "Bram" })]),
      buildQuest("Q", { aliases: [{ id: 3, name: "Keeper" }] }),
      buildTopic("T", { quest: "Q" }, [buildLine("L", { conditions: [conditionSpec] })]),
    ],
    { masters: ["Missing.esm"] },
  );
  return (await openStandalonePlugin(built)).get(built.getFormId("L")).conditions[0];
}

it.each([
  ["GetIsVoiceType(MaleNord) OR", "Subject.GetIsVoiceType(MaleNord) == 1 OR"],
  ["GetStage(Q) >= 20", "GetStage(Q) >= 20"],
  ["Target.GetIsID(000801:Missing.esm) != 0", "Target.GetIsID(000801:Missing.esm) != 0"],
  ["Player.GetGold() > Price", "PlayerRef.GetGold() > Price"],
  ["BramRef.GetDistance(alias 3) < 0.1", "BramRef.GetDistance(alias Keeper) < 0.1"],
  ["Alias(3).GetIsAliasRef(9) <= 0", "Alias(Keeper).GetIsAliasRef(alias 9) <= 0"],
  ["Event(R1).GetIsSex(1)", "Event(R1).GetIsSex(Female) == 1"],
  ["GetVMQuestVariable(Q, ::Done_var)", "GetVMQuestVariable(Q, ::Done_var) == 1"],
  [{ function: 14, parameters: [24], swap: true }, "Subject.GetActorValue(Health) [swapped] == 1"],
  [{ function: 312, parameters: [0x3c626a90] }, "GetPCMiscStat(Days Passed) == 1"],
  [{ function: 576, parameters: [0x3152 << 16, "Bram"] }, "GetEventData(GetIsID:R1, Bram) == 1"],
  [{ function: 407, parameters: [2, "Bram"] }, "GetVATSValue(2, Bram) == 1"],
  [{ function: 407, parameters: [6, 0x800] }, "GetVATSValue(6, 2048) == 1"],
  [{ function: 1, parameters: [2], packageParameters: true }, "Subject.GetDistance(input 2) == 1"],
  [{ function: 999, parameters: [1, 2] }, "Subject.Function999(1, 2) == 1"],
])("prints %j as %s", async (conditionSpec, text) => {
  expect(String(await decodeCondition(conditionSpec))).toBe(text);
});

it("ignores garbage in unused bytes, and the alias flag on a function without reference parameters", async () => {
  const decodedCondition = await decodeCondition({
    function: 72,
    parameters: ["Bram"],
    aliasParameters: true,
    paddingByte: 0xa5,
  });
  expect(toPlainJson(decodedCondition)).toEqual({
    text: "Subject.GetIsID(Bram) == 1",
    function: "GetIsID",
    functionIndex: 72,
    parameter1: "000802:Mod.esp",
    operator: "==",
    value: 1,
    or: false,
    runOn: "subject",
    swapsSubjectAndTarget: false,
  });
});

it("does not replace a link parameter with the text of a stale CIS1", async () => {
  const info = await decodeRecord("INFO", [
    encodeCondition({ function: 72, parameters: [0x900] }),
    encodeStringSubrecord("CIS1", "stale"),
  ]);
  expect(info.conditions[0].parameter1.key).toBe("000900:Mod.esp");
});

it("rejects a CTDA of another game's size, and does not apply its CIS2 to the previous condition", async () => {
  const info = await decodeRecord("INFO", [
    encodeCondition("GetVMQuestVariable(0x900, ::Mine_var)"),
    encodeSubrecord("CTDA", encodeZeros(28)),
    encodeStringSubrecord("CIS2", "::Other_var"),
  ]);
  expect([info.conditions.map(({ parameter2 }) => parameter2), info.undecoded[0]]).toEqual([["::Mine_var"], "CTDA"]);
});
