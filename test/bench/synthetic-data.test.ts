import { openLoadOrder, openPlugin } from "tes5";
import { describe, expect, it } from "vitest";
import { allocateFormIds } from "../../bench/synthetic-data/form-pool.js";
import { generateMods } from "../../bench/synthetic-data/mods.js";
import { RECORD_COUNTS } from "../../bench/synthetic-data/record-counts.js";
import { generateSmallMaster, DIALOGUE_COUNTS } from "./fixtures.js";

describe("the synthetic data", () => {
  it("has a distinct FormID for each of the 869,687 records of Skyrim.esm", () => {
    const formIds = Object.values(allocateFormIds(RECORD_COUNTS, 1)).flat();
    expect([formIds.length, new Set(formIds).size]).toEqual([869_687, 869_687]);
  });

  it("has no undecoded subrecord, and the planned number of dialogue records", async () => {
    const plugin = await openPlugin(generateSmallMaster());
    const records = [...plugin.records()];
    expect(records.flatMap(({ type, undecoded }) => undecoded.map((signature) => `${type} ${signature}`))).toEqual([]);
    for (const type of ["DIAL", "INFO", "DLBR", "SCEN"]) {
      expect([...plugin.records(type)]).toHaveLength(DIALOGUE_COUNTS[type]);
    }
  });

  it("has mods that depend only on the seed, some of which override records of other mods", async () => {
    const mods = [...generateMods(4, 1)];
    expect(Buffer.compare([...generateMods(1, 1)][0].data, mods[0].data)).toBe(0);
    expect(Buffer.compare([...generateMods(1, 2)][0].data, mods[0].data)).not.toBe(0);
    const order = await openLoadOrder(mods);
    const versions = order.versions(`000800:${mods[1].name}`);
    expect(versions.map((version) => version.plugin.name)).toEqual([mods[1].name, mods[3].name]);
  });
});
