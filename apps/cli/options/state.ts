import type { Command } from "commander";
import { collectValues } from "./parsers.js";

/** The options of every command that evaluates conditions. */
export interface StateOptions {
  readonly set?: readonly string[];
  readonly state?: string;
  readonly newGame?: boolean;
}

/** Adds the options of `loadGameState` to `command`. */
export function addStateOptions(command: Command): Command {
  return command
    .optionsGroup("Game state (default: only what the plugins determine):")
    .option("--set <fact>", 'set a fact, such as "GetStage(MQ101)=20" (repeatable)', collectValues)
    .option("--state <file>", "read facts from a JSON file")
    .option("--new-game", "use the values of a new game for all other facts");
}
