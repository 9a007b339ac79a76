import type { Dialogue } from "tes5";
import { getDisplayText } from "../../presentation/index.js";
import { getQuestTopics } from "./quests.js";

export type SpeakerSuggestion = readonly [label: string, description: string];

const MAX_SUGGESTIONS = 40;

/**
 * Returns the likeliest speakers of the quest's lines, followed by all actors and voice types unless `input` is empty.
 * Only suggestions that contain `input` are included.
 */
export function suggestSpeakers(dialogue: Dialogue, quest: string, input: string): SpeakerSuggestion[] {
  const searchText = input.trim().toLowerCase();
  const suggestions = new Map([["any", "Any speaker"]]);
  for (const { lines } of getQuestTopics(dialogue, quest)) {
    for (const line of lines) {
      const { speaker } = dialogue.findLikeliestSpeaker(line);
      if (!suggestions.has(speaker.label))
        suggestions.set(speaker.label, dialogue.evaluator.speakers.getDisplayName(speaker) ?? "");
    }
  }
  for (const type of searchText === "" ? [] : (["NPC_", "TACT", "VTYP"] as const)) {
    for (const record of dialogue.order.records(type))
      suggestions.set(record.editorId || record.key, getDisplayText(record) ?? record.title);
  }
  return [...suggestions]
    .filter((suggestion) => suggestion.join("\n").toLowerCase().includes(searchText))
    .slice(0, MAX_SUGGESTIONS);
}
