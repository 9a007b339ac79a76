// Finds the installed browsers that the tests and the benchmarks drive.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function findExecutable(names: readonly string[]): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .find((path) => existsSync(path));
}

export const CHROMIUM_SETUP_HINT = "put Chromium on PATH, or set TES5_CHROMIUM to its path";
export const chromiumPath: string | undefined =
  process.env.TES5_CHROMIUM ?? findExecutable(["chromium", "chromium-browser", "google-chrome", "chrome.exe"]);

export const FIREFOX_SETUP_HINT = "put Firefox on PATH, or set TES5_FIREFOX to its path";
export const firefoxPath: string | undefined =
  process.env.TES5_FIREFOX ?? findExecutable(["firefox-esr", "firefox", "firefox.exe"]);
