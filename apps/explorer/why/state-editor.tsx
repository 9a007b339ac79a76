import type { JSX } from "preact";
import { Code } from "../components/code.js";
import { Icon, IconButton } from "../components/icon.js";
import { useBackendQuery } from "../components/use-backend-query.js";
import { NewFact } from "./fact-form.js";
import type { GameStateStore } from "./use-game-state.js";

export function StateEditor({ stateStore }: { readonly stateStore: GameStateStore }): JSX.Element {
  const { stateData, error } = stateStore;
  const invalidFacts = new Set(useBackendQuery((backend) => backend.findInvalidFacts(stateData), [stateData]).value);
  return (
    <section class="state-editor" aria-label="Game state">
      <header class="row">
        <h2 class="grow">Game state</h2>
        <label class="row" title="Every quest, stage, global and faction has its initial value">
          <input
            type="checkbox"
            checked={stateData.newGame}
            onChange={(event) => stateStore.setNewGame(event.currentTarget.checked)}
          />
          New game
        </label>
        <span>
          <IconButton name="upload" label="Load a state file" onClick={stateStore.loadFile} />
          <IconButton name="download" label="Save as a state file" onClick={stateStore.saveFile} />
          <IconButton name="back" label="Clear the game state" onClick={stateStore.clear} />
        </span>
      </header>
      {stateData.facts.length > 0 && (
        <ul>
          {stateData.facts.map((fact) => (
            <li key={fact}>
              <Code>{fact}</Code>
              {invalidFacts.has(fact) && <span class="tag warning">invalid</span>}
              <IconButton name="close" label={`Remove ${fact}`} onClick={() => stateStore.removeFact(fact)} />
            </li>
          ))}
        </ul>
      )}
      {error && (
        <p class="message error" role="alert">
          <Icon name="error" />
          {error}
        </p>
      )}
      <NewFact stateStore={stateStore} />
    </section>
  );
}
