import type { Command } from "commander";
import { parsePositiveInteger } from "../../options/parsers.js";
import type { ScanOptions } from "./run.js";

export function declareScanCommand(program: Command): void {
  program
    .command("scan")
    .description("summarize a plugin, or every plugin in a directory, and check its structure")
    .argument("<source...>", "plugins, or a game, Data or mod directory")
    .option("--deep", "also inflate every record and check every subrecord")
    .option("--threads <n>", "the maximum number of threads for --deep (default: one per core)", parsePositiveInteger)
    .option("--json", "print JSON")
    .action(async (sources: string[], options: ScanOptions) => (await import("./run.js")).runScan(sources, options));
}
