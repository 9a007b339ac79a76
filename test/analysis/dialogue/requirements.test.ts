// Starts from a valid line and violates each of its seven requirements separately.

import { describe, expect, it } from "vitest";
import { buildArchive } from "../../../scripts/builder/archive.js";
import {
  buildBranch,
  buildFuzFile,
  buildLine,
  buildQuest,
  buildSeqFile,
  buildTopic,
} from "../../../scripts/builder/index.js";
import { getGate, buildMod, openTestDialogue } from "./fixtures.js";

const VOICE = "Sound/Voice/Mod.esp/Gruff/Q_Ask_00000803_1";
const AUDIO = buildFuzFile(new Uint8Array(4));

async function explainWithChanges(changes = {}, options = {}) {
  const built = buildMod([
    buildQuest("Q", { startGameEnabled: true, ...changes.quest }),
    buildBranch("B", { quest: "Q", start: "Ask", ...changes.branch }),
    buildTopic("Ask", { quest: "Q", branch: "B", prompt: "Any news?", ...changes.topic }, [
      buildLine("L", { text: "None.", conditions: ["GetIsID(Bram)"], ...changes.line }),
    ]),
  ]);
  const seq = changes.seq === null ? {} : { "Seq/Mod.seq": changes.seq ?? buildSeqFile(built, ["Q"]) };
  const dialogue = await openTestDialogue([built], { ...seq, ...(changes.audio ?? { [`${VOICE}.fuz`]: AUDIO }) });
  return dialogue.why("L", { speaker: "Bram", state: { newGame: true }, ...options });
}

const getUnpassedGateNames = ({ gates }) => gates.filter(({ verdict }) => verdict !== "yes").map(({ gate }) => gate);

describe("why", () => {
  it("passes a valid line at every gate", async () => {
    const why = await explainWithChanges();
    expect(why).toMatchObject({ verdict: "yes", conditions: "yes", reachable: "yes", dependsOn: [], warnings: [] });
    expect(why.gates.map(({ gate, verdict }) => `${gate} ${verdict}`).join(", ")).toBe(
      "record yes, quest-running yes, seq yes, aliases yes, branch yes, reachability yes, quest-conditions yes, conditions yes, order yes, response yes, speaker yes, audio yes",
    );
    expect(JSON.parse(JSON.stringify(why))).toStrictEqual(why);
  });

  const noQuest = { topic: { quest: undefined }, audio: { "Sound/Voice/Mod.esp/Gruff/_Ask_00000803_1.fuz": AUDIO } };
  it.each([
    [
      "a quest that does not start",
      { quest: { startGameEnabled: false } },
      "quest-running",
      "Start Game Enabled",
      "yes",
      "no",
    ],
    ["a topic without a quest", noQuest, "quest-running", "QNAM", "yes", "no"],
    ["a branch that is not top-level", { branch: { kind: "normal" } }, "reachability", "Top-Level", "yes", "no"],
    [
      "a condition that fails",
      { line: { conditions: ["GetIsVoiceType(Soft)"] } },
      "conditions",
      "conditions",
      "no",
      "yes",
    ],
    ["a line without a response", { line: { text: undefined } }, "response", "Add a response", "yes", "yes"],
    ["a missing SEQ file", { seq: null }, "seq", "tes5 seq", "yes", "yes"],
    ["missing audio", { audio: {} }, "audio", "Record the audio", "yes", "yes"],
  ])("fails only the matching gate for %s", async (_, changes, name, fix, conditions, reachable) => {
    const why = await explainWithChanges(changes);
    expect(getUnpassedGateNames(why)).toEqual([name]);
    expect(getGate(why, name)).toMatchObject({ verdict: "no", plugin: "Mod.esp", fix: expect.stringContaining(fix) });
    expect(why).toMatchObject({ conditions, reachable });
    expect(why.warnings).toEqual(why.verdict === "yes" ? [getGate(why, name).detail] : []);
  });

  it("returns maybe for a quest that only a script can start", async () => {
    const why = await explainWithChanges({ quest: { startGameEnabled: false } }, { state: {} });
    expect(why).toMatchObject({ verdict: "maybe", conditions: "yes", dependsOn: ["GetQuestRunning(Q)=1"] });
  });

  it.each([
    ["omits the quest", new Uint8Array(), "does not list Q"],
    ["was generated for a different number of masters", Uint8Array.of(0, 8, 0, 0), "stale"],
    ["is truncated", Uint8Array.of(0, 8, 0), "damaged"],
  ])("warns of a SEQ file that %s", async (_, seq, expectedText) => {
    expect((await explainWithChanges({ seq })).warnings).toEqual([expect.stringContaining(expectedText)]);
  });

  it.each([
    ["as XWM, in another letter case", { [`${VOICE.toLowerCase()}.xwm`]: AUDIO }],
    ["in the plugin's archive", { "Mod.bsa": buildArchive({ [`${VOICE}.fuz`]: AUDIO }) }],
  ])("finds audio %s", async (_, audio) => {
    expect(getUnpassedGateNames(await explainWithChanges({ audio }))).toEqual([]);
  });

  it("ignores another voice type's audio, and reports the missing file", async () => {
    const why = await explainWithChanges({ audio: { [`${VOICE.replace("Gruff", "Soft")}.fuz`]: AUDIO } });
    expect(why.warnings).toEqual([expect.stringContaining(`${VOICE}.fuz`)]);
  });
});
