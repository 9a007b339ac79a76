// Weather and water.

import {
  array,
  bytes,
  enumeration,
  f32,
  field,
  flags,
  group,
  i32,
  ignored,
  link,
  record,
  repeated,
  scaled,
  skip,
  spread,
  struct,
  text,
  toCharCode,
  u16,
  u32,
  u8,
  type Value,
} from "../language/index.js";
import { color, model, modelGroup, name, sound, vector } from "./common.js";
import { ambientColors } from "./lighting.js";

const byTimeOfDay = <V extends Value>(value: V) => struct({ sunrise: value, day: value, sunset: value, night: value });
const colors = byTimeOfDay(color);

const CLOUD_LAYER_COUNT = 32;

/** The signature of layer 0 is "00TX", and the first byte increases by one for each layer. */
const cloudTextures = group(
  "cloudTextures",
  Array.from({ length: CLOUD_LAYER_COUNT }, (_, layer) =>
    field(`${String.fromCharCode(toCharCode("0") + layer)}0TX`, `layer${layer}`, text),
  ),
);

export const WTHR = record("Weather", [
  cloudTextures,
  ...["DNAM", "CNAM", "ANAM", "BNAM", "ONAM", "NAM2", "NAM3"].map((obsolete) => ignored(obsolete)),
  field("LNAM", "cloudLayerCount", u32),
  field("MNAM", "precipitation", link("SPGD")),
  field("NNAM", "visualEffect", link("RFCT")),
  field("RNAM", "cloudSpeedsY", bytes),
  field("QNAM", "cloudSpeedsX", bytes),
  field("PNAM", "cloudColors", array(colors)),
  field("JNAM", "cloudAlphas", array(byTimeOfDay(f32))),
  group("colors", [
    spread("NAM0", {
      upperSky: colors,
      nearFog: colors,
      unused: skip(16),
      ambient: colors,
      sunlight: colors,
      sun: colors,
      stars: colors,
      lowerSky: colors,
      horizon: colors,
      effectLighting: colors,
      cloudLodDiffuse: colors,
      cloudLodAmbient: colors,
      farFog: colors,
      skyStatics: colors,
      waterMultiplier: colors,
      sunGlare: colors,
      moonGlare: colors,
    }),
  ]),
  group("fog", [
    spread("FNAM", {
      dayNear: f32,
      dayFar: f32,
      nightNear: f32,
      nightFar: f32,
      dayPower: f32,
      nightPower: f32,
      dayMax: f32,
      nightMax: f32,
    }),
  ]),
  spread("DATA", {
    windSpeed: u8,
    unused: skip(2),
    transitionDelta: u8,
    sunGlare: u8,
    sunDamage: u8,
    precipitationFadeIn: u8,
    precipitationFadeOut: u8,
    thunderFadeIn: u8,
    thunderFadeOut: u8,
    thunderFrequency: u8,
    weatherFlags: flags(u8, {
      pleasant: 0x1,
      cloudy: 0x2,
      rainy: 0x4,
      snowy: 0x8,
      auroraAlwaysVisible: 0x10,
      auroraFollowsSun: 0x20,
    }),
    lightningColor: struct({ red: u8, green: u8, blue: u8 }),
    visualEffectBegin: u8,
    visualEffectEnd: u8,
    windDirection: u8,
    windDirectionRange: u8,
  }),
  // One bit for each layer.
  field("NAM1", "disabledCloudLayers", u32),
  repeated(
    "SNAM",
    "sounds",
    struct({ sound: link("SNDR", "SOUN"), kind: enumeration(u32, ["default", "precipitation", "wind", "thunder"]) }),
  ),
  repeated("TNAM", "skyStatics", link("STAT")),
  field("IMSP", "imageSpaces", byTimeOfDay(link("IMGS"))),
  field("HNAM", "volumetricLighting", byTimeOfDay(link("VOLI"))),
  // One subrecord each for sunrise, day, sunset and night.
  repeated("DALC", "directionalAmbient", ambientColors),
  modelGroup("aurora", "MODL", "MODT", "MODS"),
  field("GNAM", "sunLensFlare", link("LENS")),
]);

export const weatherChances = array(struct({ weather: link("WTHR"), chance: i32, global: link("GLOB") }));

/** Stored in steps of ten minutes. */
const hour = scaled(u8, { denominator: 6 });

export const CLMT = record("Climate", [
  field("WLST", "weathers", weatherChances),
  field("FNAM", "sunTexture", text),
  field("GNAM", "sunGlareTexture", text),
  model,
  spread("TNAM", {
    sunriseBegin: hour,
    sunriseEnd: hour,
    sunsetBegin: hour,
    sunsetEnd: hour,
    volatility: u8,
    moonsAndPhaseLength: u8,
  }),
]);

export const SPGD = record("Precipitation", [
  spread("DATA", {
    gravityVelocity: f32,
    rotationVelocity: f32,
    particleWidth: f32,
    particleHeight: f32,
    minCenterOffset: f32,
    maxCenterOffset: f32,
    initialRotationRange: f32,
    subtexturesAcross: u32,
    subtexturesDown: u32,
    kind: enumeration(u32, ["rain", "snow"]),
    boxSize: u32,
    density: f32,
  }),
  field("ICON", "texture", text),
]);

const perNoiseLayer = array(f32, 3);

export const WATR = record("Water", [
  name,
  repeated("NNAM", "oldNoiseTextures", text),
  field("ANAM", "opacity", u8),
  field("FNAM", "waterFlags", flags(u8, { causesDamage: 0x1, flowmap: 0x8, blendNormals: 0x10 })),
  ignored("MNAM"),
  field("TNAM", "material", link("MATT")),
  field("SNAM", "sound", sound),
  field("XNAM", "spell", link("SPEL")),
  field("INAM", "imageSpace", link("IMGS")),
  field("DATA", "damagePerSecond", u16),
  spread("DNAM", {
    oldWindAndWaves: skip(16),
    sunSpecularPower: f32,
    reflectivity: f32,
    fresnel: f32,
    unused: skip(4),
    fogNear: f32,
    fogFar: f32,
    shallowColor: color,
    deepColor: color,
    reflectionColor: color,
    oldRainSimulator: skip(20),
    displacement: struct({ startingSize: f32, force: f32, velocity: f32, falloff: f32, dampener: f32 }),
    oldRainSize: skip(4),
    noiseFalloff: f32,
    windDirections: perNoiseLayer,
    windSpeeds: perNoiseLayer,
    oldDepthFalloff: skip(8),
    fogAmount: f32,
    oldNormalScale: skip(4),
    underwaterFog: struct({ amount: f32, near: f32, far: f32 }),
    refraction: f32,
    specularPower: f32,
    oldReflection: skip(4),
    specularRadius: f32,
    specularBrightness: f32,
    noiseScales: perNoiseLayer,
    noiseAmplitudes: perNoiseLayer,
    reflection: f32,
    sunSparkle: f32,
    sunSpecular: f32,
    depth: struct({ reflections: f32, refraction: f32, normals: f32, specularLighting: f32 }),
    sunSparklePower: f32,
    flowmapScale: f32,
  }),
  ignored("GNAM"),
  field("NAM0", "linearVelocity", vector),
  field("NAM1", "angularVelocity", vector),
  field("NAM2", "noiseTexture1", text),
  field("NAM3", "noiseTexture2", text),
  field("NAM4", "noiseTexture3", text),
  field("NAM5", "flowTexture", text),
]);
