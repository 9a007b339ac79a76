import type { Command } from "commander";
import { parsePositiveInteger } from "../../options/parsers.js";
import { addSourceCommand } from "../../options/source.js";
import type { SearchOptions } from "./run.js";

export function declareSearchCommand(program: Command): void {
  addSourceCommand(program, "search")
    .description("find lines by text, voice type, speaker, quest or condition, and list their voice files")
    .argument("[text]", "part of a response or a prompt, an editor ID or a voice file name")
    .option("--voice <voice type>", "only lines for this voice type")
    .option("--speaker <npc>", "only lines intended for this NPC")
    .option("--quest <quest>", "only lines of this quest")
    .option("--condition <text>", 'only lines with a condition that contains this text, such as "GetStage(MQ101)"')
    .option("--limit <n>", "the maximum number of lines (default: 50, or no limit with --json)", parsePositiveInteger)
    .option("--json", "print JSON")
    .action(async (source: string, text: string | undefined, options: SearchOptions) =>
      (await import("./run.js")).runSearch(source, text, options),
    );
}
