import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Code } from "../components/code.js";
import type { GameStateStore } from "./use-game-state.js";

/** Splits a fact in the library's format into function call, comparison operator and value. */
const FACT_PATTERN = /^(.*?)([<>!]?=|[<>])([^=<>]*)$/s;

/** A form that sets a suggested fact. The user can edit the value first. */
export function SuggestedFact({
  fact,
  stateStore,
}: {
  readonly fact: string;
  readonly stateStore: GameStateStore;
}): JSX.Element {
  const [, functionCall, operator, suggestedValue] = FACT_PATTERN.exec(fact)!;
  const [value, setValue] = useState(suggestedValue);
  function onSubmit(event: Event): void {
    event.preventDefault();
    void stateStore.setFacts([functionCall + operator + value]);
  }
  return (
    <form class="fact" onSubmit={onSubmit}>
      <Code>{functionCall}</Code>
      <code>{operator}</code>
      <input
        aria-label={`Value of ${functionCall}`}
        required
        value={value}
        onInput={(event) => setValue(event.currentTarget.value)}
      />
      <button class="button" aria-label={`Set ${functionCall}`}>
        Set{" "}
      </button>
    </form>
  );
}

export function NewFact({ stateStore }: { readonly stateStore: GameStateStore }): JSX.Element {
  const [fact, setFact] = useState("");
  async function onSubmit(event: Event): Promise<void> {
    event.preventDefault();
    if (await stateStore.setFacts([fact])) setFact("");
  }
  return (
    <form class="row" onSubmit={onSubmit}>
      <input
        class="grow"
        aria-label="New fact"
        placeholder="A fact, such as GetStage(MQ101)=20"
        spellcheck={false}
        required
        value={fact}
        onInput={(event) => setFact(event.currentTarget.value)}
      />
      <button class="button">Add</button>
    </form>
  );
}
