// The corpus is a directory of real mods that cannot be distributed with the project. TES5_CORPUS is its path.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describeIf } from "./prerequisites.js";

const corpusDirectory = process.env.TES5_CORPUS;

/** Like `describe`. Without the corpus the suite is skipped and its body is not run. */
export const describeCorpus = describeIf(Boolean(corpusDirectory), "set TES5_CORPUS to a corpus of real mods");

export const getCorpusPath = (...segments: string[]) => join(corpusDirectory!, ...segments);

export function readTsv(path: string): Record<string, string>[] {
  return parse(readFileSync(path), { columns: true, delimiter: "\t", quote: false, relax_column_count: true });
}

/** Returns the rows of the corpus's plugins.tsv, whose counts come from an independent reader. `path` is absolute. */
export function listCorpusPlugins(game = "Skyrim"): Record<string, string>[] {
  return readTsv(getCorpusPath("plugins.tsv"))
    .filter((row) => row.game === game)
    .map((row) => ({ ...row, path: getCorpusPath(row.path) }));
}
