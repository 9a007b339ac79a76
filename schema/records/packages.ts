// AI packages and idle markers.

import {
  array,
  boolean,
  bytes,
  capture,
  enumeration,
  f32,
  field,
  flags,
  fourCharacterCode,
  group,
  i32,
  i8,
  ignored,
  link,
  list,
  marker,
  record,
  repeated,
  skip,
  spread,
  struct,
  text,
  toCharCode,
  u16,
  u32,
  u8,
  union,
  variable,
} from "../language/index.js";
import { bounds, conditions, countedConditions, model, legacyScript } from "./common.js";
import { packageScripts } from "./scripts.js";

/** The engine's numbering. Some tools show the numbering of Fallout 3, which has three additional entries. */
const objectType = enumeration(u32, [
  "none",
  "activators",
  "armor",
  "books",
  "containers",
  "doors",
  "ingredients",
  "lights",
  "miscellaneous",
  "flora",
  "furniture",
  "anyWeapon",
  "ammunition",
  "keys",
  "alchemy",
  "food",
  "anyCombatWearable",
  "anyWearable",
  "noWeapon",
  "meleeWeapons",
  "rangedWeapons",
  "anySpell",
  "targetSpells",
  "touchSpells",
  "selfSpells",
  "anyActor",
  "beds",
  "chairs",
  "shouts",
]);

export const location = struct({
  kind: capture(
    "locationKind",
    u32,
    enumeration(u32, {
      0: "nearReference",
      1: "inCell",
      2: "nearPackageStart",
      3: "nearEditorLocation",
      4: "object",
      5: "objectType",
      6: "nearLinkedReference",
      7: "atPackageLocation",
      8: "referenceAlias",
      9: "locationAlias",
      12: "nearSelf",
    }),
  ),
  value: union(
    variable("locationKind"),
    { 0: link(), 1: link("CELL"), 4: link(), 5: objectType, 6: link("KYWD"), 8: i32, 9: i32 },
    skip(4),
  ),
  radius: i32,
});

const target = struct({
  kind: capture(
    "targetKind",
    u32,
    enumeration(u32, { 0: "reference", 1: "object", 2: "objectType", 3: "linkedReference", 4: "alias", 6: "self" }),
  ),
  value: union(variable("targetKind"), { 0: link(), 1: link(), 2: objectType, 3: link(), 4: i32 }, skip(4)),
  countOrDistance: i32,
});

/** The dialogue to say: a topic or a subtype code. */
export const topics = repeated(
  "PDTO",
  "topics",
  struct({
    kind: capture("topicKind", u32, enumeration(u32, ["topic", "subtype"])),
    value: union(variable("topicKind"), { 0: link("DIAL") }, fourCharacterCode),
  }),
);

const packageFlags = flags(u32, {
  offersServices: 0x1,
  mustComplete: 0x4,
  maintainSpeedAtGoal: 0x8,
  unlockDoorsAtStart: 0x40,
  unlockDoorsAtEnd: 0x80,
  continueIfPlayerNear: 0x200,
  oncePerDay: 0x400,
  preferredSpeed: 0x2000,
  alwaysSneak: 0x20000,
  allowSwimming: 0x40000,
  ignoreCombat: 0x100000,
  weaponsUnequipped: 0x200000,
  weaponDrawn: 0x800000,
  noCombatAlert: 0x8000000,
  wearSleepOutfit: 0x20000000,
});
const interruptFlags = flags(u16, {
  hellosToPlayer: 0x1,
  randomConversations: 0x2,
  observeCombat: 0x4,
  greetCorpse: 0x8,
  reactToPlayer: 0x10,
  friendlyFireComments: 0x20,
  aggroRadius: 0x40,
  idleChatter: 0x80,
  worldInteractions: 0x200,
});
const speed = enumeration(u8, ["walk", "jog", "run", "fastWalk"]);

const schedule = struct({
  month: i8,
  day: enumeration(i8, {
    [-1]: "any",
    0: "sundas",
    1: "morndas",
    2: "tirdas",
    3: "middas",
    4: "turdas",
    5: "fredas",
    6: "loredas",
    7: "weekdays",
    8: "weekends",
    9: "morndasMiddasFredas",
    10: "tirdasTurdas",
  }),
  date: u8,
  hour: i8,
  minute: i8,
  unused: skip(3),
  durationMinutes: i32,
});

const idles = [
  field("IDLF", "idleFlags", flags(u8, { runInSequence: 0x1, doOnce: 0x4, ignoredBySandbox: 0x10 })),
  ignored("IDLC"),
  field("IDLT", "idleSeconds", f32),
  field("IDLA", "idles", array(link("IDLE"))),
] as const;

const inputs = list("inputs", [
  field("ANAM", "inputType", capture("inputType", u8, text)),
  // The first letter of the type name identifies each type that has a value: Bool, Int, Float and ObjectList.
  field(
    "CNAM",
    "value",
    union(
      variable("inputType"),
      { [toCharCode("B")]: boolean(u8), [toCharCode("I")]: i32, [toCharCode("F")]: f32, [toCharCode("O")]: f32 },
      bytes,
    ),
  ),
  ignored("BNAM"),
  topics,
  field("PLDT", "location", location),
  field("PTDA", "target", target),
  field("TPIC", "topic", link("DIAL")),
]);

const inputLabel = [
  field("UNAM", "index", i8),
  field("BNAM", "name", text),
  field("PNAM", "isPublic", boolean(u32)),
] as const;

/** The procedure tree, in depth-first order. */
const procedures = list("procedures", [
  field("ANAM", "branchType", text),
  ...countedConditions,
  spread("PRCB", { childCount: u32, branchFlags: flags(u32, { repeatWhenComplete: 0x1 }) }),
  field("PNAM", "procedure", text),
  field("FNAM", "procedureFlags", flags(u32, { successCompletesPackage: 0x1 })),
  repeated("PKC2", "inputIndices", u8),
  repeated(
    "PFO2",
    "overrides",
    struct({
      setFlags: packageFlags,
      clearFlags: packageFlags,
      setInterruptFlags: interruptFlags,
      clearInterruptFlags: interruptFlags,
      speed,
      unused: skip(3),
    }),
  ),
  ignored("PFOR"),
]);

const event = <Name extends string>(signature: string, name: Name) =>
  group(name, [marker(signature), field("INAM", "idle", link("IDLE")), topics]);

export const PACK = record("AI package", [
  packageScripts,
  spread("PKDT", {
    packageFlags,
    packageType: enumeration(u8, { 18: "package", 19: "template" }),
    interruptOverride: enumeration(u8, ["none", "spectator", "observeCorpse", "guardWarn", "combat"]),
    speed,
    unused: skip(1),
    interruptFlags,
    tail: skip(2),
  }),
  field("PSDT", "schedule", schedule),
  conditions,
  ...idles,
  ignored("IDLB"),
  field("CNAM", "combatStyle", link("CSTY")),
  field("QNAM", "ownerQuest", link("QUST")),
  spread("PKCU", { inputCount: skip(4), template: link("PACK"), revision: u32 }),
  inputs,
  // One item for each input, in the same order.
  list("inputIndices", inputLabel),
  marker("XNAM", skip("rest")),
  procedures,
  list("templateInputs", inputLabel),
  event("POBA", "onBegin"),
  event("POEA", "onEnd"),
  event("POCA", "onChange"),
  ...legacyScript,
  ignored("QNAM"),
  ignored("TNAM"),
]);

export const IDLM = record("Idle marker", [bounds, ...idles, model], { childCanUse: 0x20000000 });
