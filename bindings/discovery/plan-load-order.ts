import { Assets, loadStrings, toPluginKey } from "../assets/index.js";
import { readPluginFile } from "../plugin/index.js";
import { describeProblem, type FileInput, Tes5Error, toByteSource } from "../io/index.js";
import { sortPlugins } from "./sort-plugins.js";
import { ALL_OFFICIAL_MASTERS, EDITIONS, PluginRules } from "./editions.js";
import { DiagnosticCollector } from "./diagnostics.js";
import { resolveLanguage, listLoadedArchives, readGameSettings, listTestFiles } from "./game-settings.js";
import { detectEdition } from "./detect-edition.js";
import type { LoadOrderSource, LoadPlan, PlannedPlugin, SourceOptions } from "./plan.js";
import { listActiveNames, type PluginList, readPluginList } from "./plugin-list.js";
import { listImpliedPlugins, PluginSelector } from "./select-plugins.js";
import { removeUnreferencedMasters, enforceSlotLimits } from "./validate-load-order.js";
import { resolveSource, resolveSinglePlugin, type ResolvedSource } from "./resolve-source.js";
import type { Settings } from "./text-file.js";

const MAX_LISTED_CAUSES = 5;

/** The properties of a source that are determined before any plugin is loaded. */
interface DiscoveryContext extends Pick<LoadPlan, "edition" | "language" | "codePage"> {
  readonly resolvedSource: ResolvedSource;
  readonly settings: Settings;
  readonly list: PluginList | undefined;
  readonly rules: PluginRules;
  readonly diagnostics: DiagnosticCollector;
}

/** Finds, reads and sorts the plugins of `source`. Damaged plugins become problems, unless none can be loaded. */
export async function createLoadPlan(source: LoadOrderSource, options: SourceOptions = {}): Promise<LoadPlan> {
  const diagnostics = new DiagnosticCollector();
  const resolvedSource = await resolveSource(source, options, diagnostics);
  const context = await createDiscoveryContext(resolvedSource, options, diagnostics);
  const { list, rules } = context;
  const selector = new PluginSelector(resolvedSource, rules, context.codePage, diagnostics, options.onProgress);
  const implied = await listImpliedPlugins(resolvedSource, context.edition);
  if (list) await selectListedPlugins(selector, implied, list, context);
  else await selectPluginsWithoutList(selector, context);

  const leadingNames = list ? implied : [...ALL_OFFICIAL_MASTERS, ...implied];
  const sorted = sortPlugins(selector.plugins, leadingNames, list !== undefined, diagnostics);
  const subject = resolvedSource.subject && selector.plugins.get(toPluginKey(resolvedSource.subject.name));
  const withinLimits = enforceSlotLimits(sorted, subject, rules, diagnostics);
  const plugins = removeUnreferencedMasters(withinLimits, (name) => selector.explainNotLoaded(name), diagnostics);
  if (plugins.length === 0) throw createNoPluginsError(context);
  return completePlan(plugins, subject, list !== undefined, context);
}

/** Reads one plugin without its masters. String tables and assets are looked up in the plugin's directory. */
export async function createSinglePluginPlan(input: FileInput, options: SourceOptions = {}): Promise<LoadPlan> {
  const diagnostics = new DiagnosticCollector();
  const resolvedSource = await resolveSinglePlugin(input, options, diagnostics);
  const file = await readPluginFile(resolvedSource.subject!, resolveLanguage(options.language, new Map()).codePage);
  // Edition detection lists the directory. A single plugin needs the edition only to find archived string tables.
  const edition = options.edition ?? (file.header.isLocalized ? undefined : "SE");
  const context = await createDiscoveryContext(resolvedSource, { ...options, edition }, diagnostics);
  const { rules } = context;
  const subject = rules.classifyPlugin(file.name, file);
  const masters = new Map(
    file.header.masters.map((name) => [toPluginKey(name), rules.classifyPlugin(name, undefined)]),
  );
  masters.delete(toPluginKey(file.name));
  return completePlan([...masters.values(), subject], subject, false, context);
}

