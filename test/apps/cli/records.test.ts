import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { buildArchive } from "../../../scripts/builder/archive.js";
import {
  encodeFloat32,
  buildFaction,
  buildGroup,
  GROUP,
  buildKeyword,
  buildLine,
  buildNpc,
  buildPlugin,
  buildQuest,
  buildRecord,
  encodeSubrecord,
  buildTopic,
  buildVoiceType,
} from "../../../scripts/builder/index.js";
import { prefixPaths, buildModOrganizerInstance } from "../../../scripts/builder/mod-organizer.js";
import { toPluginFiles, toStringTableFiles } from "../../bindings/discovery/support.js";
import { CLI_PATH, runCli } from "../../support/command.js";
import { getCorpusPath, listCorpusPlugins, describeCorpus } from "../../support/corpus.js";
import { createTemporaryDirectory } from "../../support/temporary.js";

const skyrim = buildPlugin(
  "Skyrim.esm",
  [
    buildVoiceType("Gruff"),
    buildFaction("Guards"),
    buildNpc("BramTheElder", { name: "Old Bram", voice: "Gruff" }),
    buildNpc("GuardOne", { name: "Guard", factions: ["Guards"] }),
    buildNpc("GuardTwo", { name: "Guard" }),
  ],
  { master: true, localized: true },
);
const lightPlugin = buildPlugin("Small.esl", [buildNpc("BramTheElder", { name: "Old Bram", voice: "Gruff" })], {
  masters: [skyrim],
});
const mod = buildPlugin(
  "Mod.esp",
  [
    buildNpc("BramTheElder", { name: "Bram\u001b[2J", factions: ["Guards"] }),
    buildQuest("Errand", { scripts: [{ name: "Tally", properties: { Boots: 2, Giver: { object: "GuardOne" } } }] }),
    buildTopic("Ask", { quest: "Errand" }, [
      buildLine("Answer", {
        text: "Fetch my boots.",
        conditions: ["GetIsVoiceType(Gruff) OR", "Player.GetInFaction(Guards)"],
      }),
    ]),
  ],
  { masters: [skyrim] },
);
const createDataDirectory = () => createTemporaryDirectory(toPluginFiles(skyrim, lightPlugin, mod));
const parseJsonLines = (text: string) =>
  text
    .trimEnd()
    .split("\n")
    .map((json) => JSON.parse(json));

