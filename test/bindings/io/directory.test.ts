import { describe, expect, it } from "vitest";
import { nodeFileSystem } from "../../../bindings/platform/node/file-system.js";
import { createMemoryDirectory } from "../../../bindings/io/directory-tree.js";
import { createTemporaryDirectory } from "../../support/temporary.js";

const files = {
  "Mod.esp": Buffer.from("a"),
  "Sound/Voice/A.fuz": Buffer.from("bb"),
  "sound/voice/B.fuz": Buffer.from("ccc"),
};

describe.each([
  ["on disk", () => nodeFileSystem.openDirectory(createTemporaryDirectory(files))],
  ["in memory", () => createMemoryDirectory("dropped", Object.entries(files))],
])("a directory %s", (_, open) => {
  it("matches paths in any letter case and with either slash", () => {
    const directory = open();
    expect(directory.findFile("MOD.ESP")).toMatchObject({ name: "Mod.esp", size: 1 });
    expect(directory.findFile("SOUND\\voice/a.FUZ")).toMatchObject({ name: "A.fuz", size: 2 });
  });

  it("merges directories whose names differ only in case", () => {
    const directory = open();
    expect(directory.listEntries("")).toHaveLength(2);
    expect(
      directory
        .listEntries("Sound/Voice")
        .map(({ name }) => name)
        .sort(),
    ).toEqual(["A.fuz", "B.fuz"]);
  });

  it("returns nothing for a path that is missing or outside the root", () => {
    const directory = open();
    expect([directory.findFile("Sound"), directory.findFile("Sound/../Mod.esp"), directory.listEntries("..")]).toEqual([
      undefined,
      undefined,
      [],
    ]);
  });
});
