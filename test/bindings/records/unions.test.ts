// Unions whose bytes are a link or a number, depending on another value. An error here turns a number into a link.

import { expect, it } from "vitest";
import { Link } from "tes5";
import {
  encodeAscii,
  encodeFloat32,
  buildFaction,
  encodeLink,
  buildNpc,
  encodeStringSubrecord,
  encodeSubrecord,
  encodeUint16,
  encodeUint32,
  encodeUint8,
  encodeZeros,
} from "../../../scripts/builder/index.js";
import { decodeRecord } from "./open.js";

const ID = 0x900;
const KEY = "000900:Mod.esp";
const unwrapLink = (value) => (value instanceof Link ? value.key : value);

it("decodes a book's skill or spell according to its flags", async () => {
  const decodeBook = async (flags, value) => {
    const book = await decodeRecord("BOOK", [
      encodeSubrecord("DATA", encodeUint8(flags, 0, 0, 0), encodeUint32(value, 25), encodeFloat32(1)),
    ]);
    return [book.skill, book.spell?.key, book.value];
  };
  expect(await decodeBook(0x1, 10)).toEqual(["Smithing", undefined, 25]);
  expect(await decodeBook(0x4, ID)).toEqual([undefined, KEY, 25]);
});

it("reads a cell's travel bit as the engine does, the opposite of the editor's checkbox", async () => {
  expect((await decodeRecord("CELL", [encodeSubrecord("DATA", encodeUint16(0x5))])).cellFlags).toEqual([
    "interior",
    "canTravelFromHere",
  ]);
});

it("accepts the obsolete ENAM at the end of some STAT records", async () => {
  expect(
    (
      await decodeRecord("STAT", [
        encodeSubrecord("DNAM", encodeFloat32(90), encodeUint32(0)),
        encodeSubrecord("ENAM", encodeZeros(4)),
      ])
    ).undecoded,
  ).toEqual([]);
});

it("finds a weapon's critical effect in the layouts of both editions", async () => {
  for (const rest of [
    [encodeZeros(3), encodeUint32(ID)],
    [encodeZeros(7), encodeUint32(ID, 0)],
  ]) {
    const weapon = await decodeRecord("WEAP", [
      encodeSubrecord("DATA", encodeUint32(10), encodeFloat32(9), encodeUint16(7)),
      encodeSubrecord("CRDT", encodeUint32(3), encodeFloat32(1), encodeUint8(1), rest),
    ]);
    expect([weapon.damage, weapon.criticalEffect.key, weapon.undecoded]).toEqual([7, KEY, []]);
  }
});

it("decodes an actor's level as a multiplier when levelsWithPlayer is set", async () => {
  const decodeLevel = async (flags) => {
    const actor = await decodeRecord("NPC_", [
      encodeSubrecord("ACBS", encodeUint32(flags), encodeUint16(0, 0, 1500, 1, 50, 100, 0, 1, 0, 0)),
    ]);
    return [actor.level, actor.levelMultiplier, actor.templateFlags];
  };
  expect(await decodeLevel(0)).toEqual([1500, undefined, ["traits"]]);
  expect(await decodeLevel(0x80)).toEqual([undefined, 1.5, ["traits"]]);
});

it("decodes ownerRequirement according to the record type of the owner", async () => {
  const buildItem = (owner) => [
    encodeSubrecord("CNTO", encodeUint32(0xa00, 1)),
    encodeSubrecord("COED", encodeLink(owner), encodeUint32(ID), encodeFloat32(1)),
  ];
  const chest = await decodeRecord(
    "CONT",
    [buildItem("Bram"), buildItem("Guards"), buildItem(0)],
    [buildNpc("Bram"), buildFaction("Guards")],
  );
  expect(chest.items.map(({ ownerRequirement }) => unwrapLink(ownerRequirement))).toEqual([KEY, ID, ID]);
});

it("reads the old linked reference, which has no keyword", async () => {
  const { linkedReferences } = await decodeRecord("REFR", [
    encodeSubrecord("XLKR", encodeUint32(ID)),
    encodeSubrecord("XLKR", encodeUint32(0, ID)),
  ]);
  expect(linkedReferences.map(({ keyword, reference }) => [keyword, reference.key])).toEqual([
    [undefined, KEY],
    [null, KEY],
  ]);
});

it("decodes a game setting according to the first letter of its editor ID", async () => {
  const decodeSetting = async (name, data) =>
    (await decodeRecord("GMST", [encodeStringSubrecord("EDID", name), encodeSubrecord("DATA", data)])).value;
  expect([
    await decodeSetting("fA", encodeFloat32(0.5)),
    await decodeSetting("iA", encodeUint32(-2)),
    await decodeSetting("bA", encodeUint32(1)),
    await decodeSetting("sA", encodeAscii("abc\0")),
  ]).toEqual([0.5, -2, true, "abc"]);
});

