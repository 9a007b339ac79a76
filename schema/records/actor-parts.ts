// Members and values that actor, race and armor records share.

import {
  enumeration,
  f32,
  field,
  flags,
  ignored,
  link,
  list,
  repeated,
  skip,
  spread,
  struct,
  text,
  u32,
  u8,
  type Value,
} from "../language/index.js";

export const bySex = <V extends Value>(value: V) => struct({ male: value, female: value });

export const perSkill = struct({
  oneHanded: u8,
  twoHanded: u8,
  archery: u8,
  block: u8,
  smithing: u8,
  heavyArmor: u8,
  lightArmor: u8,
  pickpocket: u8,
  lockpicking: u8,
  sneak: u8,
  alchemy: u8,
  speech: u8,
  alteration: u8,
  conjuration: u8,
  destruction: u8,
  illusion: u8,
  restoration: u8,
  enchanting: u8,
});

export const spells = [ignored("SPCT", u32), repeated("SPLO", "spells", link("LVSP", "SHOU", "SPEL"))] as const;

export const attacks = [
  field("ATKR", "attackRace", link("RACE")),
  list("attacks", [
    spread("ATKD", {
      damageMultiplier: f32,
      chance: f32,
      spell: link("SHOU", "SPEL"),
      attackFlags: flags(u32, {
        ignoreWeapon: 0x1,
        bash: 0x2,
        power: 0x4,
        left: 0x8,
        rotating: 0x10,
        overrideData: 0x80000000,
      }),
      attackAngle: f32,
      strikeAngle: f32,
      stagger: f32,
      attackType: link("KYWD"),
      knockdown: f32,
      recoverySeconds: f32,
      staminaMultiplier: f32,
    }),
    field("ATKE", "animationEvent", text),
  ]),
] as const;

/** Body slots 30 to 61. The slots that the game does not use are named by number, as modders name them. */
export const BODY_SLOTS = [
  "head",
  "hair",
  "body",
  "hands",
  "forearms",
  "amulet",
  "ring",
  "feet",
  "calves",
  "shield",
  "tail",
  "longHair",
  "circlet",
  "ears",
  "slot44",
  "slot45",
  "slot46",
  "slot47",
  "slot48",
  "slot49",
  "decapitatedHead",
  "decapitation",
  "slot52",
  "slot53",
  "slot54",
  "slot55",
  "slot56",
  "slot57",
  "slot58",
  "slot59",
  "slot60",
  "effects",
] as const;

const slots = flags(
  u32,
  Object.fromEntries(BODY_SLOTS.map((slot, bit) => [slot, 2 ** bit])) as Record<(typeof BODY_SLOTS)[number], number>,
);
const armorType = enumeration(u32, ["light", "heavy", "clothing"]);

/** BOD2 replaced BODT, and a record has one of them. */
export const bodyTemplate = [
  spread("BODT", {
    slots,
    bodyFlags: flags(u8, { modulatesVoice: 0x1, nonPlayable: 0x10 }),
    unused: skip(3),
    armorType,
  }),
  spread("BOD2", { slots, armorType }),
] as const;

export const movementSpeeds = {
  leftWalk: f32,
  leftRun: f32,
  rightWalk: f32,
  rightRun: f32,
  forwardWalk: f32,
  forwardRun: f32,
  backWalk: f32,
  backRun: f32,
  turnWalk: f32,
  turnRun: f32,
  turnWhileMoving: f32,
};
