import { auditVoices, makeSeq, recordingScript } from "tes5";
import { expect, test } from "vitest";
import { buildArchive } from "../../../scripts/builder/archive.js";
import { buildFuzFile, buildLine, buildPlugin, buildTopic, buildWavFile } from "../../../scripts/builder/index.js";
import {
  FUZ,
  XWM,
  buildConversation,
  game,
  formatVoiceFileId,
  buildMod,
  openTestDialogue,
  type Setup,
} from "./fixtures.js";

const built = buildMod(
  buildConversation([
    buildLine("A", { text: "First.", conditions: ["GetIsID(Bram)"] }),
    buildLine("Blank", { text: " ", conditions: ["GetIsID(Bram)"] }),
    buildLine("Bark", { responses: [{ text: "Woof.", sound: 0xabc }], conditions: ["GetIsID(Bram)"] }),
  ]),
);
const ID = formatVoiceFileId(built, "A");
const DIRECTORY = "Sound/Voice/Mod.esp";
const EXPECTED_PATH = `${DIRECTORY}/Gruff/Q_T_${ID}_1.fuz`;
const NO_FINDINGS = { missing: [], misnamed: [], invalid: [], orphaned: [], warnings: [], damagedPlugins: [] };

const auditMod = async (files: Setup["files"], plugins = [game, built]) =>
  auditVoices(await openTestDialogue({ plugins, files }), { plugin: "Mod.esp" });
const matchPathIgnoringCase = (path: string) => expect.stringMatching(new RegExp(`^${path}$`, "i"));

test("a blank response and one with a sound need no file", async () => {
  expect(await auditMod({})).toEqual({
    ...NO_FINDINGS,
    coverage: [{ voiceType: "Gruff", needed: 1, present: 0 }],
    missing: [
      {
        key: built.getFormKey("A"),
        response: 1,
        voiceType: "Gruff",
        fileName: `Q_T_${ID}_1`,
        file: EXPECTED_PATH,
        text: "First.",
      },
    ],
  });
});

test.for([
  ["as a loose file", { [EXPECTED_PATH]: FUZ }],
  ["in any letter case", { [EXPECTED_PATH.toUpperCase()]: FUZ }],
  [
    "as XWM with its LIP",
    {
      [EXPECTED_PATH.replace("fuz", "xwm")]: XWM,
      [EXPECTED_PATH.replace("fuz", "lip")]: "x",
      [`${DIRECTORY}/Gruff/notes.txt`]: "x",
    },
  ],
  ["in the plugin's archive", { "Mod.bsa": buildArchive({ [EXPECTED_PATH]: FUZ }, { compressed: true }) }],
] as const)("audio is found %s", async ([, files]) => {
  expect(await auditMod(files)).toEqual({ ...NO_FINDINGS, coverage: [{ voiceType: "Gruff", needed: 1, present: 1 }] });
});

test.for([
  ["a renamed topic", `${DIRECTORY}/Gruff/Q_Old_${ID}_1.fuz`],
  ["a load order index in the name", `${DIRECTORY}/Gruff/Q_T_05${ID.slice(2)}_1.fuz`],
  ["a renamed voice type", `${DIRECTORY}/Rough/Q_T_${ID}_1.fuz`],
  ["the directory of a master", `Sound/Voice/Skyrim.esm/Gruff/Q_T_${ID}_1.fuz`],
  ["a renamed plugin", `Sound/Voice/Draft.esp/Gruff/Q_T_${ID}_1.fuz`],
])("with %s, a file is reported as misnamed and not as missing", async ([, file]) => {
  expect(await auditMod({ [file]: FUZ })).toMatchObject({
    ...NO_FINDINGS,
    misnamed: [{ file: matchPathIgnoringCase(file), shouldBe: EXPECTED_PATH, key: built.getFormKey("A") }],
  });
});

test.for([
  ["an outdated file name next to the correct file", `Gruff/Q_Old_${ID}_1.fuz`, /file name is outdated/],
  ["a file for a removed response", `Gruff/Q_T_${ID}_2.fuz`, /no spoken response 2/],
  ["a file for a removed line", "Gruff/Q_T_00000F00_1.fuz", /no line 000F00:Mod.esp/],
  ["a file for another voice type", `Soft/Q_T_${ID}_1.fuz`, /only for Gruff/],
  ["a raw recording", "Gruff/take 3.wav", /does not end in a FormID/],
] as const)("%s is reported as orphaned", async ([, path, reason]) => {
  const file = `${DIRECTORY}/${path}`;
  expect(await auditMod({ [EXPECTED_PATH]: FUZ, [file]: FUZ })).toMatchObject({
    ...NO_FINDINGS,
    orphaned: [{ file: matchPathIgnoringCase(file), reason: expect.stringMatching(reason) }],
  });
});

