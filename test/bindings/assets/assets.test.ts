import { type Asset, checkFuz, encodeSeq, type FileInput, readSeq, seqPathOf } from "tes5";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Assets } from "../../../bindings/assets/assets.js";
import { nodeFileSystem } from "../../../bindings/platform/node/file-system.js";
import { createMemorySource } from "../../../bindings/io/memory-source.js";
import { createMemoryDirectory } from "../../../bindings/io/directory-tree.js";
import { buildArchive } from "../../../scripts/builder/archive.js";
import { encodeAscii, toBytes, buildFuzFile, encodeUint32, encodeZeros } from "../../../scripts/builder/index.js";
import { getCorpusPath, describeCorpus } from "../../support/corpus.js";

const openAssets = (files: Record<string, FileInput>) =>
  new Assets(createMemoryDirectory("Data", Object.entries(files)), async () =>
    Object.keys(files).filter((name) => name.endsWith(".bsa")),
  );
const readText = async (asset: Asset | undefined) => Buffer.from(await asset!.read()).toString();

describe("loose files and archives", () => {
  const files = {
    "First.bsa": buildArchive({ "a/1": "first", "a/2": "first", "a/b/3": "first" }),
    "Second.bsa": buildArchive({ "a/2": "second", "a/b/3": "second" }, { version: 104 }),
    "A/B/3": Buffer.from("loose"),
  };

  it("a later archive overrides an earlier one, and a loose file overrides both", async () => {
    const assets = openAssets(files);
    const found = await Promise.all(["A/1", "a\\2", "a/b/3"].map((path) => assets.find(path)));
    expect(await Promise.all(found.map(readText))).toEqual(["first", "second", "loose"]);
    expect((await assets.list("A")).map(({ origin }) => origin).sort()).toEqual(["A/B/3", "First.bsa", "Second.bsa"]);
    expect(await assets.find("a/4")).toBeUndefined();
  });

  it("tree() lists loose, archived and implied directories synchronously", async () => {
    const tree = await openAssets({ ...files, "Deep.bsa": buildArchive({ "a/c/d/e/4": "deep", "z/5": "" }) }).tree("A");
    expect([tree.folders("a").sort(), tree.folders("A\\C"), tree.folders("a/b")]).toEqual([["B", "c"], ["d"], []]);
    expect((await Promise.all(tree.files("a").map(readText))).sort()).toEqual(["first", "second"]);
    expect([await readText(tree.find("A/B/3")), tree.find("a/b/4")]).toEqual(["loose", undefined]);
  });

  it("reports a damaged archive once, and reads the others", async () => {
    const assets = openAssets({ ...files, "Cut.bsa": files["First.bsa"].subarray(0, 70) });
    expect(await readText(await assets.find("a/1"))).toBe("first");
    expect(await assets.list("a")).toHaveLength(3);
    expect(assets.problems).toMatchObject([{ code: "archive-damaged", file: "Cut.bsa" }]);
  });

  it("reads no file names from an archive that lacks the directory", async () => {
    const meshes = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`meshes/${n}.nif`, ""]));
    const source = createMemorySource(buildArchive(meshes), "Meshes.bsa");
    let bytesRead = 0;
    const read = (index: number, size: number) => ((bytesRead += size), source.read(index, size));
    expect(await readText(await openAssets({ ...files, "Meshes.bsa": { ...source, read } }).find("a/1"))).toBe("first");
    expect(bytesRead).toBe(36 + 24);
  });
});

describe("SEQ files", () => {
  it("contain only little-endian FormIDs", () => {
    expect([...encodeSeq([0x03000a9f, 0xfe000001])]).toEqual([0x9f, 0x0a, 0, 3, 1, 0, 0, 0xfe]);
    expect([...readSeq(Uint8Array.of(9, 0x9f, 0x0a, 0, 0xfe).subarray(1), "A.seq")]).toEqual([0xfe000a9f]);
    expect(seqPathOf("My Mod v1.2.esp")).toBe("Seq/My Mod v1.2.seq");
  });

  it("are rejected if the size is not a multiple of 4", () => {
    expect(() => readSeq(new Uint8Array(6), "A.seq")).toThrow(/^A.seq: .*6 bytes/);
  });
});

describe("FUZ files", () => {
  const xwma = toBytes(encodeAscii("RIFF"), encodeUint32(24), encodeAscii("XWMA"), encodeZeros(20));
  const valid = buildFuzFile(xwma, new Uint8Array(7));

  it.each([
    [valid, undefined],
    [buildFuzFile(xwma), undefined],
    [new Uint8Array(), "0 bytes"],
    [xwma, "WAV or XWM"],
    [valid.with(0, 0), "FUZE"],
    [valid.with(4, 2), "found 2"],
    [valid.with(11, 0xff), "No audio"],
    [buildFuzFile(toBytes(encodeAscii("RIFF"), encodeUint32(4), encodeAscii("WAVE"))), "not xWMA"],
    [valid.subarray(0, -1), "31 of 32 bytes"],
  ])("checkFuz() gives the same result for file %#, loose or archived", async (data, cause) => {
    const packed = [true, false].map((compressed) => ({ "A.bsa": buildArchive({ "v/a.fuz": data }, { compressed }) }));
    for (const files of [{ "v/a.fuz": data }, ...packed]) {
      expect(await checkFuz((await openAssets(files).find("v/a.fuz"))!)).toEqual(
        cause && expect.stringContaining(cause),
      );
    }
  });
});

describeCorpus("the assets of real mods", () => {
  it("accepts their FUZ files", async () => {
    const all = await new Assets(nodeFileSystem.openDirectory(getCorpusPath()), async () => []).list();
    const voices = all.filter(({ path }) => path.endsWith(".fuz"));
    expect(await Promise.all(voices.map(checkFuz))).toEqual([undefined, undefined, undefined, undefined]);
  });

  it("reads a SEQ file that the Creation Kit wrote", () => {
    const path = getCorpusPath("markekraus__ChairHorseSkyrimSEMod", seqPathOf("MarkekrausChairHorse.esp"));
    expect([...readSeq(readFileSync(path), path)]).toEqual([0x02000a9f]);
  });
});
