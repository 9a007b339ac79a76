import { inspect } from "node:util";
import * as fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { RECORD_TYPES, UnresolvedText } from "tes5";
import { SubrecordStateMachine } from "../../../schema/language/subrecord-state-machine.js";
import { SCHEMAS } from "../../../schema/records/record-types.js";
import {
  encodeFloat32,
  encodeLink,
  buildNpc,
  buildPlugin,
  buildRecord,
  encodeStringSubrecord,
  encodeSubrecord,
  encodeUint16,
  encodeUint32,
  encodeUint8,
  buildVoiceType,
  encodeZeros,
} from "../../../scripts/builder/index.js";
import { decodeRecord, toPlainJson, openStandalonePlugin } from "./open.js";

describe("a view", () => {
  it("reads the body once, on the first access to a field", async () => {
    const opened = await openStandalonePlugin(buildPlugin("Mod.esp", [buildNpc("Bram", { name: "Bram" })]));
    const body = vi.spyOn(opened.file.source, "readChunks");
    const [bram] = opened.records("NPC_");
    expect([bram.key, bram.title, body.mock.calls.length]).toEqual(["000800:Mod.esp", "Actor", 0]);
    expect([bram.name, bram.editorId, bram.factions, body.mock.calls.length]).toEqual(["Bram", "Bram", [], 1]);
  });

  it("keeps flags and values that have no name", async () => {
    const branch = await decodeRecord("DLBR", [
      encodeSubrecord("TNAM", encodeUint32(99)),
      encodeSubrecord("DNAM", encodeUint32(0x80000005)),
    ]);
    expect([branch.category, branch.branchFlags]).toEqual([99, ["topLevel", "exclusive", 0x80000000]]);
  });

  it("serializes links as form keys and floats as their shortest decimals", async () => {
    const ammo = await decodeRecord("AMMO", [
      encodeStringSubrecord("EDID", "Arrow"),
      encodeSubrecord(
        "DATA",
        encodeLink(0x900),
        encodeUint32(4),
        encodeFloat32(0.1),
        encodeUint32(1),
        encodeFloat32(NaN),
      ),
    ]);
    expect(toPlainJson(ammo)).toEqual({
      key: "000F00:Mod.esp",
      type: "AMMO",
      editorId: "Arrow",
      recordFlags: [],
      fields: {
        keywords: [],
        projectile: "000900:Mod.esp",
        ammoFlags: ["notBolt"],
        damage: 0.1,
        value: 1,
        weight: "NaN",
      },
      undecoded: [],
    });
    expect(inspect(ammo)).toContain("projectile: Link(000900:Mod.esp)");
  });

  it("follows a link only to a type that its field allows", async () => {
    const actor = await decodeRecord(
      "NPC_",
      [
        encodeSubrecord("VTCK", encodeLink("Gruff")),
        encodeSubrecord("RNAM", encodeLink("Gruff")),
        encodeSubrecord("CNAM", encodeUint32(0)),
      ],
      [buildVoiceType("Gruff")],
    );
    expect([
      actor.voiceType.target.editorId,
      actor.race.target,
      String(actor.race),
      actor.class,
      actor.template,
    ]).toEqual(["Gruff", undefined, "Gruff", null, undefined]);
  });
});

describe("text", () => {
  const decodeLocalizedRecord = (type, subrecords, resolver?) =>
    openStandalonePlugin(
      buildPlugin("Mod.esp", [buildRecord(type, 0x800, subrecords)], { localized: true }),
      resolver,
    ).then((opened) => opened.get(0x800));

  it("is looked up in the table that its field uses", async () => {
    const resolver = { strings: { getTable: (table) => ({ get: (id) => `${table} ${id}` }) } };
    const info = await decodeLocalizedRecord(
      "INFO",
      [
        encodeSubrecord("TRDT", encodeZeros(24)),
        encodeSubrecord("NAM1", encodeUint32(1)),
        encodeStringSubrecord("NAM2", "abc"),
        encodeSubrecord("RNAM", encodeUint32(2)),
      ],
      resolver,
    );
    const book = await decodeLocalizedRecord("BOOK", [encodeSubrecord("DESC", encodeUint32(3))], resolver);
    const screen = await decodeLocalizedRecord("LSCR", [encodeSubrecord("DESC", encodeUint32(4))], resolver);
    expect([info.responses[0].text, info.responses[0].actorNotes, info.prompt, book.text, screen.text]).toEqual([
      "ILSTRINGS 1",
      "abc",
      "STRINGS 2",
      "DLSTRINGS 3",
      "STRINGS 4",
    ]);
  });

  it("is unresolved if its string is missing, and empty only for ID 0", async () => {
    const { name, shortName } = await decodeLocalizedRecord("NPC_", [
      encodeSubrecord("FULL", encodeUint32(0x1a2b)),
      encodeSubrecord("SHRT", encodeUint32(0)),
    ]);
    expect(name).toBeInstanceOf(UnresolvedText);
    expect([String(name), toPlainJson(name), shortName]).toEqual([
      "<unresolved string 00001A2B>",
      { unresolved: 0x1a2b, table: "STRINGS" },
      "",
    ]);
  });

  it("is read in the resolver's code page", async () => {
    const opened = await openStandalonePlugin(
      buildPlugin("Mod.esp", [buildRecord("MISC", 0x800, [encodeSubrecord("FULL", encodeUint8(0xcc, 0xe5, 0xf7, 0))])]),
      {
        codePage: "windows-1251",
      },
    );
    expect(opened.get(0x800).name).toBe("Меч");
  });
});

