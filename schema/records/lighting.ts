// Lights, lighting templates and image spaces.

import {
  array,
  boolean,
  bytes,
  bytesLeft,
  f32,
  field,
  flags,
  group,
  i32,
  ignored,
  link,
  list,
  marker,
  record,
  skip,
  spread,
  struct,
  text,
  u16,
  u32,
  when,
} from "../language/index.js";
import { bounds, color, destruction, floatColor, icons, model, name, sound } from "./common.js";
import { scripts } from "./scripts.js";

/** The ambient color for each direction. The oldest records end after these six colors. */
export const ambientColors = struct({
  xPlus: color,
  xMinus: color,
  yPlus: color,
  yMinus: color,
  zPlus: color,
  zMinus: color,
  specular: when(bytesLeft, color),
  fresnelPower: when(bytesLeft, f32),
});

const lighting = {
  ambientColor: color,
  directionalColor: color,
  nearFogColor: color,
  fogNear: f32,
  fogFar: f32,
  directionalRotationXY: i32,
  directionalRotationZ: i32,
  directionalFade: f32,
  fogClipDistance: f32,
  fogPower: f32,
  ambientColors,
  farFogColor: color,
  fogMax: f32,
  lightFadeStart: f32,
  lightFadeEnd: f32,
};

export const cellLighting = group("lighting", [
  spread("XCLL", {
    ...lighting,
    /** The settings that are inherited from the cell's lighting template. */
    inherits: flags(u32, {
      ambientColor: 0x1,
      directionalColor: 0x2,
      fogColor: 0x4,
      fogNear: 0x8,
      fogFar: 0x10,
      directionalRotation: 0x20,
      directionalFade: 0x40,
      fogClipDistance: 0x80,
      fogPower: 0x100,
      fogMax: 0x200,
      lightFade: 0x400,
    }),
  }),
]);

export const LGTM = record("Lighting template", [
  spread("DATA", { ...lighting, unused: skip(4) }),
  field("DALC", "directionalAmbient", ambientColors),
]);

export const LIGH = record(
  "Light",
  [
    scripts,
    bounds,
    model,
    destruction,
    name,
    ...icons,
    spread("DATA", {
      seconds: i32,
      radius: u32,
      color,
      lightFlags: flags(u32, {
        dynamic: 0x1,
        canBeCarried: 0x2,
        negative: 0x4,
        flicker: 0x8,
        offByDefault: 0x20,
        flickerSlow: 0x40,
        pulse: 0x80,
        pulseSlow: 0x100,
        spotlight: 0x200,
        shadowSpotlight: 0x400,
        shadowHemisphere: 0x800,
        shadowOmnidirectional: 0x1000,
        portalStrict: 0x2000,
      }),
      falloffExponent: f32,
      fieldOfView: f32,
      nearClip: f32,
      flickerPeriod: f32,
      flickerIntensity: f32,
      flickerMovement: f32,
      value: u32,
      weight: f32,
    }),
    field("FNAM", "fade", f32),
    field("SNAM", "sound", sound),
    field("LNAM", "lensFlare", link("LENS")),
  ],
  { randomAnimationStart: 0x10000, portalStrict: 0x20000, obstacle: 0x2000000 },
);

export const LENS = record("Lens flare", [
  field("CNAM", "colorInfluence", f32),
  field("DNAM", "fadeDistanceScale", f32),
  marker("LFSP", u32),
  list("sprites", [
    field("DNAM", "name", text),
    field("FNAM", "texture", text),
    spread("LFSD", {
      tint: floatColor,
      width: f32,
      height: f32,
      position: f32,
      angularFade: f32,
      opacity: f32,
      spriteFlags: flags(u32, { rotates: 0x1, shrinksWhenOccluded: 0x2 }),
    }),
  ]),
]);

