import { describe, expect, it } from "vitest";
import { buildLine, buildTopic } from "../../../scripts/builder/index.js";
import {
  writeDataDirectory,
  buildMod,
  buildBranchWithTopic,
  buildReplyTopic,
  buildRunningQuest,
  masterPlugin,
} from "../../analysis/dialogue/fixtures.js";
import { runCli } from "../../support/command.js";

const dialogueMod = buildMod([
  buildRunningQuest("Q", { stages: [10, 20] }),
  buildTopic("Hellos", { quest: "Q", subtype: "HELO" }, [buildLine("Hi", { text: "Morning.\u001b[2J" })]),
  ...buildBranchWithTopic("Ask", [
    buildLine("News", { text: "Trouble.", conditions: ["GetIsID(Bram)"], links: ["More"] }),
  ]),
  buildReplyTopic("More", [buildLine("Rats", { text: "Rats.", links: ["Ask"] })]),
  ...buildBranchWithTopic("Done", [
    buildLine("Thanks", { text: "Well done.", conditions: ["GetIsID(Bram)", "GetStage(Q) == 20"] }),
  ]),
]);

function runOnPlugin(command, args, files = {}, plugin = dialogueMod) {
  const { data } = writeDataDirectory([plugin], files);
  return runCli(command, `${data}/Mod.esp`, ...args.map((arg) => (arg in files ? `${data}/${arg}` : arg)));
}

describe("tes5 why", () => {
  it("does not say that a line fires if its quest has no SEQ entry", () => {
    const { stdout } = runOnPlugin("why", ["well done", "--set", "GetStage(Q)=20"]);
    expect(stdout).toMatch(/^Not until the game is saved and loaded: .* Then it fires\.$/m);
  });

  it("prints the gates, both verdicts and the facts as --set options", () => {
    const { status, stdout } = runOnPlugin("why", ["well done"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/Speaker: Bram \(Bram the Smith\)/);
    expect(stdout).toMatch(/warn +SEQ entry +Seq\/Mod.seq does not exist.*\n +Fix in Mod.esp:/);
    expect(stdout).toMatch(/maybe +GetStage\(Q\) == 20/);
    expect(stdout).toContain("Its conditions pass: maybe. The player can reach it: yes.");
    expect(stdout).toMatch(/yes +Reachability .*\n[^]* Line order /);
    expect(stdout).toContain('--set "GetStage(Q)=20"');
  });

  it.each([
    [["--set", "GetStage(Q)=20"], "yes"],
    [["--new-game"], "no"],
    [["--state", "state.json"], "yes"],
    [["--state", "state.json", "--set", "GetStage(Q)=10"], "no"],
    [["--state", "state.json", "--speaker", "Ysa"], "no"],
  ])("with %j gives the verdict %s", (args, verdict) => {
    const files = { "state.json": '\uFEFF{ "quests": { "Q": { "stage": 20 } } }' };
    expect(runOnPlugin("why", ["Thanks", "--json", ...args], files).json().verdict).toBe(verdict);
  });

  it.each([
    [["Thnaks"], "Did you mean Thanks?"],
    [["Thanks", "--speaker", "Brom"], "Bram"],
    [["Thanks", "--state", "absent.json"], "absent.json"],
    [["Thanks", "--set", "GetStaje(Q)=1"], "GetStage"],
  ])("rejects %j", (args, message) => {
    expect(runOnPlugin("why", args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });

  it("prints no --set option for a fact with a shell metacharacter", () => {
    const modWithShellVariable = buildMod([
      buildRunningQuest("Q"),
      ...buildBranchWithTopic("Ask", [buildLine("L", { conditions: ["GetVMQuestVariable(Q, ::$HOME_var) == 1"] })]),
    ]);
    const { stdout } = runOnPlugin("why", ["L"], {}, modWithShellVariable);
    expect(stdout).toMatch(/in a state file: .*\$HOME/);
    expect(stdout).not.toMatch(/--set .*\$/);
  });
});

describe("tes5 say", () => {
  it("shows the lines for a stated stage even if it truncates the menu", () => {
    const topics = Array.from({ length: 130 }, (_, index) =>
      buildBranchWithTopic(`Topic${index}`, [
        buildLine(`Line${index}`, { text: "Hm.", conditions: index === 129 ? ["GetStage(Q) == 20"] : [] }),
      ]),
    );
    const plugin = buildMod([buildRunningQuest("Q", { stages: [20] }), ...topics.flat()]);
    expect(runOnPlugin("say", ["Bram", "--set", "GetStage(Q)=20"], {}, plugin).stdout).toMatch(
      /Line129[^]*more topics/,
    );
  });

  it("prints a tree that stops at a cycle, with state-dependent lines last", () => {
    expect(runOnPlugin("say", ["Bram"]).stdout).toContain(
      [
        "Greeting",
        '    "Morning.\\u001b[2J"  Hi',
        "",
        "Menu",
        '  > "Ask"',
        '      "Trouble."  News',
        '        > "More"',
        '            "Rats."  Rats',
        '              > "Ask" (as above)',
        "",
        "Depending on the game's state",
        "  Q, stage 20",
        '    > "Done"',
        '      ? "Well done."  Thanks',
      ].join("\n"),
    );
  });

  it("truncates long output unless --all is given", () => {
    const topics = Array.from({ length: 400 }, (_, index) =>
      buildBranchWithTopic(`T${index}`, [buildLine(`L${index}`, { text: "Hm." })]),
    );
    const largeMod = buildMod([buildRunningQuest("Q"), ...topics.flat()]);
    expect(runOnPlugin("say", ["Bram"], {}, largeMod).stdout.split("\n").length).toBeLessThan(60);
    expect(runOnPlugin("say", ["Bram", "--all"], {}, largeMod).stdout.match(/"Hm\."/g)).toHaveLength(400);
  });
});

it("tes5 who lists the speakers under their voice types", () => {
  expect(runOnPlugin("who", ["Hi"]).stdout).toMatch(/Gruff\n +yes +Bram \(Bram the Smith\), Ulf\nSoft\n +yes +Ysa\n/);
  expect(runOnPlugin("who", ["News", "--json"]).json()).toMatchObject({
    yes: [masterPlugin.getFormKey("Bram")],
    maybe: [],
    others: "no",
  });
});

it("tes5 topic lists the plugins that added and overrode each line", () => {
  const patch = buildMod(
    [
      buildTopic("Ask", { quest: "Q" }, [
        buildLine("New", { text: "Eh?", previous: 0 }),
        buildLine("News", { text: "None.", previous: 0 }),
      ]),
    ],
    "Patch.esp",
    [dialogueMod],
  );
  const { data, list } = writeDataDirectory([dialogueMod, patch]);
  expect(runCli("topic", data, "Ask", "--plugins", list, "--json").json().lines).toMatchObject([
    { key: dialogueMod.getFormKey("News"), plugin: "Patch.esp" },
    { key: patch.getFormKey("New"), plugin: "Patch.esp" },
  ]);
  expect(runCli("topic", data, "Ask", "--plugins", list).stdout).toMatch(
    /1\. "None\."\n +News +added by Mod.esp, overridden by Patch.esp/,
  );
});
