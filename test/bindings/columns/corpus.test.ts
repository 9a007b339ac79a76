import { openLoadOrder } from "tes5";
import { expect, it } from "vitest";
import { describeCorpus, listCorpusPlugins } from "../../support/corpus.js";
import { checkColumns, checkJson, checkViews } from "./agreement.js";

describeCorpus("views, columns and JSON of real mods", () => {
  it("agree with each other and with the reference decoder on every path of every record", async () => {
    let valueCount = 0;
    let lineCount = 0;
    for (const { path } of listCorpusPlugins()) {
      const order = await openLoadOrder(path);
      checkViews(order);
      valueCount += await checkColumns(order);
      lineCount += await checkJson(order);
    }
    expect(valueCount).toBeGreaterThan(100_000);
    expect(lineCount).toBeGreaterThan(5_000);
  });
});
