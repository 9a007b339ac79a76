import { Command, CommanderError } from "commander";
import manifest from "tes5/package.json" with { type: "json" };
import { formatErrorMessage } from "../presentation/index.js";
import { enableUserCompileCache } from "./compile-cache.js";
import { declareCommands } from "./declare-commands.js";
import { ExitCode } from "./exit-code.js";
import { flushOutput, printDiagnostic } from "./terminal/output.js";

function reportError(error: unknown): void {
  // Commander prints its own messages. It also throws after --help and --version, with exit code 0.
  if (error instanceof CommanderError && error.exitCode === 0) return;
  process.exitCode = ExitCode.Failure;
  if (!(error instanceof CommanderError)) printDiagnostic(formatErrorMessage(error), "error");
  else if (error.code === "commander.excessArguments") {
    printDiagnostic('Put an argument that has spaces or commas in quotation marks, as in --type "DIAL,INFO".');
  }
}

// Commands import the library dynamically, after this call, so its compiled code is cached between runs.
enableUserCompileCache();

// A consumer such as `head` may close the pipe before the output ends, which is not an error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE" && error.code !== "EOF") {
    process.exitCode = ExitCode.Failure;
    printDiagnostic(`Standard output could not be written in full (${error.message}).`, "error");
  }
  process.exit();
});

const program = new Command("tes5")
  .description("Reads Skyrim plugins and analyzes their dialogue.")
  .version(manifest.version)
  .showHelpAfterError("Add --help for usage.")
  .exitOverride();
declareCommands(program);

try {
  const args = process.argv.slice(2);
  const isQuoted = args.some((argument) => argument.includes('"'));
  await program.parseAsync(isQuoted ? (await import("./input/shell-arguments.js")).repairQuotedDirectory(args) : args, {
    from: "user",
  });
  flushOutput();
} catch (error) {
  reportError(error);
}