it("reads each effect of a perk by its kind", async () => {
  const buildEffect = (kind, ...parts) => [
    encodeSubrecord("PRKE", encodeUint8(kind, 0, 0)),
    parts,
    encodeSubrecord("PRKF"),
  ];
  const buildEntryPoint = (type, data) =>
    buildEffect(
      2,
      encodeSubrecord("DATA", encodeUint8(35, 3, 3)),
      encodeSubrecord("EPFT", encodeUint8(type)),
      encodeSubrecord("EPFD", data),
    );
  const perk = await decodeRecord("PERK", [
    encodeSubrecord("DATA", encodeUint8(0, 0, 1, 1, 0)),
    buildEffect(0, encodeSubrecord("DATA", encodeUint32(ID), encodeUint16(20, 0))),
    buildEffect(1, encodeSubrecord("DATA", encodeUint32(ID))),
    buildEntryPoint(1, encodeFloat32(1.25)),
    buildEntryPoint(5, encodeUint32(ID)),
    buildEntryPoint(6, encodeAscii("abc\0")),
  ]);
  const [stage, ability, ...entryPoints] = perk.effects;
  expect([perk.playable, stage.does.quest.key, stage.does.stage, ability.does.ability.key]).toEqual([
    true,
    KEY,
    20,
    KEY,
  ]);
  expect(entryPoints[0].does).toEqual({ entryPoint: "attackDamage", operation: "multiply" });
  expect(entryPoints.map(({ argument }) => unwrapLink(argument))).toEqual([1.25, KEY, "abc"]);
});

it("starts a landscape layer at each BTXT and ATXT", async () => {
  const land = await decodeRecord("LAND", [
    encodeSubrecord("BTXT", encodeUint32(ID, 0)),
    encodeSubrecord("ATXT", encodeUint32(ID, 0)),
    encodeSubrecord("VTXT", encodeZeros(8)),
    encodeSubrecord("BTXT", encodeUint32(ID, 1)),
  ]);
  expect(land.layers.map(({ kind, opacities }) => [kind, opacities?.length])).toEqual([
    ["base", undefined],
    ["alpha", 8],
    ["base", undefined],
  ]);
});

it("distinguishes a package's CNAM and QNAM links from the same signatures in its inputs", async () => {
  const buildInput = (type, ...parts) => [encodeStringSubrecord("ANAM", type), parts];
  const kinds = Array.from({ length: 13 }, (_, kind) => kind);
  const record = await decodeRecord("PACK", [
    encodeSubrecord("CNAM", encodeUint32(ID)),
    encodeSubrecord("QNAM", encodeUint32(ID)),
    encodeSubrecord("PKCU", encodeUint32(0, 0, 0)),
    buildInput("Int", encodeSubrecord("CNAM", encodeUint32(0xa00))),
    buildInput("Bool", encodeSubrecord("CNAM", encodeUint8(1))),
    buildInput("Float", encodeSubrecord("CNAM", encodeFloat32(2))),
    buildInput(
      "Topic",
      encodeSubrecord("PDTO", encodeUint32(0, ID)),
      encodeSubrecord("PDTO", encodeUint32(1), encodeAscii("HELO")),
    ),
    kinds.map((kind) =>
      buildInput(
        "Location",
        encodeSubrecord("PLDT", encodeUint32(kind, ID, 0)),
        encodeSubrecord("PTDA", encodeUint32(kind, ID, 0)),
      ),
    ),
    encodeSubrecord("XNAM", encodeUint8(0)),
    encodeSubrecord("POBA"),
    encodeSubrecord("INAM", encodeUint32(0)),
    encodeSubrecord("QNAM", encodeUint32(0xa00)),
  ]);
  const [int, bool, float, topic, ...locationInputs] = record.inputs;
  expect([record.combatStyle.key, record.ownerQuest.key, int.value, bool.value, float.value, record.undecoded]).toEqual(
    [KEY, KEY, 0xa00, true, 2, []],
  );
  expect(topic.topics.map(({ value }) => unwrapLink(value))).toEqual([KEY, "HELO"]);
  expect(kinds.filter((kind) => locationInputs[kind].location.value instanceof Link)).toEqual([0, 1, 4, 6]);
  expect(kinds.filter((kind) => locationInputs[kind].target.value instanceof Link)).toEqual([0, 1, 3]);
});

it.each([
  ["an interior", [encodeUint32(0, ID)], { cell: KEY }],
  ["an exterior", [encodeUint32(ID), encodeUint16(-2, 3)], { world: KEY, grid: { y: -2, x: 3 } }],
])("decodes the navmesh of %s", async (_, locationBytes, expected) => {
  const geometry = [
    encodeUint32(1),
    encodeFloat32(1, 2, 3),
    encodeUint32(1),
    encodeUint16(0, 0, 0, -1, -1, -1, 0, 0),
    encodeUint32(1, 0, 0xa00),
    encodeUint16(4),
    encodeUint32(1),
    encodeUint16(5),
    encodeUint32(0, 0xa01),
    encodeUint32(0),
  ];
  const navmesh = await decodeRecord("NAVM", [
    encodeSubrecord(
      "NVNM",
      encodeUint32(12, 0),
      locationBytes,
      geometry,
      encodeUint32(1),
      encodeZeros(32),
      encodeUint32(1),
      encodeUint16(0),
    ),
  ]);
  expect(navmesh.vertices).toEqual(Float32Array.of(1, 2, 3));
  expect(navmesh.toJSON()).toMatchObject({
    fields: {
      ...expected,
      edgeLinks: [{ navmesh: "000A00:Mod.esp", triangle: 4 }],
      doorLinks: [{ door: "000A01:Mod.esp", triangle: 5 }],
      searchCells: [[0]],
    },
    undecoded: [],
  });
});
