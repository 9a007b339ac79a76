// Validates a sorted load order: enforces the game's slot limits, and reports the masters that are not loaded.

import { toPluginKey } from "../assets/index.js";
import { EDITIONS, LIGHT_SLOTS, type PluginRules } from "./editions.js";
import { type DiagnosticCollector, formatTruncatedList } from "./diagnostics.js";
import type { PlannedPlugin } from "./plan.js";

/** Clears the `file` of each plugin past the slot limits. `subject` always keeps its file. */
export function enforceSlotLimits(
  order: readonly PlannedPlugin[],
  subject: PlannedPlugin | undefined,
  { edition, fullSlots }: PluginRules,
  diagnostics: DiagnosticCollector,
): PlannedPlugin[] {
  const excess = new Set<PlannedPlugin>();
  for (const [kind, slotCount] of [
    ["full", fullSlots],
    ["light", LIGHT_SLOTS],
  ] as const) {
    const pluginsOfKind = order.filter(({ file, isLight }) => file && isLight === (kind === "light"));
    if (pluginsOfKind.length <= slotCount) continue;
    const excluded = pluginsOfKind.filter((plugin) => plugin !== subject).slice(slotCount - pluginsOfKind.length);
    for (const plugin of excluded) excess.add(plugin);
    const message =
      `There are ${pluginsOfKind.length} ${kind} plugins, and ${EDITIONS[edition].title} loads at most ${slotCount}. ` +
      `Not loaded: ${formatTruncatedList(excluded.map(({ name }) => name))}.`;
    diagnostics.addError("too-many-plugins", excluded[0].file!.source.file, message);
  }
  return order.map((plugin) => (excess.has(plugin) ? { ...plugin, file: undefined } : plugin));
}

/** Removes each plugin without a `file`, unless it is a master of a loaded plugin. Reports each such master once. */
export function removeUnreferencedMasters(
  order: readonly PlannedPlugin[],
  explainNotLoaded: (name: string) => string | undefined,
  diagnostics: DiagnosticCollector,
): PlannedPlugin[] {
  const dependents = new Map(
    order.flatMap(({ name, file }) => (file ? [] : [[toPluginKey(name), [] as PlannedPlugin[]]])),
  );
  for (const plugin of order) {
    for (const master of plugin.file?.header.masters ?? []) dependents.get(toPluginKey(master))?.push(plugin);
  }
  return order.flatMap((plugin) => {
    const { name, file } = plugin;
    if (file) return plugin;
    const [first, ...others] = dependents.get(toPluginKey(name))!;
    if (!first) return [];
    const otherDependentsText =
      others.length > 0 ? ` It is also a master of ${formatTruncatedList(others.map(({ name }) => name))}.` : "";
    const cause = explainNotLoaded(name);
    const message = `Master ${name} ${cause ?? "was not found"}.${otherDependentsText}`;
    diagnostics.addWarning(cause ? "master-not-loaded" : "master-missing", first.file!.source.file, message);
    return { ...plugin, notLoadedReason: cause };
  });
}
