import { openLoadOrder } from "tes5";
import { describe, expect, it } from "vitest";
import { buildBranch, buildPlugin, buildQuest } from "../../../scripts/builder/index.js";
import { openListed } from "./support.js";

const OFFICIAL = ["Skyrim.esm", "Update.esm", "Dawnguard.esm", "HearthFires.esm", "Dragonborn.esm"];

const buildBranchPlugin = (masters, owner, options = {}) =>
  buildPlugin("Mod.esp", [buildBranch("Branch", { quest: `000D62:${owner}` })], { masters, ...options });

function resolveBranch(order) {
  const { meant, actual, outcome } = order.branchQuest(order.get("Branch", "DLBR"));
  return [order.ownerOf(meant).name, actual && order.ownerOf(actual).name, outcome];
}

const openAfter = (earlier, mod, options = {}) =>
  openListed([...earlier.map((name) => buildPlugin(name)), mod], options);

describe("in a real load order", () => {
  const earlier = [...OFFICIAL.slice(0, 3), "Cool.esp", "Weird.esp", "Random.esp", "Example.esp"];
  const masters = [...OFFICIAL.slice(0, 3), "Example.esp"];

  it.each([
    ["Skyrim.esm", 0x00000d62, 0x00000d62, "correct"],
    ["Example.esp", 0x06000d62, 0x07000d62, "wrong"],
    ["Mod.esp", 0x07000d62, 0x07000d62, "correct"],
  ])(
    "a branch in the eighth plugin, which has four masters, references a quest of %s",
    async (owner, meant, actual, outcome) => {
      const order = await openAfter(earlier, buildBranchPlugin(masters, owner), { edition: "LE" });
      expect(order.branchQuest(order.get("Branch", "DLBR"))).toEqual({
        meant,
        actual,
        outcome,
        isSafe: outcome === "correct",
      });
    },
  );

  const all = ["Skyrim.esm", "A.esm", "B.esm", "X.esl", "Y.esl"];
  it.each([
    ["a full master whose master index equals its slot", ["Skyrim.esm", "A.esm"], "A.esm", "A.esm"],
    ["a full master whose slot is another master's index", ["Skyrim.esm", "B.esm", "A.esm"], "A.esm", "B.esm"],
    ["a full master whose slot is past the list", ["Skyrim.esm", "B.esm"], "B.esm", "Mod.esp"],
    ["a light master", ["Skyrim.esm", "X.esl"], "X.esl", "Mod.esp"],
    ["the full plugin itself, with a slot past the list", ["Skyrim.esm", "X.esl", "Y.esl"], "Mod.esp", "Mod.esp"],
    ["the full plugin itself, with a slot within the list", all, "Mod.esp", "X.esl"],
    ["the light plugin itself", all, "Mod.esp", "Mod.esp", { light: true }],
  ])("the quest belongs to %s", async (_, masters, meant, actual, options = {}) => {
    const order = await openAfter(all, buildBranchPlugin(masters, meant, options));
    expect(resolveBranch(order)).toEqual([meant, actual, meant === actual ? "correct" : "wrong"]);
  });

  it("another mod's quest can be correct without being safe", async () => {
    const order = await openAfter(all, buildBranchPlugin(["Skyrim.esm", "A.esm"], "A.esm"));
    expect(order.branchQuest(order.get("Branch", "DLBR"))).toMatchObject({ outcome: "correct", isSafe: false });
  });

  it("the outcome is wrong if the master list omits an earlier official master", async () => {
    const mod = buildBranchPlugin(["Skyrim.esm", "Update.esm", "Dragonborn.esm"], "Dragonborn.esm");
    expect(resolveBranch(await openAfter(OFFICIAL, mod))).toEqual(["Dragonborn.esm", "Mod.esp", "wrong"]);
  });

  it("the second fixup can yield the FormID of another quest", async () => {
    const items = [
      buildBranch("Branch", { quest: "000D62:X.esl" }),
      buildQuest("Bystander", { formId: "000D62:Mod.esp" }),
    ];
    const order = await openAfter(
      ["Skyrim.esm", "X.esl"],
      buildPlugin("Mod.esp", items, { masters: ["Skyrim.esm", "X.esl"] }),
    );
    expect(order.get(order.branchQuest(order.get("Branch", "DLBR")).actual).editorId).toBe("Bystander");
  });

  it("the outcome is depends if the quest's master is missing", async () => {
    const order = await openAfter(["Skyrim.esm"], buildBranchPlugin(["Skyrim.esm", "Gone.esp"], "Gone.esp"));
    expect(resolveBranch(order)).toEqual(["Gone.esp", null, "depends"]);
  });
});

describe("in a plugin opened alone", () => {
  it.each([
    ["Dragonborn.esm", OFFICIAL, "correct"],
    ["Mod.esp", ["Skyrim.esm", "Other.esp"], "correct"],
    ["Mod.esp", [...OFFICIAL, "X.esl"], "depends"],
    ["Dragonborn.esm", ["Skyrim.esm", "Dragonborn.esm"], "depends"],
    ["Other.esp", ["Skyrim.esm", "Other.esp"], "depends"],
  ])("a quest of %s with the masters %j is %s", async (owner, masters, outcome) => {
    expect(resolveBranch(await openLoadOrder(buildBranchPlugin(masters, owner), { edition: "SE" }))[2]).toBe(outcome);
  });

  it("a branch without a quest is correct and safe", async () => {
    const order = await openLoadOrder(buildPlugin("Mod.esp", [buildBranch("Branch", {})], { masters: ["Other.esp"] }));
    expect(order.branchQuest(order.get("Branch", "DLBR"))).toEqual({
      meant: 0,
      actual: 0,
      outcome: "correct",
      isSafe: true,
    });
  });
});
