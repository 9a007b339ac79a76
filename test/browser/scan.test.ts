import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { buildPlugin, buildRecord } from "../../scripts/builder/index.js";
import { buildLargePlugin } from "../bindings/plugin/large-plugin.js";
import { describeBrowser, serveDirectory } from "../support/browser.js";
import { createTemporaryDirectory } from "../support/temporary.js";

const SCAN = `
  import { openPlugin } from "./scan.js";
  export { openPlugin };
  export async function scan(file) {
    const plugin = await openPlugin(file);
    const last = plugin.recordAt(plugin.index.count - 2);
    return { ...(await plugin.deepScan({ threads: 2 })), key: last.key, signatures: last.subrecords.map(({ signature }) => signature) };
  }`;

const SITE = {
  "index.html": `<input type="file"><script type="module" src="page.js"></script>`,
  "work.js": SCAN,
  "page.js": `import * as work from "./work.js"; Object.assign(window, work);`,
  "worker.js": `
    import { scan } from "./work.js";
    setInterval(() => globalThis.gc?.(), 1);
    onmessage = async ({ data }) => postMessage(await scan(data));`,
  "reader.js": `
    import { openPlugin } from "./scan.js";
    let plugin;
    onmessage = async ({ data }) => {
      try {
        plugin ??= await openPlugin(data);
        postMessage(data ? "opened" : plugin.recordAt(plugin.index.count >> 1).subrecords.map(({ signature }) => signature));
      } catch (error) {
        postMessage(error.code);
      }
    };`,
};

describeBrowser("tes5/scan", (newPage) => {
  const large = buildLargePlugin();
  const expected = {
    ...large.totals,
    problems: [],
    threads: 2,
    key: large.getFormKey(0x800 + large.count - 2),
    signatures: ["DATA", "VHGT"],
  };

  async function openPageWithPlugin(builtPlugin, headers) {
    const directory = createTemporaryDirectory({ ...SITE, ...builtPlugin.files });
    cpSync("dist/browser", directory, { recursive: true });
    const page = await newPage();
    await page.goto(await serveDirectory(directory, headers));
    await page.setInputFiles("input", join(directory, builtPlugin.name));
    return Object.assign(page, { pluginPath: join(directory, builtPlugin.name) });
  }

  it("scans a File on a page, with a Web Worker", async () => {
    const page = await openPageWithPlugin(large);
    expect(await page.evaluate(() => window.scan(document.querySelector("input").files[0]))).toEqual(expected);
  });

  it("streams a File inside a worker, while garbage is being collected", async () => {
    const page = await openPageWithPlugin(large);
    const result = page.evaluate(() => {
      const worker = (window.worker = new Worker("worker.js", { type: "module" }));
      worker.postMessage(document.querySelector("input").files[0]);
      return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    });
    expect(await result).toEqual(expected);
  });

  it("scans on one thread where the page's policy forbids workers", async () => {
    const page = await openPageWithPlugin(large, {
      "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'; worker-src 'none'",
    });
    expect(await page.evaluate(() => window.scan(document.querySelector("input").files[0]))).toEqual({
      ...expected,
      threads: 1,
    });
  });

  it("never reads a second version of a File that changes on disk", async () => {
    const page = await openPageWithPlugin(large);
    const callWorker = (shouldOpen) =>
      page.evaluate((shouldOpen) => {
        window.worker ??= new Worker("reader.js", { type: "module" });
        window.worker.postMessage(shouldOpen ? document.querySelector("input").files[0] : null);
        return new Promise((resolve) => (window.worker.onmessage = ({ data }) => resolve(data)));
      }, shouldOpen);
    expect(await callWorker(true)).toBe("opened");
    writeFileSync(page.pluginPath, Buffer.from(large.data).toString("latin1").replaceAll("VHGT", "VCLR"), "latin1");
    expect(await callWorker(false)).toBeOneOf(["file-changed", expected.signatures]);
  });

  it("rejects a File that has changed in size since it was chosen", async () => {
    const page = await openPageWithPlugin(buildPlugin("Small.esp"));
    await page.evaluate(() => document.querySelector("input").files[0].size);
    writeFileSync(page.pluginPath, buildPlugin("Small.esp", [buildRecord("KYWD", "Added", [])]).data);
    const open = () => window.openPlugin(document.querySelector("input").files[0]).catch(({ code }) => code);
    expect(await page.evaluate(open)).toBe("file-changed");
  });

  it("holds 1,000 plugins open", async () => {
    const page = await openPageWithPlugin(
      buildPlugin("Small.esp", [buildRecord("NPC_", "Ulla", [], { compressed: true })]),
    );
    const editorIds = await page.evaluate(async () => {
      const [file] = document.querySelector("input").files;
      const plugins = await Promise.all(Array.from({ length: 1000 }, () => window.openPlugin(file)));
      return plugins.map((plugin) => new TextDecoder().decode(plugin.get("000800:Small.esp").subrecord("EDID")));
    });
    expect(editorIds).toEqual(Array(1000).fill("Ulla\0"));
  });

  it("rejects a path with no-file-system", async () => {
    const page = await openPageWithPlugin(buildPlugin("Small.esp"));
    expect(await page.evaluate(() => window.openPlugin("Data/Mod.esp").catch(({ code }) => code))).toBe(
      "no-file-system",
    );
  });
});
