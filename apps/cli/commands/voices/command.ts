import type { Command } from "commander";
import { addSourceCommand } from "../../options/source.js";
import type { VoicesOptions } from "./run.js";

export function declareVoicesCommand(program: Command): void {
  addSourceCommand(program, "voices")
    .description("find missing, misnamed, damaged and orphaned voice files")
    .option("--all", "show every file (default: the first few of each kind)")
    .option("--json", "print JSON")
    .action(async (source: string, options: VoicesOptions) => (await import("./run.js")).runVoices(source, options));
}
