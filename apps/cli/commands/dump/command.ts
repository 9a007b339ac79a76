import type { Command } from "commander";
import { createForceOption } from "../../options/output.js";
import { collectListItems } from "../../options/parsers.js";
import { addSourceCommand } from "../../options/source.js";
import type { DumpOptions } from "./run.js";

export function declareDumpCommand(program: Command): void {
  addSourceCommand(program, "dump")
    .description("print every record as a line of JSON")
    .option("--type <types>", "only these record types, such as DIAL,INFO (repeatable)", collectListItems)
    .option("--outdir <directory>", "write one file for each type, such as INFO.jsonl")
    .addOption(createForceOption())
    .option("--json", "no effect: the output is always JSON Lines")
    .action(async (source: string, options: DumpOptions) => (await import("./run.js")).runDump(source, options));
}
