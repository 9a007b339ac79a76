// plugins.txt has one name per line, in load order. Legendary Edition lists only the active plugins. The later editions
// list all plugins, and prefix the active ones with "*".

import { isPluginName, toPluginKey } from "../assets/index.js";
import type { ByteSource, CodePage, Directory } from "../io/index.js";
import { EDITIONS, type PluginRules } from "./editions.js";
import { type DiagnosticCollector, formatTruncatedList } from "./diagnostics.js";
import type { Edition } from "./plan.js";
import { readLines } from "./text-file.js";

export interface PluginList {
  readonly file: string;
  readonly entries: readonly { readonly name: string; readonly isStarred: boolean }[];
}

/** Some mod managers hide a plugin from the game by appending ".ghost" to its file name. */
export function stripGhostSuffix(name: string): string {
  return name.replace(/\.ghost$/i, "");
}

export function isGhosted(data: Directory, name: string): boolean {
  return data.findFile(`${name}.ghost`) !== undefined;
}

export async function readPluginList(source: ByteSource, codePage: CodePage): Promise<PluginList> {
  const entries = (await readLines(source, codePage)).map((line) => {
    const isStarred = line.startsWith("*");
    return { name: stripGhostSuffix(isStarred ? line.slice(1).trimStart() : line), isStarred };
  });
  return { file: source.file, entries };
}

/** Returns the active names of `list` in order. A duplicate name takes its last position, as in xEdit. */
export function listActiveNames(list: PluginList, rules: PluginRules, diagnostics: DiagnosticCollector): string[] {
  const { edition, title } = rules;
  const active = new Map<string, string>();
  const repeated: string[] = [];
  const ignored: string[] = [];
  for (const { name, isStarred } of list.entries) {
    if (!isPluginName(name) || (!rules.acceptsFileName(name) && (isStarred || edition === "LE"))) ignored.push(name);
    else if (isStarred === (edition !== "LE")) {
      if (active.delete(toPluginKey(name))) repeated.push(name);
      active.set(toPluginKey(name), name);
    }
  }
  const hasIgnoredPlugin = edition !== "LE" && ignored.some(isPluginName);
  if (active.size === 0 && !hasIgnoredPlugin) {
    diagnostics.addWarning(
      "list-activates-nothing",
      list.file,
      `The list activates no plugin: ${explainEmptyList(list, edition)}.`,
    );
  } else if (ignored.length > 0) {
    diagnostics.addWarning(
      "list-entry-invalid",
      list.file,
      `Not names of plugins that ${title} loads: ${formatTruncatedList(ignored)}.`,
    );
  }
  if (repeated.length > 0) {
    diagnostics.addWarning(
      "list-entry-repeated",
      list.file,
      `Listed more than once, and loaded at the last position: ${formatTruncatedList(repeated)}.`,
    );
  }
  return [...active.values()];
}

function explainEmptyList({ entries }: PluginList, edition: Edition): string {
  const plugins = entries.filter(({ name }) => isPluginName(name));
  const { title } = EDITIONS[edition];
  if (entries.length === 0) return "it is empty, or has only comments";
  if (plugins.length === 0) return `expected a file name on each line, found "${entries[0].name.slice(0, 80)}"`;
  if (edition !== "LE") return `${title} loads only entries with a "*" prefix, and no entry has one`;
  return `${title} accepts neither a "*" prefix nor .esl files`;
}
