import { type Command, Option } from "commander";
import type { Edition } from "tes5";

/** The options of every command that opens a source. */
export interface SourceOptions {
  readonly data?: string;
  readonly plugins?: string;
  readonly profile?: string;
  readonly language?: string;
  readonly edition?: Edition;
  readonly verbose?: boolean;
}

/** Adds the command `name` to `program`, with a source as its first argument and the options of `openSource`. */
export function addSourceCommand(program: Command, name: string): Command {
  const edition = new Option("--edition <edition>", "LE, SE or VR (default: detected from the game's files)");
  return program
    .command(name)
    .argument("<source>", "a plugin, a game or Data directory, or a Mod Organizer 2 instance")
    .optionsGroup("Source options:")
    .option("--data <directory>", "the game directory, Data directory or Mod Organizer instance with the masters")
    .option("--plugins <file>", "the plugins.txt to use (default: the game's or the profile's)")
    .option("--profile <name>", "the Mod Organizer profile (default: the selected one)")
    .option("--language <name>", "the language of text, such as french (default: the game's, or english)")
    .addOption(edition.argParser((text) => text.toUpperCase()))
    .option("--verbose", "list every problem in the source (default: the first few of each kind)")
    .optionsGroup("Options:");
}
