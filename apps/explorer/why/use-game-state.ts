import { useRef, useState } from "preact/hooks";
import { chooseFiles, downloadFile } from "../files.js";
import { formatErrorMessage } from "../../presentation/index.js";
import type { Connection } from "../opening/connect.js";
import type { GameStateData } from "../backend/game-state-resolver.js";

/** The game state that the user edits. Each update resolves to whether it was accepted. */
export interface GameStateStore {
  readonly stateData: GameStateData;
  /** The error message of the last update, if it was rejected. */
  readonly error: string | undefined;
  setFacts(facts: readonly string[]): Promise<boolean>;
  removeFact(fact: string): Promise<boolean>;
  setNewGame(newGame: boolean): Promise<boolean>;
  clear(): Promise<boolean>;
  loadFile(): Promise<void>;
  saveFile(): Promise<void>;
}

const EMPTY_STATE: GameStateData = { newGame: false, facts: [] };

export function useGameState(backend: Connection["backend"]): GameStateStore {
  const [stateData, setStateData] = useState(EMPTY_STATE);
  const [error, setError] = useState<string>();
  const latestState = useRef(EMPTY_STATE);

  async function updateState(
    update: (stateData: GameStateData) => GameStateData | Promise<GameStateData>,
  ): Promise<boolean> {
    try {
      const previousState = latestState.current;
      const nextState = await update(previousState);
      // Another update completed while the worker validated this one. Retry, so that neither is lost.
      if (latestState.current !== previousState) return await updateState(update);
      setStateData((latestState.current = nextState));
      setError(undefined);
      return true;
    } catch (error) {
      setError(formatErrorMessage(error));
      return false;
    }
  }

  return {
    stateData,
    error,
    setFacts: (facts) => updateState((stateData) => backend.addFacts(stateData, facts)),
    removeFact: (fact) =>
      updateState((stateData) => ({ ...stateData, facts: stateData.facts.filter((candidate) => candidate !== fact) })),
    setNewGame: (newGame) => updateState((stateData) => ({ ...stateData, newGame })),
    clear: () => updateState(() => EMPTY_STATE),
    async loadFile() {
      const [file] = await chooseFiles({ accept: ".json" });
      if (file) await updateState(() => backend.readStateFile(file));
    },
    saveFile: async () => downloadFile("state.json", await backend.createStateFile(stateData)),
  };
}
