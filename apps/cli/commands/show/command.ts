import type { Command } from "commander";
import { RECORD_HELP } from "../../options/help-text.js";
import { addSourceCommand } from "../../options/source.js";
import type { ShowOptions } from "./run.js";

export function declareShowCommand(program: Command): void {
  addSourceCommand(program, "show")
    .description("show one record and the plugins that override it")
    .argument("<record>", RECORD_HELP)
    .option("--from <plugin>", "show this plugin's version instead of the winner")
    .option("--json", "print JSON")
    .action(async (source: string, record: string, options: ShowOptions) =>
      (await import("./run.js")).runShow(source, record, options),
    );
}
