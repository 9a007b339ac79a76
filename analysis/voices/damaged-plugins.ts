import { toPluginKey } from "../../bindings/assets/index.js";
import type { Problem } from "../../bindings/io/index.js";
import type { LoadedPlugin, LoadOrder } from "../../bindings/load-order/index.js";
import { listLoadedPlugins } from "./scope.js";

const PLUGIN_FILE_NAME = /[^\\/]+\.es[mpl]$/i;

/** A plugin of which a part or all could not be read. A report that depends on it is incomplete. */
export interface DamagedPlugin {
  readonly plugin: string;
  /** The first problem by which data was lost. */
  readonly problem: Problem;
}

/** A file that is truncated between two groups is well-formed, so its only problem is a warning. */
const isDataLoss = ({ severity, code }: Problem): boolean => severity === "error" || code === "records-missing";

/**
 * Returns the damaged plugins among `subject` and its masters or, without `subject`, among all plugins. A damaged
 * record is detected when it is first read, so call this last.
 */
export function findDamagedPlugins(order: LoadOrder, subject: LoadedPlugin | undefined): DamagedPlugin[] {
  const unreadablePlugins = order.plan.problems.flatMap((problem) => {
    const plugin = PLUGIN_FILE_NAME.exec(problem.file)?.[0];
    const isUnreadable = plugin !== undefined && order.plugin(plugin)?.missing !== false;
    return isUnreadable && isDataLoss(problem) && problem.code !== "too-many-plugins" ? { plugin, problem } : [];
  });
  const partlyReadPlugins = listLoadedPlugins(order).flatMap(({ name, problems }) => {
    const problem = problems.find(isDataLoss);
    return problem ? { plugin: name, problem } : [];
  });
  const relevantKeys = subject && new Set([subject, ...subject.masters].map(({ name }) => toPluginKey(name)));
  return [...unreadablePlugins, ...partlyReadPlugins].filter(
    ({ plugin }) => relevantKeys?.has(toPluginKey(plugin)) ?? true,
  );
}
