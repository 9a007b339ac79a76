// The game loads the implied plugins first, then the master-like plugins, then the rest, each in list order. The
// masters of a master-like plugin, including non-master plugins, are hoisted to directly before it.

import { toPluginKey } from "../assets/index.js";
import { type DiagnosticCollector, formatTruncatedList } from "./diagnostics.js";
import type { PlannedPlugin } from "./plan.js";

type MasterLists = Map<PlannedPlugin, PlannedPlugin[]>;

/**
 * Returns `plugins` in load order. `plugins` is keyed by `toPluginKey`, is in the requested order, and includes every
 * master. `leadingNames` load first, in their given order.
 */
export function sortPlugins(
  plugins: ReadonlyMap<string, PlannedPlugin>,
  leadingNames: readonly string[],
  isRealOrder: boolean,
  diagnostics: DiagnosticCollector,
): PlannedPlugin[] {
  const requestedOrder = [...plugins.values()];
  const masters: MasterLists = new Map(
    requestedOrder.map((plugin) => [
      plugin,
      plugin.file?.header.masters.map((name) => plugins.get(toPluginKey(name))!) ?? [],
    ]),
  );
  // The first plugin visited in a cycle loads last. That is the last one in the list, or without a list the subject.
  breakCycles(isRealOrder ? requestedOrder.toReversed() : requestedOrder, masters, diagnostics);

  // Position the masters that have no list position: the missing ones, or all of them if there is no list.
  const sorted = hoistMasters(requestedOrder, masters, (_, master) => !isRealOrder || !master.file);
  const ranks = new Map(leadingNames.map((name, rank) => [plugins.get(toPluginKey(name)), rank] as const).reverse());
  const getRank = (plugin: PlannedPlugin): number =>
    ranks.get(plugin) ?? leadingNames.length + (plugin.isMasterLike ? 0 : 1);
  sorted.sort((a, b) => getRank(a) - getRank(b));

  const positions = new Map(sorted.map((plugin, position) => [plugin, position]));
  for (const masterList of masters.values()) masterList.sort((a, b) => positions.get(a)! - positions.get(b)!);
  const order = hoistMasters(sorted, masters, (root, master) => !isRealOrder || root.isMasterLike || !master.file);
  if (isRealOrder) noteHoistedMasters(order, diagnostics);
  reportLateMasters(order, masters, diagnostics);
  return order;
}

/**
 * Returns `plugins` in their order, with each master that `shouldHoist` accepts moved before its first dependent. The
 * depth-first search uses an explicit stack, because a chain of masters can be thousands deep.
 */
function hoistMasters(
  plugins: readonly PlannedPlugin[],
  masters: MasterLists,
  shouldHoist: (root: PlannedPlugin, master: PlannedPlugin) => boolean,
  onCycle?: (plugin: PlannedPlugin, master: PlannedPlugin) => void,
): PlannedPlugin[] {
  const visited = new Set<PlannedPlugin>();
  const order = new Set<PlannedPlugin>();
  const stack: { plugin: PlannedPlugin; nextMasterIndex: number }[] = [];
  const pushPlugin = (plugin: PlannedPlugin): void => {
    visited.add(plugin);
    stack.push({ plugin, nextMasterIndex: 0 });
  };
  for (const root of plugins) {
    if (!visited.has(root)) pushPlugin(root);
    while (stack.length > 0) {
      const frame = stack[stack.length - 1];
      const master = masters.get(frame.plugin)![frame.nextMasterIndex++];
      if (!master) order.add(stack.pop()!.plugin);
      else if (order.has(master)) continue;
      else if (visited.has(master)) onCycle?.(frame.plugin, master);
      else if (shouldHoist(root, master)) pushPlugin(master);
    }
  }
  return [...order];
}

/** A plugin that loads before a master-like one, and is not master-like itself, was hoisted as its master. */
function noteHoistedMasters(order: readonly PlannedPlugin[], diagnostics: DiagnosticCollector): void {
  const lastMasterPosition = order.findLastIndex(({ isMasterLike, file }) => isMasterLike && file);
  const hoisted = order.slice(0, lastMasterPosition + 1).filter(({ isMasterLike, file }) => !isMasterLike && file);
  if (hoisted.length === 0) return;
  const names = formatTruncatedList(hoisted.map(({ name }) => name));
  diagnostics.notes.push(`Moved earlier than the list says, because a master file depends on it: ${names}.`);
}

/** Reports each edge that closes a cycle, and removes it from `masters`. */
function breakCycles(plugins: readonly PlannedPlugin[], masters: MasterLists, diagnostics: DiagnosticCollector): void {
  const cycleEdges: [plugin: PlannedPlugin, master: PlannedPlugin][] = [];
  hoistMasters(
    plugins,
    masters,
    () => true,
    (plugin, master) => cycleEdges.push([plugin, master]),
  );
  for (const [plugin, master] of cycleEdges) {
    masters.set(
      plugin,
      masters.get(plugin)!.filter((other) => other !== master),
    );
    const cause =
      master === plugin
        ? "The plugin lists itself as a master"
        : `Master ${master.name} depends on this plugin, directly or through other masters`;
    diagnostics.addError("master-cycle", plugin.file!.source.file, `${cause}. No load order can satisfy that cycle.`);
  }
}

/**
 * Reports plugins that load before a master. Only master-like plugins hoist. The game's behavior here is unverified.
 */
function reportLateMasters(
  order: readonly PlannedPlugin[],
  masters: MasterLists,
  diagnostics: DiagnosticCollector,
): void {
  const loaded = new Set<PlannedPlugin>();
  for (const plugin of order) {
    const lateMasters = masters.get(plugin)!.filter((master) => !loaded.has(master));
    if (lateMasters.length > 0) {
      const names = formatTruncatedList(lateMasters.map(({ name }) => name));
      diagnostics.addWarning(
        "master-order",
        plugin.file!.source.file,
        `The plugin loads before its master ${names}. Move it later in the load order.`,
      );
    }
    loaded.add(plugin);
  }
}
