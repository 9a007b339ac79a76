import type { Command } from "commander";
import { IN_BRANCH_HELP, SPEAKER_HELP } from "../../options/help-text.js";
import { addSourceCommand } from "../../options/source.js";
import { addStateOptions } from "../../options/state.js";
import type { SayOptions } from "./run.js";

export function declareSayCommand(program: Command): void {
  const command = addSourceCommand(program, "say")
    .description("show what an NPC can say: greeting, menu, replies, barks and scenes")
    .argument("<npc>", SPEAKER_HELP)
    .option("--quest <quest>", "only the conversations of this quest, without truncation")
    .option("--all", "do not truncate the output")
    .option("--in-branch <branch>", IN_BRANCH_HELP)
    .option("--json", "print JSON");
  addStateOptions(command).action(async (source: string, npc: string, options: SayOptions) =>
    (await import("./run.js")).runSay(source, npc, options),
  );
}
