import type { DialogueModel, Line, Topic } from "../dialogue/index.js";

/** Whether a script or a package references `topic`. Either can make an actor say it, even if it holds shared infos. */
export const isSpokenByScript = (model: DialogueModel, topic: Topic): boolean =>
  model.scriptReferences.findReferences(topic).length > 0;

/** Returns the lines for which the game plays the responses of `line`: itself, or for a shared info those that use it. */
export function listPlayingLines(model: DialogueModel, line: Line): readonly Line[] {
  if (line.topic.kind !== "shared") return [line];
  const users = model.getSharedInfoUsers(line);
  return isSpokenByScript(model, line.topic) ? [line, ...users] : users;
}
