// Evaluates released mods that are known to work, opened without their masters.

import { Evaluator, openLoadOrder } from "tes5";
import { expect, test } from "vitest";
import { getCorpusPath, describeCorpus } from "../../support/corpus.js";

/** Counts the lines by their highest verdict over all speakers. */
async function countBestVerdicts(path) {
  const order = await openLoadOrder(getCorpusPath(path));
  const evaluator = new Evaluator(order);
  const counts = { yes: 0, maybe: 0, no: 0, contradictory: 0, stillFailing: 0 };
  for (const line of order.records("INFO")) {
    const quest = order.idOf(line.parent.quest);
    const lineList = evaluator.addList(line, { target: "player" });
    const lists = [evaluator.questList(quest, "player"), lineList];
    const set = evaluator.speakersOf(lists);
    const speaker = set.yes()[0] ?? set.maybe()[0] ?? evaluator.speakers.others;
    counts[evaluator.verdict(lists, speaker)]++;
    if (evaluator.contradiction(lists)) counts.contradictory++;

    const { state } = evaluator;
    evaluator.state = state.with(...evaluator.factsToPass(lineList, speaker));
    if (evaluator.verdict(lineList, speaker) !== "yes") counts.stillFailing++;
    evaluator.state = state;
  }
  return counts;
}

describeCorpus("real mods", () => {
  test.each([
    ["markekraus__SentientChairsSkyrimSEMod/MarkekrausSentientChairsOfSkyrim.esp", 359, 47],
    ["markekraus__ChairHorseSkyrimSEMod/MarkekrausChairHorse.esp", 93, 7],
    ["art-from-the-machine__Mantella-Spell/Mantella.esp", 11, 30],
    ["Nunoflashy__Realistic-Prison-and-Bounty/RealisticPrisonAndBounty.esp", 153, 65],
  ])("%s has a speaker for every line, and facts that make it pass", async (path, yes, maybe) => {
    expect(await countBestVerdicts(path)).toEqual({ yes, maybe, no: 0, contradictory: 0, stillFailing: 0 });
  });
});
