import { type Command, Option } from "commander";
import { addOutputOptions, createSeparatorOption } from "../../options/output.js";
import { collectListItems } from "../../options/parsers.js";
import { addSourceCommand } from "../../options/source.js";
import type { TableOptions } from "./run.js";

export function declareTableCommand(program: Command): void {
  const command = addSourceCommand(program, "table")
    .description("print some fields of every record of a type")
    .argument("<type>", "a record type such as WEAP, or several such as WEAP,ARMO", collectListItems)
    .option("--fields <paths>", "the fields, such as editorId,name,model.path; omit it to list them", collectListItems)
    .addOption(new Option("--format <format>", "the output format").choices(["csv", "json", "arrow"]).default("csv"))
    .addOption(new Option("--json", "print JSON").implies({ format: "json" }))
    .addOption(createSeparatorOption());
  addOutputOptions(command, "write to this file instead of standard output").action(
    async (source: string, types: string[], options: TableOptions) =>
      (await import("./run.js")).runTable(source, types, options),
  );
}
