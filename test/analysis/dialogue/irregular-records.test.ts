// The dialogue model must read a repeated, misplaced or malformed subrecord as the record views do.

import { lintDialogue } from "tes5";
import { describe, expect, test } from "vitest";
import {
  buildCell,
  buildLine,
  buildQuest,
  buildRecord,
  buildTopic,
  encodeCondition,
  encodeLinkSubrecord,
  encodeStringSubrecord,
  encodeSubrecord,
  encodeUint32,
  encodeVmad,
  encodeZeros,
} from "../../../scripts/builder/index.js";
import {
  buildBranchWithTopic,
  buildMod,
  buildReplyTopic,
  buildRunningQuest,
  openTestDialogue,
  openTestQuest,
} from "./fixtures.js";

const encodeFlags = (flags) => encodeSubrecord("DNAM", encodeUint32(flags));

test.each([
  { flags: [0, 1], isTopLevel: true, verdict: "yes" },
  { flags: [1, 0], isTopLevel: false, verdict: "no" },
])("the last of a branch's flag subrecords $flags counts", async ({ flags, isTopLevel, verdict }) => {
  const fields = [encodeLinkSubrecord("QNAM", "Q"), flags.map(encodeFlags), encodeLinkSubrecord("SNAM", "Ask")];
  const dialogue = await openTestQuest([
    buildRecord("DLBR", "Branch", fields),
    buildTopic("Ask", { quest: "Q", branch: "Branch", prompt: "Ask" }, [buildLine("Line", { text: "Yes." })]),
  ]);
  const [branch] = dialogue.model.branches;
  expect([branch.isTopLevel, branch.record.branchFlags.includes("topLevel")]).toEqual([isTopLevel, isTopLevel]);
  expect(dialogue.why("Line", { speaker: "Bram" }).verdict).toBe(verdict);
});

test("a response without TRDT is a response of the model too, and can be linted", async () => {
  const line = buildRecord("INFO", "Line", encodeStringSubrecord("NAM1", "Hello."));
  const dialogue = await openTestQuest(buildBranchWithTopic("Ask", [line]));
  const { text, responseNumbers, record } = dialogue.findLine("Line");
  expect({ text, count: responseNumbers.length }).toEqual({ text: "Hello.", count: record.responses.length });
  const findings = await lintDialogue(dialogue);
  expect(findings.map(({ code }) => code)).toContain("response-number-invalid");
});

test("a null link in a topic's override clears the link, and an omitted one keeps it", async () => {
  const mod = buildMod([buildRunningQuest("Q"), ...buildBranchWithTopic("Ask", [buildLine("Line", { text: "Yes." })])]);
  const patch = buildMod([buildRecord("DIAL", "Ask", encodeLinkSubrecord("BNAM", 0))], "Patch.esp", [mod]);
  const { quest, branch } = (await openTestDialogue([mod, patch])).findTopic("Ask");
  expect([quest.label, branch]).toEqual(["Q", undefined]);
});

describe("a list with a malformed condition is maybe", () => {
  const malformed = encodeSubrecord("CTDA", encodeZeros(24));
  const [passing, failing] = ["GetIsID(Bram)", "GetIsID(Ulf)"].map(encodeCondition);
  const failingAlternative = encodeCondition("GetIsID(Ulf) == 1 OR");

  test.each([
    ["alone", [malformed]],
    ["after a condition that passes", [passing, malformed]],
    ["at the end of an OR group that would fail without it", [failingAlternative, malformed]],
    ["before a condition that may be its alternative", [malformed, failing]],
    [
      "between two OR groups that would merge without it",
      [encodeCondition("GetIsID(Bram) == 1 OR"), malformed, failing],
    ],
  ])("%s", async (_, conditions) => {
    const lines = [
      buildLine("Other", { text: "No.", conditions: ["GetIsID(Ulf)"] }),
      buildRecord("INFO", "Line", conditions),
    ];
    const { evaluator, order } = await openTestQuest(buildBranchWithTopic("Ask", lines));
    const speaker = evaluator.speakers.find("Bram");
    const first = evaluator.addLists(order.winners("INFO"), { quests: [0, 0], target: "player" });
    const lists = [first, first + 1, evaluator.addList(order.require("Line"))];
    expect(lists.map((list) => evaluator.verdict(list, speaker))).toEqual(["no", "maybe", "maybe"]);
  });
});

describe("a script property", () => {
  async function countReferences(properties, vmadFormat?) {
    const { model, order } = await openTestQuest([
      buildQuest("Dormant", { aliases: [{ name: "Someone", optional: true }] }),
      buildRecord("ACTI", "Lever", encodeVmad([{ name: "Script", properties }], undefined, vmadFormat)),
    ]);
    return model.scriptReferences.findReferences(model.getQuest(order.idOf(order.require("Dormant")))).length;
  }

  test.each([1, 2])(
    "references the form that it holds, alone or in an array, in object format %i",
    async (objectFormat) => {
      const format = { version: 5, objectFormat };
      expect(await countReferences({ quest: { object: "Dormant" } }, format)).toBe(1);
      expect(await countReferences({ quests: [{ object: "Q" }, { object: "Dormant" }] }, format)).toBe(1);
    },
  );

  test("does not reference the quest of an alias that it holds", async () => {
    expect(await countReferences({ alias: { object: "Dormant", alias: 0 } })).toBe(0);
  });

  test("of numbers that have the bytes of an object references nothing", async () => {
    const { order } = await openTestQuest([buildQuest("Dormant", { aliases: [{ name: "Someone", optional: true }] })]);
    expect(await countReferences({ numbers: [-1, order.require("Dormant").fileFormId] })).toBe(0);
  });

  test("counts in a placed reference that has no other subrecord", async () => {
    const scripts = encodeVmad([{ name: "S", properties: { t: { object: "Reply" } } }]);
    const dialogue = await openTestQuest([
      ...buildBranchWithTopic("Ask", [buildLine("Line", { text: "Yes." })]),
      buildReplyTopic("Reply", [buildLine("Answer", { text: "No." })]),
      buildCell("Cave", {}, [buildRecord("REFR", "R", scripts)]),
    ]);
    expect(dialogue.model.evaluateReachability(dialogue.findTopic("Reply"))).toBe("maybe");
  });
});
