import type { Command } from "commander";
import type { ExploreOptions } from "./run.js";

export function declareExploreCommand(program: Command): void {
  program
    .command("explore")
    .description("open the explorer, a local web page for inspecting mods, and print its path")
    .option("--no-open", "print the path without opening a browser")
    .action(async (options: ExploreOptions) => (await import("./run.js")).runExplore(options));
}
