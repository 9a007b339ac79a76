import { readFileSync, readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { auditVoices, lintDialogue, makeSeq, openDialogue, openLoadOrder, readSeq, recordingScript } from "tes5";
import { expect, test } from "vitest";
import { getCorpusPath, listCorpusPlugins, describeCorpus, readTsv } from "../../support/corpus.js";
import { FUZ, XWM } from "./fixtures.js";

describeCorpus("real mods, without their masters", () => {
  const findPluginPath = (name: string) => listCorpusPlugins().find(({ path }) => basename(path) === name)!.path;
  const openCorpusDialogue = async (path: string) => openDialogue(await openLoadOrder(path));
  const CHAIRS = "MarkekrausSentientChairsOfSkyrim.esp";

  test("recordingScript() returns the rows of the Creation Kit's export, plus those of one quest that it omits", async () => {
    const directory = getCorpusPath("markekraus__SentientChairsSkyrimSEMod/ground-truth/ck-export");
    const exported = readdirSync(directory).flatMap((file) => readTsv(`${directory}/${file}`));
    const rows = await recordingScript(await openCorpusDialogue(findPluginPath(CHAIRS)));
    const extra = rows.filter(({ quest }) => quest === "MEKSCOSHermanMillerStablesQuest");

    expect([exported.length, extra.length]).toEqual([253, 67]);
    expect(
      rows
        .filter((row) => !extra.includes(row))
        .map((row) => [row.voiceType, row.fileName, row.text, row.emotion, row.quest].join("|"))
        .sort(),
    ).toEqual(
      exported
        .map((row) =>
          ["VOICE TYPE", "FILENAME", "RESPONSE TEXT", "EMOTION", "QUEST"].map((column) => row[column]).join("|"),
        )
        .sort(),
    );
  });

  test.for([
    { name: CHAIRS, present: 320, missing: 0, unmatchedCount: 0 },
    { name: "MarkekrausChairHorse.esp", present: 67, missing: 0, unmatchedCount: 0 },
    { name: "Mantella.esp", present: 35, missing: 1, unmatchedCount: 0 },
    { name: "TheChickenOfRiverwood.esp", present: 3, missing: 3, unmatchedCount: 0 },
  ])("the computed file names match the files that $name ships", async ({ name, ...expected }) => {
    const path = findPluginPath(name);
    const shipped = readFileSync(`${dirname(path)}/voice-files.txt`, "utf8")
      .trim()
      .split(/\r?\n/);
    const files = [
      { name: `Data/${name}`, data: readFileSync(path) },
      ...shipped.map((file) => ({ name: `Data/${file}`, data: /\.fuz$/i.test(file) ? FUZ : XWM })),
    ];
    const { coverage, missing, misnamed, orphaned } = await auditVoices(await openDialogue(await openLoadOrder(files)));
    const present = coverage.reduce((sum, voice) => sum + voice.present, 0);
    expect({ present, missing: missing.length, unmatchedCount: misnamed.length + orphaned.length }).toEqual(expected);
  });

  test.for([CHAIRS, "TheChickenOfRiverwood.esp", "Bathing in Skyrim.esp"])(
    "makeSeq() lists the same quests as the SEQ file that %s ships",
    async (name) => {
      const { path, bytes } = makeSeq(await openLoadOrder(findPluginPath(name)));
      const shipped = readFileSync(`${dirname(findPluginPath(name))}/${path}`);
      expect(readSeq(bytes, path).sort()).toEqual(readSeq(shipped, path).sort());
    },
  );

  test("the only errors are two stale SEQ files, and no mod has more than six findings", async () => {
    const errors: string[] = [];
    for (const { path } of listCorpusPlugins()) {
      const findings = await lintDialogue(await openCorpusDialogue(path));
      expect(findings.length, path).toBeLessThanOrEqual(6);
      for (const { severity, code, key } of findings) if (severity === "error") errors.push(`${code} ${key}`);
    }
    // The first file has 02000A9F for the quest 03000A9F. The second lacks 052E3A65, which has a topic.
    expect(errors).toEqual(["seq-stale 000A9F:MarkekrausChairHorse.esp", "seq-stale 2E3A65:Mantella.esp"]);
  }, 60_000);
});
