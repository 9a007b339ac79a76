import type { Command } from "commander";
import { addOutputOptions, createSeparatorOption } from "../../options/output.js";
import { collectValues } from "../../options/parsers.js";
import { addSourceCommand } from "../../options/source.js";
import type { ExportOptions } from "./run.js";

export function declareExportCommand(program: Command): void {
  const command = addSourceCommand(program, "export")
    .description("write a recording script as CSV, with a row for each response and voice type")
    .option("--voice <voice type>", "only this voice type (repeatable)", collectValues)
    .option("--quest <quest>", "only this quest (repeatable)", collectValues)
    .option("--missing", "only rows without audio")
    .option("--since <plugin>", "only rows that need a new recording since this older copy of the plugin")
    .addOption(createSeparatorOption())
    .option("--json", "write JSON instead of CSV");
  addOutputOptions(command, "write to this file instead of standard output").action(
    async (source: string, options: ExportOptions) => (await import("./run.js")).runExport(source, options),
  );
}
