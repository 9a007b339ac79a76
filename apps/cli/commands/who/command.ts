import type { Command } from "commander";
import { LINE_HELP } from "../../options/help-text.js";
import { addSourceCommand } from "../../options/source.js";
import { addStateOptions } from "../../options/state.js";
import type { WhoOptions } from "./run.js";

export function declareWhoCommand(program: Command): void {
  const command = addSourceCommand(program, "who")
    .description("list the speakers that meet a line's conditions, by voice type")
    .argument("<line>", LINE_HELP)
    .option("--all", "list every speaker, without truncation")
    .option("--json", "print JSON");
  addStateOptions(command).action(async (source: string, line: string, options: WhoOptions) =>
    (await import("./run.js")).runWho(source, line, options),
  );
}
