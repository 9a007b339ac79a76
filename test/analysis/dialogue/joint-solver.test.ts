// The conditions on the whole path to a line are solved together.

import { describe, expect, it } from "vitest";
import { findOutrankedLines, findShadowedLines } from "../../../analysis/dialogue/selection/shadowing.js";
import { buildGlobal, buildLine, buildQuest, buildTopic } from "../../../scripts/builder/index.js";
import {
  buildBranchWithTopic,
  buildReplyTopic,
  buildRunningQuest,
  getFailedGateNames,
  getGate,
  openTestQuest,
} from "./fixtures.js";

const SCRIPT = { fragments: { script: "Fragments", end: "Fragment_0" } };

const buildSpokenLine = (id, conditions = [], options = {}) =>
  buildLine(id, { text: `${id}.`, conditions, ...options });
const openTopic = (...lines) => openTestQuest([buildGlobal("Mood", 0), ...buildBranchWithTopic("Ask", lines)]);
const openReply = (parentConditions, conditions, parentOptions = {}) =>
  openTestQuest([
    buildGlobal("Mood", 0),
    ...buildBranchWithTopic("Ask", [
      buildSpokenLine("Parent", parentConditions, { links: ["More"], ...parentOptions }),
    ]),
    buildReplyTopic("More", [buildSpokenLine("Line", conditions)]),
  ]);
const listSpokenLines = (say) => Object.values(say.topics).flatMap(({ lines }) => lines.map(({ label }) => label));

/** Returns the result of `why` for Line, and as `statedVerdict` its verdict once `dependsOn` is stated. */
function explainTwice(dialogue) {
  const why = dialogue.why("Line", { speaker: "Bram" });
  return { ...why, statedVerdict: dialogue.why("Line", { speaker: "Bram", state: { facts: why.dependsOn } }).verdict };
}

describe("a reply and its parent", () => {
  it("get one value that passes both", async () => {
    expect(explainTwice(await openReply(["GetGlobalValue(Mood) >= 50"], ["GetGlobalValue(Mood) < 100"]))).toMatchObject(
      {
        dependsOn: ["GetGlobalValue(Mood)=50"],
        unresolved: [],
        statedVerdict: "yes",
      },
    );
  });

  it("give no, with the conflicting conditions, if no script runs between them", async () => {
    const dialogue = await openReply(["GetStage(Q) == 10", "IsSneaking"], ["GetStage(Q) == 20"]);
    const why = dialogue.why("Line");
    expect([why.verdict, getFailedGateNames(why)]).toEqual(["no", ["reachability"]]);
    expect(getGate(why, "reachability").conflict).toMatchObject([
      { owner: { label: "Parent" }, conditions: "GetStage(Q) == 10", mustPass: true },
      { owner: { label: "Line" }, conditions: "GetStage(Q) == 20", mustPass: true },
    ]);
    expect(listSpokenLines(dialogue.say("Bram"))).toEqual(["Parent"]);
    expect(dialogue.proveDead(dialogue.findLine("Line"))).toMatchObject({ gate: "reachability" });
  });

  it("give maybe if the parent's script can set the stage", async () => {
    const dialogue = await openReply(["GetStage(Q) == 10"], ["GetStage(Q) == 20"], SCRIPT);
    const why = explainTwice(dialogue);
    expect(why).toMatchObject({ verdict: "maybe", dependsOn: ["GetStage(Q)=20"], statedVerdict: "maybe" });
    expect(why.unresolved[0]).toMatch(/^Parent .* script/);
    const say = dialogue.say("Bram", { state: { facts: ["GetStage(Q)=20"] } });
    expect([listSpokenLines(say), say.others]).toMatchObject([["Line"], [{ way: "link", verdict: "maybe" }]]);
  });

  it.each([
    ["the time", ["GetCurrentTime < 6"], ["GetCurrentTime >= 6"]],
    ["a roll", ["GetRandomPercent < 30"], ["GetRandomPercent >= 30"]],
  ])("give maybe if they conflict on %s, which changes by itself", async (_, parentConditions, conditions) => {
    const why = explainTwice(await openReply(parentConditions, conditions));
    expect(why).toMatchObject({ verdict: "maybe", statedVerdict: "maybe" });
    expect(why.unresolved).toContainEqual(expect.stringContaining(parentConditions[0]));
  });

  it("give maybe, and say so, if the search is cut off", async () => {
    // Each of the 2^12 paths conflicts only at its first line, and a script could have started any of them.
    const depth = 12;
    const levels = Array.from({ length: depth }, (_, level) =>
      buildReplyTopic(
        `Level${level}`,
        [0, 1].map((branch) =>
          buildSpokenLine(`Line${level}x${branch}`, [], { random: true, links: [`Level${level + 1}`] }),
        ),
      ),
    );
    const dialogue = await openTestQuest([
      ...buildBranchWithTopic("Halt", [buildSpokenLine("Stop", ["GetStage(Q) == 10"])], { kind: "blocking" }),
      ...buildBranchWithTopic("Ask", [buildSpokenLine("First", [], { links: ["Level0"] })]),
      ...levels,
      buildReplyTopic(`Level${depth}`, [buildSpokenLine("Line", ["GetStage(Q) == 10"])]),
    ]);
    const why = explainTwice(dialogue);
    expect(why).toMatchObject({ verdict: "maybe", statedVerdict: "maybe" });
    expect(why.unresolved).toContainEqual(expect.stringContaining("cut off"));
  });
});

