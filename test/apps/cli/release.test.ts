import { readFileSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { buildLine, buildPlugin, buildQuest, buildSeqFile } from "../../../scripts/builder/index.js";
import { FUZ, buildConversation, game, formatVoiceFileId, buildMod } from "../../analysis/voices/fixtures.js";
import { runCli } from "../../support/command.js";
import { createTemporaryDirectory } from "../../support/temporary.js";

const voicedMod = buildMod(
  buildConversation([buildLine("L", { text: "100% \u001b[31mred", conditions: ["GetIsID(Bram)"] })]),
);
const VOICE_PATH = `Sound/Voice/Mod.esp/Gruff/Q_T_${formatVoiceFileId(voicedMod, "L")}_1.fuz`;
const STALE_SEQ = Uint8Array.of(1, 2, 3, 4);

function writeDataDirectory(files: Record<string, Uint8Array | string> = {}) {
  const data = createTemporaryDirectory({ ...game.files, ...voicedMod.files, ...files });
  return {
    data,
    source: join(data, "Mod.esp"),
    readFile: (path: string) => new Uint8Array(readFileSync(join(data, path))),
  };
}

describe("lint", () => {
  test("exits with 1 for an error, and with 0 after seq has fixed it", () => {
    const { source } = writeDataDirectory({ "seq/mod.SEQ": STALE_SEQ, [VOICE_PATH]: FUZ });
    expect(runCli("lint", source)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/error: Q .*\[seq-stale\][^]*Fix: .*tes5 seq/),
    });
    expect(runCli("seq", source).status).toBe(0);
    expect(runCli("lint", source)).toMatchObject({
      status: 0,
      stdout: "No errors or warnings in the dialogue of Mod.esp.\n",
    });
  });

  test("exits with 0 for warnings, and accepts a comma-separated --ignore list", () => {
    const { source } = writeDataDirectory();
    const result = runCli("lint", source, "--json");
    expect([result.status, result.json().map(({ code }: { code: string }) => code)]).toEqual([
      0,
      ["seq-missing", "voice-missing"],
    ]);
    expect(runCli("lint", source, "--json", "--ignore", "seq-missing,voice-missing").json()).toEqual([]);
  });

  test("prints one annotation per line, and escapes the plugin's name and text", () => {
    const unusualPlugin = buildPlugin(
      "50%, off.esp",
      buildConversation([buildLine(0x1000900, { text: "Hi.\n::error::x", conditions: [] })]),
      {
        masters: [game],
      },
    );
    const { data } = writeDataDirectory(unusualPlugin.files);
    const lines = runCli("lint", join(data, unusualPlugin.name), "--format", "github").stdout.trimEnd().split("\n");
    expect(lines).toHaveLength(3);
    for (const text of lines) expect(text).toMatch(/^::warning file=[^,]*\/50%25%2C off\.esp,title=[^:,]+::.*%0AFix: /);
  });
});

test("voices exits with 1 for a misnamed file, and with 0 for the expected name", () => {
  const misnamed = runCli("voices", writeDataDirectory({ [VOICE_PATH.replace("Q_T", "Q_Old")]: FUZ }).source);
  expect(misnamed).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`should be Q_T_${formatVoiceFileId(voicedMod, "L")}_1.fuz`),
  });
  expect(runCli("voices", writeDataDirectory({ [VOICE_PATH]: FUZ }).source)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Gruff +1 +of +1 .* 100%/),
  });
});

test("search and export escape control characters", () => {
  const { source } = writeDataDirectory({ [VOICE_PATH]: FUZ });
  expect(runCli("search", source, "red").stdout).toContain(`"100% \\u001b[31mred"\n  ${VOICE_PATH}`);
  expect(runCli("export", source).stdout).toContain("100% \\u001b[31mred");
  expect(runCli("search", source)).toMatchObject({ status: 2, stderr: expect.stringContaining("--voice") });
});

test("export writes a file, but never overwrites the plugin", () => {
  const { data, source, readFile } = writeDataDirectory({ [VOICE_PATH]: FUZ });
  expect(runCli("export", source, "--missing", "--out", join(data, "script.csv")).stderr).toContain("Wrote 0 rows");
  expect(readFileSync(join(data, "script.csv"), "utf8")).toMatch(/^\uFEFFVoice type,[^\n]*\r\n$/);
  expect(runCli("export", source, "--out", source).status).toBe(2);
  expect(readFile("Mod.esp")).toEqual(voicedMod.data);
});

describe("seq", () => {
  test("lists new quests and newly flagged ones, by their FormIDs in the plugin", () => {
    const master = buildPlugin(
      "Master.esm",
      [buildQuest("Running", { startGameEnabled: true }), buildQuest("Dormant")],
      {
        master: true,
      },
    );
    const startGameQuests = ["Running", "Dormant", "Own"].map((id) => buildQuest(id, { startGameEnabled: true }));
    const light = buildPlugin("Light.esp", [...startGameQuests, buildQuest("Scripted")], {
      masters: [game, master],
      light: true,
    });
    const { data, readFile } = writeDataDirectory({ ...master.files, ...light.files });
    expect(runCli("seq", join(data, "Light.esp"), "--out", join(data, "out/")).stdout).toContain("with 2 quests");
    expect(readFile("out/Light.seq")).toEqual(buildSeqFile(light, ["Dormant", "Own"]));
  });

  test("writes no file for a plugin that needs none", () => {
    const { data } = writeDataDirectory();
    expect(runCli("seq", join(data, "Skyrim.esm")).stdout).toContain("needs no SEQ file");
    expect(readdirSync(data)).not.toContain("Seq");
  });

  test.for(["Mod.esp", "Absent.ESM", "notes.txt", "disguised.seq", "notes.txt/Mod.seq"])(
    "refuses to write to %s, and changes nothing",
    (outputPath) => {
      const files = { "Mod.esp": voicedMod.data, "notes.txt": STALE_SEQ, "disguised.seq": voicedMod.data };
      const { data, source, readFile } = writeDataDirectory(files);
      const namesBefore = readdirSync(data);
      expect(runCli("seq", source, "--out", join(data, outputPath))).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(join(data, outputPath)),
      });
      expect(readdirSync(data)).toEqual(namesBefore);
      for (const [path, contents] of Object.entries(files)) expect(readFile(path)).toEqual(contents);
    },
  );

  test.skipIf(process.platform === "win32")("refuses to write through a symbolic link to a plugin", () => {
    const { data, source, readFile } = writeDataDirectory();
    symlinkSync(source, join(data, "link.seq"));
    expect(runCli("seq", source, "--out", join(data, "link.seq")).status).toBe(2);
    expect(readFile("link.seq")).toEqual(voicedMod.data);
  });

  test("keeps the old file if the plugin is damaged, or the source is a directory", () => {
    const { data, source, readFile } = writeDataDirectory({
      "Mod.esp": voicedMod.data.subarray(0, -9),
      "Seq/Mod.seq": STALE_SEQ,
    });
    expect(runCli("seq", source)).toMatchObject({ status: 2, stderr: expect.stringContaining("damaged plugin") });
    expect(runCli("seq", data, "--out", join(data, "Seq/Mod.seq")).status).toBe(2);
    expect(readFile("Seq/Mod.seq")).toEqual(STALE_SEQ);
  });
});
