// The game applies the FormID fixup to a dialogue branch's quest twice, so the second pass misreads a load-order FormID
// as a file FormID. The evidence is one disassembly of Legendary Edition. For the later editions and for light plugins,
// the behavior is inferred from that routine and is unverified.

import { PREFIX_SHIFT } from "../../assembly/formid/layout.js";
import { toPluginKey } from "../assets/index.js";
import { isHardCoded, type LoadOrderFormId, type Slots } from "../formid/index.js";
import { EDITIONS, type LoadPlan } from "../discovery/index.js";
import type { LoadedPlugin } from "./loaded-plugin.js";

export interface BranchQuest {
  /** The quest that the branch references, or 0. */
  readonly meant: LoadOrderFormId;
  /** The ID after the second fixup, which may not be a quest. Null if it depends on a missing master's light flag. */
  readonly actual: LoadOrderFormId | null;
  /** "depends" means that the result depends on the player's load order, which is unknown or has a missing master. */
  readonly outcome: "correct" | "wrong" | "depends";
  /** True if the quest resolves correctly in every load order. If false, "correct" holds only for this order. */
  readonly isSafe: boolean;
}

export function resolveBranchQuest(
  plan: LoadPlan,
  slots: Slots,
  plugin: LoadedPlugin,
  fileFormId: number,
): BranchQuest {
  const meant = plugin.fixUp(fileFormId);
  // All light slots share the prefix FE, which is past the end of any master list, so the exact slot is irrelevant.
  const isPrefixKnown = slots.isSlotKnown(meant) || plan.plugins[slots.findSlot(meant)!.position].isLight;
  const actual = isPrefixKnown ? plugin.fixUp(meant) : null;
  const isSafe = isSafeInAnyOrder(plan, plugin, fileFormId);
  if (isPrefixKnown && plan.isRealOrder) {
    return { meant, actual, outcome: actual === meant ? "correct" : "wrong", isSafe: isSafe && actual === meant };
  }
  return isSafe ? { meant, actual: meant, outcome: "correct", isSafe } : { meant, actual, outcome: "depends", isSafe };
}

function isSafeInAnyOrder(plan: LoadPlan, plugin: LoadedPlugin, fileFormId: number): boolean {
  if (isHardCoded(fileFormId)) return true;
  const { masters } = plugin;
  const implied = EDITIONS[plan.edition].impliedMasters.map(toPluginKey);
  const prefix = fileFormId >>> PREFIX_SHIFT;
  // A master's slot must equal its index in the master list, and only the implied masters have fixed slots.
  if (prefix < masters.length) return implied[prefix] === toPluginKey(masters[prefix].name);

  // The plugin's slot must be at least `masters.length`. The implied masters and its full masters always precede it.
  const fullMasters = masters.filter(({ position }) => plan.plugins[position].isLight === false);
  const precedingPlugins = new Set([...implied, ...fullMasters.map(({ name }) => toPluginKey(name))]);
  return plugin.isLight || precedingPlugins.size >= masters.length;
}
