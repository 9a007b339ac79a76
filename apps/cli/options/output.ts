import { type Command, Option } from "commander";

export interface OutputOptions {
  readonly out?: string;
  readonly force?: boolean;
}

export function createForceOption(): Option {
  return new Option("--force", "replace an existing file that is not an earlier output of this command");
}

export function addOutputOptions(command: Command, description: string): Command {
  return command.option("--out <file>", description).addOption(createForceOption());
}

export function createSeparatorOption(): Option {
  return new Option("--separator <character>", "the field separator; Excel expects ; in locales with a decimal comma")
    .choices([",", ";"])
    .default(",");
}
