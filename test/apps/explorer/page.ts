// Page object for the built explorer.

import { globSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";

const PAGE_URL = pathToFileURL("dist/explorer.html").href;

/** Polls `readValue` until the chained matcher passes. */
export const pollUntil = (readValue) => expect.poll(readValue, { timeout: 30_000 });

/** Opens the page at `url`. The test fails if the page requests another URL or logs an error. */
export async function openExplorer(newPage, url = PAGE_URL) {
  const page = await newPage({ viewport: { width: 1366, height: 768 } });
  const unexpectedEvents = [];
  page.context().on("request", (request) => {
    if (request.url() !== url && !/^(blob|data):/.test(request.url())) unexpectedEvents.push(request.url());
  });
  page.on("pageerror", (error) => unexpectedEvents.push(error.message));
  // A request that the Content Security Policy blocks emits no request event, only a console error.
  page.on("console", (message) => message.type() === "error" && unexpectedEvents.push(message.text()));
  onTestFinished(() => expect(unexpectedEvents).toEqual([]));
  await page.goto(url);

  const getButton = (name) => page.getByRole("button", { name, exact: true });
  const getLine = (text) =>
    page.getByRole("listbox", { name: "Lines", exact: true }).getByRole("option", { name: text });
  async function chooseFiles(name, paths) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), getButton(name).click()]);
    await chooser.setFiles(paths);
  }

  return {
    page,
    chooseFiles,
    unexpectedEvents,
    getButton,
    getLine,
    whyPane: page.getByRole("complementary", { name: "Why" }),
    getHeading: () => page.getByRole("heading", { level: 1 }).textContent(),
    getVerdict: (text) => getLine(text).getByRole("img").getAttribute("aria-label"),
    openView: (view) => page.getByRole("navigation", { name: "Views" }).getByText(view).click(),

    /** Drops `path` through Chromium's DevTools protocol. Unlike a synthetic DOM event, this provides file system entries. */
    async dropPath(path, x = 100) {
      const devToolsSession = await page.context().newCDPSession(page);
      const data = { items: [], files: [path], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"])
        await devToolsSession.send("Input.dispatchDragEvent", { type, x, y: 400, data });
    },

    /** Opens a file or a directory from the welcome page. Firefox's WebDriver cannot select a directory, only its plugins. */
    openPath(path) {
      if (!statSync(path).isDirectory()) return chooseFiles("Choose plugins", path);
      if (page.context().browser().browserType().name() === "chromium") return chooseFiles("Choose a directory", path);
      const plugins = globSync("**/*.es[lmp]", { cwd: path })
        .map((name) => join(path, name))
        .filter((file) => statSync(file).isFile());
      return chooseFiles("Choose plugins", plugins);
    },

    /** Chromium only: Firefox ESR does not report downloads to WebDriver. */
    async downloadFile(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), getButton(name).click()]);
      return download.path();
    },
  };
}

export async function openExample(newPage, view) {
  const explorer = await openExplorer(newPage);
  await explorer.getButton("Open the example").click();
  await explorer.openView(view);
  return explorer;
}