describe("a line behind a line with a roll", () => {
  const openRolls = (limit) =>
    openTopic(
      buildSpokenLine("Earlier", [`GetRandomPercent < ${limit}`]),
      buildSpokenLine("Line", ["GetRandomPercent < 55"]),
    );

  it("gets a roll that fails the earlier line, if there is one", async () => {
    expect(explainTwice(await openRolls(50))).toMatchObject({
      dependsOn: ["GetRandomPercent=50"],
      statedVerdict: "yes",
    });
  });

  it("is not shadowed by it, even if a fact states the roll", async () => {
    const why = explainTwice(await openRolls(55));
    expect(why).toMatchObject({ verdict: "maybe", statedVerdict: "maybe" });
    expect(why.unresolved[0]).toBe("Earlier may come first, depending on its own roll of GetRandomPercent.");
  });
});

describe("dependsOn", () => {
  it.each([
    ["a stage and a stage that is done", ["GetStage(Q) >= 10", "GetStageDone(Q, 20)"], []],
    ["a comparison with a global", ["GetStage(Q) > Mood", "GetGlobalValue(Mood) >= 10"], []],
    ["the sex of the player", ["GetPCIsSex(0) == 0"], ["Target.GetIsSex(1) == 0"]],
    ["gold and an item count", ["Player.GetGold >= 10"], ["Player.GetItemCount(15) >= 100"]],
    ["facts that imply one another", ["GetCombatState == 1 OR", "IsSneaking"], ["IsInCombat"]],
  ])("gives yes for %s", async (_, conditions, earlierConditions) => {
    const earlierLines = earlierConditions.length > 0 ? [buildSpokenLine("Earlier", earlierConditions)] : [];
    const why = explainTwice(await openTopic(...earlierLines, buildSpokenLine("Line", conditions)));
    expect([why.verdict, why.statedVerdict]).toEqual(["maybe", "yes"]);
  });

  it("is computed for a parameter of the wrong record type", async () => {
    const dialogue = await openTopic(buildSpokenLine("Line", ["Target.GetItemCount(AskBranch) > 0"]));
    expect(explainTwice(dialogue)).toMatchObject({ verdict: "maybe", statedVerdict: "yes" });
  });

  it("has no limit on the number of earlier lines that must fail", async () => {
    const earlierLines = Array.from({ length: 100 }, (_, index) =>
      buildSpokenLine(`Earlier${index}`, [`GetVMQuestVariable(Q, ::v${index}_var) == 1`]),
    );
    const why = explainTwice(await openTopic(...earlierLines, buildSpokenLine("Line")));
    expect([why.dependsOn.length, why.statedVerdict]).toEqual([100, "yes"]);
  });

  it("leaves a Say Once line that comes first to unresolved", async () => {
    const why = explainTwice(
      await openTopic(buildSpokenLine("Earlier", [], { sayOnce: true }), buildSpokenLine("Line")),
    );
    expect(why).toMatchObject({
      dependsOn: [],
      unresolved: ["The line is selected only after Earlier has been said."],
    });
  });
});

describe("shadowing", () => {
  const listShadows = (shadows) => [...shadows].map((entry) => entry.flat().map(({ label }) => label));

  it.each([17, 64, 1000])("is found behind %i other lines by why, say and lint alike", async (count) => {
    const otherLines = Array.from({ length: count }, (_, index) =>
      buildSpokenLine(`Other${index}`, [`GetGlobalValue(Mood) == ${index + 1}`]),
    );
    const dialogue = await openTopic(
      ...otherLines,
      buildSpokenLine("Wide", ["GetStage(Q) >= 10", "IsSneaking"]),
      buildSpokenLine("Line", ["GetStage(Q) == 20", "IsSneaking"]),
    );
    expect(getFailedGateNames(dialogue.why("Line"))).toEqual(["order"]);
    expect(listSpokenLines(dialogue.say("Bram")).slice(count)).toEqual(["Wide"]);
    expect(listShadows(findShadowedLines(dialogue, dialogue.findTopic("Ask")))).toEqual([["Line", "Wide"]]);
  });

  it("is found if several earlier lines together cover every state", async () => {
    const dialogue = await openTopic(
      buildSpokenLine("Low", ["GetGlobalValue(Mood) < 5"]),
      buildSpokenLine("Unrelated", ["IsSneaking"]),
      buildSpokenLine("High", ["GetGlobalValue(Mood) >= 5"]),
      buildSpokenLine("Line"),
    );
    expect(getGate(dialogue.why("Line"), "order")).toMatchObject({
      verdict: "no",
      detail: expect.stringContaining("Low and High"),
    });
    expect(listShadows(findShadowedLines(dialogue, dialogue.findTopic("Ask")))).toEqual([["Line", "Low", "High"]]);
  });

  it("across quests needs a higher priority and a quest that always runs", async () => {
    const dialogue = await openTestQuest([
      buildQuest("Scripted", { priority: 90 }),
      buildRunningQuest("High", { priority: 60 }),
      buildRunningQuest("Tied"),
      ...[
        ["Scripted", []],
        ["High", ["IsSneaking"]],
        ["Tied", []],
      ].map(([quest, conditions]) =>
        buildTopic(`${quest}Hello`, { quest, subtype: "HELO" }, [buildSpokenLine(`${quest}Line`, conditions)]),
      ),
      buildTopic("Hello", { quest: "Q", subtype: "HELO" }, [
        buildSpokenLine("Line", ["IsSneaking"]),
        buildSpokenLine("Free"),
      ]),
    ]);
    const shadows = findOutrankedLines(
      dialogue,
      dialogue.model.getTopicsBySubtype("HELO"),
      ({ label }) => label !== "Scripted",
    );
    expect(listShadows(shadows)).toEqual([["Line", "HighLine"]]);
  });
});
