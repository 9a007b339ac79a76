// `why`, `say`, `who` and `lint` use different algorithms, and their results must be consistent.

import { lintDialogue, openDialogue, openLoadOrder } from "tes5";
import { describe, expect, it } from "vitest";
import {
  buildBranch,
  buildLine,
  encodeLink,
  buildNpc,
  buildPlugin,
  buildQuest,
  buildRecord,
  encodeSubrecord,
  buildTopic,
  encodeUint32,
} from "../../../scripts/builder/index.js";
import { getGate, buildBranchWithTopic, openTestQuest, buildReplyTopic } from "./fixtures.js";

const buildSpokenLine = (id, conditions = [], options = {}) =>
  buildLine(id, { text: `${id}.`, conditions, ...options });
const buildForceGreet = (name) =>
  buildRecord("PACK", "Greet", [encodeSubrecord("PDTO", encodeUint32(0), encodeLink(name))]);
const buildBlockingBranch = (conditions, options) =>
  buildBranchWithTopic("Halt", [buildSpokenLine("Stop", conditions, options)], { kind: "blocking" });
const ACROSS_MIDNIGHT = ["GetCurrentTime >= 22", "GetCurrentTime <= 6"];

/** Asserts the `expected` verdicts of `why`, and that `say` lists exactly the lines whose verdict is not "no". */
function expectVerdicts(dialogue, expected, state = {}) {
  const spoken = Object.values(dialogue.say("Bram", { state }).topics).flatMap(({ lines }) => lines);
  for (const [name, verdict] of Object.entries(expected)) {
    const why = dialogue.why(name, { speaker: "Bram", state });
    const gateVerdicts = why.gates.filter(({ counts }) => counts !== "warning").map((item) => item.verdict);
    const worst = ["no", "maybe", "yes"].find((item) => gateVerdicts.includes(item));
    const isSpoken = spoken.some(({ key }) => key === why.key);
    expect([name, why.verdict, worst, isSpoken]).toEqual([name, verdict, verdict, verdict !== "no"]);
  }
}

describe.each([
  ["contradict one another", ACROSS_MIDNIGHT],
  ["need a stage that does not exist", ["GetStage(Q) == 15"]],
  ["need such a stage to be done", ["GetStageDone(Q, 15)"]],
])("a line whose conditions %s", (_, conditions) => {
  it("is not selected, has unreachable replies and shadows no other line", async () => {
    const dialogue = await openTestQuest([
      ...buildBranchWithTopic("Ask", [
        buildSpokenLine("Never", conditions, { links: ["More"] }),
        buildSpokenLine("Next"),
      ]),
      buildReplyTopic("More", [buildSpokenLine("Reply")]),
    ]);
    expectVerdicts(dialogue, { Never: "no", Next: "yes", Reply: "no" });
    expect(dialogue.who("Never")).toMatchObject({ yes: [], maybe: [], others: "no" });
  });

  it("does not preempt the menu from a blocking branch", async () => {
    expectVerdicts(
      await openTestQuest([
        ...buildBlockingBranch(conditions),
        ...buildBranchWithTopic("Ask", [buildSpokenLine("Answer")]),
      ]),
      { Answer: "yes" },
    );
  });
});

