// Decides which existing files an output may replace.

import { closeSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { basename } from "node:path";
import { type LoadOrder, Tes5Error } from "tes5";
import { listReadFailures } from "../input/read-failures.js";

/** The command that writes a file. */
export type OutputKind = "export" | "table" | "dump" | "seq";

/** The options that name other inputs of the run, and `--force`. */
export interface OverwriteOptions {
  readonly plugins?: string;
  readonly since?: string;
  readonly force?: boolean;
}

/** Every kind of file that opening a source can read. Windows ignores trailing dots and spaces in a name. */
const INPUT_FILE_NAME =
  /(\.(es[mpl]|bsa|ini|ccc|(dl|il)?strings|fuz|xwm|wav|lip)(\.ghost)?|^(plugins|loadorder|modlist)\.txt)[. ]*$/i;
const GAME_FILE_START = /^(TES4|BSA\0)/;
const PREFIX_BYTES = 64;

/** Whether a file is an earlier output, by its first bytes as Latin-1, its path and its size. */
const RECOGNIZERS: Readonly<Record<OutputKind, (prefix: string, path: string, size: number) => boolean>> = {
  export: (prefix) => /^(\xEF\xBB\xBFVoice type[,;]Speaker[,;]|\[\s*(\{\s*"voiceType":|\]\s*$))/.test(prefix),
  table: (prefix) => /^(\xEF\xBB\xBFkey[,;\r]|ARROW1|\[\s*(\{\s*"key":|\]\s*$))/.test(prefix),
  dump: (prefix) => /^\{"key":"[0-9A-F]{6}:/.test(prefix),
  // A SEQ file is a bare list of FormIDs.
  seq: (_, path, size) => /\.seq$/i.test(path) && size % 4 === 0,
};

function readPrefix(path: string): string {
  const descriptor = openSync(path, "r");
  try {
    const prefix = Buffer.alloc(PREFIX_BYTES);
    return prefix.toString("latin1", 0, readSync(descriptor, prefix));
  } finally {
    closeSync(descriptor);
  }
}

export function isEarlierOutput(path: string, kind: OutputKind): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() === true && RECOGNIZERS[kind](readPrefix(path), path, stats.size);
}

function isSameFile(path: string, otherPath: string | undefined): boolean {
  const [stats, otherStats] = [path, otherPath ?? ""].map((file) =>
    statSync(file, { bigint: true, throwIfNoEntry: false }),
  );
  return stats !== undefined && stats.dev === otherStats?.dev && stats.ino === otherStats.ino;
}

export function createRefusal(path: string, reason: string): Tes5Error {
  return new Tes5Error("output-refused", `${reason} Nothing was written.`, { file: path });
}

/** Returns the file that writing to `path` replaces or creates. Throws `output-refused` if it must not be written. */
export function resolveOutputPath(path: string, kind: OutputKind, { plugins, since, force }: OverwriteOptions): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  // The user chose the path of a single file. In a dump's directory a link is replaced, since it could lead anywhere.
  const target = stats && kind !== "dump" ? realpathSync(path) : path;
  if ([path, target].some((file) => INPUT_FILE_NAME.test(basename(file)))) {
    throw createRefusal(
      path,
      "The output path has the name of a game file, such as a plugin, an archive or a plugin list.",
    );
  }
  if (!stats) return target;
  if (!stats.isFile())
    throw createRefusal(path, `The output path is ${stats.isDirectory() ? "a directory" : "not a regular file"}.`);
  if (GAME_FILE_START.test(readPrefix(target)))
    throw createRefusal(path, "The output file contains a plugin or an archive.");
  if (isSameFile(target, plugins) || isSameFile(target, since))
    throw createRefusal(path, "The output file is an input of this command.");
  if (stats.size > 0 && !force && !isEarlierOutput(target, kind)) {
    throw createRefusal(
      path,
      `The output file exists, and is not an earlier output of tes5 ${kind}. Use --force to replace it.`,
    );
  }
  return target;
}

/** Throws unless `order` has been read without loss. An incomplete result must not replace the file at `path`. */
export function requireCompleteInput(order: LoadOrder, path: string): void {
  const [failure] = listReadFailures(order.problems);
  if (failure) throw createRefusal(path, `${failure.file} could not be read in full, so the existing output is kept.`);
}
