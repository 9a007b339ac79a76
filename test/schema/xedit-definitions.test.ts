// Values that older references get wrong or lack, as xEdit's current definitions have them.

import { expect, it } from "vitest";
import { openPlugin, type RecordType } from "tes5";
import {
  buildPlugin,
  buildRecord,
  encodeStringSubrecord,
  encodeSubrecord,
  encodeUint16,
  encodeUint32,
  encodeUint8,
  encodeVmad,
  encodeZeros,
  type Part,
} from "../../scripts/builder/index.js";
import { decodeRecord } from "../bindings/records/open.js";

const ID = 0x900;
const KEY = "000900:Mod.esp";

const encodePackageTarget = (kind, value) => [
  encodeStringSubrecord("ANAM", "TargetSelector"),
  encodeSubrecord("PTDA", encodeUint32(kind, value, 0)),
];

it.each([
  ...["ALCH", "AMMO", "SCRL"].map((type) => [
    `the scripts of ${type}`,
    type,
    encodeVmad([{ name: "Script" }]),
    { scripts: { attached: [{ name: "Script" }] } },
  ]),
  [
    "a perk's quest stage above 255",
    "PERK",
    [encodeSubrecord("PRKE", encodeZeros(3)), encodeSubrecord("DATA", encodeUint32(ID), encodeUint16(300, 0xcdcd))],
    { effects: [{ does: { quest: KEY, stage: 300 } }] },
  ],
  [
    "the land texture of a region's grass",
    "REGN",
    [encodeSubrecord("RDAT", encodeUint32(6, 0)), encodeSubrecord("RDGS", encodeUint32(0, ID))],
    { entries: [{ grasses: [{ landTexture: KEY }] }] },
  ],
  ["an explosion's enchantment charge", "EXPL", encodeSubrecord("EAMT", encodeUint16(7)), { enchantmentCharge: 7 }],
  ["lock level 0", "REFR", encodeSubrecord("XLOC", encodeZeros(20)), { lock: { level: "novice" } }],
  ["a master room", "REFR", encodeSubrecord("XRMR", encodeUint8(0, 0, 1, 0)), { rooms: [{ isMaster: true }] }],
  ["a lean marker", "FURN", encodeSubrecord("MNAM", encodeUint32(0x10000000)), { furnitureFlags: ["lean"] }],
  ["a loose idle", "IDLE", encodeSubrecord("DATA", encodeUint8(0, 0, 1, 0, 0, 0)), { idleFlags: ["loose"] }],
  [
    "package object types",
    "PACK",
    [18, 19, 20, 27, 28].map((objectType) => encodePackageTarget(2, objectType)),
    {
      inputs: ["noWeapon", "meleeWeapons", "rangedWeapons", "chairs", "shouts"].map((value) => ({ target: { value } })),
    },
  ],
] as [string, RecordType, Part, object][])("decodes %s", async (_, type, subrecords, fields) => {
  expect((await decodeRecord(type, [subrecords])).toJSON()).toMatchObject({ fields, undecoded: [] });
});

it.each([
  ["REFR", 0x200, "hiddenFromLocalMap"],
  ["MSTT", 0x4, "neverFades"],
])("names the %s header flag %i", async (type, flags, name) => {
  const plugin = await openPlugin(buildPlugin("Mod.esp", [buildRecord(type, ID, [], { recordFlags: flags })]));
  expect([...plugin.records()].map((record) => record.recordFlags)).toEqual([[name]]);
});

it("resolves the produce of flora to any item", async () => {
  const flora = await decodeRecord("FLOR", [encodeSubrecord("PFIG", encodeUint32(ID))], [buildRecord("WEAP", ID, [])]);
  expect(flora.produce?.target?.type).toBe("WEAP");
});
