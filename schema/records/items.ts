// Inventory items.

import {
  array,
  boolean,
  bytesLeft,
  capture,
  enumeration,
  f32,
  field,
  flags,
  i32,
  ignored,
  link,
  localizedIn,
  nothing,
  record,
  repeated,
  scaled,
  skip,
  spread,
  struct,
  text,
  u16,
  u32,
  u8,
  union,
  variable,
  when,
} from "../language/index.js";
import { bodyTemplate, bySex } from "./actor-parts.js";
import {
  actorValue,
  bounds,
  conditions,
  description,
  destruction,
  icons,
  inventory,
  keywords,
  model,
  modelGroup,
  name,
  sound,
  soundLevel,
} from "./common.js";
import { scripts } from "./scripts.js";

const handlingSounds = [field("YNAM", "pickUpSound", sound), field("ZNAM", "putDownSound", sound)] as const;
export const item = [bounds, name, model, ...icons, destruction, ...handlingSounds, ...keywords] as const;
export const valueAndWeight = spread("DATA", { value: i32, weight: f32 });
export const equipSlot = field("ETYP", "equipSlot", link("EQUP"));

const NON_PLAYABLE = { nonPlayable: 0x4 };

const equipment = [
  field("EITM", "enchantment", link("ENCH", "SPEL")),
  field("EAMT", "enchantmentCharge", u16),
  equipSlot,
  field("BIDS", "bashImpacts", link("IPDS")),
  field("BAMT", "blockMaterial", link("MATT")),
  description,
] as const;

export const MISC = record("Miscellaneous item", [scripts, ...item, valueAndWeight], NON_PLAYABLE);

export const KEYM = record("Key", [scripts, ...item, valueAndWeight], NON_PLAYABLE);

export const APPA = record("Apparatus", [
  scripts,
  bounds,
  name,
  model,
  ...icons,
  destruction,
  ...handlingSounds,
  field("QUAL", "quality", enumeration(i32, ["novice", "apprentice", "journeyman", "expert", "master"])),
  description,
  valueAndWeight,
]);

const soul = enumeration(u8, ["none", "petty", "lesser", "common", "greater", "grand"]);

export const SLGM = record(
  "Soul gem",
  [
    ...item,
    valueAndWeight,
    field("SOUL", "soul", soul),
    field("SLCP", "capacity", soul),
    field("NAM0", "linkedGem", link("SLGM")),
  ],
  { holdsNpcSouls: 0x20000 },
);

const BOOK_FLAGS = { teachesSkill: 0x1, cannotBeTaken: 0x2, teachesSpell: 0x4 };
const teachesSpell = variable("bookFlags", BOOK_FLAGS.teachesSpell);

export const BOOK = record("Book", [
  scripts,
  ...item,
  field("DESC", "text", localizedIn("DLSTRINGS")),
  spread("DATA", {
    bookFlags: capture("bookFlags", u8, flags(u8, BOOK_FLAGS)),
    bookType: enumeration(u8, { 0: "book", 255: "note" }),
    unused: skip(2),
    skill: union(teachesSpell, { 0: actorValue }, nothing),
    spell: when(teachesSpell, link("SPEL")),
    value: u32,
    weight: f32,
  }),
  field("INAM", "inventoryArt", link("STAT")),
  field("CNAM", "description", localizedIn("DLSTRINGS")),
]);

export const AMMO = record(
  "Ammunition",
  [
    scripts,
    ...item,
    description,
    // Special Edition added `weight`.
    spread("DATA", {
      projectile: link("PROJ"),
      ammoFlags: flags(u32, { ignoresNormalWeaponResistance: 0x1, nonPlayable: 0x2, notBolt: 0x4 }),
      damage: f32,
      value: u32,
      weight: f32,
    }),
    field("ONAM", "shortName", text),
  ],
  NON_PLAYABLE,
);

