import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, linkSync, mkdirSync, readFileSync, readdirSync, statSync, watch } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { buildLine, buildPlugin, buildRecord, encodeSubrecord } from "../../../scripts/builder/index.js";
import { buildConversation, buildMod, game } from "../../analysis/voices/fixtures.js";
import { CLI_PATH, runCli } from "../../support/command.js";
import { createTemporaryDirectory } from "../../support/temporary.js";

const isPosix = process.platform !== "win32";
const mod = buildMod(buildConversation([buildLine("L", { text: "Hello", conditions: ["GetIsID(Bram)"] })]));
const modBytes = mod.files["Mod.esp"];

function createData(files = {}) {
  const data = createTemporaryDirectory({ ...game.files, ...mod.files, ...files });
  return {
    data,
    source: join(data, "Mod.esp"),
    getPath: (name) => join(data, name),
    read: (name) => readFileSync(join(data, name), "utf8"),
  };
}

const WRITERS = {
  export: (source, path) => ["export", source, "--out", path],
  table: (source, path) => ["table", source, "INFO", "--fields", "editorId", "--out", path],
  seq: (source, path) => ["seq", source, "--out", path],
};

describe("input that cannot be read in full", () => {
  const truncated = { "Mod.esp": modBytes.subarray(0, modBytes.length - 10) };

  it.each([
    ["order"],
    ["dump"],
    ["export"],
    ["lint"],
    ["voices"],
    ["search", "Hello"],
    ["table", "QUST", "--fields", "name"],
  ])("makes %s exit with 1 and name the file", (command, ...args) => {
    const { data } = createData({ "Broken.esp": "not a plugin" });
    expect(runCli(command, data, ...args)).toMatchObject({ status: 1, stderr: expect.stringContaining("Broken.esp") });
  });

  it.each(Object.keys(WRITERS))("never makes %s replace a file, even with --force", (command) => {
    const { source, getPath, read } = createData({ ...truncated, "out.seq": "good" });
    expect(runCli(...WRITERS[command](source, getPath("out.seq")), "--force").status).toBe(2);
    expect(read("out.seq")).toBe("good");
  });
});

describe.each(Object.keys(WRITERS))("%s --out", (command) => {
  it("replaces its own earlier output, and another file only with --force", () => {
    const { source, getPath, read } = createData({ "notes.txt": "mine" });
    for (let run = 0; run < 2; run++)
      expect(runCli(...WRITERS[command](source, getPath("new/out.seq"))).status).toBe(0);
    const args = WRITERS[command](source, getPath("notes.txt"));
    expect(runCli(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining("--force") });
    expect(read("notes.txt")).toBe("mine");
    expect(runCli(...args, "--force").status).toBe(0);
    expect(read("notes.txt")).toBe(read("new/out.seq"));
  });

  it("never replaces an input, under any name", () => {
    const { source, getPath, read } = createData({ "plugins.txt": "*Mod.esp", "list.txt": "*Mod.esp" });
    linkSync(getPath("list.txt"), getPath("alias.csv"));
    for (const name of ["plugins.txt", "alias.csv"]) {
      const args = [...WRITERS[command](source, getPath(name)), "--plugins", getPath("list.txt"), "--force"];
      expect(runCli(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining("Nothing was written") });
      expect(read(name)).toBe("*Mod.esp");
    }
  });
});

describe("dump --outdir", () => {
  it("removes the files of an earlier dump, and no others", () => {
    const { source, getPath } = createData({ "out/NOTE.jsonl": "mine" });
    expect(runCli("dump", source, "--outdir", getPath("out")).status).toBe(0);
    expect(runCli("dump", source, "--outdir", getPath("out"), "--type", "INFO").status).toBe(0);
    expect(readdirSync(getPath("out")).sort()).toEqual(["INFO.jsonl", "NOTE.jsonl"]);
  });

  it("changes nothing if one of its files is refused", () => {
    const { source, getPath } = createData({ "out/INFO.jsonl": "mine" });
    expect(runCli("dump", source, "--outdir", getPath("out")).status).toBe(2);
    expect(readdirSync(getPath("out"))).toEqual(["INFO.jsonl"]);
  });

  it.runIf(isPosix).each(["SIGINT", "SIGTERM"])("leaves no temporary file after %s", async (signal) => {
    const buildLand = (index) =>
      buildRecord("LAND", index, [encodeSubrecord("VNML", new Uint8Array(60_000))], { compressed: true });
    const large = buildPlugin(
      "Large.esp",
      Array.from({ length: 2000 }, (_, index) => buildLand(0x800 + index)),
    );
    const { getPath } = createData(large.files);
    mkdirSync(getPath("out"));
    const watcher = watch(getPath("out"));
    const child = spawn(process.execPath, [CLI_PATH, "dump", getPath("Large.esp"), "--outdir", getPath("out")]);
    await once(watcher, "change");
    watcher.close();
    child.kill(signal);
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect(readdirSync(getPath("out"))).toEqual([]);
  });
});

