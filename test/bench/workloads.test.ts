import { join } from "node:path";
import { expect, it } from "vitest";
import { generateMods } from "../../bench/synthetic-data/mods.js";
import { WORKLOADS } from "../../bench/workloads/workloads.js";
import { isDotnetAvailable, runMutagenDriver } from "../../scripts/mutagen.js";
import { describeIf } from "../support/prerequisites.js";
import { createTemporaryDirectory } from "../support/temporary.js";
import { generateSmallMaster, SEED } from "./fixtures.js";

const describeMutagen = describeIf(isDotnetAvailable(), "put the dotnet command of the .NET 11 SDK on PATH");

describeMutagen("the benchmark's workloads", () => {
  it("give the same answers in Mutagen and in each interface of tes5", async () => {
    const master = generateSmallMaster();
    const mods = [...generateMods(4, SEED)];
    const data = createTemporaryDirectory({
      ...Object.assign({}, master.files, ...mods.map(({ files }) => files)),
      "plugins.txt": mods.map(({ name }) => `*${name}\r\n`).join(""),
    });
    const requests = WORKLOADS.map(({ id, hasMods, key }) => ({
      workload: id,
      input: {
        data,
        master: join(data, master.name),
        plugins: hasMods ? join(data, "plugins.txt") : undefined,
        // No record of the small master links to the player, so this uses its first quest.
        key: id === "links" ? master.getFormKey("AlalalQUST0") : key,
      },
      threadCounts: [2, 1],
      warmMs: 0,
    }));
    const output = runMutagenDriver("benchmark", ...requests.map((request) => JSON.stringify(request)));
    const samples = output.trim().split("\n");

    for (const [index, { title, fastest, readViews }] of WORKLOADS.entries()) {
      const { answer } = JSON.parse(samples[index]);
      expect(answer.checksum, title).toBeGreaterThan(0);
      for (const read of [fastest[1], readViews].filter(Boolean)) {
        expect.soft(await read(requests[index].input), title).toEqual(answer);
      }
    }
  });
});
