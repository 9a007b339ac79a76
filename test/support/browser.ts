import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
// Later releases of Playwright send a WebDriver BiDi command that Firefox ESR lacks.
import { firefox } from "playwright-core-firefox-esr";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { CHROMIUM_SETUP_HINT, chromiumPath, FIREFOX_SETUP_HINT, firefoxPath } from "../../scripts/browsers.js";
import { describeIf } from "./prerequisites.js";

const BROWSERS = [
  {
    browserName: "Chromium",
    path: chromiumPath,
    setupHint: CHROMIUM_SETUP_HINT,
    launch: () => chromium.launch({ executablePath: chromiumPath, args: ["--js-flags=--expose-gc"] }),
  },
  {
    browserName: "Firefox",
    path: firefoxPath,
    setupHint: FIREFOX_SETUP_HINT,
    launch: () => firefox.launch({ executablePath: firefoxPath, channel: "moz-firefox" }),
  },
];

/**
 * Like `describe`, once for each browser. `body` gets a function that opens a page, which is closed when its test ends,
 * and the browser's name.
 */
export function describeBrowser(name: string, body: (openPage, browserName: string) => void) {
  for (const { browserName, path, setupHint, launch } of BROWSERS) {
    describeIf(Boolean(path), setupHint)(`${name} (${browserName})`, () => {
      let browser;
      beforeAll(async () => void (browser = await launch()));
      afterAll(() => browser?.close());
      async function openPage(options) {
        const page = await browser.newPage(options);
        onTestFinished(() => page.close());
        return page;
      }
      body(openPage, browserName);
    });
  }
}

const MEDIA_TYPES = { ".js": "text/javascript", ".html": "text/html" };

/** Serves `directory` on the loopback address until the running test ends, and returns its URL. */
export async function serveDirectory(directory: string, headers = {}) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = join(directory, pathname === "/" ? "index.html" : pathname);
    if (!existsSync(path)) return void response.writeHead(404).end();
    response
      .writeHead(200, { "content-type": MEDIA_TYPES[extname(path)] ?? "application/octet-stream", ...headers })
      .end(readFileSync(path));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}
