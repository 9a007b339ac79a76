// Projectiles, explosions, hazards, impact effects and footsteps.

import {
  array,
  boolean,
  bytes,
  bytesLeft,
  captureOnly,
  enumeration,
  f32,
  field,
  flags,
  ignored,
  link,
  list,
  nothing,
  record,
  repeated,
  sizedText,
  skip,
  spread,
  struct,
  text,
  u16,
  u32,
  u8,
  union,
} from "../language/index.js";
import { bounds, color, destruction, floatColor, model, name, sound, soundLevel } from "./common.js";
import { selectLayoutBySize } from "./layouts-by-size.js";
import { scripts } from "./scripts.js";

const imageSpaceModifier = field("MNAM", "imageSpaceModifier", link("IMAD"));

export const PROJ = record("Projectile", [
  bounds,
  name,
  model,
  destruction,
  spread("DATA", {
    projectileFlags: flags(u16, {
      hitscan: 0x1,
      explodes: 0x2,
      alternateTrigger: 0x4,
      muzzleFlash: 0x8,
      canBeDisabled: 0x20,
      canBePickedUp: 0x40,
      supersonic: 0x80,
      pinsLimbs: 0x100,
      passesThroughSmallTransparent: 0x200,
      noAimCorrection: 0x400,
      rotates: 0x800,
    }),
    projectileType: enumeration(u16, {
      1: "missile",
      2: "lobber",
      4: "beam",
      8: "flame",
      16: "cone",
      32: "barrier",
      64: "arrow",
    }),
    gravity: f32,
    speed: f32,
    range: f32,
    light: link("LIGH"),
    muzzleFlashLight: link("LIGH"),
    tracerChance: f32,
    triggerProximity: f32,
    triggerSeconds: f32,
    explosion: link("EXPL"),
    sound,
    muzzleFlashSeconds: f32,
    fadeSeconds: f32,
    impactForce: f32,
    countdownSound: sound,
    disableSound: sound,
    defaultWeapon: link("WEAP"),
    coneSpread: f32,
    collisionRadius: f32,
    lifetimeSeconds: f32,
    relaunchSeconds: f32,
    decal: link("TXST"),
    collisionLayer: link("COLL"),
  }),
  field("NAM1", "muzzleFlashModel", text),
  ignored("NAM2"),
  field("VNAM", "soundLevel", soundLevel),
]);

const explosionFields = {
  light: link("LIGH"),
  sound,
  secondSound: sound,
  impacts: link("IPDS"),
  placedObject: link(),
  projectile: link("PROJ"),
  force: f32,
  damage: f32,
  radius: f32,
  imageSpaceRadius: f32,
  verticalOffsetMultiplier: f32,
  explosionFlags: flags(u32, {
    worldOrientation: 0x2,
    alwaysKnocksDown: 0x4,
    knocksDownByFormula: 0x8,
    ignoresLineOfSight: 0x10,
    pushesSourceOnly: 0x20,
    ignoresImageSpaceSwap: 0x40,
    chain: 0x80,
    noControllerVibration: 0x100,
  }),
  soundLevel,
};

const OLDEST_EXPLOSION_ORDER = [
  "force",
  "damage",
  "radius",
  "light",
  "sound",
  "explosionFlags",
  "imageSpaceRadius",
  "impacts",
  "secondSound",
  "soundLevel",
] as const;

export const EXPL = record("Explosion", [
  scripts,
  bounds,
  name,
  model,
  field("EITM", "enchantment", link("ENCH")),
  field("EAMT", "enchantmentCharge", u16),
  imageSpaceModifier,
  // The current layout is 52 bytes. Skyrim.esm also has three older ones.
  spread("DATA", {
    /** The 44-byte layout, whose field order is not verified. */
    oldSettings: union(bytesLeft, { 44: bytes }, nothing),
    ...selectLayoutBySize(explosionFields, {
      40: OLDEST_EXPLOSION_ORDER,
      48: (Object.keys(explosionFields) as (keyof typeof explosionFields)[]).filter(
        (name) => name !== "verticalOffsetMultiplier",
      ),
    }),
  }),
]);

export const HAZD = record("Hazard", [
  bounds,
  name,
  model,
  imageSpaceModifier,
  spread("DATA", {
    limit: u32,
    radius: f32,
    lifetimeSeconds: f32,
    imageSpaceRadius: f32,
    targetIntervalSeconds: f32,
    hazardFlags: flags(u32, {
      playerOnly: 0x1,
      inheritsDuration: 0x2,
      alignsToImpact: 0x4,
      inheritsRadius: 0x8,
      dropsToGround: 0x10,
    }),
    spell: link("ENCH", "SPEL"),
    light: link("LIGH"),
    impacts: link("IPDS"),
    sound,
  }),
]);

export const DEBR = record("Debris", [
  list("pieces", [
    spread("DATA", { percent: u8, path: sizedText("terminated"), hasCollision: boolean(u8) }),
    ignored("MODT"),
  ]),
]);

export const decal = field(
  "DODT",
  "decal",
  struct({
    minWidth: f32,
    maxWidth: f32,
    minHeight: f32,
    maxHeight: f32,
    depth: f32,
    shininess: f32,
    parallaxScale: f32,
    parallaxPasses: u8,
    decalFlags: flags(u8, { parallax: 0x1, alphaBlending: 0x2, alphaTesting: 0x4, noSubtextures: 0x8 }),
    unused: skip(2),
    color,
  }),
);

export const IPCT = record("Impact", [
  model,
  spread("DATA", {
    seconds: f32,
    orientation: enumeration(u32, ["surfaceNormal", "projectileVector", "projectileReflection"]),
    angleThreshold: f32,
    placementRadius: f32,
    soundLevel,
    impactFlags: flags(u8, { noDecal: 0x1 }),
    result: enumeration(u8, ["default", "destroy", "bounce", "impale", "stick"]),
    unused: skip(2),
  }),
  decal,
  field("DNAM", "textureSet", link("TXST")),
  field("ENAM", "secondTextureSet", link("TXST")),
  field("SNAM", "sound", link("SNDR", "SOUN")),
  field("NAM1", "secondSound", link("SNDR", "SOUN")),
  field("NAM2", "hazard", link("HAZD")),
]);

export const IPDS = record("Impact set", [
  repeated("PNAM", "impacts", struct({ material: link("MATT"), impact: link("IPCT") })),
]);

export const MATT = record("Material type", [
  field("PNAM", "parentMaterial", link("MATT")),
  field("MNAM", "name", text),
  field("CNAM", "debugColor", floatColor),
  field("BNAM", "buoyancy", f32),
  field("FNAM", "materialFlags", flags(u32, { stairs: 0x1, arrowsStick: 0x2 })),
  field("HNAM", "impacts", link("IPDS")),
]);

export const FSTP = record("Footstep", [field("DATA", "impacts", link("IPDS")), field("ANAM", "tag", text)]);

const footsteps = link("FSTP");

/** The counts are stored first, and the lists follow in the reverse order. */
export const FSTS = record("Footstep set", [
  spread("XCNT", {
    walk: captureOnly("walking", u32),
    run: captureOnly("running", u32),
    sprint: captureOnly("sprinting", u32),
    sneak: captureOnly("sneaking", u32),
    swim: captureOnly("swimming", u32),
  }),
  spread("DATA", {
    swimming: array(footsteps, { variable: "swimming" }),
    sneaking: array(footsteps, { variable: "sneaking" }),
    sprinting: array(footsteps, { variable: "sprinting" }),
    running: array(footsteps, { variable: "running" }),
    walking: array(footsteps, { variable: "walking" }),
  }),
]);
