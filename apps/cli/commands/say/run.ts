import { openDialogue } from "tes5";
import { loadGameState } from "../../input/load-game-state.js";
import { openSource } from "../../input/open-source.js";
import type { SourceOptions } from "../../options/source.js";
import type { StateOptions } from "../../options/state.js";
import { printJson } from "../../terminal/output.js";
import { printSayResult } from "./print.js";

export interface SayOptions extends SourceOptions, StateOptions {
  readonly quest?: string;
  readonly all?: boolean;
  readonly inBranch?: string;
  readonly json?: boolean;
}

export async function runSay(source: string, npc: string, options: SayOptions): Promise<void> {
  const order = await openSource(source, options, { isOnDemand: true });
  const { quest, inBranch } = options;
  const result = (await openDialogue(order, { assets: false })).say(npc, {
    quest,
    inBranch,
    state: loadGameState(order, options),
    dependsOn: options.json ?? false,
  });
  if (options.json) printJson(result);
  else printSayResult(result, options.all === true || quest !== undefined, order.subject?.name);
}
