import { lintDialogue } from "tes5";
import { describe, expect, test } from "vitest";
import {
  buildBranch,
  buildLine,
  buildNpc,
  buildPlugin,
  buildQuest,
  buildTopic,
} from "../../../scripts/builder/index.js";
import { buildConversation, openTestDialogue } from "../voices/fixtures.js";

const buildSpokenLine = (id: string, conditions: string[] = [], links: string[] = []) =>
  buildLine(id, { text: "Words.", conditions: ["GetIsAliasRef(0)", ...conditions], links });
const QUEST_OPTIONS = { startGameEnabled: true, aliases: [{ name: "Anyone", optional: true }] };

const buildMaster = (name: string) =>
  buildPlugin(
    name,
    [
      ...buildConversation([buildSpokenLine("Opener", [], ["Far"])], QUEST_OPTIONS),
      buildQuest("Story", { stages: [10, 20] }),
      buildBranch("FarBranch", { quest: "Q", start: "Far", kind: "normal" }),
      buildTopic("Far", { quest: "Q", branch: "FarBranch" }, [
        buildSpokenLine("Late", ["GetStage(Story) == 20"]),
        buildSpokenLine("AlwaysBroken", ["GetStage(Story) == 99"]),
      ]),
    ],
    { master: true },
  );

const removeStage = () => buildQuest("Story", { stages: [10] });
const removeLink = () => buildTopic("T", { quest: "Q", branch: "B", prompt: "Hello?" }, [buildSpokenLine("Opener")]);

async function listFindings(plugins, plugin?: string) {
  const findings = await lintDialogue(await openTestDialogue({ plugins, hasPluginsTxt: true }), { plugin });
  return findings.map(({ code, label, plugin }) => `${plugin} ${code} ${label}`).sort();
}

describe.for(["Skyrim.esm", "ccBGSSSE001-Fish.esm", "Other.esm"])("a mod that changes %s", (masterName) => {
  const master = buildMaster(masterName);
  const buildMod = (name: string, items, ...masters) => buildPlugin(name, items, { masters: [master, ...masters] });
  const ownFindings = masterName === "Other.esm" ? ["Other.esm stage-unknown AlwaysBroken"] : [];

  test.for([
    ["a stage of an unrelated quest", removeStage, "Mod.esp stage-unknown Late"],
    ["a link from another branch", removeLink, "Mod.esp topic-unreachable Far"],
  ] as const)("gets the finding if it removes %s", async ([, buildItem, expected]) => {
    const harmless = ["A", "B", "C", "D"].map((name) => buildMod(`${name}.esp`, [buildNpc(`Npc${name}`)]));
    const plugins = [master, harmless[0], buildMod("Mod.esp", [buildItem()]), ...harmless.slice(1)];
    expect(await listFindings(plugins)).toEqual([expected, ...ownFindings]);
    expect(await listFindings(plugins, "Mod.esp")).toEqual([expected]);
  });

  test("gets no finding that its own patch causes, or that a rename only rewords", async () => {
    const mod = buildMod("Mod.esp", [buildQuest("Renamed", { stages: [10, 20], formId: "Story" })]);
    const plugins = [master, mod, buildMod("Patch.esp", [removeLink()], mod)];
    expect(await listFindings(plugins, "Mod.esp")).toEqual([]);
    expect(await listFindings(plugins)).toEqual([...ownFindings, "Patch.esp topic-unreachable Far"]);
  });
});

test("among very many mods, a finding whose cause is not isolated names the range that has it", async () => {
  const master = buildMaster("Skyrim.esm");
  const mods = Array.from({ length: 1500 }, (_, index) =>
    buildPlugin(`Mod${index}.esp`, index === 1498 ? [removeStage()] : [], { masters: [master], light: true }),
  );
  expect(await lintDialogue(await openTestDialogue({ plugins: [master, ...mods], hasPluginsTxt: true }))).toMatchObject(
    [
      {
        code: "stage-unknown",
        plugin: "Skyrim.esm",
        message: expect.stringMatching(/from Mod1\d{3}.esp to Mod1499.esp/),
      },
    ],
  );
});

test("a Creation Club plugin needs no SEQ file", async () => {
  const plugins = [buildMaster("ccBGSSSE001-Fish.esm")];
  const findings = await lintDialogue(await openTestDialogue({ plugins, files: {}, hasPluginsTxt: true }));
  expect(findings.map(({ code }) => code)).toEqual(["stage-unknown", "voice-missing"]);
});
