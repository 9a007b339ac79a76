import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tableFromIPC } from "apache-arrow";
import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import {
  buildFaction,
  buildNpc,
  buildPlugin,
  buildRecord,
  encodeFloat32,
  encodeSubrecord,
} from "../../../scripts/builder/index.js";
import { runCli } from "../../support/command.js";
import { createTemporaryDirectory } from "../../support/temporary.js";

const plugin = buildPlugin("Mod.esp", [
  buildFaction("Guards"),
  buildNpc("Bram", { name: '=Bram, "the\nbold" é', unique: true, factions: [["Guards", 2]] }),
  buildNpc("Nameless"),
  buildRecord("REFR", "Marker", [encodeSubrecord("DATA", encodeFloat32(0.1, -2.5, 1e-9, 0, 0, 0))]),
]);
const [guards, bram, nameless, marker] = ["Guards", "Bram", "Nameless", "Marker"].map((editorId) =>
  plugin.getFormKey(editorId),
);

function writeTable(...args) {
  const directory = createTemporaryDirectory(plugin.files);
  const path = join(directory, "out");
  expect(runCli("table", join(directory, "Mod.esp"), ...args, "--out", path)).toMatchObject({ status: 0 });
  return readFileSync(path);
}

it("writes CSV that a CSV parser reads back, with formulas disarmed", () => {
  const csv = writeTable("npc", "--fields", "name,actorFlags,factions.faction,factions");
  expect(csv.toString().startsWith("\uFEFF")).toBe(true);
  expect(parse(csv, { bom: true })).toEqual([
    ["key", "name", "actorFlags", "factions.faction", "factions"],
    [bram, `'=Bram, "the\nbold" é`, "unique", guards, `[{"faction":"${guards}","rank":2}]`],
    [nameless, "", "", "", ""],
  ]);
});

it("gives a struct a column for each field, with decimal commas beside semicolons", () => {
  expect(writeTable("REFR", "--fields", "position", "--separator", ";").toString()).toBe(
    `\uFEFFkey;position.x;position.y;position.z\r\n${marker};0,1;-2,5;1e-9\r\n`,
  );
});

it("writes JSON for several types, with null where a type lacks the field", () => {
  expect(JSON.parse(writeTable("REFR,FACT", "--fields", "editorId,position.x", "--json"))).toEqual([
    { key: guards, editorId: "Guards", "position.x": null },
    { key: marker, editorId: "Marker", "position.x": 0.1 },
  ]);
});

it("writes an Arrow file that Apache Arrow's reader opens", () => {
  const table = tableFromIPC(
    writeTable("NPC_", "--fields", "name,level,actorFlags,factions,items.ownerRequirement", "--format", "arrow"),
  );
  expect(String(table.schema.fields.find(({ name }) => name === "level").type)).toBe("Uint16");
  expect(JSON.parse(JSON.stringify(table.toArray()))).toMatchObject([
    { key: bram, name: '=Bram, "the\nbold" é', actorFlags: ["unique"], factions: [{ faction: guards, rank: 2 }] },
    { key: nameless, name: null, actorFlags: [], factions: [] },
  ]);
});

it.each(["csv", "json", "arrow"])("writes an empty table as %s", (format) => {
  const bytes = writeTable("WEAP", "--fields", "damage", "--format", format);
  const countRows = {
    csv: () => parse(bytes, { columns: true }).length,
    json: () => JSON.parse(bytes).length,
    arrow: () => tableFromIPC(bytes).numRows,
  };
  expect(countRows[format]()).toBe(0);
});

it.each([
  [["WEAB", "--fields", "damage"], "Did you mean WEAP"],
  [["WEAP", "--fields", "damge"], "Did you mean damage"],
  [["WEAP"], "model.path"],
])("rejects %j with suggestions", (args, expected) => {
  const source = join(createTemporaryDirectory(plugin.files), "Mod.esp");
  expect(runCli("table", source, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(expected) });
});
