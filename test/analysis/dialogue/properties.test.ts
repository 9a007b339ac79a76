import * as fc from "fast-check";
import { expect, it } from "vitest";
import { openGeneratedQuest, questArbitrary, SPEAKERS } from "./quest-generator.js";
import { findSpokenLines } from "./reference-search.js";

const numRuns = Number(process.env.TES5_PROPERTY_RUNS ?? 220);
/** A longer run explores new quests. The default run is repeatable. */
const seed = process.env.TES5_PROPERTY_RUNS ? undefined : -545423141;
const TIMEOUT_MS = 600_000;

const checkQuests = (check) =>
  fc.assert(
    fc.property(questArbitrary, fc.constantFrom(...SPEAKERS), async (quest, speaker) =>
      check(await openGeneratedQuest(quest), quest, speaker),
    ),
    { numRuns, seed },
  );

const listLabels = (lines) => lines.map(({ label }) => label).sort();

it("why and say rule out exactly the lines that a brute-force search cannot reach", { timeout: TIMEOUT_MS }, () =>
  checkQuests((dialogue, quest, speaker) => {
    const expected = [...findSpokenLines(quest, speaker, false)].sort();
    const possibleLines = dialogue.model.lines.filter((line) => dialogue.why(line, { speaker }).verdict !== "no");
    expect(listLabels(possibleLines)).toEqual(expected);
    expect(listLabels(Object.values(dialogue.say(speaker).topics).flatMap(({ lines }) => lines))).toEqual(expected);
  }),
);

it("dependsOn gives yes if any single state does, and otherwise maybe with a reason", { timeout: TIMEOUT_MS }, () =>
  checkQuests((dialogue, quest, speaker) => {
    const statableLines = findSpokenLines(quest, speaker, true);
    for (const line of dialogue.model.lines) {
      const { verdict, dependsOn: facts, unresolved } = dialogue.why(line, { speaker });
      if (verdict === "no") continue;
      const statedVerdict = dialogue.why(line, { speaker, state: { facts } }).verdict;
      const expected = statableLines.has(line.label) ? ["yes", false] : ["maybe", true];
      expect([statedVerdict, unresolved.length > 0], `${line.label} with ${facts.join()}`).toEqual(expected);
    }
  }),
);

it("a line is proved dead exactly if no speaker can say it", { timeout: TIMEOUT_MS }, () =>
  checkQuests((dialogue, quest) => {
    const spokenLines = new Set(SPEAKERS.flatMap((speaker) => [...findSpokenLines(quest, speaker, false)]));
    expect(listLabels(dialogue.model.lines.filter((line) => !dialogue.proveDead(line)))).toEqual(
      [...spokenLines].sort(),
    );
  }),
);
