import { readFileSync } from "node:fs";
import { openArchive, Tes5Error } from "tes5";
import { describe, expect, it } from "vitest";
import { buildArchive, computeArchiveHash } from "../../../scripts/builder/archive.js";
import { getCorpusPath, describeCorpus } from "../../support/corpus.js";

const FILES = {
  "Sound/Voice/Mod.esp/MaleNord/Hello_1.fuz": "hello ".repeat(50),
  "Sound/Voice/Mod.esp/FemaleNord/Hello_1.fuz": "hi",
  "Sound/Voice/Mod.esp2/MaleNord/Other_1.fuz": "another plugin's",
  "Textures/Café/Menü.dds": "beyond ASCII",
  "Seq/Empty.seq": "",
  "root.txt": "in the root",
};

async function extractFiles(input: Parameters<typeof openArchive>[0], directory?: string) {
  const assets = await (await openArchive(input)).list(directory);
  return Object.fromEntries(await Promise.all(assets.map(async (a) => [a.path, Buffer.from(await a.read())])));
}

function replaceUint32(data: Uint8Array, index: number, value: number) {
  const changed = Buffer.from(data);
  changed.writeUInt32LE(value, index < 0 ? data.length + index : index);
  return { name: "Bad.bsa", data: changed };
}

describe.each([104, 105] as const)("version %i", (version) => {
  it.each([
    { compressed: true },
    { compressed: false },
    { compressed: true, embedPaths: true, inverted: ["root.txt"] },
    { compressed: false, embedPaths: true, inverted: ["root.txt"] },
  ])("finds every file with %j", async (options) => {
    const opened = await openArchive(new Blob([buildArchive(FILES, { version, ...options })]));
    for (const [path, text] of Object.entries(FILES)) {
      const asset = await opened.find(path.toUpperCase().replaceAll("/", "\\"));
      expect(Buffer.from(await asset!.read()).toString()).toBe(text);
    }
    expect(await opened.find("Seq/Other.seq")).toBeUndefined();
    expect(await opened.find("Meshes/root.txt")).toBeUndefined();
  });

  it("throws only Tes5Error for truncation or corruption at any offset", async () => {
    const data = buildArchive(FILES, { version, embedPaths: true });
    for (let index = 0; index < data.length; index++) {
      await expect(extractFiles(data.subarray(0, index))).rejects.toBeInstanceOf(Tes5Error);
      await extractFiles(data.with(index, data[index] ^ 0xf3)).catch((error) =>
        expect(error).toBeInstanceOf(Tes5Error),
      );
    }
  });
});

it("list() excludes a directory whose name only shares the prefix", async () => {
  expect(Object.keys(await extractFiles(buildArchive(FILES), "sound\\voice\\MOD.esp\\")).sort()).toEqual([
    "sound/voice/mod.esp/femalenord/hello_1.fuz",
    "sound/voice/mod.esp/malenord/hello_1.fuz",
  ]);
});

it.each([
  [0, 0x58445442, 'does not start with "BSA"'],
  [4, 106, "found 106"],
  [12, 0x43, "Xbox"],
  [12, 0x4, "without directory names"],
  [16, 0xffffffff, "Expected a header and index"],
  [44, 0xffffffff, "past the end of the archive index"],
])("reports the file and the cause when the uint32 at offset %i is %i", async (index, value, cause) => {
  await expect(extractFiles(replaceUint32(buildArchive(FILES), index, value))).rejects.toThrow(
    new RegExp(`^Bad.bsa.*${cause}`),
  );
});

it("rejects an original size that exceeds the codec's maximum ratio", async () => {
  const data = buildArchive({ "a/b.txt": "x" }, { compress: () => new Uint8Array(20) });
  await expect(extractFiles(replaceUint32(data, -24, 0x3fffffff))).rejects.toThrow(
    "exceeds the limit for 20 compressed bytes",
  );
});

it("reads a file at an offset above 2 GiB in a Blob", async () => {
  const small = buildArchive({ "a/b.txt": "far" }, { compressed: false });
  const headerAndIndex = replaceUint32(small.subarray(0, -3), -10, 3 * 2 ** 30).data;
  const mebibyte = new Blob([new Uint8Array(2 ** 20)]);
  const parts = [headerAndIndex, mebibyte.slice(headerAndIndex.length), ...Array(3 * 1024 - 1).fill(mebibyte), "far"];
  expect(await extractFiles(new Blob(parts))).toEqual({ "a/b.txt": Buffer.from("far") });
});

it("builds test archives with the game's hashes", () => {
  expect(computeArchiveHash("sound\\voice\\mymod.esp\\malenord", true)).toBe(0x60ee0cca731e7264n);
  expect(computeArchiveHash("sky.dds", false)).toBe(0x8ddba9c57303ebf9n);
});

describeCorpus("archives from other packers", () => {
  it.each([
    ["compression/test_104.bsa", "compression", ["License.txt", "Preview.png"]],
    ["compression/test_105.bsa", "compression", ["License.txt", "Preview.png"]],
    ["compression_mismatch/test.bsa", "compression_mismatch", ["License.txt", "SampleA.png"]],
    ["data_sharing_name/share.bsa", "data_sharing_name/data", ["misc1/example1.txt", "misc2/example2.txt"]],
  ])("extracts %s byte for byte", async (name, directory, paths) => {
    const getFixturePath = (...parts: string[]) => getCorpusPath("Ryan-rsm-McKenzie__bsa", ...parts);
    const opened = await openArchive(getFixturePath(name));
    expect(await opened.list()).toHaveLength(paths.length);
    for (const path of paths) {
      expect(readFileSync(getFixturePath(directory, path)).equals(await (await opened.find(path))!.read()), path).toBe(
        true,
      );
    }
  });

  it("finds the same file in both versions of Blank.bsa", async () => {
    const [legendary, special] = await Promise.all(
      ["Blank-v104.bsa", "Blank.bsa"].map((name) => extractFiles(getCorpusPath("Ortham__testing-plugins", name))),
    );
    expect(Object.values(legendary).map(String)).toEqual([expect.stringContaining("The MIT License")]);
    expect(Object.values(special)).toEqual(Object.values(legendary));
  });
});

it("reads file names correctly when the header overstates the size of the directory names", async () => {
  const data = Buffer.from(buildArchive({ "sound/first.wav": Buffer.from("The first sound") }, { version: 105 }));
  data.writeUInt32LE(data.readUInt32LE(24) + 1, 24);
  expect((await (await openArchive(data)).list()).map(({ path }) => path)).toEqual(["sound/first.wav"]);
});
