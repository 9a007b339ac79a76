import "tes5";
import { createLoadPlan } from "../../../bindings/discovery/plan-load-order.js";
import type { LoadPlan, SourceOptions } from "../../../bindings/discovery/plan.js";
import {
  type BuiltPlugin,
  buildKeyword,
  buildPlugin,
  type PluginOptions,
  buildRecord,
  encodeTextSubrecord,
} from "../../../scripts/builder/index.js";

export { createLoadPlan };

export const buildEmptyPlugin = (name: string, masters: string[] = [], options: PluginOptions = {}) =>
  buildPlugin(name, [buildKeyword(`Of${name.replace(/\W/g, "")}`)], { masters, ...options });

/** A localized master whose string 1 is `text`. */
export const buildLocalizedPlugin = (name: string, text: string | Uint8Array, language?: string) =>
  buildPlugin(name, [buildRecord("MISC", "Thing", [encodeTextSubrecord("FULL", text)])], {
    master: true,
    localized: true,
    language,
  });

export const toPluginFiles = (...plugins: BuiltPlugin[]) => Object.assign({}, ...plugins.map(({ files }) => files));
export const toStringTableFiles = ({ name, files }: BuiltPlugin) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => path !== name));

export const createPlanWithList = (plugins: BuiltPlugin[], list: string | Uint8Array, options?: SourceOptions) =>
  createLoadPlan([...plugins, { name: "Plugins.txt", data: Buffer.from(list) }], options);

/** Formats the load order as one line, with the plugins that are not loaded in brackets. */
export const getPluginNames = ({ plugins }: LoadPlan) =>
  plugins.map(({ name, file }) => (file ? name : `[${name}]`)).join(" ");
export const getProblemCodes = ({ problems }: LoadPlan) => problems.map(({ code }) => code);
export const getLocalizedText = ({ plugins }: LoadPlan) => plugins[0].strings?.getTable("STRINGS")?.get(1);
