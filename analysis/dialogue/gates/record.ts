import { NO } from "../../../bindings/conditions/index.js";
import type { Line } from "../model/types.js";
import { evaluateTopicExists } from "../selection/validity.js";
import { deduplicate, formatList } from "./format.js";
import { type GateResult, createFailResult, createPassResult } from "./gate.js";

/** Checks that `line` and its topic exist, and reports the winning version. */
export function checkRecord(line: Line): GateResult {
  const { topic, plugin } = line;
  if (line.isDeleted) {
    const fix = `Restore the line in a patch that loads after ${plugin.name}, or disable that plugin.`;
    return createFailResult(`${plugin.name} deletes the line.`, fix, plugin.name);
  }
  if (evaluateTopicExists(topic) === NO) {
    const deletingPlugin = topic.record?.plugin.name;
    return deletingPlugin
      ? createFailResult(
          `${deletingPlugin} deletes its topic ${topic.label}.`,
          "Restore the topic in a later plugin.",
          deletingPlugin,
        )
      : createFailResult(
          `Its topic ${topic.key} does not exist.`,
          "Move the line to a topic that exists.",
          plugin.name,
        );
  }

  const versionPlugins = topic.versions
    .filter((version) => version.line === line)
    .map((version) => version.plugin.name);
  const overriddenPlugins = deduplicate([line.origin, ...versionPlugins]).filter((name) => name !== plugin.name);
  const detail =
    overriddenPlugins.length === 0
      ? `From ${plugin.name}; nothing overrides it.`
      : `The version in ${plugin.name} overrides ${formatList(overriddenPlugins)}.`;
  const unverified = topic.history.warnings.filter((warning) => warning.line === line).map(({ message }) => message);
  const problem = line.record.problem;
  if (!problem) return { ...createPassResult(detail), unverified };
  const fix = "Restore the plugin from an undamaged copy.";
  return { ...createFailResult(`The record is damaged: ${problem.message}`, fix, plugin.name), counts: "warning" };
}