describe("why and say", () => {
  it("accept a stated stage that the quest does not define", async () => {
    const dialogue = await openTestQuest(
      buildBranchWithTopic("Ask", [buildSpokenLine("Answer", ["GetStage(Q) == 15", "IsSneaking"])]),
    );
    expectVerdicts(dialogue, { Answer: "maybe" }, { facts: ["GetStage(Q)=15"] });
  });

  it("exclude a line and its replies when its conditions imply those of an earlier line", async () => {
    const dialogue = await openTestQuest([
      ...buildBranchWithTopic("Ask", [
        buildSpokenLine("Wide", ["GetStage(Q) >= 10"]),
        buildSpokenLine("Narrow", ["GetStage(Q) >= 20"], { links: ["More"] }),
      ]),
      buildReplyTopic("More", [buildSpokenLine("Reply")]),
    ]);
    expectVerdicts(dialogue, { Wide: "maybe", Narrow: "no", Reply: "no" });
  });

  it("exclude a branch whose quest does not exist", async () => {
    const dialogue = await openTestQuest([
      buildBranch("Lost", { quest: "000FFF:Mod.esp", start: "Ask" }),
      buildTopic("Ask", { quest: "Q", branch: "Lost" }, [buildSpokenLine("Answer")]),
    ]);
    expectVerdicts(dialogue, { Answer: "no" });
    expect(getGate(dialogue.why("Answer"), "branch").detail).toContain("000FFF:Mod.esp, which is not a quest");
  });

  it("return maybe, without a lint error, for a Start Game Enabled quest with an event and no node", async () => {
    const dialogue = await openTestQuest(buildBranchWithTopic("Ask", [buildSpokenLine("Answer")]), { event: "SCPT" });
    expectVerdicts(dialogue, { Answer: "maybe" });
    expect((await lintDialogue(dialogue)).map(({ code }) => code)).not.toContain("quest-without-story-node");
  });

  it("include a force greet and its replies despite a blocking branch", async () => {
    const dialogue = await openTestQuest([
      ...buildBlockingBranch([]),
      ...buildBranchWithTopic("Ask", [buildSpokenLine("Hey", [], { links: ["More"] })]),
      buildReplyTopic("More", [buildSpokenLine("Reply")]),
      buildForceGreet("Ask"),
    ]);
    expectVerdicts(dialogue, { Hey: "maybe", Reply: "maybe" });
    expect(dialogue.say("Bram").others).toMatchObject([{ verdict: "maybe", way: "package" }]);
  });

  it("include a line that a mod adds to a topic of a missing master", async () => {
    const standalone = buildPlugin(
      "Mod.esp",
      [buildNpc("Bram"), buildTopic("001000:Skyrim.esm", { partial: true }, [buildSpokenLine("Added")])],
      {
        masters: ["Skyrim.esm"],
      },
    );
    const dialogue = await openDialogue(await openLoadOrder([standalone]));
    expectVerdicts(dialogue, { Added: "maybe" });
    expect(dialogue.who("Added")).toMatchObject({ yes: [], maybe: [standalone.getFormKey("Bram")], others: "maybe" });
  });

  it("exclude follower commands from the menu", async () => {
    const fields = [
      encodeSubrecord("QNAM", encodeLink("Q")),
      encodeSubrecord("TNAM", encodeUint32(1)),
      encodeSubrecord("DNAM", encodeUint32(1)),
      encodeSubrecord("SNAM", encodeLink("Order")),
    ];
    const dialogue = await openTestQuest([
      buildRecord("DLBR", "Favor", fields),
      buildTopic("Order", { quest: "Q", branch: "Favor", subtype: "FVDL", data: [1, 3] }, [buildSpokenLine("Aye")]),
    ]);
    expectVerdicts(dialogue, { Aye: "maybe" });
    expect(dialogue.say("Bram").menu).toEqual([]);
  });

  it("exclude rumors when a blocking branch preempts the menu", async () => {
    const rumors = buildBranchWithTopic("News", [buildSpokenLine("Rumor")], { subtype: "RUMO" });
    expectVerdicts(await openTestQuest(rumors), { Rumor: "yes" });
    expectVerdicts(await openTestQuest([...buildBlockingBranch([]), ...rumors]), { Rumor: "no" });
  });

  it("suggest a stage at which the blocking branch is invalid", async () => {
    const dialogue = await openTestQuest([
      ...buildBlockingBranch(["GetStage(Q) == 10"]),
      ...buildBranchWithTopic("Ask", [buildSpokenLine("Answer", ["GetStage(Q) >= 10"])]),
    ]);
    expect(dialogue.why("Answer").dependsOn).toEqual(["GetStage(Q)=20"]);
  });

  it("assume that a script may end a blocking branch, unless a game state is given", async () => {
    const fragments = { script: "Fragment", end: "StopQuest" };
    const dialogue = await openTestQuest([
      ...buildBlockingBranch([], { fragments }),
      ...buildBranchWithTopic("Ask", [buildSpokenLine("Answer")]),
    ]);
    expectVerdicts(dialogue, { Answer: "maybe" });
    expectVerdicts(dialogue, { Answer: "no" }, { newGame: true });
  });
});

it("a missing master may add a stage or a Story Manager node to a loaded quest", async () => {
  const base = buildPlugin("Base.esm", [buildNpc("Bram"), buildQuest("Q", { event: "SCPT" })], { master: true });
  const addOn = buildPlugin(
    "Mod.esp",
    buildBranchWithTopic("Ask", [buildSpokenLine("Answer", ["GetStage(Q) == 15"])]),
    {
      masters: [base, "Patch.esp"],
    },
  );
  const dialogue = await openDialogue(await openLoadOrder([base, addOn]));
  expectVerdicts(dialogue, { Answer: "maybe" });
  expect((await lintDialogue(dialogue)).filter(({ severity }) => severity === "error")).toEqual([]);
});

it("who returns no speakers for a deleted line", async () => {
  const dialogue = await openTestQuest(buildBranchWithTopic("Ask", [buildSpokenLine("Gone", [], { deleted: true })]));
  expect(dialogue.who("Gone")).toMatchObject({ yes: [], maybe: [], others: "no" });
});

it("why throws a specific error for a topic without lines", async () => {
  const dialogue = await openTestQuest(buildBranchWithTopic("Ask", []));
  expect(() => dialogue.why("Ask")).toThrow("The topic Ask has no lines.");
});
