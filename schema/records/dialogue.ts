import {
  boolean,
  capture,
  conditionList,
  endMarker,
  enumeration,
  f32,
  field,
  flags,
  fourCharacterCode,
  i32,
  ignored,
  legacyLink,
  link,
  list,
  localized,
  localizedIn,
  marker,
  record,
  repeated,
  scaled,
  signatureOf,
  skip,
  spread,
  struct,
  text,
  u16,
  u32,
  u8,
  union,
  variable,
} from "../language/index.js";
import { conditions, legacyScript, sound } from "./common.js";
import { lineScripts, sceneScripts } from "./scripts.js";
import { INFO_FLAGS } from "./info-flags.js";
import { TOPIC_CATEGORIES, TOPIC_SUBTYPES } from "./topic-subtypes.js";
import type { TopicSubtype } from "./topic-subtypes.js";

const quest = field("QNAM", "quest", link("QUST"));
const emotion = enumeration(u32, ["neutral", "anger", "disgust", "fear", "sad", "happy", "surprise", "puzzled"]);

const subtypeEnumeration = <Part extends "name" | "category">(part: Part) =>
  enumeration<TopicSubtype[Part]>(
    u32,
    Object.fromEntries(TOPIC_SUBTYPES.map((subtype) => [signatureOf(subtype.code), subtype[part]])),
  );

export const DIAL = record(
  "Dialogue topic",
  [
    field("FULL", "prompt", localized),
    field("PNAM", "priority", f32),
    field("BNAM", "branch", link("DLBR")),
    quest,
    spread("DATA", {
      topicFlags: flags(u8, { doAllBeforeRepeating: 0x1 }),
      category: enumeration(u8, TOPIC_CATEGORIES),
      subtype: enumeration(
        u16,
        TOPIC_SUBTYPES.map(({ name }) => name),
      ),
    }),
    // As in the engine, SNAM overwrites the values from DATA. Most of Skyrim.esm has an older numbering in DATA.
    spread("SNAM", {
      subtypeCode: fourCharacterCode,
      rewindForSubtype: skip(-4),
      subtype: subtypeEnumeration("name"),
      rewindForCategory: skip(-4),
      category: subtypeEnumeration("category"),
    }),
    ignored("TIFC", u32),
  ],
  { partial: 0x4000 },
);

const infoFlags = flags(u16, INFO_FLAGS);

const HOURS_PER_DAY = 24;

export const INFO = record(
  "Dialogue line",
  [
    lineScripts,
    // The older form of ENAM.
    spread("DATA", { editorTab: skip(2), infoFlags, resetHours: scaled(f32, { numerator: HOURS_PER_DAY }) }),
    spread("ENAM", { infoFlags, resetHours: scaled(u16, { numerator: HOURS_PER_DAY, denominator: 0xffff }) }),
    // Not the line's topic, which is its parent.
    field("TPIC", "formerTopic", link("DIAL")),
    // Null puts the line first in its topic. Both "last" and no PNAM put it last.
    field(
      "PNAM",
      "previous",
      capture(
        "previous",
        u32,
        union(variable("previous"), { 0xffffffff: enumeration(u32, { 0xffffffff: "last" }) }, link("INFO")),
      ),
    ),
    field("CNAM", "favorLevel", enumeration(u8, ["none", "small", "medium", "large"])),
    repeated("TCLT", "linksTo", link("DIAL", "INFO")),
    field("DNAM", "sharedInfo", link("INFO")),
    list("responses", [
      spread("TRDT", {
        emotion,
        emotionStrength: u32,
        unused: skip(4),
        /** Part of the voice file name. Responses play in list order, not by this number. */
        number: u8,
        padding: skip(3),
        sound,
        responseFlags: flags(u8, { useEmotionAnimation: 0x1 }),
        tail: skip(3),
      }),
      field("NAM1", "text", localizedIn("ILSTRINGS")),
      field("NAM2", "actorNotes", text),
      field("NAM3", "editNotes", text),
      field("SNAM", "speakerIdle", link("IDLE")),
      field("LNAM", "listenerIdle", link("IDLE")),
    ]),
    conditions,
    ...legacyScript,
    repeated("QNAM", "oldScriptLinks", legacyLink()),
    ignored("NEXT"),
    field("RNAM", "prompt", localized),
    field("ANAM", "speaker", link("NPC_")),
    field("TWAT", "walkAwayTopic", link("DIAL")),
    field("ONAM", "audioOutput", link("SOPM")),
  ],
  { actorChanged: 0x2000 },
);

