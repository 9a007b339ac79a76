import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** Creates a directory that contains `files` and returns its path. It is removed when the current test ends. */
export function createTemporaryDirectory(files: Record<string, Uint8Array | string> = {}) {
  const directory = mkdtempSync(join(tmpdir(), "tes5 é-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), contents);
  }
  return directory;
}