export const VOLI = record("Volumetric lighting", [
  field("CNAM", "intensity", f32),
  field("DNAM", "colorContribution", f32),
  field("ENAM", "red", f32),
  field("FNAM", "green", f32),
  field("GNAM", "blue", f32),
  field("HNAM", "densityContribution", f32),
  field("INAM", "densitySize", f32),
  field("JNAM", "windSpeed", f32),
  field("KNAM", "fallingSpeed", f32),
  field("LNAM", "phaseContribution", f32),
  field("MNAM", "phaseScattering", f32),
  field("NNAM", "samplingRange", f32),
]);

export const IMGS = record("Image space", [
  field("ENAM", "oldSettings", bytes),
  spread("HNAM", {
    eyeAdaptSpeed: f32,
    bloomBlurRadius: f32,
    bloomThreshold: f32,
    bloomScale: f32,
    receiveBloomThreshold: f32,
    white: f32,
    sunlightScale: f32,
    skyScale: f32,
    eyeAdaptStrength: f32,
  }),
  spread("CNAM", { saturation: f32, brightness: f32, contrast: f32 }),
  spread("TNAM", { tintAmount: f32, tint: floatColor }),
  spread("DNAM", {
    depthOfFieldStrength: f32,
    depthOfFieldDistance: f32,
    depthOfFieldRange: f32,
    unused: skip(2),
    skyAndBlurRadius: u16,
  }),
]);

const curve = array(struct({ time: f32, value: f32 }));
const colorCurve = array(struct({ time: f32, color: floatColor, alpha: f32 }));

/** A curve's signature is one byte followed by "IAD". The byte is `setting`, plus 0x40 for the additive curve. */
const getMultiplySignature = (setting: number): string => `${String.fromCharCode(setting)}IAD`;
const getAddSignature = (setting: number): string => getMultiplySignature(setting + 0x40);

const adjustmentCurves = <Name extends string>(setting: number, settingName: Name) =>
  group(settingName, [
    field(getMultiplySignature(setting), "multiply", curve),
    field(getAddSignature(setting), "add", curve),
  ]);

const UNUSED_SETTINGS = [8, 9, 10, 11, 12, 13, 14, 15, 16, 20];

export const IMAD = record("Image space modifier", [
  // The skipped bytes are the lengths of the curves.
  spread("DNAM", {
    animatable: boolean(u32),
    seconds: f32,
    lengths: skip(192),
    radialBlurUsesTarget: boolean(u32),
    radialBlurCenter: struct({ x: f32, y: f32 }),
    moreLengths: skip(12),
    depthOfFieldFlags: flags(u32, { useTarget: 0x1, front: 0x100, back: 0x200, noSky: 0x400 }),
    lastLengths: skip("rest"),
  }),
  field("BNAM", "blurRadius", curve),
  field("VNAM", "doubleVision", curve),
  field("TNAM", "tint", colorCurve),
  field("NAM3", "fade", colorCurve),
  field("RNAM", "radialBlurStrength", curve),
  field("SNAM", "radialBlurRampUp", curve),
  field("UNAM", "radialBlurStart", curve),
  field("NAM1", "radialBlurRampDown", curve),
  field("NAM2", "radialBlurDownStart", curve),
  field("WNAM", "depthOfFieldStrength", curve),
  field("XNAM", "depthOfFieldDistance", curve),
  field("YNAM", "depthOfFieldRange", curve),
  field("NAM4", "motionBlur", curve),
  adjustmentCurves(0, "eyeAdaptSpeed"),
  adjustmentCurves(1, "bloomBlurRadius"),
  adjustmentCurves(2, "bloomThreshold"),
  adjustmentCurves(3, "bloomScale"),
  adjustmentCurves(4, "minLuminance"),
  adjustmentCurves(5, "maxLuminance"),
  adjustmentCurves(6, "sunlightScale"),
  adjustmentCurves(7, "skyScale"),
  adjustmentCurves(17, "saturation"),
  adjustmentCurves(18, "brightness"),
  adjustmentCurves(19, "contrast"),
  ...UNUSED_SETTINGS.flatMap((setting) => [
    ignored(getMultiplySignature(setting), curve),
    ignored(getAddSignature(setting), curve),
  ]),
]);
