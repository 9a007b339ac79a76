import {
  array,
  enumeration,
  f32,
  field,
  flags,
  i8,
  ignored,
  link,
  numbers,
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
} from "../language/index.js";
import { bounds, conditions, countedConditions, name, sound } from "./common.js";

const decibels = scaled(u16, { denominator: 100 });
const fraction = scaled(u16, { denominator: 0xffff });

export const SNDR = record("Sound descriptor", [
  // A hash of the descriptor's class name. Only one class exists.
  ignored("CNAM", u32),
  field("GNAM", "category", link("SNCT")),
  field("SNAM", "alternateFor", sound),
  repeated("ANAM", "paths", text),
  field("ONAM", "output", link("SOPM")),
  ignored("FNAM"),
  conditions,
  spread("LNAM", {
    unused: skip(1),
    looping: enumeration(u8, { 0: "none", 8: "loop", 16: "envelopeFast", 32: "envelopeSlow" }),
    padding: skip(1),
    rumble: u8,
  }),
  spread("BNAM", {
    frequencyShiftPercent: i8,
    frequencyVariancePercent: i8,
    priority: u8,
    decibelVariance: u8,
    attenuationDecibels: decibels,
  }),
]);

export const SOUN = record("Sound marker", [bounds, ignored("FNAM"), ignored("SNDD"), field("SDSC", "sound", sound)]);

export const SNCT = record("Sound category", [
  name,
  field("FNAM", "categoryFlags", flags(u32, { mutedUnderwater: 0x1, shownInMenu: 0x2 })),
  field("PNAM", "parentCategory", link("SNCT")),
  field("VNAM", "volume", fraction),
  field("UNAM", "defaultMenuVolume", fraction),
]);

const speakerLevels = struct({
  left: u8,
  right: u8,
  center: u8,
  bass: u8,
  rearLeft: u8,
  rearRight: u8,
  backLeft: u8,
  backRight: u8,
});

export const SOPM = record("Sound output model", [
  spread("NAM1", {
    outputFlags: flags(u8, { attenuatesWithDistance: 0x1, allowsRumble: 0x2 }),
    unused: skip(2),
    reverbSendPercent: u8,
  }),
  ignored("FNAM"),
  field("MNAM", "outputType", enumeration(u32, ["positional", "definedSpeakers"])),
  ignored("CNAM"),
  ignored("SNAM"),
  field("ONAM", "channels", array(speakerLevels)),
  spread("ANAM", {
    unused: skip(4),
    minDistance: f32,
    maxDistance: f32,
    attenuationCurve: array(u8, 5),
    tail: skip("rest"),
  }),
]);

export const ASPC = record("Acoustic space", [
  bounds,
  field("SNAM", "ambientSound", sound),
  field("RDAT", "soundRegion", link("REGN")),
  field("BNAM", "reverb", link("REVB")),
]);

export const REVB = record("Reverb", [
  spread("DATA", {
    decayMilliseconds: u16,
    highFrequencyHertz: u16,
    roomFilter: i8,
    roomHighFrequencyFilter: i8,
    reflections: i8,
    reverbLevel: i8,
    decayHighFrequencyRatio: scaled(u8, { denominator: 100 }),
    reflectionDelay: u8,
    reverbDelayMilliseconds: u8,
    diffusionPercent: u8,
    densityPercent: u8,
    unused: skip(1),
  }),
]);

const tracks = array(link("MUST"));

export const MUSC = record("Music type", [
  field(
    "FNAM",
    "musicFlags",
    flags(u32, {
      playsOneSelection: 0x1,
      abruptTransition: 0x2,
      cyclesTracks: 0x4,
      keepsTrackOrder: 0x8,
      ducksCurrentTrack: 0x20,
      doesNotQueue: 0x40,
    }),
  ),
  spread("PNAM", { priority: u16, duckingDecibels: decibels }),
  field("WNAM", "fadeSeconds", f32),
  field("TNAM", "tracks", tracks),
]);

export const MUST = record("Music track", [
  field("CNAM", "trackType", enumeration(u32, { 0x23f678c3: "palette", 0x6ed7e048: "single", 0xa1a9c4d5: "silent" })),
  field("FLTV", "seconds", f32),
  field("DNAM", "fadeOutSeconds", f32),
  field("ANAM", "path", text),
  field("BNAM", "finalePath", text),
  field("FNAM", "cuePoints", numbers(f32)),
  field("LNAM", "loop", struct({ startSeconds: f32, endSeconds: f32, count: u32 })),
  ...countedConditions,
  field("SNAM", "tracks", tracks),
]);
