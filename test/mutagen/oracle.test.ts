// Compares every field with Mutagen's reading of it. The pairs of fields are inferred from the values in a plugin that
// Mutagen writes, and the snapshot pins them. So a shifted or mistyped field has no pair, and a swap changes the snapshot.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { RECORD_TYPES } from "tes5";
import { isDotnetAvailable, runMutagenDriver } from "../../scripts/mutagen.js";
import { describeCorpus, listCorpusPlugins } from "../support/corpus.js";
import { describeIf } from "../support/prerequisites.js";
import { EXPLICIT_PAIRS, ONLY_IN_CORPUS, ONLY_OURS } from "./differences.js";
import { compareRecord, type FieldMap, formatLabelPair, formatPathPair, inferFieldMap } from "./field-map.js";
import { formatLeafPath } from "./leaves.js";
import { readRecordPairs } from "./record-pairs.js";

/** Enough for two pseudorandom flags to differ in some record. */
const RECORDS_PER_CLASS = 48;
/** Mutagen has no class for static collections. */
const EXPECTED_TYPES = RECORD_TYPES.filter((type) => type !== "SCOL");

const describeMutagen = describeIf(isDotnetAvailable(), "install the .NET 11 SDK");

describeMutagen("Mutagen as oracle", () => {
  const fieldMaps = new Map<string, FieldMap>();
  let directory: string;
  let generated: Awaited<ReturnType<typeof comparePlugin>>;

  /** Returns the first value at each path that differs, and the record types of each pair of unequal names. */
  async function comparePlugin(path: string, dumpLine = runMutagenDriver("dump", path)) {
    const { records, mutagenKeys, pairRecord } = await readRecordPairs(path, dumpLine);
    expect(records.map(({ key }) => key).sort()).toEqual(mutagenKeys.sort());
    const differences = new Map<string, unknown>();
    const typesByNamePair = new Map<string, Set<string>>();
    for (const [type, recordsOfType] of Map.groupBy(records, (record) => record.type)) {
      const pairs = recordsOfType.map(pairRecord);
      const fieldMap = fieldMaps.getOrInsertComputed(type, () => inferFieldMap(pairs));
      const allPairs = new Map([...fieldMap, ...EXPLICIT_PAIRS]);
      const addNamePair = (line?: string) => line && typesByNamePair.getOrInsert(line, new Set()).add(type);
      for (const [mutagenPath, ourPath] of fieldMap) addNamePair(formatPathPair(mutagenPath, ourPath));
      for (const { key, undecoded } of recordsOfType)
        for (const signature of undecoded) differences.getOrInsert(`${type}.undecoded.${signature}`, key);
      for (const pair of pairs) {
        const { matches, onlyMutagen, onlyOurs } = compareRecord(pair, allPairs);
        for (const [mutagen, ours] of matches) addNamePair(formatLabelPair(mutagen, ours));
        for (const leaf of [...onlyMutagen, ...onlyOurs])
          differences.getOrInsert(formatLeafPath(type, leaf), leaf.value);
      }
    }
    return { differences: [...differences].filter(([path]) => !ONLY_OURS.test(path)), typesByNamePair };
  }

  function generatePlugin(release: string, recordCount: number) {
    const path = join(directory, `${release}.esp`);
    runMutagenDriver("generate", path, release, String(recordCount));
    return path;
  }

  beforeAll(async () => {
    directory = mkdtempSync(join(tmpdir(), "tes5-"));
    generated = await comparePlugin(generatePlugin("SkyrimSE", RECORDS_PER_CLASS));
  });
  afterAll(() => rmSync(directory, { recursive: true, force: true }));

  it("writes every record type", () => {
    expect([...fieldMaps.keys()].sort()).toEqual(EXPECTED_TYPES.toSorted());
  });

  it("has the same values in records with every field set", () => {
    expect(generated.differences).toEqual([]);
  });

  it("has the same values in the layouts of Legendary Edition", async () => {
    expect((await comparePlugin(generatePlugin("SkyrimLE", 4))).differences).toEqual([]);
  });

  it("pairs the same fields and enumeration members as before", async () => {
    // A field's section lists its types. An enumeration member's does not, since they depend on the values drawn.
    const sections = Map.groupBy(generated.typesByNamePair, ([line, types]) =>
      line.includes(":") ? "Enumeration members" : [...types].sort().join(" "),
    );
    const text = [...sections].map(([title, entries]) =>
      [title, ...entries.map(([line]) => `  ${line}`).sort()].join("\n"),
    );
    await expect(`${text.sort().join("\n")}\n`).toMatchFileSnapshot("name-pairs.snap");
  });

  describeCorpus("on real mods", () => {
    const plugins = listCorpusPlugins().map(({ path }, index) => ({ path, index }));
    let dumpLines: string[];
    beforeAll(() => {
      dumpLines = runMutagenDriver("dump", ...plugins.map(({ path }) => path)).split("\n");
    });

    it.each(plugins)("has the same values in $path", async ({ path, index }) => {
      const { differences } = await comparePlugin(path, dumpLines[index]);
      expect(differences.filter(([path]) => !ONLY_IN_CORPUS.test(path))).toEqual([]);
    });
  });
});