// A limit on the file size makes a write short and the next one fail, as a full disk does.
describe.runIf(isPosix)("a full disk", () => {
  const runWithSizeLimit = (script, ...args) =>
    spawnSync("sh", ["-c", `ulimit -f 1; ${script}`, "sh", process.execPath, CLI_PATH, ...args], {
      encoding: "utf8",
      env: { ...process.env, NODE_DISABLE_COMPILE_CACHE: "1" },
    });

  it.each([["dump"], ["why", "L", "--json"]])("makes %s to standard output exit with 2", (command, ...args) => {
    const { source, getPath } = createData();
    const result = runWithSizeLimit(`exec "$@" > "${getPath("out.json")}"`, command, source, ...args);
    expect(result).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Standard output could not be written"),
    });
  });

  it("keeps the earlier dump whole", () => {
    const { source, getPath } = createData();
    runCli("dump", source, "--outdir", getPath("out"), "--type", "QUST");
    expect(runWithSizeLimit('exec "$@"', "dump", source, "--outdir", getPath("out")).status).toBe(2);
    expect(readdirSync(getPath("out"))).toEqual(["QUST.jsonl"]);
  });
});

it.each([
  ["lint", "--format", "github"],
  ["export"],
  ["why", "Hi"],
  ["show", "Hi"],
  ["table", "INFO", "--fields", "responses.text,editorId"],
])("%s lets no text of a plugin start a line", (command, ...args) => {
  const injected = "\n::warning::injected";
  const lines = [1, 2].map((index) =>
    buildLine(`L${index}${injected}`, { text: `Hi${injected}`, conditions: ["GetIsID(Bram)"] }),
  );
  const { source } = createData(buildMod(buildConversation(lines)).files);
  const { stdout, stderr } = runCli(command, source, ...args);
  expect(stdout + stderr).toContain("injected");
  expect(`${stdout}\n${stderr}`).not.toMatch(/^\s*::warning::injected/m);
});

describe("Windows shells", () => {
  it("a quoted directory with a trailing backslash works, with the arguments that it swallowed", () => {
    const { data } = createData();
    expect(
      runCli("order", `${data}" --json`)
        .json()
        .map(({ name }) => name),
    ).toContain("Mod.esp");
    expect(runCli("search", `${data}" two`, "words")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("backslash"),
    });
  });

  it("a list separated by spaces equals one separated by commas", () => {
    const { source } = createData();
    const { stdout } = runCli("dump", source, "--type", "DIAL INFO");
    expect(
      stdout
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line).type),
    ).toEqual(["DIAL", "INFO"]);
    expect(runCli("dump", source, "--type", "DIAL", "INFO").stderr).toContain("quotation marks");
  });

  it("a wildcard is expanded", () => {
    const { getPath } = createData({ "Other [SE].esp": buildPlugin("Other.esp").files["Other.esp"] });
    expect(runCli("scan", getPath("*.esp"), "--json").json()).toHaveLength(2);
    expect(runCli("order", getPath("*[SE].esp"), "--json").json()).toMatchObject([{ name: "Other [SE].esp" }]);
    expect(runCli("lint", getPath("*.esp"))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("matches 2 files"),
    });
    expect(runCli("scan", getPath("*.esl"))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("No file matches"),
    });
  });
});

it.runIf(process.platform === "linux")(
  "the compile cache is used only in a directory that no other user can write to",
  () => {
    const runWithCache = (directory) =>
      spawnSync(process.execPath, [CLI_PATH, "order", createData().source], { env: { XDG_CACHE_HOME: directory } });
    const [privateCache, sharedCache] = [createTemporaryDirectory(), createTemporaryDirectory()];
    mkdirSync(join(sharedCache, "tes5"));
    chmodSync(join(sharedCache, "tes5"), 0o777);
    expect([privateCache, sharedCache].map((directory) => runWithCache(directory).status)).toEqual([0, 0]);
    expect(statSync(join(privateCache, "tes5")).mode & 0o777).toBe(0o700);
    expect([privateCache, sharedCache].map((directory) => readdirSync(join(directory, "tes5")).length)).toEqual([1, 0]);
  },
);

it("a state file past the size limit is refused", () => {
  const { source, getPath } = createData({ "state.json": " ".repeat(17 * 1024 * 1024) });
  expect(runCli("why", source, "L", "--state", getPath("state.json"))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("at most"),
  });
});
