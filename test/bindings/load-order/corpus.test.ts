import { openLoadOrder } from "tes5";
import { expect, it } from "vitest";
import { getCorpusPath, listCorpusPlugins, describeCorpus } from "../../support/corpus.js";
import { getProblemCodes, getPluginNames } from "./support.js";
import { collectLinks } from "./collect-links.js";

describeCorpus("real mods", () => {
  it("the core finds the same FormIDs in every record as its typed view has links", async () => {
    let links = 0;
    for (const { path } of listCorpusPlugins()) {
      const order = await openLoadOrder(path);
      for (const record of order.subject.records()) {
        const expected = collectLinks(record).map((link) => order.idOf(link));
        expect([...order.subject.fieldIds(record.row)].sort(), `${record.type} ${record.key}`).toEqual(expected.sort());
        links += expected.length;
      }
      expect(getProblemCodes(order).filter((code) => code !== "master-missing")).toEqual([]);
    }
    expect(links).toBeGreaterThan(50_000);
  });

  it("editorIds() matches the views, and every branch's quest resolves correctly", async () => {
    for (const { path } of listCorpusPlugins()) {
      const order = await openLoadOrder(path);
      expect(order.subject.editorIds()).toEqual(Array.from(order.subject.records(), ({ editorId }) => editorId ?? ""));
      for (const branch of order.records("DLBR")) expect(order.branchQuest(branch).outcome).toBe("correct");
    }
  });

  it.each([
    ["chesko256__Campfire", "Frostfall.esp", "Campfire.esm"],
    ["chesko256__Campfire", "LastSeed.esp", "Campfire.esm"],
    ["chesko256__Campfire", "FrostfallTests.esp", "Frostfall.esp"],
    ["Exit-9B__AmmoEnchanting", "AmmoEnchanting_ExoticArrows.esp", "AmmoEnchanting.esp"],
  ])("in all of %s, every link from %s to %s finds a record of an allowed type", async (directory, name, master) => {
    const order = await openLoadOrder(getCorpusPath(directory));
    const links = [...order.plugin(name).records()].flatMap((record) =>
      collectLinks(record).flatMap((link) => (link.key.endsWith(`:${master}`) ? [{ record, link }] : [])),
    );
    expect(links.length).toBeGreaterThan(0);
    expect(links.filter(({ link }) => !link.target).map(({ link }) => link.key)).toEqual([]);
    for (const { record, link } of links) {
      expect((await order.referencesTo(link)).map(({ key }) => key)).toContain(record.key);
    }
  });

  it.each([
    ["chesko256__Campfire", "Campfire.esm", "Frostfall.esp", 5],
    ["Exit-9B__AmmoEnchanting", "AmmoEnchanting.esp", "AmmoEnchanting_RCBE.esp", 8],
    ["Exit-9B__AmmoEnchanting", "AmmoEnchanting_RCBE.esp", "AmmoEnchanting_ImprovedBonemold-RCBE.esp", 3],
  ])("in all of %s, records of %s are overridden by %s", async (directory, earlier, later, count) => {
    const order = await openLoadOrder(getCorpusPath(directory));
    const chains = Array.from(order.plugin(later).records(), (record) => order.versions(record)).filter(
      (chain) => chain[0].plugin.name !== later,
    );
    expect(chains.map(getPluginNames)).toEqual(Array(count).fill([earlier, later]));
    for (const [original, override] of chains) {
      expect(override.editorId).toBe(original.editorId);
      expect(order.get(original.key).plugin.name).toBe(later);
    }
  });
});
