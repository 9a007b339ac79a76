// Repairs what Windows shells do to arguments.

import { existsSync, globSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Tes5Error } from "tes5/scan";
import { isDirectory } from "./paths.js";

/**
 * PowerShell 5.1 passes `'.\Skyrim Special Edition\'` as `".\Skyrim Special Edition\"`, in which the backslash escapes
 * the closing quotation mark. The argument then ends with that mark, followed by the rest of the command line.
 */
export function repairQuotedDirectory(args: readonly string[]): string[] {
  const index = args.findIndex(
    (argument) => argument.includes('"') && !existsSync(argument) && isDirectory(argument.split('"')[0]),
  );
  if (index < 0) return [...args];
  const [directory, ...rest] = args[index].split('"');
  // Any later quoted argument has been split at its spaces, and cannot be restored.
  if (index < args.length - 1 || rest.length > 1) {
    throw new Tes5Error(
      "bad-argument",
      `The shell joined the directory "${directory}" with the arguments after it, because it ends with a backslash. Remove that backslash.`,
    );
  }
  return [...args.slice(0, index), directory, ...rest[0].split(/\s+/).filter(Boolean)];
}

/** Expands `*` and `?` in the last part of `path`, which Windows shells leave to the program. */
export function expandWildcards(path: string): string[] {
  const [directory, name] = [dirname(path), basename(path)];
  if (!/[*?]/.test(name) || existsSync(path)) return [path];
  // Brackets are common in the names of mods, and are no wildcards on Windows.
  const names = globSync(name.replace(/[[\](){}]/g, "?"), { cwd: directory });
  if (names.length === 0) throw new Tes5Error("file-unreadable", "No file matches this pattern.", { file: path });
  return names.sort().map((match) => join(directory, match));
}

/** Like `expandWildcards`, for an argument that must name one file. */
export function expandSingleWildcard(path: string): string {
  const matches = expandWildcards(path);
  if (matches.length === 1) return matches[0];
  const message = `${path} matches ${matches.length} files, but this command takes one source. Give one plugin, or the directory.`;
  throw new Tes5Error("bad-argument", message);
}