async function createDiscoveryContext(
  resolvedSource: ResolvedSource,
  options: SourceOptions,
  diagnostics: DiagnosticCollector,
): Promise<DiscoveryContext> {
  if (options.edition !== undefined && !Object.hasOwn(EDITIONS, options.edition)) {
    throw new Tes5Error("edition-unknown", `Unknown edition "${options.edition}". Choose from LE, SE, VR.`);
  }
  const settings = await readGameSettings(resolvedSource, diagnostics);
  const { language, codePage } = resolveLanguage(options.language, settings);
  const listFile = options.plugins === undefined ? resolvedSource.pluginList : toByteSource(options.plugins);
  const list = listFile && (await readPluginList(listFile, codePage));
  const edition = options.edition ?? resolvedSource.edition ?? (await detectEdition(resolvedSource, list));
  return {
    resolvedSource,
    settings,
    list,
    rules: new PluginRules(edition, resolvedSource.data),
    diagnostics,
    edition,
    language,
    codePage,
  };
}

async function selectListedPlugins(
  selector: PluginSelector,
  implied: readonly string[],
  list: PluginList,
  { resolvedSource, settings, rules, diagnostics }: DiscoveryContext,
): Promise<void> {
  // The list of an unmodded game has only comments.
  const isStockList =
    list.entries.length === 0 && resolvedSource.edition && list.file === resolvedSource.pluginList?.file;
  const listedNames = isStockList ? [] : listActiveNames(list, rules, diagnostics);
  const active = [...implied, ...listedNames, ...listTestFiles(settings)];
  const subject = resolvedSource.subject?.name;
  if (subject !== undefined && !active.some((name) => toPluginKey(name) === toPluginKey(subject))) {
    diagnostics.notes.push(`${subject} is not active in ${list.file}. It is loaded last, as if it were active.`);
    active.push(subject);
  }
  await selector.addActivePlugins(active);
  selector.reportMissingEntries(list.file, listedNames);
}

async function selectPluginsWithoutList(
  selector: PluginSelector,
  { resolvedSource, rules, diagnostics }: DiscoveryContext,
): Promise<void> {
  if (resolvedSource.subject) return selector.addWithMasters(resolvedSource.pluginNames);
  const loadable = resolvedSource.pluginNames.filter((name) => rules.acceptsFileName(name));
  if (loadable.length < resolvedSource.pluginNames.length)
    diagnostics.notes.push(`${rules.title} does not load .esl files.`);
  const order = resolvedSource.hasDataDirectory ? "by name" : "as given";
  diagnostics.notes.push(`No plugins.txt was found, so every plugin is loaded: masters first, then ${order}.`);
  await selector.addWithMasters(loadable);
}

function createNoPluginsError({ resolvedSource, diagnostics }: DiscoveryContext): Tes5Error {
  const causes = diagnostics.problems.map(describeProblem).slice(0, MAX_LISTED_CAUSES);
  const message =
    causes.length > 0
      ? ["No plugin could be loaded.", ...causes].join("\n")
      : "No .esm, .esp or .esl file was found. Expected plugins, a game or Data directory, or a Mod Organizer 2 instance.";
  return new Tes5Error("no-plugins", message, { file: resolvedSource.data.label });
}

/** Adds the parts that depend on `order`: the archives, and the string tables that they may contain. */
async function completePlan(
  order: readonly PlannedPlugin[],
  subject: PlannedPlugin | undefined,
  isRealOrder: boolean,
  { resolvedSource, settings, diagnostics, rules, edition, language, codePage }: DiscoveryContext,
): Promise<LoadPlan> {
  const { notes, problems } = diagnostics;
  const findArchives = (): Promise<string[]> =>
    listLoadedArchives(resolvedSource.data, settings, { edition, language, plugins: order }, assets.problems);
  const assets: Assets = new Assets(
    resolvedSource.data,
    findArchives,
    resolvedSource.edition && EDITIONS[edition].archiveVersion,
  );
  const plugins: PlannedPlugin[] = [];
  for (const plugin of order) {
    const { file } = plugin;
    const isLocalized = file?.header.isLocalized;
    plugins.push(
      isLocalized ? { ...plugin, strings: await loadStrings(file, assets, { language, codePage }, problems) } : plugin,
    );
  }
  return {
    plugins,
    subject: subject && plugins[order.indexOf(subject)],
    isRealOrder,
    edition,
    hasLowIds: rules.hasLightPlugins,
    language,
    codePage,
    assets: resolvedSource.hasDataDirectory ? assets : undefined,
    notes,
    problems: resolvedSource.hasDataDirectory ? problems : [...problems, ...assets.problems],
  };
}
