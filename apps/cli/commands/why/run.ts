import { openDialogue } from "tes5";
import { loadGameState } from "../../input/load-game-state.js";
import { openSource } from "../../input/open-source.js";
import type { SourceOptions } from "../../options/source.js";
import type { StateOptions } from "../../options/state.js";
import { printJson } from "../../terminal/output.js";
import { printWhyResult } from "./print.js";

export interface WhyOptions extends SourceOptions, StateOptions {
  readonly speaker?: string;
  readonly inBranch?: string;
  readonly json?: boolean;
}

export async function runWhy(source: string, line: string, options: WhyOptions): Promise<void> {
  const order = await openSource(source, options, { isOnDemand: true });
  const { speaker, inBranch } = options;
  const dialogue = await openDialogue(order);
  const foundLine = dialogue.findLine(line);
  const state = loadGameState(order, options, foundLine.record);
  const result = dialogue.why(foundLine, { speaker, inBranch, state });
  if (options.json) printJson(result);
  else printWhyResult(result);
}
