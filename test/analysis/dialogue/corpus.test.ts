// Released mods, opened without their masters. They work in the game, so each "no" must match a defect in the records.

import { readFileSync } from "node:fs";
import { openDialogue, openLoadOrder, voiceFilesOf } from "tes5";
import { expect, it } from "vitest";
import { getCorpusPath, describeCorpus } from "../../support/corpus.js";

const CHAIRS = "markekraus__SentientChairsSkyrimSEMod/MarkekrausSentientChairsOfSkyrim.esp";
const HORSE = "markekraus__ChairHorseSkyrimSEMod/MarkekrausChairHorse.esp";
const MANTELLA = "art-from-the-machine__Mantella-Spell/Mantella.esp";
const PRISON = "Nunoflashy__Realistic-Prison-and-Bounty/RealisticPrisonAndBounty.esp";

const openCorpusDialogue = async (path) => openDialogue(await openLoadOrder(getCorpusPath(path)));

describeCorpus("the dialogue of real mods", () => {
  it.each([
    // A line without Random follows a Random one with the same condition.
    [CHAIRS, ["0009FF order"]],
    [HORSE, []],
    [MANTELLA, []],
    // Variants that lack Random, and an empty line in a topic that no scene has.
    [PRISON, ["00F58D reachability", "0130F5 order", "0130F8 order", "013662 order", "017778 order"]],
  ])("%s has no failing line for the inferred speaker, except for known defects", async (path, expectedFailures) => {
    const dialogue = await openCorpusDialogue(path);
    const results = dialogue.model.lines.map((line) => dialogue.why(line));
    const failures = results.flatMap(({ key, gates }) =>
      gates
        .filter(({ verdict, counts }) => verdict === "no" && counts !== "warning")
        .map(({ gate }) => `${key.slice(0, 6)} ${gate}`),
    );
    expect(failures.sort()).toEqual(expectedFailures);
    expect(results).toMatchObject(dialogue.verdicts(dialogue.model.lines));
  });

  it.each([CHAIRS, HORSE])(
    "%s has over 80% yes verdicts, and stating dependsOn changes each maybe to yes",
    async (path) => {
      const dialogue = await openCorpusDialogue(path);
      const results = dialogue.model.lines.map((line) => dialogue.why(line));
      expect(results.filter(({ verdict }) => verdict === "yes").length / results.length).toBeGreaterThan(0.8);
      for (const { key, dependsOn: facts } of results.filter(({ verdict }) => verdict === "maybe"))
        expect(dialogue.why(key, { state: { facts } }).verdict, key).toBe("yes");
    },
  );

  it("warns of ChairHorse's stale SEQ file, and finds the audio that it ships", async () => {
    const { warnings } = (await openCorpusDialogue(HORSE)).why("mekchmherm_mekchmhermanmil_00000aff_1.fuz");
    expect(warnings).toEqual([expect.stringContaining("stale")]);
  });

  it("computes the voice file names that ChairHorse distributes", async () => {
    const shipped = readFileSync(getCorpusPath(HORSE, "../voice-files.txt"), "utf8").toLowerCase();
    const names = (await openCorpusDialogue(HORSE)).model.lines
      .flatMap(voiceFilesOf)
      .map(({ name }) => name.toLowerCase());
    expect(names.length).toBeGreaterThan(90);
    expect(names.filter((name) => !shipped.includes(name))).toEqual([]);
  });
});
