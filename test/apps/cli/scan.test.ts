import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { buildPlugin, buildRecord, encodeSubrecord, encodeUint32 } from "../../../scripts/builder/index.js";
import { runCli } from "../../support/command.js";
import { listCorpusPlugins, describeCorpus } from "../../support/corpus.js";
import { createTemporaryDirectory } from "../../support/temporary.js";

const mod = buildPlugin(
  "My Mod.esp",
  [
    buildRecord("KYWD", "A"),
    buildRecord("NPC_", 0x1000900, encodeSubrecord("DATA", encodeUint32(1)), { compressed: true }),
  ],
  {
    masters: ["Skyrim.esm"],
  },
);
const pluginWithBadStream = buildPlugin("Bad.ESL", [
  buildRecord("NPC_", 0x800, [], { compressed: true, stored: encodeUint32(9, 0, 0) }),
]);
const writePlugin = (plugin) => join(createTemporaryDirectory(plugin.files), plugin.name);

describe("tes5 scan", () => {
  it("summarizes a plugin", () => {
    const { status, stdout, stderr } = runCli("scan", writePlugin(mod));
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toMatch(
      /^My Mod\.esp .*Masters: Skyrim\.esm.*2 records in 2 groups, 1 compressed.*KYWD +1.*No problems/s,
    );
  });

  it("prints JSON, with subrecord counts for --deep", () => {
    const file = writePlugin(mod);
    const expectedCounts = {
      file,
      bytes: mod.data.length,
      masters: ["Skyrim.esm"],
      records: 2,
      groups: 2,
      compressed: 1,
      problems: [],
    };
    expect(runCli("scan", file, "--json").json()).toMatchObject([
      { ...expectedCounts, types: { KYWD: 1, NPC_: 1 }, ms: expect.any(Number) },
    ]);
    expect(runCli("scan", file, "--json", "--deep", "--threads", "2").json()).toMatchObject([
      { ...expectedCounts, subrecords: 2, payloadBytes: 6 },
    ]);
  });

  it("exits with 1 for damage, which only --deep finds inside a record", () => {
    const file = writePlugin(pluginWithBadStream);
    expect(runCli("scan", file).status).toBe(0);
    expect(runCli("scan", file, "--deep")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/Bad\.ESL at byte 66 \(NPC_ 00000800\): /),
    });
  });

  it("scans every plugin of a game directory, and continues after one that cannot be opened", () => {
    const directory = createTemporaryDirectory({
      "Data/a.esm": "",
      "Data/Bad.ESL": pluginWithBadStream.data,
      "Data/c.esp": mod.data,
      "Data/c.txt": "",
    });
    const { status, json } = runCli("scan", directory, "--deep", "--json");
    expect(status).toBe(1);
    expect(json().map(({ problems }) => problems[0]?.code)).toEqual(["empty-file", "bad-stream", undefined]);
    expect(runCli("scan", directory).stdout).toMatch(
      /a\.esm .*1 problem\n.*Total.*a\.esm at byte 0: The file is empty/s,
    );
  });

  it("scans the Data directory of a game directory that also contains a plugin", () => {
    const directory = createTemporaryDirectory({
      "SkyrimSE.exe": "",
      "Misplaced.esp": mod.data,
      "data/A.esp": mod.data,
    });
    expect(runCli("scan", directory, "--json").json()).toMatchObject([{ file: join(directory, "data", "A.esp") }]);
  });

  it.each([
    ["a missing file", (directory) => [join(directory, "None.esp")], /None\.esp: There is no such file/],
    ["a path through a file", (directory) => [join(directory, "Zip.zip", "A.esp")], /A\.esp: There is no such file/],
    ["a zip", (directory) => [join(directory, "Zip.zip")], /Zip\.zip at byte 0: .*zip archive/],
    ["a directory without plugins", (directory) => [directory], /contains no \.esp/],
    ["a bad option", (directory) => [directory, "--threads", "0"], /Expected a positive integer/],
  ])("exits with 2 and one message for %s", (_, getArguments, message) => {
    const { status, stdout, stderr } = runCli(
      "scan",
      ...getArguments(createTemporaryDirectory({ "Zip.zip": "PK\x03\x04" })),
    );
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  it("escapes every control character from a file", () => {
    const file = writePlugin(
      buildPlugin("X.esp", [buildRecord("\x1B[2J", 0x800, [], { stored: encodeUint32(1) })], {
        masters: ["\x1B]0;x\x07\u202E.esm"],
      }),
    );
    for (const format of [[], ["--json"]]) {
      expect(runCli("scan", file, "--deep", ...format).stdout.replaceAll("\n", "")).toMatch(/^[ -~é]*\\u001b[ -~é]*$/);
    }
  });
});

describeCorpus("tes5 scan --deep on real plugins", () => {
  it("reports the same counts as an independent reader", () => {
    const rows = listCorpusPlugins();
    const { status, json } = runCli("scan", "--deep", "--json", ...rows.map(({ path }) => path));
    const countColumns = ["records", "groups", "compressed", "DIAL", "INFO", "DLBR", "QUST", "SCEN"];
    const summarizeScan = (scan) => [
      scan.file,
      scan.masters.join("|"),
      scan.problems,
      countColumns.map((name) => scan[name] ?? scan.types[name] ?? 0),
    ];
    expect(json().map(summarizeScan)).toEqual(
      rows.map((row) => [row.path, row.masters, [], countColumns.map((name) => Number(row[name]))]),
    );
    expect([status, rows.length]).toEqual([0, 53]);
  });
});
