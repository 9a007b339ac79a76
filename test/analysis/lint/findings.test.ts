import { lintDialogue, type LintOptions } from "tes5";
import { expect, test } from "vitest";
import {
  buildCell,
  buildLine,
  buildPlugin,
  buildQuest,
  buildRecord,
  buildTopic,
  encodeSubrecord,
  encodeZeros,
} from "../../../scripts/builder/index.js";
import { buildConversation, game, buildMod, openTestDialogue } from "../voices/fixtures.js";

const buildSpokenLine = (id: string, ...conditions: string[]) => buildLine(id, { text: "Words.", conditions });
const built = buildMod([
  ...buildConversation([
    buildSpokenLine("Open", "GetStage(Q) == 10"),
    buildSpokenLine("AlsoOpen", "GetStage(Q) == 20"),
  ]),
  buildQuest("Other", { startGameEnabled: true }),
  buildTopic("Hi", { quest: "Other", subtype: "HELO" }, [buildSpokenLine("Never", "GetIsID(Bram)", "GetIsID(Edda)")]),
]);
const lintMod = async (options?: LintOptions) =>
  lintDialogue(await openTestDialogue({ plugins: [game, built] }), options);

test("errors precede warnings, and violations with the same cause are merged into one finding", async () => {
  expect(await lintMod()).toMatchObject([
    { code: "conditions-impossible", key: built.getFormKey("Never"), type: "INFO", others: [] },
    { code: "line-open-to-everyone", key: built.getFormKey("Open"), others: [built.getFormKey("AlsoOpen")] },
  ]);
});

test.for<[string, string[]]>([
  ["conditions-impossible", ["Open"]],
  [" Line-Open-To-Everyone ", ["Never"]],
  ["open", ["Never", "AlsoOpen"]],
  [built.getFormKey("Never"), ["Open"]],
  ["T", ["Never"]],
  ["B", ["Never"]],
  ["Other", ["Open"]],
  [`conditions-impossible:${built.getFormKey("Never")}`, ["Open"]],
  ["line-shadowed:Never", ["Never", "Open"]],
  ["mod.esp", []],
])("ignore: [%s] returns the findings for %j", async ([entry, labels]) => {
  expect((await lintMod({ ignore: [entry] })).map(({ label }) => label)).toEqual(labels);
});

test("an unknown rule or record in ignore throws an error that suggests the closest name", async () => {
  await expect(lintMod({ ignore: ["line-shadow"] })).rejects.toThrow("line-shadowed");
  await expect(lintMod({ ignore: ["AlsoOpem"] })).rejects.toThrow("AlsoOpen");
});

test("the plugin option omits the findings of other plugins", async () => {
  const clean = buildPlugin("Clean.esp", [], { masters: [game, built] });
  expect(
    await lintDialogue(await openTestDialogue({ plugins: [game, built, clean] }), { plugin: "Clean.esp" }),
  ).toEqual([]);
});

test("findings in an official plugin are reported only if it is the plugin option or no mod is loaded", async () => {
  const skyrim = buildPlugin("Skyrim.esm", [buildTopic("Stray", {}, [buildSpokenLine("Lost")])], { master: true });
  const clean = buildPlugin("Clean.esp", [], { masters: [skyrim] });
  const getFindingCodes = async (plugins, options?: LintOptions) =>
    (await lintDialogue(await openTestDialogue({ plugins }), options)).map(({ code }) => code);
  expect(await getFindingCodes([skyrim, clean])).toEqual([]);
  expect(await getFindingCodes([skyrim, clean], { plugin: "Skyrim.esm" })).toContain("topic-without-quest");
  expect(await getFindingCodes([skyrim])).toContain("topic-without-quest");
});

test("a mod without audio gets one finding, and none if it is opened without its directory", async () => {
  const ignore = ["seq-missing", "conditions-impossible", "line-open-to-everyone"];
  const [finding, ...rest] = await lintDialogue(await openTestDialogue({ plugins: [game, built], files: {} }), {
    ignore,
  });
  expect([finding.code, finding.others.length, rest]).toEqual(["voice-missing", 1, []]);
  expect(await lintMod({ ignore })).toEqual([]);
});

test("topics linked from an unreachable topic are merged into its finding", async () => {
  const buildLinkedTopic = (id: string, ...links: string[]) =>
    buildTopic(id, { quest: "Q", branch: "B" }, [buildLine(`${id}Line`, { text: "Words.", links })]);
  const unreachableMod = buildMod([
    ...buildConversation([buildSpokenLine("L", "GetIsID(Bram)")]),
    buildLinkedTopic("Third"),
    buildLinkedTopic("Second", "Third"),
    buildLinkedTopic("First", "Second"),
  ]);
  expect(await lintDialogue(await openTestDialogue({ plugins: [game, unreachableMod] }))).toMatchObject([
    {
      code: "topic-unreachable",
      label: "First",
      others: [unreachableMod.getFormKey("Second"), unreachableMod.getFormKey("Third")],
    },
  ]);
});

test("an error that depends on the order of two plugins is a warning if that order is unknown", async () => {
  const master = buildPlugin("Master.esm", buildConversation([buildSpokenLine("L", "GetIsID(Bram)")]), {
    masters: [game],
    master: true,
  });
  const buildPatch = (name: string, isStartGameEnabled: boolean) =>
    buildPlugin(name, [buildQuest("Q", isStartGameEnabled ? { startGameEnabled: true } : { event: "SCPT" })], {
      masters: [game, master],
    });
  const plugins = [game, master, buildPatch("A.esp", true), buildPatch("B.esp", false)];
  for (const [hasPluginsTxt, severity] of [
    [true, "error"],
    [false, "warning"],
  ] as const) {
    expect(await lintDialogue(await openTestDialogue({ plugins, hasPluginsTxt }))).toMatchObject([
      { code: "quest-without-story-node", plugin: "B.esp", severity },
    ]);
  }
});

test("a large plugin, whose cell groups are indexed separately, gives the same findings as a small one", async () => {
  const lintWithPadding = async (byteCount: number) => {
    const cell = buildCell("Inn", {}, [buildRecord("LAND", 0x900, encodeSubrecord("ZZZZ", encodeZeros(byteCount)))]);
    const mod = buildMod([cell, ...buildConversation([buildSpokenLine("Open")])]);
    return lintDialogue(await openTestDialogue({ plugins: [game, mod] }));
  };
  const expected = await lintWithPadding(1);
  expect(expected).toMatchObject([{ code: "line-open-to-everyone" }]);
  expect(await lintWithPadding(8 * 1024 * 1024)).toEqual(expected);
});
