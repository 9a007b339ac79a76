// A mod can break a record of another plugin by changing a third, such as the quest whose stage a line tests. A
// violation that occurs only while a mod is loaded is that mod's, wherever its record is.

import type { LoadedPlugin, LoadOrder, OrderEntry } from "../../bindings/load-order/index.js";
import type { Dialogue } from "../dialogue/index.js";
import { listDialogueIds, listLoadedPlugins, type Scope } from "../voices/index.js";
import { Baseline } from "./baseline.js";
import type { Violation } from "./run-rules.js";

/** Nearly every mod overrides records of these types, and no rule reads them. */
const TERRAIN_TYPES: ReadonlySet<string | undefined> = new Set(["CELL", "WRLD", "LAND", "NAVI", "NAVM"]);

/**
 * Bounds the time spent on finding which of many mods causes a violation. A comparison costs one unit for each mod that it
 * loads, and `OFFICIAL_PLUGINS_COST` for the game.
 */
const COMPARISON_BUDGET = 4000;
const OFFICIAL_PLUGINS_COST = 100;

/** Whether `plugin` overrides a loaded record that a rule may read. Otherwise it can break only its own dialogue. */
export function overridesLoadedRecord(order: LoadOrder, plugin: LoadedPlugin): boolean {
  if (plugin.masters.every(({ missing }) => missing)) return false;
  return plugin.ids.some((id) => {
    const owner = order.ownerOf(id);
    return owner !== plugin && owner?.missing === false && !TERRAIN_TYPES.has(order.typeOf(id));
  });
}

function assignToPlugin(violation: Violation, { name }: LoadedPlugin): Violation {
  return { ...violation, plugin: name, message: `${violation.message} This occurs only while ${name} is loaded.` };
}

/** Replaces each of `violations` by its entry in `replacements`, and drops those that map to undefined. */
const applyReplacements = (
  violations: readonly Violation[],
  replacements: ReadonlyMap<Violation, Violation | undefined>,
): Violation[] =>
  violations.flatMap((violation) => (replacements.has(violation) ? (replacements.get(violation) ?? []) : violation));

/** Returns `plugin` and the plugins that cannot load without it. */
function collectDependents(order: LoadOrder, plugin: LoadedPlugin): Set<OrderEntry> {
  const dependents = new Set<OrderEntry>([plugin]);
  const loadedPlugins = listLoadedPlugins(order).map((candidate) => ({ candidate, masters: candidate.masters }));
  for (const dependent of dependents)
    for (const { candidate, masters } of loadedPlugins) if (masters.includes(dependent)) dependents.add(candidate);
  return dependents;
}

/** Keeps the violations that `plugin` has or causes, and those that keep its records, `focus`, from working. */
export async function selectPluginViolations(
  dialogue: Dialogue,
  plugin: LoadedPlugin,
  focus: Scope,
  violations: readonly Violation[],
): Promise<Violation[]> {
  const { order } = dialogue;
  const usedQuests = new Set<unknown>(focus.lines.map(({ quest }) => quest));
  const blocksFocus = ({ rule, form }: Violation): boolean =>
    rule.explainsUnsaidLines === true && (focus.has(form!) || usedQuests.has(form));
  const foreignViolations = violations.filter(
    (violation) => !violation.rule.checksFiles && violation.plugin !== plugin.name && !blocksFocus(violation),
  );
  const baseline = new Baseline(dialogue, violations);
  const dependents = collectDependents(order, plugin);
  const others = listLoadedPlugins(order).filter((other) => !dependents.has(other));
  const { absent = [] } = await baseline.partition(others, foreignViolations);
  const { present: caused = [] } =
    dependents.size > 1 ? await baseline.partition([...others, plugin], absent) : { present: absent };

  const replacements = new Map<Violation, Violation | undefined>(foreignViolations.map((key) => [key, undefined]));
  for (const violation of caused) replacements.set(violation, assignToPlugin(violation, plugin));
  return applyReplacements(violations, replacements);
}

/**
 * Assigns each violation to the first of `mods` with which it occurs. Drops those that the official plugins have by
 * themselves: users cannot fix them, and they would outnumber the rest.
 */
export async function assignViolationsToMods(
  dialogue: Dialogue,
  mods: readonly LoadedPlugin[],
  violations: readonly Violation[],
): Promise<Violation[]> {
  const { order } = dialogue;
  const officialPlugins = listLoadedPlugins(order).filter(({ isOfficial }) => isOfficial);
  const baseline = new Baseline(dialogue, violations);
  let budget = COMPARISON_BUDGET;
  function partitionAt(modCount: number, candidates: readonly Violation[]): ReturnType<Baseline["partition"]> {
    budget -= modCount + OFFICIAL_PLUGINS_COST;
    return baseline.partition([...officialPlugins, ...mods.slice(0, modCount)], candidates);
  }

  const replacements = new Map<Violation, Violation | undefined>();
  /** `candidates` are absent with the first `low` mods, and present with the first `high`. */
  async function bisect(low: number, high: number, candidates: readonly Violation[] = []): Promise<void> {
    if (candidates.length === 0) return;
    if (high === low + 1) {
      for (const violation of candidates) replacements.set(violation, assignToPlugin(violation, mods[low]));
      return;
    }
    if (budget <= 0) {
      const hint = `One of the mods from ${mods[low].name} to ${mods[high - 1].name} causes this. Lint a mod by itself to test it.`;
      for (const violation of candidates)
        replacements.set(violation, { ...violation, message: `${violation.message} ${hint}` });
      return;
    }
    const middle = (low + high) >>> 1;
    const { present, absent } = await partitionAt(middle, candidates);
    await bisect(low, middle, present);
    await bisect(middle, high, absent);
  }

  // Each comparison costs a pass over the load order, so a mod keeps its violations unless another patches its dialogue.
  const patchedPlugins = new Set(
    mods.flatMap((mod) => listDialogueIds(mod).flatMap((id) => (order.ownerOf(id) === mod ? [] : order.ownerOf(id)))),
  );
  const modCountsByName = new Map(mods.map(({ name }, index) => [name, index + 1]));
  const recordViolations = violations.filter(({ rule }) => !rule.checksFiles);
  const groups = Map.groupBy(recordViolations, ({ plugin }) => modCountsByName.get(plugin) ?? 0);
  for (const [modCount, group] of [...groups].sort(([a], [b]) => a - b)) {
    if (modCount > 0 && (budget <= 0 || modCount === mods.length || !patchedPlugins.has(mods[modCount - 1]))) continue;
    const { present = [], absent } = await partitionAt(modCount, group);
    if (modCount === 0) for (const violation of present) replacements.set(violation, undefined);
    await bisect(modCount, mods.length, absent);
  }
  return applyReplacements(violations, replacements);
}
