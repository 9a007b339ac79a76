// Detects the voice files that must be recorded again, by comparing a plugin with an older version of it.

import { toPluginKey } from "../../bindings/assets/index.js";
import { createSinglePluginPlan } from "../../bindings/discovery/index.js";
import { type LoadedPlugin, LoadOrder } from "../../bindings/load-order/index.js";
import { type FileInput, Tes5Error } from "../../bindings/io/index.js";
import { type Dialogue, normalizeSearchText, openDialogue } from "../dialogue/index.js";
import { UNKNOWN_VOICE_TYPE } from "./voice-set.js";
import { listPlayingLines } from "./spoken-lines.js";
import { LineVoiceResolver } from "./line-voice-resolver.js";
import { type RequiredVoiceFile, getResponseText } from "./required-voice-files.js";

/** Why a voice file must be recorded. A changed file name, note or emotion does not count: the audio is reusable. */
export type Change = "new" | "reworded" | "new voice type";

/** Opens the plugins that precede the plugin in `order`, followed by `input` under the plugin's current name. */
async function openOlderVersion(
  order: LoadOrder,
  { name, position }: LoadedPlugin,
  input: FileInput,
): Promise<Dialogue> {
  const { language, edition } = order.plan;
  const older = await createSinglePluginPlan(input, { language, edition });
  const earlierPlugins = order.plan.plugins.slice(0, position);
  const loadedPluginKeys = new Set([name, ...earlierPlugins.map((plugin) => plugin.name)].map(toPluginKey));
  const droppedMasters = older.plugins.filter(
    (plugin) => !plugin.file && !loadedPluginKeys.has(toPluginKey(plugin.name)),
  );
  const subject = { ...older.subject!, name };
  const plan = { ...order.plan, plugins: [...earlierPlugins, ...droppedMasters, subject], subject };

  // If the older version's text is incomplete, every line would be reported as changed.
  const problem = [...subject.file!.problems, ...older.problems].find(
    ({ severity, code }) => severity === "error" || code.startsWith("strings-"),
  );
  if (problem) throw new Tes5Error(problem.code, problem.message, problem);
  return openDialogue(new LoadOrder(plan), { assets: false });
}

/** Returns a function that gives the change to a voice file since the older version `input`, or undefined if none. */
export async function createChangeDetector(
  { order }: Dialogue,
  plugin: LoadedPlugin,
  input: FileInput,
): Promise<(requiredFile: RequiredVoiceFile) => Change | undefined> {
  const older = await openOlderVersion(order, plugin, input);
  const voiceResolver = new LineVoiceResolver(older);
  return (requiredFile) => {
    const line = older.model.findLine(older.order.idOf(requiredFile.file.line.key));
    const response =
      line?.responseSource === line
        ? line?.record.responses.find(({ number }) => number === requiredFile.file.number)
        : undefined;
    if (!line || line.isDeleted || !response || response.sound) return "new";
    if (normalizeSearchText(String(response.text ?? "")) !== normalizeSearchText(getResponseText(requiredFile)))
      return "reworded";
    if (requiredFile.voice === UNKNOWN_VOICE_TYPE) return undefined;
    const voice = older.order.idOf(order.keyOf(requiredFile.voice));
    const referringLines = listPlayingLines(older.model, line);
    return referringLines.some((referringLine) => voiceResolver.resolveLine(referringLine).voices.has(voice))
      ? undefined
      : "new voice type";
  };
}
