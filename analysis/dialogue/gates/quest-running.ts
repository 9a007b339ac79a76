import type { Evaluator } from "../../conditions/index.js";
import type { Topic } from "../model/types.js";
import { evaluateQuestStart } from "../selection/quest-start.js";
import { type GateResult, createFailResult, createPassResult, createUnknownResult } from "./gate.js";

/** Returns a failure if the quest of `topic` is unset, nonexistent or deleted, otherwise undefined. */
export function checkQuestExists(topic: Topic): GateResult | undefined {
  const { quest } = topic;
  const plugin = topic.record?.plugin.name;
  const createMissingQuestResult = (detail: string): GateResult =>
    createFailResult(detail, `Set the quest (QNAM) of the topic ${topic.label}.`, plugin);
  if (!quest)
    return topic.isUnknown ? undefined : createMissingQuestResult("Its topic has no quest, so the game ignores it.");
  if (!quest.record)
    return quest.isUnknown
      ? undefined
      : createMissingQuestResult(`Its topic references ${quest.key}, which is not a quest.`);
  const deletingPlugin = quest.record.plugin.name;
  return quest.record.isDeleted
    ? createFailResult(
        `${deletingPlugin} deletes the quest ${quest.label}.`,
        "Restore the quest in a later plugin.",
        deletingPlugin,
      )
    : undefined;
}

export function checkQuestRunning(evaluator: Evaluator, topic: Topic): GateResult {
  const { quest } = topic;
  const failure = checkQuestExists(topic);
  if (failure) return failure;
  if (!quest)
    return createUnknownResult(`Its topic is in ${topic.missingMaster}, which is missing, so its quest is not known.`);

  const { running, isStated, lacksStoryNode } = evaluateQuestStart(evaluator, quest);
  const { label, record } = quest;
  const plugin = record?.plugin.name;
  const isStartGameEnabled = record?.questFlags.includes("startGameEnabled");
  const createResult = (detail: string): GateResult => ({ ...running, detail });

  if (isStated) return createResult(`${label} is running in the stated game state.`);
  if (running.verdict === "yes")
    return {
      ...createResult(`${label} is Start Game Enabled.`),
      defaults: evaluator.state.newGame ? [] : [`Nothing has stopped ${label}.`],
    };
  // The aliases gate reports this failure.
  if (running.verdict === "maybe" && isStartGameEnabled && !record!.event && evaluator.isStoppedByAlias(quest.id))
    return createPassResult(`${label} is Start Game Enabled.`);
  if (lacksStoryNode) {
    const detail = `${label} starts only on the event ${record!.event}, and no Story Manager node lists it.`;
    return createFailResult(detail, "Add the quest to a Story Manager quest node, or clear its event.", plugin);
  }
  if (running.verdict === "no" && (isStartGameEnabled || !record || !evaluator.state.newGame)) {
    const fix = `Start it in the game with "startquest ${label}", or state GetQuestRunning(${label})=1.`;
    return { ...running, ...createFailResult(`${label} is not running in this state.`, fix, plugin) };
  }
  if (!record) return createResult(`Its quest ${label} is in a missing master.`);

  const starter = record.event ? `the Story Manager, on the event ${record.event}` : "a script";
  const detail = isStartGameEnabled
    ? `${label} is Start Game Enabled, but ${record.event ? `may wait for the event ${record.event}` : "may have stopped"}.`
    : `${label} is not Start Game Enabled, so it runs only once started by ${starter}.`;
  if (isStartGameEnabled || (record.event && running.verdict === "maybe")) return createResult(detail);
  const fix = record.event
    ? `Let the event start it, or state GetQuestRunning(${label})=1.`
    : "If no script starts it, set Start Game Enabled and generate a SEQ file.";
  return { ...createResult(detail), fix, plugin: plugin! };
}