test.for([
  ["a WAV file with the extension .fuz", EXPECTED_PATH],
  ["an MP3", EXPECTED_PATH.replace("fuz", "mp3")],
])("%s is invalid, and does not count as recorded", async ([, file]) => {
  expect(await auditMod({ [file]: "RIFF....WAVEfmt " })).toMatchObject({
    ...NO_FINDINGS,
    invalid: [{ file: matchPathIgnoringCase(file) }],
    coverage: [{ present: 0 }],
  });
});

test("a file for a voice type in a missing master is not reported as orphaned", async () => {
  expect(await auditMod({ [EXPECTED_PATH]: FUZ }, [built])).toEqual({
    ...NO_FINDINGS,
    coverage: [{ voiceType: "Gruff", needed: 1, present: 1 }],
  });
});

test("an override's audio belongs in the master's directory", async () => {
  const lines = [buildLine("A", { text: "First.", conditions: ["GetIsID(Bram)"] })];
  const master = buildPlugin("Master.esm", buildConversation(lines), { masters: [game], master: true });
  const patch = buildMod([buildTopic("T", { quest: "Q", branch: "B" }, lines)], { masters: [game, master] });
  const name = `Gruff/Q_T_${formatVoiceFileId(master, "A")}_1.fuz`;
  expect(await auditMod({ [`${DIRECTORY}/${name}`]: FUZ }, [game, master, patch])).toMatchObject({
    ...NO_FINDINGS,
    misnamed: [{ shouldBe: `Sound/Voice/Master.esm/${name}` }],
  });
});

test("auditVoices() rejects plugins that were opened without their directory", async () => {
  await expect(auditMod(undefined)).rejects.toMatchObject({ code: "no-folder" });
});

const withExtension = (extension: string) => EXPECTED_PATH.replace("fuz", extension);
const LIP_FILE = { [withExtension("lip")]: "lip" };

test.for([
  ["an empty file", new Uint8Array(), /has 0 bytes/],
  ["a file of zeros", new Uint8Array(512), /does not start with "RIFF"/],
  ["a truncated file", buildWavFile().subarray(0, -1), /truncated/],
  ["a file without a data chunk", buildWavFile().subarray(0, 36), /no data chunk/],
  ["a file without samples", buildWavFile({ frameCount: 0 }), /no samples/],
  ["floating-point samples", buildWavFile({ formatTag: 3, bitsPerSample: 32 }), /32-bit floating point/],
  ["24-bit samples", buildWavFile({ bitsPerSample: 24 }), /24-bit PCM/],
] as const)("WAV: %s is invalid", async ([, data, reason]) => {
  expect(await auditMod({ [withExtension("wav")]: data, ...LIP_FILE })).toMatchObject({
    ...NO_FINDINGS,
    invalid: [{ reason: expect.stringMatching(reason) }],
    coverage: [{ present: 0 }],
  });
});

test.for([
  ["16-bit mono PCM", buildWavFile(), []],
  ["xWMA audio", XWM, []],
  ["stereo at 48 kHz", buildWavFile({ channelCount: 2, sampleRate: 48_000 }), [{ code: "sample-format-unusual" }]],
] as const)("WAV: %s plays", async ([, data, warnings]) => {
  expect(await auditMod({ [withExtension("wav")]: data, ...LIP_FILE })).toMatchObject({
    ...NO_FINDINGS,
    warnings,
    coverage: [{ present: 1 }],
  });
});

test("missing lip data gives one warning for each cause, and none for a line with No LIP File", async () => {
  const mod = buildMod(
    buildConversation([
      buildLine("A", { responses: ["One.", "Two.", "Three.", "Four."], conditions: ["GetIsID(Bram)"] }),
      buildLine("Masked", { text: "Five.", conditions: ["GetIsID(Bram)"], flags: 0x800 }),
    ]),
  );
  const getPath = (line, suffix) => `${DIRECTORY}/Gruff/Q_T_${formatVoiceFileId(mod, line)}_${suffix}`;
  const files = {
    [getPath("A", "1.fuz")]: buildFuzFile(XWM),
    [getPath("A", "2.fuz")]: buildFuzFile(XWM),
    [getPath("A", "3.xwm")]: XWM,
    [getPath("A", "4.wav")]: buildWavFile(),
    [getPath("Masked", "1.fuz")]: buildFuzFile(XWM),
  };
  const { warnings } = await auditMod(files, [game, mod]);
  expect(warnings.map(({ code, files }) => [code, files.map((file) => file.slice(-5))])).toEqual([
    ["lip-data-missing", ["1.fuz", "2.fuz"]],
    ["lip-data-missing", ["3.xwm", "4.wav"]],
  ]);
});

