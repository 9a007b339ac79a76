import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { findDataDirectory, isPluginName, Tes5Error, type WorkOptions } from "tes5/scan";
import { ExitCode } from "../../exit-code.js";
import { getFileSize, isDirectory } from "../../input/paths.js";
import { listReadFailures } from "../../input/read-failures.js";
import { expandWildcards } from "../../input/shell-arguments.js";
import { escapeText } from "../../terminal/escape.js";
import { printJson } from "../../terminal/output.js";
import { createProgressBar } from "../../terminal/progress.js";
import { printScanResults } from "./print.js";
import { createFailedResult, scanFile, type ScanResult } from "./scan-file.js";

export interface ScanOptions {
  readonly deep?: boolean;
  readonly threads?: number;
  readonly json?: boolean;
}

/** Expands a directory to its plugins. Any other path is returned unchanged, and `openPlugin` reports it if invalid. */
function expandSource(source: string): string[] {
  if (!isDirectory(source)) return [source];
  const dataDirectory = findDataDirectory(source);
  const names = readdirSync(dataDirectory)
    .filter(isPluginName)
    .sort((a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1));
  if (names.length > 0) return names.map((name) => join(dataDirectory, name));
  throw new Tes5Error("no-plugins", "The directory contains no .esp, .esm or .esl file.", { file: dataDirectory });
}

export async function runScan(sources: readonly string[], { deep, threads, json }: ScanOptions): Promise<void> {
  const files = sources.flatMap(expandWildcards).flatMap(expandSource);
  const isSingleFile = sources.length === 1 && files[0] === sources[0];
  const totalBytes = files.reduce((sum, file) => sum + getFileSize(file), 0);
  const results: ScanResult[] = [];
  const bar = createProgressBar();

  try {
    let completedBytes = 0;
    for (const file of files) {
      const reportProgress = (fileBytes: number): void =>
        bar.update((completedBytes + fileBytes) / totalBytes, escapeText(basename(file)));
      const deepScanOptions: WorkOptions = { threads, onProgress: ({ bytesDone }) => reportProgress(bytesDone) };
      const result = await scanFile(file, deep ? deepScanOptions : undefined).catch((error: unknown) => {
        // With several files, one that cannot be opened is reported as a problem and the scan continues.
        if (isSingleFile || !(error instanceof Tes5Error) || !error.problem) throw error;
        return createFailedResult(file, error.problem, deep);
      });
      results.push(result);
      reportProgress(result.bytes);
      completedBytes += result.bytes;
      // Yields to the event loop, so that the progress bar can load and redraw.
      if (process.stderr.isTTY) await setImmediate();
    }
  } finally {
    bar.stop();
  }

  if (json) printJson(results);
  else printScanResults(results);
  if (results.some(({ problems }) => listReadFailures(problems).length > 0)) process.exitCode = ExitCode.ErrorsFound;
}