describe("order", () => {
  it("prints each plugin's slot, and reports that there is no plugin list", () => {
    const { status, stderr, json } = runCli("order", createDataDirectory(), "--json");
    expect(json()).toMatchObject([
      { name: "Skyrim.esm", slot: "00", missing: false },
      { name: "Small.esl", slot: "FE000", missing: false },
      { name: "Mod.esp", slot: "01", missing: false },
    ]);
    expect([status, stderr]).toEqual([0, expect.stringContaining("every plugin is loaded")]);
  });

  it("reports missing masters in one line, and marks slots and FormIDs that depend on them as unknown", () => {
    const directory = createTemporaryDirectory(
      buildPlugin("A.esp", [buildKeyword("K")], { masters: ["Skyrim.esm", "Other.esp"] }).files,
    );
    const { status, stdout, stderr } = runCli("order", join(directory, "A.esp"));
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^Masters not found.*Skyrim.esm, Other.esp.*\n$/)]);
    expect(stdout).toMatch(/Other.esp +missing\n\? +A.esp/);
    expect(runCli("show", join(directory, "A.esp"), "K", "--json").json()).toMatchObject({
      key: "000800:A.esp",
      formId: null,
    });
  });

  it("shows a few problems of each kind, or all with --verbose", () => {
    const corruptFiles = Object.fromEntries(
      Array.from({ length: 10 }, (_, index) => [`Broken${index}.esp`, "not a plugin"]),
    );
    const directory = createTemporaryDirectory({ ...skyrim.files, ...corruptFiles });
    expect(runCli("order", directory).stderr).toMatch(/(error: .*Broken.*\n){3} {2}and 7 more problems/);
    expect(runCli("order", directory, "--verbose").stderr.match(/Broken/g)).toHaveLength(10);
  });

  it.each([
    [["nowhere.esp"], "nowhere.esp: There is no such file"],
    [[".", "--edition", "xbox"], 'Unknown edition "XBOX"'],
  ])("rejects %j", (args, message) => {
    expect(runCli("order", ...args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
});

describe("show", () => {
  it.each(["bramtheelder", "000802:skyrim.esm", "00000802", "0802"])("finds the winner by %s", (name) => {
    expect(runCli("show", createDataDirectory(), name, "--json").json()).toMatchObject({
      key: "000802:Skyrim.esm",
      formId: "00000802",
      type: "NPC_",
      editorId: "BramTheElder",
      plugins: ["Skyrim.esm", "Small.esl", "Mod.esp"],
      fields: { name: "Bram\u001b[2J", factions: [{ faction: "000801:Skyrim.esm" }] },
      undecoded: [],
    });
  });

  it("lists the fields that each override changes, and escapes control characters", () => {
    const { stdout } = runCli("show", createDataDirectory(), "BramTheElder");
    expect(stdout).toMatch(
      /Skyrim.esm +defines it\n +Small.esl +changes no field\n +Mod.esp +changes .*name.*\(wins\)/,
    );
    expect(stdout).toContain("name: Bram\\u001b[2J");
    expect(stdout).toContain("faction: Guards [000801:Skyrim.esm]");
  });

  it("prints a float with the same digits as --json", () => {
    const { files } = buildPlugin("A.esp", [
      buildRecord("GMST", "fJump", encodeSubrecord("DATA", encodeFloat32(123456.79))),
    ]);
    const directory = createTemporaryDirectory(files);
    expect(runCli("show", directory, "fJump", "--json").json().fields.value).toBe(123456.79);
    expect(runCli("show", directory, "fJump").stdout).toContain("value: 123456.79\n");
  });

  it("shows an earlier version with --from", () => {
    expect(runCli("show", createDataDirectory(), "BramTheElder", "--from", "small.esl").stdout).toContain(
      "name: Old Bram",
    );
    expect(runCli("show", createDataDirectory(), "Errand", "--from", "Small.esl").stderr).toContain("It is in Mod.esp");
  });

  it("prints conditions in the notation of xEdit", () => {
    expect(runCli("show", createDataDirectory(), "Answer").stdout).toContain(
      "- Subject.GetIsVoiceType(Gruff) == 1 OR\n",
    );
  });

  it("prints a script's properties as names with values, after the other fields", () => {
    expect(runCli("show", createDataDirectory(), "Errand").stdout).toMatch(
      / Boots: 2\n +Giver: GuardOne \[000803:Skyrim.esm]\n/,
    );
  });

  it.each(["MY BOOTS", "Errand_Ask_00000802_1.fuz"])("finds a line by %s", (name) => {
    expect(runCli("show", createDataDirectory(), name, "--json").json().key).toBe(mod.getFormKey("Answer"));
  });

  it("reports when a single word matches a line's text instead of a record's name", () => {
    expect(runCli("show", createDataDirectory(), "boots").stderr).toContain('No loaded record is named "boots"');
  });

  it("does not report a game setting with a new FormID as injected", () => {
    const master = buildPlugin("A.esm", [buildRecord("GMST", "fJump", encodeSubrecord("DATA", encodeFloat32(1)))]);
    const patch = buildPlugin("B.esp", [buildRecord("GMST", "fJump", encodeSubrecord("DATA", encodeFloat32(2)))], {
      masters: ["A.esm"],
    });
    expect(runCli("show", createTemporaryDirectory(toPluginFiles(master, patch)), "fJump").stdout).toMatch(
      /A.esm +defines it\n +B.esp +changes value \(wins\)/,
    );
  });

  it("shows a partial topic's flag, and labels a line's parent with the winner's editor ID", () => {
    const partialTopic = buildTopic(mod.getFormKey("Ask"), { partial: true }, [
      buildLine("Another", { text: "And my hat." }),
    ]);
    const directory = createTemporaryDirectory(
      toPluginFiles(mod, buildPlugin("Patch.esp", [partialTopic], { masters: [mod] })),
    );
    expect(runCli("show", directory, "Another").stdout).toMatch(/Parent +Ask \[/);
    expect(runCli("show", directory, "Ask", "--from", "Patch.esp", "--json").json().recordFlags).toEqual(["partial"]);
  });

  it("lists several matches, and similar names when there is no match", () => {
    const matchList = /000803:Skyrim.esm +NPC_ +GuardOne\n +\| 000804:Skyrim.esm +NPC_ +GuardTwo/;
    expect(runCli("show", createDataDirectory(), "guard")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(matchList),
    });
    expect(runCli("show", createDataDirectory(), "Erand")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Errand"),
    });
  });

  it("reads a Mod Organizer instance whose master has its text in an LZ4 archive", () => {
    const directory = createTemporaryDirectory(
      buildModOrganizerInstance({
        data: {
          "Skyrim.esm": skyrim.data,
          "Skyrim - Interface.bsa": buildArchive(toStringTableFiles(skyrim), { version: 105 }),
        },
        mods: { "My Mod": mod.files, Inactive: lightPlugin.files },
        plugins: ["Mod.esp"],
      }),
    );
    expect(
      runCli("order", directory, "--json")
        .json()
        .map(({ name }) => name),
    ).toEqual(["Skyrim.esm", "Mod.esp"]);
    const { stderr, json } = runCli("show", directory, "GuardOne", "--json");
    expect([stderr, json().fields.name]).toEqual(["", "Guard"]);
  });

  it("shows text as unresolved and reports the missing string table", () => {
    const { stdout, stderr } = runCli("show", createTemporaryDirectory({ "Skyrim.esm": skyrim.data }), "GuardOne");
    expect([stdout, stderr]).toEqual([
      expect.stringContaining("<unresolved string"),
      expect.stringContaining("Strings/"),
    ]);
  });
});

describe("refs", () => {
  it("lists every version that refers to a record", () => {
    expect(runCli("refs", createDataDirectory(), "Gruff", "--json").json()).toMatchObject([
      { key: "000802:Skyrim.esm", type: "NPC_", plugin: "Skyrim.esm", wins: false },
      { key: "000802:Skyrim.esm", type: "NPC_", plugin: "Small.esl", wins: false },
      { key: mod.getFormKey("Answer"), type: "INFO", plugin: "Mod.esp", wins: true },
    ]);
  });

  it("counts a record once, however many of its versions refer", () => {
    expect(runCli("refs", createDataDirectory(), "Gruff").stdout).toContain("2 records refer to Gruff");
  });

  it("resolves Player to the actor, not to a word in a line, when Skyrim.esm is missing", () => {
    const lines = [buildLine("Greet", { text: "Hello, player.", conditions: ["GetIsID(000007:Skyrim.esm)"] })];
    const { files } = buildPlugin("A.esp", [buildTopic("Hi", {}, lines)], { masters: ["Skyrim.esm"] });
    expect(runCli("refs", createTemporaryDirectory(files), "Player").stdout).toContain(
      "1 record refers to 000007:Skyrim.esm",
    );
  });

  it.each(["000800:Skyrim.esm", "00000014", "PlayerRef"])("needs no record for %s", (name) => {
    expect(runCli("refs", createTemporaryDirectory(mod.files), name).stdout).toMatch(
      /INFO .* Answer\n\n1 record refers to/,
    );
  });
});

describe("dump", () => {
  it("prints the JSON of show for a plugin's own records, or for a directory's winners", () => {
    const directory = createDataDirectory();
    const pluginRecords = parseJsonLines(runCli("dump", join(directory, "Mod.esp")).stdout);
    expect(pluginRecords.map(({ editorId }) => editorId).sort()).toEqual(["Answer", "Ask", "BramTheElder", "Errand"]);
    expect(pluginRecords).toContainEqual(runCli("show", join(directory, "Mod.esp"), "Answer", "--json").json());
    const winners = parseJsonLines(runCli("dump", directory, "--type", "npc, info").stdout);
    expect(winners.map(({ plugin }) => plugin)).toEqual(["Skyrim.esm", "Skyrim.esm", "Mod.esp", "Mod.esp"]);
  });

  it("rejects an unknown record type", () => {
    expect(runCli("dump", createDataDirectory(), "--type", "INFO,QEST")).toMatchObject({ status: 2, stdout: "" });
  });

  it("reports a damaged record and continues", () => {
    const damaged = buildPlugin("A.esp", [
      buildKeyword("Bad", { stored: Uint8Array.of(1, 2, 3) }),
      buildKeyword("Good"),
    ]);
    const { stdout, stderr } = runCli("dump", join(createTemporaryDirectory(damaged.files), "A.esp"));
    expect(parseJsonLines(stdout).map(({ problem }) => problem?.code)).toEqual(["subrecord-past-record", undefined]);
    expect(stderr).toMatch(/A.esp at byte \d+ \(KYWD/);
  });

  it("writes only inside --outdir, whatever the signatures", () => {
    const types = ["KYWD", "kywd", "../a", "..\\a", "COM1", "C:ab"];
    const unusualPlugin = buildPlugin("Odd.esp", [
      buildGroup(
        GROUP.top,
        "KYWD",
        types.map((type, index) => buildRecord(type, 0x800 + index, [])),
      ),
    ]);
    const directory = createTemporaryDirectory({
      ...unusualPlugin.files,
      ...prefixPaths("out", { "KYWD.jsonl": "from before\n" }),
    });
    expect(runCli("dump", join(directory, "Odd.esp"), "--force", "--outdir", join(directory, "out")).status).toBe(0);
    const names = readdirSync(join(directory, "out"));
    expect(readdirSync(directory).sort()).toEqual(["Odd.esp", "out"]);
    expect(names.filter((name) => !/^hex-[0-9a-f]{8}\.jsonl$/.test(name))).toEqual(["KYWD.jsonl"]);
    const writtenRecords = names.flatMap((name) => parseJsonLines(readFileSync(join(directory, "out", name), "utf8")));
    expect(writtenRecords.map(({ type }) => type).sort()).toEqual(types.toSorted());
  });

  it.skipIf(process.platform === "win32")("does not write through a link in --outdir", () => {
    const directory = createTemporaryDirectory({ ...mod.files, "outside.txt": "kept", "out/other": "" });
    symlinkSync(join(directory, "outside.txt"), join(directory, "out", "INFO.jsonl"));
    expect(runCli("dump", join(directory, "Mod.esp"), "--force", "--outdir", join(directory, "out")).status).toBe(0);
    expect(readFileSync(join(directory, "outside.txt"), "utf8")).toBe("kept");
  });

  it("exits with 0 and no message when the consumer closes the pipe", async () => {
    const largePlugin = buildPlugin(
      "Many.esp",
      Array.from({ length: 20_000 }, (_, index) => buildKeyword(`Keyword${index}`)),
    );
    const child = spawn(process.execPath, [
      CLI_PATH,
      "dump",
      join(createTemporaryDirectory(largePlugin.files), "Many.esp"),
    ]);
    let stderr = "";
    child.stderr.on("data", (text) => (stderr += text));
    child.stdout.once("data", () => child.stdout.destroy());
    expect([(await once(child, "close"))[0], stderr]).toEqual([0, ""]);
  });
});

describeCorpus("the commands on real mods", () => {
  it("dumps as many records as an independent reader counts", () => {
    const { path, records } = listCorpusPlugins().find(({ path }) => path.endsWith("Frostfall.esp"))!;
    expect(parseJsonLines(runCli("dump", path).stdout)).toHaveLength(Number(records));
  });

  it("shows a patch's override of its master", () => {
    const path = getCorpusPath("Exit-9B__AmmoEnchanting", "AmmoEnchanting_RCBE.esp");
    const override = parseJsonLines(runCli("dump", path).stdout).find(({ plugins }) => plugins.length > 1);
    expect(runCli("show", path, override.key).stdout).toMatch(
      /AmmoEnchanting.esp .*\n +AmmoEnchanting_RCBE.esp +changes/,
    );
  });
});