export const DLBR = record("Dialogue branch", [
  quest,
  field("TNAM", "category", enumeration(u32, TOPIC_CATEGORIES)),
  field("DNAM", "branchFlags", flags(u32, { topLevel: 0x1, blocking: 0x2, exclusive: 0x4 })),
  field("SNAM", "startingTopic", link("DIAL")),
]);

export const DLVW = record("Dialogue view", [
  quest,
  repeated("BNAM", "branches", link("DLBR")),
  repeated("TNAM", "topics", link("DIAL")),
  field("ENAM", "category", enumeration(u32, TOPIC_CATEGORIES)),
  field("DNAM", "showAllText", boolean(u8)),
]);

export const VTYP = record("Voice type", [
  field("DNAM", "voiceFlags", flags(u8, { allowDefaultDialogue: 0x1, female: 0x2 })),
]);

const idleOrAction = link("AACT", "IDLE");

export const IDLE = record("Idle animation", [
  conditions,
  field("DNAM", "behaviorFile", text),
  field("ENAM", "animationEvent", text),
  spread("ANAM", { parentIdle: idleOrAction, previousSibling: idleOrAction }),
  spread("DATA", {
    minLoopSeconds: u8,
    maxLoopSeconds: u8,
    idleFlags: flags(u8, { loose: 0x1, sequence: 0x2, noAttacking: 0x4, blocking: 0x8 }),
    groupSection: u8,
    replayDelay: u16,
  }),
]);

const sceneBehavior = enumeration(u32, ["normal", "pause", "end", "notSet"]);

export const SCEN = record("Scene", [
  sceneScripts,
  field(
    "FNAM",
    "sceneFlags",
    flags(u32, {
      beginOnQuestStart: 0x1,
      stopQuestOnEnd: 0x2,
      showAllText: 0x4,
      repeatWhileTrue: 0x8,
      interruptible: 0x10,
    }),
  ),
  list("phases", [
    marker("HNAM"),
    field("NAM0", "name", text),
    conditionList("startConditions"),
    marker("NEXT"),
    conditionList("completionConditions"),
    marker("NEXT"),
    field("WNAM", "editorWidth", u32),
    endMarker("HNAM"),
  ]),
  list("actors", [
    field("ALID", "alias", i32),
    field("LNAM", "actorFlags", flags(u32, { noPlayerActivation: 0x1, optional: 0x2 })),
    field(
      "DNAM",
      "behaviorFlags",
      flags(u32, {
        deathPause: 0x1,
        deathEnd: 0x2,
        combatPause: 0x4,
        combatEnd: 0x8,
        dialoguePause: 0x10,
        dialogueEnd: 0x20,
        observeCombatPause: 0x40,
        observeCombatEnd: 0x80,
      }),
    ),
  ]),
  list("actions", [
    field("ANAM", "kind", enumeration(u16, ["dialogue", "package", "timer"])),
    field("NAM0", "name", text),
    field("ALID", "alias", i32),
    ignored("LNAM"),
    field("INAM", "index", u32),
    field("FNAM", "actionFlags", flags(u32, { faceTarget: 0x8000, looping: 0x10000, headTrackPlayer: 0x20000 })),
    field("SNAM", "startPhase", u32),
    field("ENAM", "endPhase", u32),
    field("SNAM", "seconds", f32),
    repeated("PNAM", "packages", link("PACK")),
    field("DATA", "topic", link("DIAL")),
    field("HTID", "headTrackAlias", i32),
    field("DMAX", "maxLoopSeconds", f32),
    field("DMIN", "minLoopSeconds", f32),
    field("DEMO", "emotion", emotion),
    field("DEVA", "emotionStrength", u32),
    endMarker("ANAM"),
  ]),
  ...legacyScript,
  ignored("QNAM"),
  ignored("NEXT"),
  field("PNAM", "quest", link("QUST")),
  field("INAM", "lastActionIndex", u32),
  field(
    "VNAM",
    "behavior",
    struct({ death: sceneBehavior, combat: sceneBehavior, dialogue: sceneBehavior, observeCombat: sceneBehavior }),
  ),
  conditions,
]);