test("the order of a directory listing changes neither the chosen file nor the order of the results", async () => {
  const entries = Object.entries({
    [EXPECTED_PATH]: FUZ,
    [withExtension("wav")]: "not audio",
    [`${DIRECTORY}/Gruff/b.wav`]: "",
    [`${DIRECTORY}/Gruff/a.wav`]: "",
    [`${DIRECTORY}/Aardvark/c.wav`]: "",
  });
  for (const files of [entries, entries.toReversed()].map(Object.fromEntries)) {
    const { invalid, orphaned } = await auditMod(files);
    expect([invalid, orphaned.map(({ file }) => file.slice(-5))]).toEqual([[], ["c.wav", "a.wav", "b.wav"]]);
    const [row] = await recordingScript(await openTestDialogue({ plugins: [game, built], files }));
    expect(row.file).toBe(EXPECTED_PATH);
  }
});

test("without the master, an absent file does not show that its voice type is not needed", async () => {
  const mod = buildMod(
    buildConversation([
      buildLine("A", { responses: ["One.", "Two."], conditions: ["GetInFaction(Guards)"] }),
      buildLine("Peer", { text: "Three.", conditions: ["GetInFaction(Guards)", "GetStage(Q) == 10"] }),
      buildLine("Pair", { text: "Four.", conditions: ["GetIsVoiceType(Gruff) OR", "GetIsVoiceType(Soft)"] }),
    ]),
  );
  const recorded = [
    ["Gruff", "A", 1],
    ["Gruff", "A", 2],
    ["Gruff", "Peer", 1],
    ["Gruff", "Pair", 1],
    ["Soft", "A", 1],
  ] as const;
  const files = Object.fromEntries(
    recorded.map(([voice, line, number]) => [
      `${DIRECTORY}/${voice}/Q_T_${formatVoiceFileId(mod, line)}_${number}.fuz`,
      FUZ,
    ]),
  );
  const { missing } = await auditMod(files, [mod]);
  expect(missing.map(({ text, voiceType }) => [text, voiceType])).toEqual([
    ["Two.", "Soft"],
    ["Three.", "Soft"],
    ["Four.", null],
  ]);
});

test("without the master, audio in its directory or for its line is found", async () => {
  const lines = [buildLine("A", { text: "First.", conditions: ["GetIsID(Bram)"] })];
  const master = buildPlugin("Master.esm", buildConversation(lines), { masters: [game], master: true });
  const added = buildLine("Added", { text: "Second.", conditions: ["GetIsID(Bram)"] });
  const patch = buildMod([buildTopic("T", { quest: "Q", branch: "B" }, [...lines, added])], {
    masters: [game, master],
  });
  const [overridden, own] = [formatVoiceFileId(master, "A"), formatVoiceFileId(patch, "Added")].map(
    (id) => `Gruff/Q_T_${id}_1.fuz`,
  );
  const files = { [`${DIRECTORY}/${overridden}`]: FUZ, [`Sound/Voice/Master.esm/${own}`]: FUZ };
  expect(await auditMod(files, [game, patch])).toMatchObject({
    ...NO_FINDINGS,
    misnamed: [{ shouldBe: `${DIRECTORY}/${own}` }, { shouldBe: `Sound/Voice/Master.esm/${overridden}` }],
  });
});

test("a plugin that is truncated between two groups is damaged, and its audio is not orphaned", async () => {
  const headerSize = 24 + new DataView(built.data.buffer, built.data.byteOffset).getUint32(4, true);
  const files = { "Mod.esp": built.data.subarray(0, headerSize), [EXPECTED_PATH]: FUZ };
  const dialogue = await openTestDialogue({ plugins: [game, built], files });
  expect(await auditVoices(dialogue)).toMatchObject({ ...NO_FINDINGS, damagedPlugins: [{ plugin: "Mod.esp" }] });
  expect(() => makeSeq(dialogue.order, { plugin: "Mod.esp" })).toThrow(/damaged plugin/);
});

test("a plugin that cannot be opened is damaged", async () => {
  const dialogue = await openTestDialogue({ plugins: [game], files: { "Mod.esp": "Not a plugin." } });
  expect((await auditVoices(dialogue)).damagedPlugins).toMatchObject([{ code: "plugin-damaged", plugin: "Mod.esp" }]);
});
