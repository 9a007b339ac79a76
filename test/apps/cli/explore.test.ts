import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { CLI_PATH } from "../../support/command.js";
import { createTemporaryDirectory } from "../../support/temporary.js";

const PAGE_PATH = resolve("dist/explorer.html");

/**
 * `env` is the whole environment. Its PATH is a temporary directory and it has no display, so no real browser starts.
 */
const runExplore = (env, ...args: string[]) =>
  spawnSync(process.execPath, [CLI_PATH, "explore", ...args], { encoding: "utf8", env });

describe("tes5 explore", () => {
  it("only prints the page's path with --no-open", () => {
    const result = runExplore({ PATH: createTemporaryDirectory() }, "--no-open");
    expect(result).toMatchObject({ status: 0, stdout: `${PAGE_PATH}\n`, stderr: "" });
    expect(existsSync(PAGE_PATH)).toBe(true);
  });

  // On Windows, `open` starts PowerShell by its absolute path, which would launch a real browser.
  describe.skipIf(process.platform === "win32")("without --no-open", () => {
    it("succeeds and explains how to open the page if there is no browser", () => {
      expect(runExplore({ PATH: createTemporaryDirectory() })).toMatchObject({
        status: 0,
        stdout: `${PAGE_PATH}\n`,
        stderr: expect.stringContaining("open that file manually"),
      });
    });

    it("passes the page's path to the system's launcher", async () => {
      // macOS runs `open` from PATH. Without a desktop, xdg-open runs the command in BROWSER.
      const directory = createTemporaryDirectory({
        open: '#!/bin/sh\necho "$1" > "$PATH/argument.txt"',
        "argument.txt": "",
      });
      chmodSync(join(directory, "open"), 0o755);
      expect(runExplore({ PATH: directory, BROWSER: "open" }).status).toBe(0);
      const readArgument = () => readFileSync(join(directory, "argument.txt"), "utf8");
      await expect.poll(readArgument, { timeout: 60_000 }).toBe(`${PAGE_PATH}\n`);
    });
  });
});
