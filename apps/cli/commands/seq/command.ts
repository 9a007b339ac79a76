import type { Command } from "commander";
import { createForceOption } from "../../options/output.js";
import { addSourceCommand } from "../../options/source.js";
import type { SeqOptions } from "./run.js";

export function declareSeqCommand(program: Command): void {
  addSourceCommand(program, "seq")
    .description("write a plugin's SEQ file, which the dialogue of Start Game Enabled quests requires")
    .option("--out <file>", "a file or a directory (default: the Seq directory next to the plugin)")
    .addOption(createForceOption())
    .option("--json", "print JSON")
    .action(async (source: string, options: SeqOptions) => (await import("./run.js")).runSeq(source, options));
}
