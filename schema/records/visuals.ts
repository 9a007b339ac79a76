// Textures, shaders, effect art and kill cameras.

import {
  array,
  boolean,
  enumeration,
  f32,
  field,
  flags,
  ignored,
  link,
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
import { bounds, color, conditions, floatColor, model, vector } from "./common.js";
import { decal } from "./impacts.js";

export const TXST = record("Texture set", [
  bounds,
  field("TX00", "diffuse", text),
  field("TX01", "normal", text),
  field("TX02", "environmentMask", text),
  field("TX03", "glow", text),
  field("TX04", "height", text),
  field("TX05", "environment", text),
  field("TX06", "multilayer", text),
  field("TX07", "backlightMask", text),
  decal,
  field("DNAM", "textureFlags", flags(u16, { noSpecularMap: 0x1, faceGen: 0x2, modelSpaceNormals: 0x4 })),
]);

export const MATO = record("Material object", [
  model,
  ignored("DNAM"),
  spread("DATA", {
    falloffScale: f32,
    falloffBias: f32,
    noiseScale: f32,
    materialScale: f32,
    projection: vector,
    normalDampener: f32,
    singlePassColor: floatColor,
    singlePass: boolean(u32),
    isSnow: boolean(u8),
    unused: skip(3),
  }),
]);

export const ARTO = record("Art object", [
  bounds,
  model,
  field("DNAM", "artType", enumeration(u32, ["casting", "hitEffect", "enchantment"])),
]);

export const RFCT = record("Visual effect", [
  spread("DATA", {
    art: link("ARTO"),
    shader: link("EFSH"),
    effectFlags: flags(u32, { facesTarget: 0x1, attachedToCamera: 0x2, inheritsRotation: 0x4 }),
  }),
]);

const blendMode = enumeration(u32, {
  1: "zero",
  2: "one",
  3: "sourceColor",
  4: "inverseSourceColor",
  5: "sourceAlpha",
  6: "inverseSourceAlpha",
  7: "destinationAlpha",
  8: "inverseDestinationAlpha",
  9: "destinationColor",
  10: "inverseDestinationColor",
  11: "saturatedSourceAlpha",
});

const blending = struct({
  source: blendMode,
  operation: enumeration(u32, { 1: "add", 2: "subtract", 3: "reverseSubtract", 4: "minimum", 5: "maximum" }),
  depthTest: enumeration(u32, { 3: "equal", 4: "normal", 5: "greater", 7: "greaterOrEqual", 8: "always" }),
});

const alpha = struct({
  fadeInSeconds: f32,
  fullSeconds: f32,
  fadeOutSeconds: f32,
  persistentRatio: f32,
  pulseAmplitude: f32,
  pulseFrequency: f32,
});
const uv = struct({ u: f32, v: f32 });
const varying = struct({ base: f32, variance: f32 });
const threeKeys = array(f32, 3);

export const EFSH = record("Effect shader", [
  field("ICON", "fillTexture", text),
  field("ICO2", "particleTexture", text),
  field("NAM7", "holesTexture", text),
  field("NAM8", "membranePalette", text),
  field("NAM9", "particlePalette", text),
  spread("DATA", {
    oldFlags: skip(4),
    membraneBlending: blending,
    fillColor: color,
    fillAlpha: alpha,
    fillTextureSpeed: uv,
    edgeFalloff: f32,
    edgeColor: color,
    edgeAlpha: alpha,
    fillFullAlphaRatio: f32,
    edgeFullAlphaRatio: f32,
    membraneDestinationBlend: blendMode,
    particleBlending: blending,
    particleDestinationBlend: blendMode,
    particleBirth: struct({
      rampUpSeconds: f32,
      fullSeconds: f32,
      rampDownSeconds: f32,
      fullRatio: f32,
      persistentCount: f32,
    }),
    particleLifetime: varying,
    particleNormalSpeed: f32,
    particleNormalAcceleration: f32,
    particleVelocity: vector,
    particleAcceleration: vector,
    particleScales: array(f32, 2),
    particleScaleTimes: array(f32, 2),
    particleColors: array(color, 3),
    particleAlphas: threeKeys,
    particleColorTimes: threeKeys,
    particleNormalSpeedVariance: f32,
    particleRotation: varying,
    particleRotationSpeed: varying,
    addOnModels: link("DEBR"),
    holes: struct({ startSeconds: f32, endSeconds: f32, startValue: f32, endValue: f32 }),
    holeEdgeWidth: f32,
    holeEdgeColor: color,
    explosionWindSpeed: f32,
    textureCount: struct({ u: u32, v: u32 }),
    addOnAnimation: struct({
      fadeInSeconds: f32,
      fadeOutSeconds: f32,
      startScale: f32,
      endScale: f32,
      scaleInSeconds: f32,
      scaleOutSeconds: f32,
    }),
    ambientSound: link("SNDR", "SOUN"),
    laterFillColors: array(color, 2),
    fillColorScales: threeKeys,
    fillColorTimes: threeKeys,
    colorScale: f32,
    birthOffset: varying,
    particleFrames: struct({
      start: u32,
      startVariance: u32,
      end: u32,
      loopStart: u32,
      loopStartVariance: u32,
      count: u32,
      countVariance: u32,
    }),
    shaderFlags: flags(u32, {
      noMembrane: 0x1,
      membraneGrayscaleColor: 0x2,
      membraneGrayscaleAlpha: 0x4,
      noParticles: 0x8,
      invertEdge: 0x10,
      skinOnly: 0x20,
      ignoreAlpha: 0x40,
      projectUvs: 0x80,
      ignoreBaseGeometryAlpha: 0x100,
      lighting: 0x200,
      noWeapons: 0x400,
      particlesAnimated: 0x8000,
      particleGrayscaleColor: 0x10000,
      particleGrayscaleAlpha: 0x20000,
      bloodGeometry: 0x1000000,
    }),
    fillTextureScale: uv,
    unused: skip(4),
  }),
]);

const cameraSubject = enumeration(u32, ["attacker", "projectile", "target", "leadActor"]);

export const CAMS = record("Camera shot", [
  model,
  spread("DATA", {
    action: enumeration(u32, ["shoot", "fly", "hit", "zoom"]),
    location: cameraSubject,
    target: cameraSubject,
    shotFlags: flags(u32, {
      positionFollowsLocation: 0x1,
      rotationFollowsTarget: 0x2,
      doNotFollowBone: 0x4,
      firstPerson: 0x8,
      noTracer: 0x10,
      startAtTimeZero: 0x20,
    }),
    timeMultipliers: struct({ player: f32, target: f32, global: f32 }),
    maxSeconds: f32,
    minSeconds: f32,
    percentBetweenActors: f32,
    nearTargetDistance: f32,
  }),
  field("MNAM", "imageSpaceModifier", link("IMAD")),
]);

export const CPTH = record("Camera path", [
  conditions,
  spread("ANAM", { parentPath: link("CPTH"), previousSibling: link("CPTH") }),
  field("DATA", "pathFlags", flags(u8, { zoomDisabled: 0x1, zoomByShotList: 0x2, shotsOptional: 0x80 })),
  repeated("SNAM", "shots", link("CAMS")),
]);
