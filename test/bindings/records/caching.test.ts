import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { openPlugin, signatureOf } from "tes5";
import {
  buildLine,
  buildNpc,
  buildTopic,
  buildPlugin,
  buildRecord,
  encodeStringSubrecord,
  encodeSubrecord,
  encodeUint32,
} from "../../../scripts/builder/index.js";
import { Random } from "../../../scripts/builder/random.js";
import { createTemporaryDirectory } from "../../support/temporary.js";
import { openStandalonePlugin } from "./open.js";

/** Builds a plugin whose record in each row is padded by `paddingSizes[row]` bytes, and has the editor ID `prefix` + row. */
function buildPaddedPlugin(prefix: string, paddingSizes: number[]) {
  const records = paddingSizes.map((size, row) =>
    buildRecord("KYWD", 0x800 + row, [
      encodeSubrecord("PADD", new Uint8Array(size)),
      encodeStringSubrecord("EDID", `${prefix}${row}`),
    ]),
  );
  return buildPlugin(`${prefix}.esp`, records);
}

const buildNavmesh = (formId: number, x: number) =>
  buildRecord("NAVM", formId, [encodeSubrecord("NVNM", encodeUint32(12, 0, 0, 0, 1, x, 0, 0))]);

describe("the values of a view", () => {
  it("keep their identity between getters and `fields`, which is a new object each time", async () => {
    const records = [buildRecord("NPC_", 0x800, [encodeSubrecord("SNAM", encodeUint32(0x900, 0))])];
    const [bram] = (await openStandalonePlugin(buildPlugin("Mod.esp", records))).records("NPC_");
    const { factions } = bram;
    const { fields } = bram;
    expect(factions).toHaveLength(1);
    expect(fields.factions).toBe(factions);
    expect(bram.fields).not.toBe(fields);
    for (const name in fields) expect(bram[name], name).toBe(fields[name]);
  });

  it("are correct when reads of two records alternate", async () => {
    const records = [buildNpc("Bram", { name: "Old Bram" }), buildNpc("Ivo", { name: "Young Ivo" })];
    const [bram, ivo] = (await openStandalonePlugin(buildPlugin("Mod.esp", records))).records("NPC_");
    expect([bram.editorId, ivo.editorId, bram.name, ivo.name]).toEqual(["Bram", "Ivo", "Old Bram", "Young Ivo"]);
  });

  it("do not refer to the decoder's memory", async () => {
    const plugin = await openStandalonePlugin(buildPlugin("Mod.esp", [buildNavmesh(0x800, 0x3f800000)]));
    const [{ vertices }] = plugin.records("NAVM");
    expect([[...vertices], vertices.buffer.byteLength]).toEqual([[1, 0, 0], 12]);
  });

  it("are correct when the resolver reads another record during a read", async () => {
    const item = (owner: number, value: number) => [
      encodeSubrecord("CNTO", encodeUint32(0x900, 1)),
      encodeSubrecord("COED", encodeUint32(owner, value, 0)),
    ];
    const records = [
      buildRecord("CONT", 0x800, [item(0x801, 0x901), item(0x801, 0x902)]),
      buildRecord("NPC_", 0x801, [encodeStringSubrecord("EDID", "Owner"), item(0, 7), item(0, 8)]),
    ];
    const built = buildPlugin("Mod.esp", records);
    const getSignature = vi.fn((fileFormId) => {
      const owner = plugin.get(fileFormId);
      return owner.editorId === "Owner" ? signatureOf(owner.type) : undefined;
    });
    const plugin = await openStandalonePlugin(built, { getSignature });
    const expected = (await openStandalonePlugin(built)).get(0x800).toJSON();
    expect(plugin.get(0x800).toJSON()).toEqual(expected);
    expect(getSignature).toHaveBeenCalledTimes(2);
  });
});

it("shares one view of a parent between consecutive children", async () => {
  const topics = ["A", "B"].map((name) => buildTopic(name, {}, [buildLine(`${name}1`), buildLine(`${name}2`)]));
  const plugin = await openStandalonePlugin(buildPlugin("Mod.esp", topics));
  const parents = Array.from(plugin.records("INFO"), ({ parent }) => parent);
  expect(parents.map(({ editorId }) => editorId)).toEqual(["A", "A", "B", "B"]);
  expect(new Set(parents).size).toBe(2);
});

describe("the block cache", () => {
  it("returns the correct bytes for sequential and random reads of files that exceed it", async () => {
    const random = new Random(1);
    const paddingSizes = Array.from({ length: 1500 }, () => random.nextInteger(50_000));
    // This record is larger than the read-ahead ring.
    paddingSizes[700] = 3_000_000;
    const plugins = await Promise.all(
      ["First", "Second"].map((prefix) => openStandalonePlugin(buildPaddedPlugin(prefix, paddingSizes))),
    );
    const rows = [...paddingSizes.keys()];
    for (const order of [rows, random.shuffle([...rows]), random.shuffle([...rows]), rows.toReversed(), rows]) {
      expect(order.map((row) => plugins.map((plugin) => plugin.recordAt(row).editorId).join())).toEqual(
        order.map((row) => `First${row},Second${row}`),
      );
    }
  });

  it("reads ahead in a sequential pass, and reads a block once for random access", async () => {
    const plugin = await openStandalonePlugin(buildPaddedPlugin("Mod", new Array(4000).fill(1000)));
    const readChunks = vi.spyOn(plugin.file.source, "readChunks");
    for (const row of [3000, 1000, 3000, 1000]) expect(plugin.recordAt(row).editorId).toBe(`Mod${row}`);
    expect(readChunks).toHaveBeenCalledTimes(2);
    expect(new Set(plugin.records().map(({ editorId }) => editorId)).size).toBe(4000);
    expect(readChunks.mock.calls.length).toBeLessThan(25);
  });

  it("reports a changed file, and keeps the values that were already read", async () => {
    const path = join(createTemporaryDirectory(buildPaddedPlugin("Mod", new Array(100).fill(60_000)).files), "Mod.esp");
    const plugin = await openPlugin(path);
    const first = plugin.recordAt(0);
    expect(first.editorId).toBe("Mod0");
    appendFileSync(path, "changed");
    expect(() => plugin.recordAt(99).editorId).toThrow(expect.objectContaining({ code: "file-changed" }));
    expect(first.editorId).toBe("Mod0");
  });
});
