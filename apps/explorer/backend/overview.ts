import { CODE_PAGES, type LoadOrder, type OrderEntry, type Problem, describeProblem, signatureText } from "tes5";
import { type PluginSummary, summarizePlugin } from "../../presentation/index.js";
import { getLoadedPlugins } from "./loaded-plugins.js";

export interface ScanStatistics {
  readonly indexMs: number;
  readonly deepScanMs: number;
  readonly subrecordCount: number;
}

export interface PluginOverview extends PluginSummary {
  readonly name: string;
  readonly slot: string | null;
  readonly missing: boolean;
  readonly author: string;
}

export interface Overview extends ScanStatistics {
  readonly plugins: readonly PluginOverview[];
  /** The display name of each record type that occurs, by signature. */
  readonly typeTitles: ReadonlyMap<string, string>;
  readonly problems: readonly { readonly severity: Problem["severity"]; readonly text: string }[];
  readonly notes: readonly string[];
  readonly edition: string;
  readonly language: string;
  readonly languages: readonly string[];
  readonly hasDirectory: boolean;
}

function buildPluginOverview(plugin: OrderEntry): PluginOverview {
  const { name, slot, missing } = plugin;
  if (plugin.missing)
    return {
      name,
      slot,
      missing,
      author: "",
      flags: ["missing"],
      byteLength: 0,
      recordCount: 0,
      typeCounts: new Map(),
    };
  return { name, slot, missing, author: plugin.header.author, ...summarizePlugin(plugin, plugin) };
}

function getTypeTitles(order: LoadOrder): Map<string, string> {
  const titles = new Map<string, string>();
  for (const plugin of getLoadedPlugins(order)) {
    for (const signature of plugin.index.typeCounts().keys()) {
      const type = signatureText(signature);
      if (!titles.has(type)) titles.set(type, plugin.recordAt(plugin.index.types.indexOf(signature)).title);
    }
  }
  return titles;
}

export function buildOverview(order: LoadOrder, scanStatistics: ScanStatistics): Overview {
  const problems = order.problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return {
    ...scanStatistics,
    plugins: order.plugins.map(buildPluginOverview),
    typeTitles: getTypeTitles(order),
    problems: problems.map((problem) => ({ severity: problem.severity, text: describeProblem(problem) })),
    notes: order.plan.notes,
    edition: order.edition,
    language: order.plan.language,
    languages: [...CODE_PAGES.keys()].sort(),
    hasDirectory: order.assets !== undefined,
  };
}
