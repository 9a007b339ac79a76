import { type Plugin, TypedPlugin } from "../records/index.js";
import { type FileInput, toByteSource } from "../io/index.js";
import {
  createLoadPlan,
  createSinglePluginPlan,
  type LoadOrderSource,
  type SourceOptions,
} from "../discovery/index.js";
import { LoadOrder } from "./load-order.js";
import type { OpenRawOptions } from "./open-raw-plugin.js";

export type OpenOptions = OpenRawOptions & Pick<SourceOptions, "data" | "language">;

/**
 * Opens one plugin with its string tables but without its masters, so links resolve only to its own records. Rejects
 * with a `Tes5Error` if `input` is not a Skyrim plugin.
 */
export async function openPlugin(input: FileInput, { name, ...options }: OpenOptions = {}): Promise<Plugin> {
  const plan = await createSinglePluginPlan(name === undefined ? input : toByteSource(input, name), options);
  const file = plan.subject!.file!;
  for (const problem of [...plan.problems, ...(plan.assets?.problems ?? [])]) file.reportProblem(problem);
  return new TypedPlugin(file, { codePage: plan.codePage, strings: plan.subject!.strings });
}

/**
 * Opens a plugin with its masters, a game or Data directory, a Mod Organizer 2 instance, or a list of files. Missing
 * and damaged files are reported in `problems`. Rejects with a `Tes5Error` if no plugin can be loaded, an option is
 * invalid, or the requested plugin, list or profile cannot be read.
 */
export async function openLoadOrder(source: LoadOrderSource, options?: SourceOptions): Promise<LoadOrder> {
  return new LoadOrder(await createLoadPlan(source, options));
}
