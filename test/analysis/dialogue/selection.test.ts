import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildLine, buildQuest, buildTopic } from "../../../scripts/builder/index.js";
import {
  getGate,
  buildMod,
  buildBranchWithTopic,
  openTestDialogue,
  openTestQuest,
  buildRunningQuest,
  getFailedGateNames,
} from "./fixtures.js";

const FAILING_CONDITIONS = ["GetIsID(Ysa)"];
const UNDETERMINED_CONDITIONS = ["GetGlobalValue(Weather) == 1"];

/** Returns the verdicts of `why` and of `say` for the lines `names`, each joined by spaces. */
function collectVerdicts(dialogue, names, state = {}) {
  const results = names.map((name) => dialogue.why(name, { speaker: "Bram", state }));
  const verdicts = dialogue.verdicts(names, { speaker: "Bram", state });
  expect(results).toMatchObject(verdicts);
  const spokenLines = Object.values(dialogue.say("Bram", { state }).topics).flatMap(({ lines }) => lines);
  return {
    why: results.map(({ verdict }) => verdict).join(" "),
    say: names.map((name) => spokenLines.find(({ label }) => label === name)?.verdict ?? "no").join(" "),
  };
}

const getLineNames = (lines) => lines.map((_, index) => `L${index}`);
const openTopic = (lines) =>
  openTestQuest(
    buildBranchWithTopic(
      "Ask",
      lines.map((options, index) => buildLine(`L${index}`, { text: "Hm.", ...options })),
    ),
  );

describe("within a topic", () => {
  const random = { random: true };
  it.each([
    ["the first valid line is selected", [{ conditions: FAILING_CONDITIONS }, {}, {}], "no yes no"],
    ["a maybe line makes the next line maybe", [{ conditions: UNDETERMINED_CONDITIONS }, {}, {}], "maybe maybe no"],
    ["random lines form a pool, which a non-random line ends", [random, random, {}, random], "yes yes no no"],
    ["an invalid line does not end a pool", [random, { conditions: FAILING_CONDITIONS }, random], "yes no yes"],
    ["Random End ends a pool", [random, { ...random, randomEnd: true }, random], "yes yes no"],
    [
      "an invalid Random End does not end a pool",
      [random, { ...random, randomEnd: true, conditions: FAILING_CONDITIONS }, random],
      "yes no yes",
    ],
    [
      "a maybe member does not affect the rest of the pool",
      [{ ...random, conditions: UNDETERMINED_CONDITIONS }, random],
      "maybe yes",
    ],
    ["a non-random line shadows a later pool", [{}, random], "yes no"],
    ["Say Once makes the next line maybe", [{ sayOnce: true }, {}, {}], "yes maybe no"],
    ["a reset time makes the next line maybe", [{ resetHours: 2 }, {}], "yes maybe"],
    ["a deleted line is skipped", [{ deleted: true }, {}], "no yes"],
    ["the Speaker field does not filter", [{ speaker: "Ysa" }], "yes"],
  ])("%s", async (_, lines, expected) => {
    expect(collectVerdicts(await openTopic(lines), getLineNames(lines))).toEqual({ why: expected, say: expected });
  });

  it("a line whose conditions imply those of an earlier line is never selected", async () => {
    const why = (await openTopic([{ conditions: ["GetStage(Q) >= 10"] }, { conditions: ["GetStage(Q) >= 20"] }])).why(
      "L1",
    );
    expect(why).toMatchObject({ verdict: "no", conditions: "maybe", reachable: "no" });
    expect(getGate(why, "order")).toMatchObject({ plugin: "Mod.esp", rivals: [{ label: "L0", verdict: "yes" }] });
  });

  it("a line that cannot be valid at the same time does not compete", async () => {
    const why = (await openTopic([{ conditions: ["GetStage(Q) == 10"] }, { conditions: ["GetStage(Q) == 20"] }])).why(
      "L1",
    );
    expect(why).toMatchObject({ verdict: "maybe", reachable: "yes", dependsOn: ["GetStage(Q)=20"] });
  });

  it("dependsOn includes facts that invalidate earlier lines", async () => {
    const dialogue = await openTopic([{ conditions: UNDETERMINED_CONDITIONS }, { conditions: ["GetStage(Q) == 20"] }]);
    const { verdict, dependsOn: facts } = dialogue.why("L1");
    expect([verdict, dialogue.why("L1", { state: { facts } }).verdict]).toEqual(["maybe", "yes"]);
  });

  it("dependsOn avoids a value that also satisfies an earlier line", async () => {
    const dialogue = await openTopic([{ conditions: ["GetStage(Q) == 10"] }, { conditions: ["GetStage(Q) >= 10"] }]);
    expect(dialogue.why("L1").dependsOn).toEqual(["GetStage(Q)=20"]);
  });

  it("unverified lists the rules that the verdict depends on", async () => {
    expect((await openTopic([random, {}])).why("L1").unverified).toEqual([expect.stringContaining("pool")]);
    expect((await openTopic([{ sayOnce: true }, {}])).why("L1").unverified).toEqual([
      expect.stringContaining("Say Once"),
    ]);
  });

  it("unverified lists a shadowing line that xEdit shows at another position", async () => {
    const why = (await openTopic([{}, { previous: "L2" }, { conditions: FAILING_CONDITIONS }])).why("L0", {
      speaker: "Bram",
    });
    expect(why).toMatchObject({ verdict: "no", unverified: [expect.stringMatching(/^L1: .*xEdit/)] });
  });

  it("the plugin whose override moved a line is reported", async () => {
    const buildSpecialLine = () => buildLine("Special", { text: "Ah, you.", conditions: ["GetIsID(Bram)"] });
    const base = buildMod([
      buildRunningQuest("Q"),
      ...buildBranchWithTopic("Ask", [buildSpecialLine(), buildLine("General", { text: "Yes?" })]),
    ]);
    const patch = buildMod(
      [buildTopic("Ask", { quest: "Q", branch: "AskBranch" }, [buildSpecialLine()])],
      "Patch.esp",
      [base],
    );
    const why = (await openTestDialogue([base, patch])).why("Special");
    expect(getFailedGateNames(why)).toEqual(["order"]);
    expect(getGate(why, "order")).toMatchObject({ plugin: "Patch.esp", fix: expect.stringContaining("PNAM") });
  });

  it("the verdicts match an enumeration of all outcomes of the maybe lines", async () => {
    const kind = fc.record({
      valid: fc.constantFrom("yes", "no", "maybe"),
      random: fc.boolean(),
      randomEnd: fc.boolean(),
    });
    const property = fc.property(fc.array(kind, { minLength: 1, maxLength: 6 }), async (kinds) => {
      const pools = Array.from({ length: 2 ** kinds.length }, (_, assignment) => {
        const pool = [];
        for (const [index, { valid, random, randomEnd }] of kinds.entries()) {
          if (valid === "no" || (valid === "maybe" && !(assignment & (1 << index)))) continue;
          if (random || pool.length === 0) pool.push(index);
          if (!random || randomEnd) break;
        }
        return pool;
      });
      const expected = kinds
        .map((_, index) => pools.filter((pool) => pool.includes(index)).length)
        .map((poolCount) => (poolCount === 0 ? "no" : poolCount === pools.length ? "yes" : "maybe"))
        .join(" ");
      const lines = kinds.map(({ valid, ...flags }, index) => ({
        ...flags,
        conditions: { yes: [], no: FAILING_CONDITIONS, maybe: [`GetVMQuestVariable(Q, ::v${index}_var) == 1`] }[valid],
      }));
      expect(collectVerdicts(await openTopic(lines), getLineNames(lines))).toEqual({ why: expected, say: expected });
    });
    await fc.assert(property, { numRuns: 60 });
  });
});

