import type { JSX } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { Select } from "../components/form-controls.js";
import { useBackendQuery } from "../components/use-backend-query.js";
import { navigate, useRoute } from "../route.js";
import type { GameStateStore } from "../why/use-game-state.js";
import type { QuestOutline } from "../backend/quests.js";

export function SpeakerField({ quest }: { readonly quest: string }): JSX.Element {
  const listId = useId();
  const { speaker = "" } = useRoute();
  const [inputText, setInputText] = useState(speaker);
  // A deferred effect could run after the first keystroke, and erase it.
  useLayoutEffect(() => setInputText(speaker), [speaker]);
  const [hasBeenFocused, setHasBeenFocused] = useState(false);
  const suggestions =
    useBackendQuery(
      (backend) => (hasBeenFocused ? backend.suggestSpeakers(quest, inputText) : undefined),
      [inputText, hasBeenFocused],
    ).value ?? [];
  const selectSpeaker = (text: string): void => navigate({ speaker: text.trim() });

  function onInput(text: string): void {
    setInputText(text);
    if (text === "") selectSpeaker(text);
  }

  return (
    <label class="labelled">
      Speaker
      <input
        type="search"
        list={listId}
        placeholder="Likeliest per line"
        spellcheck={false}
        value={inputText}
        onFocus={() => setHasBeenFocused(true)}
        onInput={(event) => onInput(event.currentTarget.value)}
        onChange={(event) => selectSpeaker(event.currentTarget.value)}
        // Firefox does not always fire `change` for Enter in a field with suggestions.
        onKeyDown={(event) => event.key === "Enter" && selectSpeaker(event.currentTarget.value)}
      />
      <datalist id={listId}>
        {suggestions.map(([label, description]) => (
          <option value={label} label={description} />
        ))}
      </datalist>
    </label>
  );
}

/** Sets the stage as a `GetStage` fact, so that it is saved with the game state. */
export function StageSelect({
  outline: { label, stages },
  stateStore,
}: {
  readonly outline: QuestOutline;
  readonly stateStore: GameStateStore;
}): JSX.Element | null {
  if (stages.length === 0) return null;
  const functionCall = `GetStage(${label})`;
  const fact = stateStore.stateData.facts.find((candidate) => candidate.startsWith(functionCall));
  const selectedComparison = fact?.slice(functionCall.length);
  const comparisons = new Set([
    ...stages.map((stage) => `=${stage}`),
    ...(selectedComparison ? [selectedComparison] : []),
  ]);
  return (
    <label class="labelled">
      Stage
      <Select
        label="Stage"
        emptyLabel="Unknown"
        value={selectedComparison}
        options={Array.from(comparisons, (comparison) => [comparison, comparison.replace(/^=/, "")])}
        onChange={(comparison) =>
          comparison ? stateStore.setFacts([functionCall + comparison]) : stateStore.removeFact(fact!)
        }
      />
    </label>
  );
}
