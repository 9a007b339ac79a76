import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { buildCell, buildNpc, buildPlacedObject, buildPlugin, buildQuest } from "../../scripts/builder/index.js";
import { encodeSubrecord, encodeZeros } from "../../scripts/builder/index.js";
import { describeBrowser, serveDirectory } from "../support/browser.js";
import { createTemporaryDirectory } from "../support/temporary.js";

const SITE = {
  "index.html": `<input type="file"><script type="module" src="page.js"></script>`,
  "work.js": `
    import { openPlugin } from "./index.js";
    export async function readTables(file) {
      const plugin = await openPlugin(file);
      const base = (await plugin.readColumns(["NPC_", "QUST"], ["editorId", "name"])).toObjects();
      const placed = await plugin.readColumns("REFR", ["base"], { threads: 2 });
      const [quest] = (await openPlugin(file)).records("QUST");
      return { base, placedCount: placed.rowCount, bases: [...new Set(placed.getColumn("base").values)], questRow: quest.row };
    }`,
  "page.js": `import { readTables } from "./work.js"; window.readTables = readTables;`,
  "worker.js": `
    import { readTables } from "./work.js";
    onmessage = ({ data }) => readTables(data).then(postMessage, (error) => postMessage(error.stack));`,
};

describeBrowser("readColumns from a File", (newPage) => {
  const extra = encodeSubrecord("ZZZZ", encodeZeros(8000));
  const placed = Array.from({ length: 4000 }, (_, index) => buildPlacedObject(0x1000 + index, { base: "Ulla", extra }));
  const plugin = buildPlugin("Large.esm", [
    buildNpc("Ulla", { name: "Ulla Öst", compressed: true }),
    buildCell("Inn", {}, placed),
    buildQuest("Errand"),
  ]);
  const expected = {
    base: [
      { editorId: "Ulla", name: "Ulla Öst" },
      { editorId: "Errand", name: null },
    ],
    placedCount: placed.length,
    bases: [plugin.getFormId("Ulla")],
    questRow: placed.length + 2,
  };

  async function openPage() {
    const directory = createTemporaryDirectory({ ...SITE, ...plugin.files });
    cpSync("dist/browser", directory, { recursive: true });
    const page = await newPage();
    await page.goto(await serveDirectory(directory));
    await page.setInputFiles("input", join(directory, plugin.name));
    return page;
  }

  it("works on a page's main thread", async () => {
    const page = await openPage();
    expect(await page.evaluate(() => window.readTables(document.querySelector("input").files[0]))).toEqual(expected);
  });

  it("works in a worker, which reads the cell groups on demand", async () => {
    const result = (await openPage()).evaluate(() => {
      const worker = (window.worker = new Worker("worker.js", { type: "module" }));
      worker.postMessage(document.querySelector("input").files[0]);
      return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    });
    expect(await result).toEqual(expected);
  });
});
