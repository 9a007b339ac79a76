import { type Command, Option } from "commander";
import { collectListItems, collectValues } from "../../options/parsers.js";
import { addSourceCommand } from "../../options/source.js";
import type { LintOptions } from "./run.js";

/** Splits `value` as a list, unless it contains a plugin name, which may itself contain commas and spaces. */
function collectIgnoreFilters(value: string, previousFilters: string[] = []): string[] {
  return (/\.es[mpl]|\[/i.test(value) ? collectValues : collectListItems)(value, previousFilters);
}

export function declareLintCommand(program: Command): void {
  addSourceCommand(program, "lint")
    .description("find dialogue that cannot work")
    .option("--ignore <filter>", "a rule's code, a record, a plugin, or CODE:RECORD (repeatable)", collectIgnoreFilters)
    .option("--all", "show every finding (default: the first few of each rule)")
    .addOption(
      new Option("--format <format>", "the output format; github prints workflow annotations")
        .choices(["text", "json", "github"])
        .default("text"),
    )
    .addOption(new Option("--json", "print JSON").implies({ format: "json" }))
    .action(async (source: string, options: LintOptions) => (await import("./run.js")).runLint(source, options));
}
