import { describe, expect, it } from "vitest";
import { buildCell, buildLine, buildPlugin, buildQuest, buildTopic } from "../../../scripts/builder/index.js";
import { runCli } from "../../support/command.js";
import { createTemporaryDirectory } from "../../support/temporary.js";

const first = buildPlugin("A.esp", [
  buildQuest("Shared", { startGameEnabled: true }),
  buildQuest("Cave"),
  buildTopic("Hello", { quest: "Shared", subtype: "HELO" }, [buildLine("Greeting", { text: "Well met." })]),
]);
const second = buildPlugin("B.esp", [buildQuest("Shared"), buildCell("Cave", {}, [])]);
const createData = () => createTemporaryDirectory({ ...first.files, ...second.files });

describe("an editor ID of several records", () => {
  it.each([
    ["Cave", ["show", "Cave"]],
    ["Cave", ["refs", "Cave"]],
    ["Shared", ["export", "--quest", "Shared"]],
    ["Shared", ["search", "--quest", "Shared"]],
    ["Shared", ["lint", "--ignore", "quest-never-started:Shared"]],
    ["Shared", ["why", "Greeting", "--set", "GetStage(Shared)=10"]],
  ])("lists the matches of %s for %j", (name, [command, ...args]) => {
    const { status, stderr } = runCli(command, createData(), ...args);
    expect(status).toBe(2);
    expect(stderr).toContain(first.getFormKey(name));
    expect(stderr).toContain(second.getFormKey(name));
  });
});

describe("a pasted name", () => {
  const formId = `00${first.getFormKey("Greeting").slice(0, 6)}`;

  it.each([`[INFO:${formId}]`, `Greeting [INFO:${formId}] (in Hello [DIAL:00000001])`, "“Well met.”", "“Greeting”"])(
    "resolves %s",
    (name) => {
      for (const command of ["show", "why"])
        expect(runCli(command, createData(), name).stdout).toContain(first.getFormKey("Greeting"));
    },
  );
});
