// The only writer of files. Each file is written under a temporary name beside its target, and all are renamed at the
// end, so a failure or a signal leaves the earlier files as they were.

import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type LoadOrder, Tes5Error } from "tes5";
import { type OutputKind, type OverwriteOptions, requireCompleteInput, resolveOutputPath } from "./overwrite-rules.js";

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

export interface OutputFile {
  readonly path: string;
  readonly chunks: Chunks;
}

type Rename = readonly [from: string, to: string];

const TERMINATION_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"] as const;

export function writeOutputFile(
  file: OutputFile,
  kind: OutputKind,
  order: LoadOrder,
  options: OverwriteOptions,
): Promise<void> {
  return writeOutputFiles([file], [], kind, order, options);
}

/** Writes `files` and removes `obsoletePaths`, or else changes nothing. `order` is what the contents are read from. */
export async function writeOutputFiles(
  files: readonly OutputFile[],
  obsoletePaths: readonly string[],
  kind: OutputKind,
  order: LoadOrder,
  options: OverwriteOptions,
): Promise<void> {
  using temporaryFiles = new TemporaryFiles();
  let currentPath = "";
  try {
    const targets = files.map(({ path }) => resolveOutputPath((currentPath = path), kind, options));
    const renames: Rename[] = [];
    for (const [index, { path, chunks }] of files.entries()) {
      currentPath = path;
      renames.push([temporaryFiles.createPath(targets[index]), targets[index]]);
      await writeChunks(renames[index][0], chunks);
    }

    const existingPaths = [...targets, ...obsoletePaths].filter((path) => existsSync(path));
    if (existingPaths.length > 0) requireCompleteInput(order, existingPaths[0]);
    // One rename is atomic by itself. Several are undone if one fails, as it does for a file that Excel has open.
    const backups = renames.length + obsoletePaths.length > 1 ? existingPaths : [];
    renameAll([...backups.map((path): Rename => [path, temporaryFiles.createPath(path)]), ...renames]);
    if (backups.length === 0) for (const path of obsoletePaths) rmSync(path);
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    const { code } = error as NodeJS.ErrnoException;
    const cause = FAILURE_CAUSES[code!] ?? `The file cannot be written (${code}).`;
    throw new Tes5Error("output-failed", `${cause} No existing file was changed.`, { file: currentPath });
  }
}

const FAILURE_CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: "The disk is full.",
  EACCES: "Permission to write the file was denied.",
  EPERM: "The file is read-only, or open in another program.",
  EBUSY: "The file is open in another program.",
};

async function writeChunks(path: string, chunks: Chunks): Promise<void> {
  // A recursive `mkdir` fails for the root of a Windows drive, although it exists.
  if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, "wx");
  try {
    for await (const chunk of chunks) {
      writeFileSync(descriptor, chunk);
      // Signal handlers run only between tasks.
      await setImmediate();
    }
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** It is synchronous, so that no signal handler runs in between. */
function renameAll(renames: readonly Rename[]): void {
  let doneCount = 0;
  try {
    for (; doneCount < renames.length; doneCount++) renameSync(...renames[doneCount]);
  } catch (error) {
    for (const [from, to] of renames.slice(0, doneCount).reverse()) renameSync(to, from);
    throw error;
  }
}

/** Removes its files when it is disposed, and when a signal ends the process. */
class TemporaryFiles {
  readonly #paths: string[] = [];

  constructor() {
    for (const signal of TERMINATION_SIGNALS) process.on(signal, this.#terminate);
  }

  /** Returns an unused path in the directory of `target`, since a rename cannot cross file systems. */
  createPath(target: string): string {
    this.#paths.push(join(dirname(target), `.tes5-${crypto.randomUUID()}.tmp`));
    return this.#paths.at(-1)!;
  }

  [Symbol.dispose](): void {
    for (const signal of TERMINATION_SIGNALS) process.off(signal, this.#terminate);
    for (const path of this.#paths) if (existsSync(path)) rmSync(path);
  }

  readonly #terminate = (signal: NodeJS.Signals): void => {
    this[Symbol.dispose]();
    // Windows can send only these two. Without a handler, either ends the process as a shell expects.
    process.kill(process.pid, signal === "SIGINT" ? signal : "SIGTERM");
  };
}