describe("across quests", () => {
  const openHelloQuests = (quests) =>
    openTestDialogue([
      buildMod(
        quests.flatMap(({ random, ...options }, index) => [
          buildQuest(`Q${index}`, { startGameEnabled: true, ...options }),
          buildTopic(`T${index}`, { quest: `Q${index}`, subtype: "HELO", priority: 100 - index }, [
            buildLine(`L${index}`, { text: "Hi.", random }),
          ]),
        ]),
      ),
    ]);

  it.each([
    ["the higher quest priority wins, whatever the topics' priorities", [{ priority: 10 }, { priority: 90 }], "no yes"],
    [
      "a higher-priority quest that may be running makes both lines maybe",
      [{ priority: 10 }, { priority: 90, startGameEnabled: false }],
      "maybe maybe",
    ],
    [
      "a quest's dialogue conditions apply to its lines",
      [{ priority: 10 }, { priority: 90, conditions: FAILING_CONDITIONS }],
      "yes no",
    ],
    [
      "a quest's event conditions do not apply to its lines",
      [{ priority: 10 }, { priority: 90, eventConditions: FAILING_CONDITIONS }],
      "no yes",
    ],
    ["a priority tie gives maybe", [{ priority: 50 }, { priority: 50 }, { priority: 49 }], "maybe maybe no"],
    [
      "a pool continues into the next quest",
      [
        { priority: 10, random: true },
        { priority: 90, random: true },
      ],
      "yes yes",
    ],
  ])("%s", async (_, quests, expected) => {
    expect(collectVerdicts(await openHelloQuests(quests), getLineNames(quests))).toEqual({
      why: expected,
      say: expected,
    });
  });

  it("why reports the higher-priority quest, and a tie as unverified", async () => {
    const { detail, fix } = getGate((await openHelloQuests([{ priority: 10 }, { priority: 90 }])).why("L0"), "order");
    expect([detail, fix]).toEqual([
      expect.stringContaining("Q1 has priority 90"),
      expect.stringContaining("Q0 above 90"),
    ]);
    expect((await openHelloQuests([{}, {}])).why("L1").unverified).toEqual([expect.stringContaining("equal priority")]);
  });

  it("the subtype comes from SNAM, not from the old number in DATA", async () => {
    const dialogue = await openTestQuest([
      buildTopic("T", { quest: "Q", subtype: "HELO", data: [7, 73] }, [buildLine("L", { text: "Hi." })]),
    ]);
    expect(dialogue.say("Bram").greetings).toHaveLength(1);
  });
});