export const WEAP = record(
  "Weapon",
  [
    scripts,
    ...item,
    ...equipment,
    modelGroup("scopeModel", "MOD3", "MO3T", "MO3S"),
    field("EFSD", "scopeEffect", link("EFSH")),
    ignored("NNAM"),
    field("INAM", "impacts", link("IPDS")),
    field("WNAM", "firstPersonModel", link("STAT")),
    field("SNAM", "attackSound", sound),
    field("XNAM", "attackSound2d", sound),
    field("NAM7", "attackLoopSound", sound),
    field("TNAM", "attackFailSound", sound),
    field("UNAM", "idleSound", sound),
    field("NAM9", "equipSound", sound),
    field("NAM8", "unequipSound", sound),
    spread("DATA", { value: u32, weight: f32, damage: u16 }),
    spread("DNAM", {
      weaponType: enumeration(u8, [
        "handToHand",
        "sword",
        "dagger",
        "axe",
        "mace",
        "greatsword",
        "battleaxe",
        "bow",
        "staff",
        "crossbow",
      ]),
      unused: skip(3),
      speed: f32,
      reach: f32,
      weaponFlags: flags(u16, {
        ignoresNormalWeaponResistance: 0x1,
        automatic: 0x2,
        hasScope: 0x4,
        cannotDrop: 0x8,
        hideBackpack: 0x10,
        embedded: 0x20,
        noFirstPersonSightAnimation: 0x40,
        nonPlayable: 0x80,
      }),
      padding: skip(2),
      sightFieldOfView: f32,
      unknown: skip(4),
      vatsHitChance: u8,
      attackAnimation: u8,
      projectileCount: u8,
      embeddedActorValue: skip(1),
      minRange: f32,
      maxRange: f32,
      onHit: enumeration(u32, ["normal", "dismemberOnly", "explodeOnly", "noDismemberOrExplode"]),
      useFlags: flags(u32, {
        playerOnly: 0x1,
        npcsUseAmmo: 0x2,
        noJamAfterReload: 0x4,
        minorCrime: 0x10,
        fixedRange: 0x20,
        notUsedInNormalCombat: 0x40,
        noThirdPersonSightAnimation: 0x100,
        burstShot: 0x200,
        alternateRumble: 0x400,
        longBursts: 0x800,
        nonHostile: 0x1000,
        bound: 0x2000,
      }),
      attackAnimationMultiplier: f32,
      fireRate: f32,
      rumble: struct({ left: f32, right: f32, seconds: f32 }),
      unknownAfterRumble: skip(12),
      skill: actorValue,
      unknownAfterSkill: skip(8),
      resistance: actorValue,
      unknownAfterResistance: skip(4),
      stagger: f32,
    }),
    spread("CRDT", {
      criticalDamage: u16,
      unused: skip(2),
      criticalChanceMultiplier: f32,
      criticalEffectOnlyOnDeath: boolean(u8),
      // Special Edition pads the link to eight bytes, and aligns it to eight.
      padding: union(bytesLeft, { 15: skip(7) }, skip(3)),
      criticalEffect: link("SPEL"),
      tail: skip(4),
    }),
    field("VNAM", "soundLevel", soundLevel),
    field("CNAM", "template", link("WEAP")),
  ],
  NON_PLAYABLE,
);

export const ARMO = record(
  "Armor",
  [
    scripts,
    bounds,
    name,
    ...equipment,
    modelGroup("maleModel", "MOD2", "MO2T", "MO2S"),
    ...icons,
    modelGroup("femaleModel", "MOD4", "MO4T", "MO4S"),
    field("ICO2", "femaleIcon", text),
    field("MIC2", "femaleSmallIcon", text),
    ...bodyTemplate,
    destruction,
    ...handlingSounds,
    field("BMCT", "ragdollTemplate", text),
    field("RNAM", "race", link("RACE")),
    ...keywords,
    repeated("MODL", "addons", link("ARMA")),
    valueAndWeight,
    field("DNAM", "rating", scaled(i32, { denominator: 100 })),
    field("TNAM", "template", link("ARMO")),
  ],
  { ...NON_PLAYABLE, shield: 0x40 },
);

export const ARMA = record("Armor addon", [
  ...bodyTemplate,
  field("RNAM", "race", link("RACE")),
  spread("DNAM", {
    priority: bySex(u8),
    weightSlider: bySex(flags(u8, { enabled: 0x2 })),
    unused: skip(2),
    detectionSound: u8,
    padding: skip(1),
    weaponAdjust: f32,
  }),
  modelGroup("maleModel", "MOD2", "MO2T", "MO2S"),
  modelGroup("femaleModel", "MOD3", "MO3T", "MO3S"),
  modelGroup("maleFirstPersonModel", "MOD4", "MO4T", "MO4S"),
  modelGroup("femaleFirstPersonModel", "MOD5", "MO5T", "MO5S"),
  field("NAM0", "maleSkinTexture", link("TXST")),
  field("NAM1", "femaleSkinTexture", link("TXST")),
  field("NAM2", "maleSkinTextureSwaps", link("FLST")),
  field("NAM3", "femaleSkinTextureSwaps", link("FLST")),
  repeated("MODL", "additionalRaces", link("RACE")),
  field("SNDD", "footsteps", link("FSTS")),
  field("ONAM", "art", link("ARTO")),
]);

export const EQUP = record("Equip slot", [
  field("PNAM", "parentSlots", array(link())),
  field("DATA", "usesAllParents", boolean(u32)),
]);

export const COBJ = record("Crafting recipe", [
  ...inventory,
  conditions,
  field("CNAM", "result", link()),
  field("BNAM", "workbench", link("KYWD")),
  field("NAM1", "resultCount", u16),
]);