describe("an irregular record", () => {
  it("has empty fields when it is deleted", async () => {
    const [info] = (
      await openStandalonePlugin(buildPlugin("Mod.esp", [buildRecord("QUST", 0x800, [], { deleted: true })]))
    ).records("QUST");
    expect([info.recordFlags, info.aliases, info.questFlags, info.priority, info.undecoded]).toEqual([
      ["deleted"],
      [],
      [],
      undefined,
      [],
    ]);
  });

  it("lacks the trailing fields if it has an older, shorter layout", async () => {
    const ammo = await decodeRecord("AMMO", [
      encodeSubrecord("DATA", encodeUint32(0, 0), encodeFloat32(8), encodeUint32(1)),
    ]);
    expect([ammo.damage, ammo.weight, ammo.undecoded, ammo.plugin.problems]).toEqual([8, undefined, [], []]);
  });

  it("decodes subrecords in any order", async () => {
    const info = await decodeRecord("INFO", [
      encodeStringSubrecord("RNAM", "Hi"),
      encodeSubrecord("TRDT", encodeUint32(5), encodeZeros(20)),
      encodeSubrecord("ENAM", encodeUint16(1, 0)),
      encodeSubrecord("ANAM", encodeUint32(0)),
      encodeStringSubrecord("NAM1", "Bye."),
      encodeStringSubrecord("EDID", "L"),
    ]);
    expect(toPlainJson(info)).toMatchObject({
      editorId: "L",
      fields: { prompt: "Hi", infoFlags: ["goodbye"], responses: [{ emotion: "happy", text: "Bye." }] },
      undecoded: [],
    });
  });

  it("lists unknown, truncated and oversized subrecords as undecoded, and reports the last two kinds", async () => {
    const item = await decodeRecord("MISC", [
      encodeSubrecord("WHAT", encodeUint8(1, 2)),
      encodeSubrecord("DATA", encodeUint32(5), encodeUint16(0)),
      encodeSubrecord("YNAM", encodeUint32(0x900, 0)),
      encodeStringSubrecord("FULL", "Cup"),
    ]);
    expect([item.undecoded, item.value, item.weight, item.pickUpSound.key, item.name]).toEqual([
      ["WHAT", "DATA", "YNAM"],
      5,
      undefined,
      "000900:Mod.esp",
      "Cup",
    ]);
    expect([...item.subrecord("WHAT")]).toEqual([1, 2]);
    expect(item.plugin.problems.map(({ code, message }) => [code, message.slice(0, 25)])).toEqual([
      ["subrecord-malformed", "Subrecord DATA of 6 bytes"],
      ["subrecord-malformed", "Subrecord YNAM of 8 bytes"],
    ]);
  });

  it("rejects a count that exceeds the remaining bytes", async () => {
    const navmesh = await decodeRecord("NAVM", [encodeSubrecord("NVNM", encodeUint32(12, 0, 0, 0, 0xffffffff))]);
    expect([navmesh.vertices, navmesh.undecoded]).toEqual([undefined, ["NVNM"]]);
  });

  it("has an editor ID and raw subrecords when its type is unknown", async () => {
    const unknownRecord = await decodeRecord("ODD!" as never, [
      encodeStringSubrecord("EDID", "Odd"),
      encodeSubrecord("DATA", encodeUint8(1)),
    ]);
    expect(toPlainJson(unknownRecord)).toMatchObject({
      type: "ODD!",
      editorId: "Odd",
      fields: {},
      undecoded: ["DATA"],
    });
  });

  it("never throws for random subrecord contents in random order", async () => {
    const data = fc.array(fc.constantFrom(0, 0, 0, 1, 2, 5, 0x7f, 0xff), { maxLength: 48, size: "max" });
    const samples = RECORD_TYPES.map(async (type) => {
      const signatures = new SubrecordStateMachine(SCHEMAS[type]).positions.map(({ node }) => node.signature);
      const subrecords = fc.array(fc.tuple(fc.constantFrom(...signatures), data), { maxLength: 12, size: "max" });
      return (await fc.sample(subrecords, { numRuns: 25, seed: 1 })).map((parts) => ({ type, parts }));
    });
    const records = (await Promise.all(samples)).flat().map(({ type, parts }, index) =>
      buildRecord(
        type,
        0x800 + index,
        parts.map(([signature, bytes]) => encodeSubrecord(signature, encodeUint8(...bytes))),
      ),
    );
    const opened = await openStandalonePlugin(buildPlugin("Mod.esp", records));
    expect(toPlainJson([...opened.records()])).toHaveLength(records.length);
  });
});
