// Results are buffered and written to standard output. Diagnostics are written to standard error.

import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import type { Problem } from "tes5/scan";
import { formatSeverity, stderrColors } from "./colors.js";
import { escapeText, escapeWorkflowCommands } from "./escape.js";
import { toJson } from "./json.js";

const FLUSH_LENGTH = 64 * 1024;
/** Starts each line of a diagnostic after the first, so that a line break in a plugin's text cannot start one. */
const CONTINUATION_PREFIX = "  | ";
let outputBuffer = "";

/** For a file, `process.stdout` ignores a short write, which is how a disk that fills up is first reported. */
const isFileOutput = !process.stdout.isTTY && fstatSync(process.stdout.fd).isFile();

function writeOutput(chunk: string | Uint8Array): void {
  if (!isFileOutput) return void process.stdout.write(chunk);
  try {
    writeFileSync(process.stdout.fd, chunk);
  } catch (error) {
    process.stdout.emit("error", error);
  }
}

/** Appends `line` to the results. The caller must pass any text from an input file through `escapeText`. */
export function printLine(line = ""): void {
  printWorkflowCommand(escapeWorkflowCommands(line));
}

/** Like `printLine`, for a line that a CI runner is meant to execute. */
export function printWorkflowCommand(line: string): void {
  outputBuffer += `${line}\n`;
  if (outputBuffer.length >= FLUSH_LENGTH) flushOutput();
}

export function printLines(lines: Iterable<string>): void {
  for (const line of lines) printLine(line);
}

export function printJson(value: unknown): void {
  printLine(toJson(value));
}

/** Writes output of any size, waiting for the reader so that memory stays bounded. */
export async function printChunks(
  chunks: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  flushOutput();
  for await (const chunk of chunks) {
    writeOutput(typeof chunk === "string" ? escapeWorkflowCommands(chunk) : chunk);
    if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
  }
}

export function flushOutput(): void {
  const text = outputBuffer;
  outputBuffer = "";
  if (text !== "") writeOutput(text);
}

/** Escapes `message` and writes it to standard error, after the results printed so far. */
export function printDiagnostic(message: string, severity?: Problem["severity"]): void {
  flushOutput();
  const prefix = severity ? `${formatSeverity(severity, stderrColors)} ` : "";
  const lines = message.split(/\n */).map(escapeText);
  process.stderr.write(escapeWorkflowCommands(`${prefix}${lines.join(`\n${CONTINUATION_PREFIX}`)}\n`));
}
