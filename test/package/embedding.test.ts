// Runs the example of docs/embedding.md, verbatim, against the packed package.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build, createServer } from "vite";
import { expect, it, onTestFinished } from "vitest";
import { pollUntil } from "../apps/explorer/page.js";
import { describeBrowser, serveDirectory } from "../support/browser.js";
import { packTarball, createProjectWithPackage } from "./install.js";

const NAMED_SAMPLE = /^`([\w.]+)`:\n\n```\w+\n(.*?)^```/gms;
const samples = readFileSync("docs/embedding.md", "utf8").matchAll(NAMED_SAMPLE);
const FILES = Object.fromEntries(Array.from(samples, ([, name, text]) => [name, text]));

const SERVERS = {
  "a plain module script": (projectDirectory) => serveDirectory(projectDirectory),
  async "Vite's build"(projectDirectory) {
    await build({ root: projectDirectory, configFile: false, logLevel: "error" });
    return serveDirectory(join(projectDirectory, "dist"));
  },
  async "Vite's development server"(projectDirectory) {
    const vite = await createServer({
      root: projectDirectory,
      configFile: false,
      logLevel: "error",
      server: { host: "127.0.0.1" },
    });
    onTestFinished(() => vite.close());
    return (await vite.listen()).resolvedUrls.local[0];
  },
};

describeBrowser("the embedding example", (openPage) => {
  it.each(Object.keys(SERVERS))("lists a mod's lines with %s", async (serverName) => {
    const project = createProjectWithPackage(packTarball().tarball, FILES);
    const dataDirectory = join(project, "node_modules/tes5/dist/example/Data");
    const page = await openPage();
    await page.goto(await SERVERS[serverName](project));
    await page.setInputFiles("input", [join(dataDirectory, "LostLantern.esp"), join(dataDirectory, "Wickmere.esm")]);

    const getListedLines = () => page.getByRole("listitem").allTextContents();
    await pollUntil(getListedLines).toContain("yes: A bowl of eel soup.");
    expect((await getListedLines()).filter((line) => line.startsWith("no:"))).toEqual([
      expect.stringContaining("Our lantern!"),
    ]);
  });
});
