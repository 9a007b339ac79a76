// Factions and relationships.

import {
  boolean,
  enumeration,
  f32,
  field,
  flags,
  i32,
  ignored,
  link,
  localized,
  looseList,
  record,
  repeated,
  skip,
  spread,
  struct,
  text,
  u16,
  u32,
  u8,
} from "../language/index.js";
import { countedConditions, name } from "./common.js";
import { location } from "./packages.js";

export const FACT = record("Faction", [
  name,
  repeated(
    "XNAM",
    "relations",
    struct({
      faction: link("FACT", "RACE"),
      modifier: i32,
      reaction: enumeration(u32, ["neutral", "enemy", "ally", "friend"]),
    }),
  ),
  field(
    "DATA",
    "factionFlags",
    flags(u32, {
      hidden: 0x1,
      specialCombat: 0x2,
      trackCrime: 0x40,
      ignoreMurder: 0x80,
      ignoreAssault: 0x100,
      ignoreStealing: 0x200,
      ignoreTrespass: 0x400,
      doNotReportCrimesAgainstMembers: 0x800,
      defaultCrimeGold: 0x1000,
      ignorePickpocket: 0x2000,
      vendor: 0x4000,
      canBeOwner: 0x8000,
      ignoreWerewolf: 0x10000,
    }),
  ),
  field("JAIL", "jailMarker", link("REFR")),
  field("WAIT", "followerWaitMarker", link("REFR")),
  field("STOL", "stolenGoodsContainer", link("REFR")),
  field("PLCN", "playerInventoryContainer", link("REFR")),
  field("CRGR", "sharedCrimeFactions", link("FLST")),
  field("JOUT", "jailOutfit", link("OTFT")),
  spread("CRVA", {
    arrests: boolean(u8),
    attacksOnSight: boolean(u8),
    murderGold: u16,
    assaultGold: u16,
    trespassGold: u16,
    pickpocketGold: u16,
    unused: skip(2),
    stealMultiplier: f32,
    escapeGold: u16,
    werewolfGold: u16,
  }),
  looseList("ranks", [
    field("RNAM", "rank", u32),
    field("MNAM", "maleTitle", localized),
    field("FNAM", "femaleTitle", localized),
    ignored("INAM"),
  ]),
  field("VEND", "vendorList", link("FLST")),
  field("VENC", "merchantContainer", link("REFR")),
  spread("VENV", {
    openingHour: u16,
    closingHour: u16,
    vendorRadius: u16,
    unused: skip(2),
    buysStolenItems: boolean(u8),
    excludesVendorList: boolean(u8),
    tail: skip(2),
  }),
  field("PLVD", "vendorLocation", location),
  ...countedConditions,
]);

export const RELA = record(
  "Relationship",
  [
    spread("DATA", {
      parentActor: link("NPC_"),
      childActor: link("NPC_"),
      rank: enumeration(u8, [
        "lover",
        "ally",
        "confidant",
        "friend",
        "acquaintance",
        "rival",
        "foe",
        "enemy",
        "archnemesis",
      ]),
      unused: skip(2),
      relationshipFlags: flags(u8, { secret: 0x80 }),
      associationType: link("ASTP"),
    }),
  ],
  { secret: 0x40 },
);

export const ASTP = record("Association type", [
  field("MPRT", "maleParentTitle", text),
  field("FPRT", "femaleParentTitle", text),
  field("MCHT", "maleChildTitle", text),
  field("FCHT", "femaleChildTitle", text),
  field("DATA", "associationFlags", flags(u32, { family: 0x1 })),
]);
