// Enumeration names that older references list incorrectly, checked against their evident use in real mods.

import { openPlugin, type Plugin } from "tes5";
import { beforeAll, expect, it } from "vitest";
import { listCorpusPlugins, describeCorpus } from "../../support/corpus.js";

describeCorpus("enumeration names", () => {
  let plugins: Plugin[];
  const findRecord = (type, editorId) =>
    plugins.flatMap((plugin) => [...plugin.records(type)]).find((record) => record.editorId === editorId);

  beforeAll(async () => {
    plugins = await Promise.all(listCorpusPlugins().map(({ path }) => openPlugin(path)));
  });

  it.each([
    ["gia_AutoSit_pack", "furniture"],
    ["gia_AutoSleep_pack", "beds"],
    ["_Camp_IllegalCampsiteAttackItem1", "meleeWeapons"],
  ])("package %s targets the object type %s", (editorId, objectType) => {
    expect(findRecord("PACK", editorId).inputs.map(({ target }) => target?.value)).toContain(objectType);
  });
});
