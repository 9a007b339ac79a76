import type { Command } from "commander";
import { addSourceCommand } from "../../options/source.js";
import type { OrderOptions } from "./run.js";

export function declareOrderCommand(program: Command): void {
  addSourceCommand(program, "order")
    .description("list the load order, with each plugin's slot")
    .option("--json", "print JSON")
    .action(async (source: string, options: OrderOptions) => (await import("./run.js")).runOrder(source, options));
}
