// Selects the plugins to load, and reads each of them once.

import { toPluginKey } from "../assets/index.js";
import { type ByteSource, type CodePage, type ProblemCode, unwrapProblem } from "../io/index.js";
import {
  type PluginFile,
  type PluginHeader,
  readHeader,
  readPluginFile,
  readPluginFileUnbuffered,
} from "../plugin/index.js";
import { EDITIONS, type PluginRules } from "./editions.js";
import { type DiagnosticCollector, formatTruncatedList } from "./diagnostics.js";
import type { Edition, PlannedPlugin, SourceOptions } from "./plan.js";
import { isGhosted } from "./plugin-list.js";
import type { ResolvedSource } from "./resolve-source.js";
import { readLines } from "./text-file.js";

export const CREATION_CLUB_LIST = "Skyrim.ccc";

/** Blob reads are dominated by latency, so several run concurrently. */
const READ_CONCURRENCY = 16;

/** Returns the plugins that, if installed, load before all others and in this order. */
export async function listImpliedPlugins({ game }: ResolvedSource, edition: Edition): Promise<string[]> {
  const creationClubList = edition === "SE" ? game?.findFile(CREATION_CLUB_LIST) : undefined;
  return [...EDITIONS[edition].impliedMasters, ...(creationClubList ? await readLines(creationClubList) : [])];
}

export class PluginSelector {
  /** Every requested plugin, including unreadable ones, keyed by `toPluginKey` and in request order. */
  readonly plugins = new Map<string, PlannedPlugin>();
  readonly #unreadable = new Set<string>();
  #readCount = 0;

  constructor(
    private readonly resolvedSource: ResolvedSource,
    private readonly rules: PluginRules,
    private readonly codePage: CodePage,
    private readonly diagnostics: DiagnosticCollector,
    private readonly onProgress: SourceOptions["onProgress"],
  ) {}

  /** Reads `names`. Their other masters are added without a file, because being a master does not activate a plugin. */
  async addActivePlugins(names: readonly string[]): Promise<void> {
    const masters = await this.#readPlugins(names);
    for (const name of masters) {
      if (!this.plugins.has(toPluginKey(name)))
        this.plugins.set(
          toPluginKey(name),
          this.rules.classifyPlugin(name, undefined, await this.#readInactiveHeader(name)),
        );
    }
  }

  async addWithMasters(names: readonly string[]): Promise<void> {
    while (names.length > 0) names = await this.#readPlugins(names);
  }

  /** Reports the `names` that are active in `listFile` but are not installed or are ghosted. */
  reportMissingEntries(listFile: string, names: readonly string[]): void {
    const missingNames = names.filter(
      (name) => !this.plugins.get(toPluginKey(name))?.file && !this.#isUnreadable(name),
    );
    const reportEntries = (code: ProblemCode, cause: string, isGhost: boolean): void => {
      const matchingNames = missingNames.filter((name) => isGhosted(this.resolvedSource.data, name) === isGhost);
      if (matchingNames.length > 0)
        this.diagnostics.addWarning(code, listFile, `Active, but ${cause}: ${formatTruncatedList(matchingNames)}.`);
    };
    reportEntries("list-entry-missing", "not installed", false);
    reportEntries("list-entry-ghosted", 'hidden from the game by a ".ghost" suffix', true);
  }

  /** Returns the clause that completes "Master NAME ...", or undefined if the plugin is not installed. */
  explainNotLoaded(name: string): string | undefined {
    if (this.#isUnreadable(name)) return "cannot be read";
    if (this.plugins.get(toPluginKey(name))?.file) return "is past the plugin limit";
    if (this.resolvedSource.data.findFile(name)) return "is installed, but not active";
    return isGhosted(this.resolvedSource.data, name) ? `is hidden from the game as ${name}.ghost` : undefined;
  }

  #isUnreadable(name: string): boolean {
    return this.#unreadable.has(toPluginKey(name));
  }

  /** Reads and adds the `names` that are not in `plugins` yet, and returns the names of their masters. */
  async #readPlugins(names: readonly string[]): Promise<string[]> {
    const unreadNames = new Map<string, string>();
    for (const name of names) {
      const key = toPluginKey(name);
      if (!this.plugins.has(key) && !unreadNames.has(key)) unreadNames.set(key, name);
    }
    const pending = [...unreadNames];
    const total = this.#readCount + pending.length;
    const masters: string[] = [];
    for (let batchStart = 0; batchStart < pending.length; batchStart += READ_CONCURRENCY) {
      const batch = pending.slice(batchStart, batchStart + READ_CONCURRENCY);
      const files = await Promise.all(batch.map(([key]) => this.#readFile(key)));
      batch.forEach(([key, name], index) => {
        const file = files[index];
        this.plugins.set(key, this.rules.classifyPlugin(file?.name ?? name, file));
        if (file) for (const master of file.header.masters) masters.push(master);
      });
      this.#readCount += batch.length;
      this.onProgress?.(this.#readCount, total);
    }
    return masters;
  }

  /** Throws if the subject is unreadable. Any other unreadable plugin is reported and yields undefined. */
  async #readFile(key: string): Promise<PluginFile | undefined> {
    const { subject } = this.resolvedSource;
    if (subject && toPluginKey(subject.name) === key) return readPluginFile(subject, this.codePage);
    try {
      const source = this.#findPluginFile(key);
      return source && (await readPluginFileUnbuffered(source, this.codePage));
    } catch (error) {
      this.diagnostics.problems.push(unwrapProblem(error));
      this.#unreadable.add(key);
      return undefined;
    }
  }

  /** The header says whether the plugin is light, on which the slots after it depend. */
  async #readInactiveHeader(name: string): Promise<PluginHeader | undefined> {
    try {
      const source = this.#findPluginFile(name);
      return source && (await readHeader(source));
    } catch (error) {
      // The plugin is not active, so its damage affects nothing else. Other errors are rethrown.
      unwrapProblem(error);
      return undefined;
    }
  }

  /** Master names are untrusted input, so a `name` that contains a path separator is treated as missing. */
  #findPluginFile(name: string): ByteSource | undefined {
    return /[\\/]/.test(name) ? undefined : this.resolvedSource.data.findFile(name);
  }
}
