import { openDialogue, openLoadOrder } from "tes5";
import { describe, expect, it } from "vitest";
import { exampleFiles } from "../../scripts/example/index.js";
import { createTemporaryDirectory } from "../support/temporary.js";

async function explainEveryLine() {
  const order = await openLoadOrder(createTemporaryDirectory(exampleFiles));
  const dialogue = await openDialogue(order);
  const results = Array.from(order.records("INFO"), (line) => ({ id: line.editorId, ...dialogue.why(line.key) }));
  return { order, results };
}

describe("the example", () => {
  it("has lines with the verdicts yes and maybe, and exactly one with the verdict no", async () => {
    const { order, results } = await explainEveryLine();
    const getIdsWithVerdict = (verdict) => results.filter((result) => result.verdict === verdict).map(({ id }) => id);
    expect(getIdsWithVerdict("no")).toEqual(["LanternThanks"]);
    expect(getIdsWithVerdict("yes")).toContain("LanternStory");
    expect(getIdsWithVerdict("maybe")).toContain("LanternGreeting");
    expect(order.problems).toEqual([]);
  });
});
