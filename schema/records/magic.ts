// Magic effects, and the spells, enchantments and items that apply them.

import {
  array,
  enumeration,
  f32,
  field,
  flags,
  i32,
  link,
  list,
  localized,
  record,
  repeated,
  skip,
  spread,
  struct,
  u32,
} from "../language/index.js";
import { actorValue, bounds, conditions, description, keywords, name, sound, soundLevel } from "./common.js";
import { equipSlot, item, valueAndWeight } from "./items.js";
import { scripts } from "./scripts.js";

const castType = enumeration(u32, ["constantEffect", "fireAndForget", "concentration", "scroll"]);
const delivery = enumeration(u32, ["self", "touch", "aimed", "targetActor", "targetLocation"]);
const menuObject = field("MDOB", "menuObject", link());

const archetype = enumeration(u32, [
  "valueModifier",
  "script",
  "dispel",
  "cureDisease",
  "absorb",
  "dualValueModifier",
  "calm",
  "demoralize",
  "frenzy",
  "disarm",
  "commandSummoned",
  "invisibility",
  "light",
  "darkness",
  "nightEye",
  "lock",
  "open",
  "boundWeapon",
  "summonCreature",
  "detectLife",
  "telekinesis",
  "paralysis",
  "reanimate",
  "soulTrap",
  "turnUndead",
  "guide",
  "werewolfFeed",
  "cureParalysis",
  "cureAddiction",
  "curePoison",
  "concussion",
  "valueAndParts",
  "accumulateMagnitude",
  "stagger",
  "peakValueModifier",
  "cloak",
  "werewolf",
  "slowTime",
  "rally",
  "enhanceWeapon",
  "spawnHazard",
  "etherealize",
  "banish",
  "spawnScriptedReference",
  "disguise",
  "grabActor",
  "vampireLord",
]);

export const MGEF = record("Magic effect", [
  scripts,
  name,
  menuObject,
  ...keywords,
  spread("DATA", {
    effectFlags: flags(u32, {
      hostile: 0x1,
      recover: 0x2,
      detrimental: 0x4,
      snapToNavmesh: 0x8,
      noHitEvent: 0x10,
      dispelWithKeywords: 0x100,
      noDuration: 0x200,
      noMagnitude: 0x400,
      noArea: 0x800,
      visualsPersist: 0x1000,
      goryVisuals: 0x4000,
      hideInMenu: 0x8000,
      noRecast: 0x20000,
      powerAffectsMagnitude: 0x200000,
      powerAffectsDuration: 0x400000,
      painless: 0x4000000,
      noHitEffect: 0x8000000,
      noDeathDispel: 0x10000000,
    }),
    baseCost: f32,
    /** The form that the archetype uses, such as the actor to summon. */
    associatedForm: link("ARMO", "ENCH", "HAZD", "KYWD", "LIGH", "NPC_", "RACE", "SPEL", "WEAP"),
    skill: actorValue,
    resistance: actorValue,
    counterEffectCount: skip(4),
    castingLight: link("LIGH"),
    taperWeight: f32,
    hitShader: link("EFSH"),
    enchantShader: link("EFSH"),
    minSkillLevel: u32,
    spellmakingArea: u32,
    castingSeconds: f32,
    taperCurve: f32,
    taperSeconds: f32,
    secondActorValueWeight: f32,
    archetype,
    actorValue,
    projectile: link("PROJ"),
    explosion: link("EXPL"),
    castType,
    delivery,
    secondActorValue: actorValue,
    castingArt: link("ARTO"),
    hitArt: link("ARTO"),
    impacts: link("IPDS"),
    skillUseMultiplier: f32,
    dualCastData: link("DUAL"),
    dualCastScale: f32,
    enchantArt: link("ARTO"),
    hitVisuals: link("RFCT"),
    enchantVisuals: link("RFCT"),
    equipAbility: link("SPEL"),
    imageSpaceModifier: link("IMAD"),
    perk: link("PERK"),
    soundLevel,
    aiScore: f32,
    aiDelaySeconds: f32,
  }),
  repeated("ESCE", "counterEffects", link("MGEF")),
  field(
    "SNDD",
    "sounds",
    array(
      struct({
        occasion: enumeration(u32, ["drawAndSheathe", "charge", "ready", "release", "castLoop", "hit"]),
        sound,
      }),
    ),
  ),
  field("DNAM", "description", localized),
  conditions,
]);

const effects = list("effects", [
  field("EFID", "effect", link("MGEF")),
  spread("EFIT", { magnitude: f32, area: u32, seconds: u32 }),
  conditions,
]);

const casting = spread("SPIT", {
  baseCost: u32,
  spellFlags: flags(u32, {
    manualCost: 0x1,
    playerStartSpell: 0x20000,
    areaIgnoresLineOfSight: 0x80000,
    ignoresResistance: 0x100000,
    noAbsorbOrReflect: 0x200000,
    noDualCastModification: 0x800000,
  }),
  spellType: enumeration(u32, {
    0: "spell",
    1: "disease",
    2: "power",
    3: "lesserPower",
    4: "ability",
    5: "poison",
    10: "addiction",
    11: "voice",
  }),
  chargeSeconds: f32,
  castType,
  delivery,
  castSeconds: f32,
  range: f32,
  halfCostPerk: link("PERK"),
});

export const SPEL = record("Spell", [bounds, name, ...keywords, menuObject, equipSlot, description, casting, effects]);

export const SCRL = record("Scroll", [
  scripts,
  ...item,
  menuObject,
  equipSlot,
  description,
  valueAndWeight,
  casting,
  effects,
]);

export const ENCH = record("Enchantment", [
  bounds,
  name,
  spread("ENIT", {
    cost: i32,
    enchantmentFlags: flags(u32, { manualCost: 0x1, extendDurationOnRecast: 0x4 }),
    castType,
    charge: i32,
    delivery,
    enchantmentType: enumeration(u32, { 6: "enchantment", 12: "staff" }),
    chargeSeconds: f32,
    baseEnchantment: link("ENCH"),
    wornRestrictions: link("FLST"),
  }),
  effects,
]);

export const ALCH = record(
  "Potion, poison or food",
  [
    scripts,
    ...item,
    description,
    equipSlot,
    field("DATA", "weight", f32),
    spread("ENIT", {
      value: i32,
      potionFlags: flags(u32, { manualValue: 0x1, food: 0x2, medicine: 0x10000, poison: 0x20000 }),
      addiction: link(),
      addictionChance: f32,
      consumeSound: sound,
    }),
    effects,
  ],
  { medicine: 0x20000000 },
);

export const INGR = record("Ingredient", [
  scripts,
  ...item,
  equipSlot,
  valueAndWeight,
  spread("ENIT", {
    effectValue: i32,
    ingredientFlags: flags(u32, { manualValue: 0x1, food: 0x2, referencesPersist: 0x100 }),
  }),
  effects,
]);

export const SHOU = record(
  "Shout",
  [
    name,
    menuObject,
    equipSlot,
    description,
    repeated("SNAM", "words", struct({ word: link("WOOP"), spell: link("SPEL"), recoverySeconds: f32 })),
  ],
  { spellsArePowers: 0x80 },
);

export const WOOP = record("Word of power", [name, field("TNAM", "translation", localized)]);

export const DUAL = record("Dual cast data", [
  bounds,
  spread("DATA", {
    projectile: link("PROJ"),
    explosion: link("EXPL"),
    shader: link("EFSH"),
    hitArt: link("ARTO"),
    impacts: link("IPDS"),
    inheritsScale: flags(u32, { hitArt: 0x1, projectile: 0x2, explosion: 0x4 }),
  }),
]);
