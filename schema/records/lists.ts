// Lists of other records.

import {
  array,
  field,
  flags,
  ignored,
  ITEM_TYPES,
  link,
  list,
  record,
  repeated,
  skip,
  spread,
  u16,
  u8,
  type Value,
} from "../language/index.js";
import { bounds, itemOwnership, model } from "./common.js";

const chance = [
  bounds,
  field("LVLD", "chanceNone", u8),
  field(
    "LVLF",
    "listFlags",
    flags(u8, { allLevelsUpToPlayer: 0x1, rollForEachItem: 0x2, useAll: 0x4, specialLoot: 0x8 }),
  ),
  ignored("LLCT", u8),
] as const;

const chanceGlobal = field("LVLG", "chanceNoneGlobal", link("GLOB"));

const entry = <V extends Value>(form: V) =>
  spread("LVLO", { level: u16, unused: skip(2), form, count: u16, tail: skip(2) });

export const LVLI = record("Leveled item", [
  ...chance,
  chanceGlobal,
  list("entries", [entry(link(...ITEM_TYPES)), itemOwnership]),
]);

export const LVLN = record("Leveled actor", [
  ...chance,
  chanceGlobal,
  list("entries", [entry(link("LVLN", "NPC_")), itemOwnership]),
  model,
]);

export const LVSP = record("Leveled spell", [...chance, list("entries", [entry(link("LVSP", "SPEL"))])]);

export const FLST = record("Form list", [repeated("LNAM", "entries", link())]);

export const OTFT = record("Outfit", [field("INAM", "items", array(link("ARMO", "LVLI")))]);
