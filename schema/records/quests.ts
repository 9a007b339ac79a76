// Quests, and the Story Manager's tree of nodes that starts them.

import {
  boolean,
  bytesLeft,
  conditionList,
  constant,
  endMarker,
  enumeration,
  f32,
  field,
  flags,
  fourCharacterCode,
  i16,
  i32,
  ignored,
  link,
  list,
  localized,
  localizedIn,
  marker,
  PLACED_TYPES,
  record,
  repeated,
  scaled,
  skip,
  spread,
  text,
  u16,
  u32,
  u8,
  union,
} from "../language/index.js";
import { conditions, countedConditions, inventory, keywords, name, legacyScript, packageOverrides } from "./common.js";
import { questScripts } from "./scripts.js";

const stages = list("stages", [
  spread("INDX", {
    index: u16,
    stageFlags: flags(u8, { startUp: 0x2, shutDown: 0x4, keepInstanceData: 0x8 }),
    unused: skip(1),
  }),
  list("logEntries", [
    field("QSDT", "entryFlags", flags(u8, { completeQuest: 0x1, failQuest: 0x2 })),
    conditions,
    field("CNAM", "text", localizedIn("DLSTRINGS")),
    field("NAM0", "nextQuest", link("QUST")),
  ]),
]);

const targetTail = { targetFlags: flags(u8, { compassIgnoresLocks: 0x1 }), unused: skip(3) };

const objectives = list("objectives", [
  field("QOBJ", "index", union(bytesLeft, { 4: u32 }, u16)),
  field("FNAM", "objectiveFlags", flags(u32, { orWithPrevious: 0x1 })),
  field("NNAM", "text", localized),
  list("targets", [spread("QSTA", { alias: i32, ...targetTail }), conditions]),
]);

const ALIAS_FLAGS = {
  reserves: 0x1,
  optional: 0x2,
  questObject: 0x4,
  allowReuseInQuest: 0x8,
  allowDead: 0x10,
  inLoadedArea: 0x20,
  essential: 0x40,
  allowDisabled: 0x80,
  storesText: 0x100,
  allowReserved: 0x200,
  protected: 0x400,
  forcedByAlias: 0x800,
  allowDestroyed: 0x1000,
  closest: 0x2000,
  usesStoredText: 0x4000,
  initiallyDisabled: 0x8000,
  allowCleared: 0x10000,
  clearNameWhenRemoved: 0x20000,
};

type AliasKind = "reference" | "location";

const aliases = list(
  "aliases",
  [
    spread("ALST", { kind: constant<AliasKind>("reference"), id: u32 }),
    spread("ALLS", { kind: constant<AliasKind>("location"), id: u32 }),
    field("ALID", "name", text),
    field("FNAM", "aliasFlags", union(bytesLeft, { 2: flags(u16, ALIAS_FLAGS) }, flags(u32, ALIAS_FLAGS))),
    field("ALFI", "forceIntoAlias", i32),

    // The fill types. Without any of them, a reference alias is filled by its conditions or else starts empty.
    field("ALFL", "specificLocation", link("LCTN")),
    field("ALFR", "specificReference", link(...PLACED_TYPES)),
    field("ALUA", "uniqueActor", link("NPC_")),
    field("ALFA", "fromAlias", i32),
    field("KNAM", "locationKeyword", link("KYWD")),
    field("ALRT", "referenceType", link("LCRT")),
    field("ALEQ", "externalQuest", link("QUST")),
    field("ALEA", "externalAlias", i32),
    field("ALCO", "createdObject", link()),
    spread("ALCA", { createAtAlias: i16, createWhere: enumeration(u16, { 0: "at", 0x8000: "in" }) }),
    field("ALCL", "createLevel", enumeration(u32, ["easy", "medium", "hard", "veryHard", "none"])),
    field("ALNA", "nearAlias", i32),
    field("ALNT", "nearRelation", enumeration(u32, ["linkedChildren", "linkedParents"])),
    field("ALFE", "fromEvent", fourCharacterCode),
    field("ALFD", "eventMember", fourCharacterCode),
    conditions,

    // The data that the alias applies to the reference that fills it.
    ...keywords,
    ...inventory,
    ...packageOverrides,
    field("ALDN", "displayName", link("MESG")),
    repeated("ALSP", "spells", link("SPEL")),
    repeated("ALFC", "factions", link("FACT")),
    repeated("ALPC", "packages", link("PACK")),
    field("VTCK", "voiceTypes", link("FLST", "NPC_")),
    ignored("BNAM"),
    ignored("ONAM"),
    endMarker("ALED"),
  ],
  { openerCount: 2 },
);

export const QUST = record("Quest", [
  questScripts,
  name,
  spread("DNAM", {
    questFlags: flags(u16, {
      startGameEnabled: 0x1,
      completed: 0x2,
      addIdleTopicToHello: 0x4,
      allowRepeatedStages: 0x8,
      startsEnabled: 0x10,
      displayedInHud: 0x20,
      failed: 0x40,
      stageWait: 0x80,
      runOnce: 0x100,
      excludeFromDialogueExport: 0x200,
      warnOnAliasFillFailure: 0x400,
      active: 0x800,
      repeatsConditions: 0x1000,
      keepInstance: 0x2000,
      wantDormant: 0x4000,
      hasDialogueData: 0x8000,
    }),
    priority: u8,
    unused: skip(5),
    questType: enumeration(u32, [
      "none",
      "mainQuest",
      "magesGuild",
      "thievesGuild",
      "darkBrotherhood",
      "companions",
      "miscellaneous",
      "daedric",
      "sideQuest",
      "civilWar",
      "dawnguard",
      "dragonborn",
    ]),
  }),
  field("ENAM", "event", fourCharacterCode),
  repeated("QTGL", "textGlobals", link("GLOB")),
  field("FLTR", "editorFolder", text),
  conditionList("dialogueConditions"),
  marker("NEXT"),
  conditionList("eventConditions"),
  stages,
  objectives,
  // NNAM and QSTA have different meanings after ANAM.
  field("ANAM", "nextAliasId", u32),
  aliases,
  field("NNAM", "oldDescription", text),
  list("oldTargets", [spread("QSTA", { reference: link(...PLACED_TYPES), ...targetTail }), conditions]),
  ...legacyScript,
  ignored("QNAM"),
]);

const storyNode = link("SMBN", "SMEN", "SMQN");

const storyNodeHead = [
  field("PNAM", "parentNode", storyNode),
  field("SNAM", "previousSibling", storyNode),
  ...countedConditions,
  field(
    "DNAM",
    "nodeFlags",
    flags(u32, {
      random: 0x1,
      warnIfNoChildQuestStarted: 0x2,
      doAllBeforeRepeating: 0x10000,
      sharesEvent: 0x20000,
      limitsQuestsToRun: 0x40000,
    }),
  ),
  field("XNAM", "maxConcurrentQuests", u32),
] as const;

export const SMBN = record("Story Manager branch node", storyNodeHead);

export const SMEN = record("Story Manager event node", [...storyNodeHead, field("ENAM", "event", fourCharacterCode)]);

export const SMQN = record("Story Manager quest node", [
  ...storyNodeHead,
  field("MNAM", "questsToRun", u32),
  ignored("QNAM", u32),
  list("quests", [
    field("NNAM", "quest", link("QUST")),
    field("FNAM", "resetsAfterADay", boolean(u32)),
    field("RNAM", "resetHours", scaled(f32, { denominator: 24 })),
  ]),
]);
