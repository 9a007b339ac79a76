import type { Command } from "commander";
import { RECORD_HELP } from "../../options/help-text.js";
import { addSourceCommand } from "../../options/source.js";
import type { RefsOptions } from "./run.js";

export function declareRefsCommand(program: Command): void {
  addSourceCommand(program, "refs")
    .description("list the records that refer to a record")
    .argument("<record>", RECORD_HELP)
    .option("--json", "print JSON")
    .action(async (source: string, record: string, options: RefsOptions) =>
      (await import("./run.js")).runRefs(source, record, options),
    );
}
