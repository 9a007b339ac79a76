import type { Command } from "commander";
import { addSourceCommand } from "../../options/source.js";
import type { TopicOptions } from "./run.js";

export function declareTopicCommand(program: Command): void {
  addSourceCommand(program, "topic")
    .description("list a topic's lines in the game's order, with the plugins that added, moved or overrode each")
    .argument("<topic>", "the editor ID, form key or FormID of the topic or one of its lines, or part of its prompt")
    .option("--json", "print JSON")
    .action(async (source: string, topic: string, options: TopicOptions) =>
      (await import("./run.js")).runTopic(source, topic, options),
    );
}
