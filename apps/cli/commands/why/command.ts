import type { Command } from "commander";
import { IN_BRANCH_HELP, LINE_HELP, SPEAKER_HELP } from "../../options/help-text.js";
import { addSourceCommand } from "../../options/source.js";
import { addStateOptions } from "../../options/state.js";
import type { WhyOptions } from "./run.js";

export function declareWhyCommand(program: Command): void {
  const command = addSourceCommand(program, "why")
    .description("explain whether a line can be said, by checking each requirement (gate)")
    .argument("<line>", LINE_HELP)
    .option("--speaker <npc>", `${SPEAKER_HELP} (default: the most likely speaker)`)
    .option("--in-branch <branch>", IN_BRANCH_HELP)
    .option("--json", "print JSON");
  addStateOptions(command).action(async (source: string, line: string, options: WhyOptions) =>
    (await import("./run.js")).runWhy(source, line, options),
  );
}
