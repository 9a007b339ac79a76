import type { LoadOrder, LoadedPlugin } from "tes5";

/** Returns the plugins of `order` that are not missing or, if `name` is set, only the one with that name. */
export function getLoadedPlugins(order: LoadOrder, name?: string): LoadedPlugin[] {
  return order.plugins.filter((plugin): plugin is LoadedPlugin => !plugin.missing && (!name || plugin.name === name));
}
