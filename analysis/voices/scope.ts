import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { listSelectedIds, type LoadedPlugin, type LoadOrder, selectVersions } from "../../bindings/load-order/index.js";
import { Tes5Error } from "../../bindings/io/index.js";
import type { DialogueModel, Line } from "../dialogue/index.js";

const DIALOGUE_TYPES = ["QUST", "DLBR", "DIAL", "INFO", "SCEN"] as const;

export interface ScopeOptions {
  /** The plugin to report on. Defaults to the plugin that was opened by name or, if there is none, to all plugins. */
  readonly plugin?: string;
}

/** Returns the plugin that `options` selects, or undefined for all plugins. Throws a `Tes5Error` if it is not loaded. */
export function findSubjectPlugin(order: LoadOrder, options: ScopeOptions): LoadedPlugin | undefined {
  if (options.plugin === undefined) return order.subject;
  const plugin = order.plugin(options.plugin);
  if (!plugin || plugin.missing)
    throw new Tes5Error("unknown-plugin", `No plugin named "${options.plugin}" is loaded.`);
  return plugin;
}

export const listLoadedPlugins = (order: LoadOrder): LoadedPlugin[] => order.plugins.filter((entry) => !entry.missing);

/** Returns the IDs of the quests, branches, topics, lines and scenes that `plugin` adds or overrides. */
export function listDialogueIds(plugin: LoadedPlugin): LoadOrderFormId[] {
  return Array.from(listSelectedIds(selectVersions(plugin, DIALOGUE_TYPES)));
}

/** A set of dialogue records, and the plugins whose files a report on them covers. */
export class Scope {
  /** The lines in scope, without deleted ones. */
  readonly lines: readonly Line[];

  /** Without `ids`, every record is in scope. */
  constructor(
    model: DialogueModel,
    readonly plugins: readonly LoadedPlugin[],
    readonly ids?: ReadonlySet<LoadOrderFormId>,
  ) {
    this.lines = model.lines.filter((line) => !line.isDeleted && this.has(line));
  }

  has({ id }: { readonly id: LoadOrderFormId }): boolean {
    return this.ids?.has(id) ?? true;
  }
}

/** Returns the records that `plugins` add or override. Without `plugins`, returns all records. */
export function createScope(model: DialogueModel, plugins?: readonly LoadedPlugin[]): Scope {
  const loadedPlugins = listLoadedPlugins(model.order);
  return plugins && plugins.length < loadedPlugins.length
    ? new Scope(model, plugins, new Set(plugins.flatMap(listDialogueIds)))
    : new Scope(model, loadedPlugins);
}

export function resolveScope(model: DialogueModel, options: ScopeOptions): Scope {
  const plugin = findSubjectPlugin(model.order, options);
  return createScope(model, plugin && [plugin]);
}
