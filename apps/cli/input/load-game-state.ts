import { readFileSync, statSync } from "node:fs";
import { type AnyRecord, GameState, type LoadOrder, Tes5Error } from "tes5";
import type { StateOptions } from "../options/state.js";

function readStateFile(file: string): Uint8Array {
  try {
    GameState.validateJsonSize(statSync(file).size, file);
    return readFileSync(file);
  } catch (error) {
    if (error instanceof Tes5Error) throw error;
    const { code } = error as NodeJS.ErrnoException;
    const message = code === "ENOENT" ? "The state file does not exist." : `The state file cannot be read (${code}).`;
    throw new Tes5Error("file-unreadable", message, { file });
  }
}

/**
 * Builds the game state from the options. A `--set` fact overrides the same fact in the `--state` file. An alias that is
 * written without a quest belongs to the quest of `line`.
 */
export function loadGameState(
  order: LoadOrder,
  { set = [], state: file, newGame }: StateOptions,
  line?: AnyRecord,
): GameState {
  const state = file === undefined ? GameState.of(order) : GameState.fromJson(order, readStateFile(file), file);
  return (newGame ? state.withNewGame(true) : state).withInRecord(line, ...set);
}
