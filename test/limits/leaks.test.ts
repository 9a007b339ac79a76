import { cpSync } from "node:fs";
import { expect, it } from "vitest";
import { buildLargePlugin } from "../bindings/plugin/large-plugin.js";
import { describeBrowser, serveDirectory } from "../support/browser.js";
import { createTemporaryDirectory } from "../support/temporary.js";
import { exampleFiles } from "../../scripts/example/index.js";
import { runWithLimits } from "./process.js";

/**
 * Repeatedly opens a load order, runs a query that creates a WebAssembly instance for its evaluator, and discards both.
 */
const QUERY_SCRIPT = `
  async function runQueries(source, iterationCount) {
    let noVerdictCount = 0;
    for (let iteration = 0; iteration < iterationCount; iteration++) {
      const dialogue = await openDialogue(await openLoadOrder(source));
      if (dialogue.why("LanternThanks").verdict === "no") noVerdictCount++;
    }
    return noVerdictCount;
  }`;

it("leaks neither memory nor file handles over a thousand load orders", { timeout: 600_000 }, () => {
  const source = `
    import { openSync, closeSync } from "node:fs";
    import { openDialogue, openLoadOrder } from "tes5";
    ${QUERY_SCRIPT}
    async function measureUsage(iterationCount) {
      const noVerdictCount = await runQueries(process.argv[1], iterationCount);
      for (let round = 0; round < 3; round++) await new Promise((resolve) => setTimeout(resolve, 10, gc()));
      // open() returns the lowest free descriptor, so a leaked handle would raise it.
      const descriptor = openSync(process.execPath);
      closeSync(descriptor);
      const { heapUsed, external } = process.memoryUsage();
      return { noVerdictCount, descriptor, bytes: heapUsed + external };
    }
    console.log(JSON.stringify([await measureUsage(100), await measureUsage(1000)]));`;
  const directory = createTemporaryDirectory({ ...exampleFiles, ...buildLargePlugin(120).files });
  const [before, after] = runWithLimits(source, { megabytes: 600, seconds: 500 }, directory);
  expect(after).toMatchObject({ noVerdictCount: 1000, descriptor: before.descriptor });
  expect(after.bytes - before.bytes).toBeLessThan(3e6);
});

describeBrowser("a page", (openPage) => {
  it(
    "opens and discards 1,000 load orders, which is more than its limit on live WebAssembly instances",
    { timeout: 600_000 },
    async () => {
      const script = `import { openDialogue, openLoadOrder } from "./index.js"; ${QUERY_SCRIPT}; window.runQueries = runQueries;`;
      const directory = createTemporaryDirectory({
        ...exampleFiles,
        "index.html": `<script type="module">${script}</script>`,
      });
      cpSync("dist/browser", directory, { recursive: true });
      const page = await openPage();
      await page.goto(await serveDirectory(directory));
      const noVerdictCount = await page.evaluate(async () => {
        const fetchFile = async (name) => ({ name, data: await (await fetch(name)).arrayBuffer() });
        return window.runQueries([await fetchFile("Wickmere.esm"), await fetchFile("LostLantern.esp")], 1000);
      });
      expect(noVerdictCount).toBe(1000);
    },
  );
});
