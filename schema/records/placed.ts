// References: the objects, actors and projectiles that are placed in cells.

import {
  array,
  BASE_OBJECT_TYPES,
  boolean,
  bytes,
  bytesLeft,
  enumeration,
  f32,
  field,
  flags,
  group,
  i16,
  i32,
  ignored,
  link,
  list,
  marker,
  nothing,
  numbers,
  PLACED_PROJECTILE_TYPES,
  PLACED_TYPES,
  presenceFlag,
  record,
  repeated,
  skip,
  spread,
  struct,
  u32,
  u8,
  union,
  when,
} from "../language/index.js";
import { color, floatColor, name, legacyScript, vector } from "./common.js";
import { topics } from "./packages.js";
import { scripts } from "./scripts.js";

const placed = link(...PLACED_TYPES);
const object = link("REFR");
const objectOrProjectile = link("REFR", ...PLACED_PROJECTILE_TYPES);

export const ownership = [
  field("XOWN", "owner", link("ACHR", "FACT", "NPC_")),
  field("XRNK", "ownerRank", i32),
] as const;

export const waterCurrents = [
  ignored("XWCN"),
  ignored("XWCS"),
  field("XWCU", "waterCurrents", array(struct({ velocity: vector, unused: skip(4) }))),
] as const;

/** The members that every reference type has. The Creation Kit writes them in no fixed order. */
const common = [
  field("XEZN", "encounterZone", link("ECZN")),
  ...ownership,
  // The old form is four bytes, with no keyword.
  repeated(
    "XLKR",
    "linkedReferences",
    struct({ keyword: union(bytesLeft, { 4: nothing }, link("KYWD", ...PLACED_TYPES)), reference: placed }),
  ),
  field("XAPD", "onlyParentsActivate", boolean(u8)),
  repeated("XAPR", "activateParents", struct({ reference: placed, delaySeconds: f32 })),
  field(
    "XESP",
    "enableParent",
    struct({ reference: placed, parentFlags: flags(u8, { opposite: 0x1, popIn: 0x2 }), unused: skip(3) }),
  ),
  field("XEMI", "emittance", link("LIGH", "REGN")),
  field("XLRL", "location", link("LCRT", "LCTN")),
  field("XLRT", "locationRefTypes", array(link("LCRT"))),
  presenceFlag("XIS2", "ignoredBySandbox"),
  presenceFlag("XIBS", "ignoredBySandbox"),
  field("XHTW", "headTrackingWeight", f32),
  field("XFVC", "favorCost", f32),
  field("XLOD", "distantLod", numbers(f32)),
  field("XSCL", "scale", f32),
  // The rotation is in radians.
  spread("DATA", { position: vector, rotation: vector }),
] as const;

const objectsAndActors = [
  field("XRGD", "ragdoll", bytes),
  field("XRGB", "ragdollBiped", bytes),
  field("XLCM", "levelModifier", enumeration(i32, ["easy", "medium", "hard", "veryHard"])),
  field("XLCN", "persistentLocation", link("LCTN")),
  field("XCNT", "count", i32),
  field("XRDS", "radius", f32),
  field("XHLP", "health", f32),
  ...legacyScript,
  ignored("QNAM"),
] as const;

const patrolStop = [
  field("XPRD", "idleSeconds", f32),
  ignored("XPPA"),
  field("INAM", "idle", link("IDLE")),
  topics,
] as const;

const reflectedBy = repeated(
  "XPWR",
  "reflectedBy",
  struct({ water: object, effects: when(bytesLeft, flags(u32, { reflection: 0x1, refraction: 0x2 })) }),
);

const PLACED_FLAGS = {
  persistent: 0x400,
  initiallyDisabled: 0x800,
  visibleWhenDistant: 0x8000,
  notAcquiredByAi: 0x2000000,
  reflectedByWater: 0x10000000,
  noPhysicsSettling: 0x20000000,
  noRespawn: 0x40000000,
};

export const ACHR = record(
  "Placed actor",
  [
    scripts,
    field("NAME", "base", link("NPC_")),
    list("patrol", [...patrolStop, field("TNAM", "topic", link("DIAL"))]),
    field("XMRC", "merchantContainer", object),
    field("XHOR", "horse", link("ACHR")),
    field("XCLP", "linkColors", struct({ start: color, end: color })),
    field("XMBR", "multibound", objectOrProjectile),
    ...objectsAndActors,
    ...common,
  ],
  { startsDead: 0x200, ...PLACED_FLAGS },
);

const plane = struct({ width: f32, height: f32, position: vector, rotation: numbers(f32, 4) });

const roomsAndPortals = [
  field("XMBO", "halfExtents", vector),
  field(
    "XPRM",
    "primitive",
    struct({
      halfExtents: vector,
      color: floatColor,
      alpha: f32,
      shape: enumeration(u32, ["none", "box", "sphere", "portalBox", "line"]),
    }),
  ),
  field("XORD", "linkedOcclusionPlanes", struct({ right: object, left: object, bottom: object, top: object })),
  field("XOCP", "occlusionPlane", plane),
  field("XPOD", "portals", array(struct({ origin: object, destination: object }))),
  field("XPTL", "portalPlane", plane),
  list("rooms", [
    spread("XRMR", {
      linkedRoomCount: skip(1),
      roomFlags: flags(u8, { hasImageSpace: 0x40, hasLightingTemplate: 0x80 }),
      isMaster: boolean(u8),
      unused: skip(1),
    }),
    field("LNAM", "lightingTemplate", link("LGTM")),
    field("INAM", "imageSpace", link("IMGS")),
    repeated("XLRM", "linkedRooms", object),
  ]),
  presenceFlag("XMBP", "isMultiboundPrimitive"),
  field("XMBR", "multibound", object),
] as const;

const mapMarker = group("mapMarker", [
  marker("XMRK"),
  field("FNAM", "markerFlags", flags(u8, { visible: 0x1, canTravelTo: 0x2, hiddenFromShowAll: 0x4 })),
  name,
  spread("TNAM", {
    icon: enumeration(u8, [
      "none",
      "city",
      "town",
      "settlement",
      "cave",
      "camp",
      "fort",
      "nordicRuin",
      "dwemerRuin",
      "shipwreck",
      "grove",
      "landmark",
      "dragonLair",
      "farm",
      "woodMill",
      "mine",
      "imperialCamp",
      "stormcloakCamp",
      "doomstone",
      "wheatMill",
      "smelter",
      "stable",
      "imperialTower",
      "clearing",
      "pass",
      "altar",
      "rock",
      "lighthouse",
      "orcStronghold",
      "giantCamp",
      "shack",
      "nordicTower",
      "nordicDwelling",
      "docks",
      "shrine",
      "riftenCastle",
      "riftenCapitol",
      "windhelmCastle",
      "windhelmCapitol",
      "whiterunCastle",
      "whiterunCapitol",
      "solitudeCastle",
      "solitudeCapitol",
      "markarthCastle",
      "markarthCapitol",
      "winterholdCastle",
      "winterholdCapitol",
      "morthalCastle",
      "morthalCapitol",
      "falkreathCastle",
      "falkreathCapitol",
      "dawnstarCastle",
      "dawnstarCapitol",
      "templeOfMiraak",
      "ravenRock",
      "beastStone",
      "telMithryn",
      "toSkyrim",
      "toSolstheim",
      "castleKarstaag",
    ]),
    unused: skip(1),
  }),
]);

export const REFR = record(
  "Placed object",
  [
    scripts,
    field("NAME", "base", link(...BASE_OBJECT_TYPES)),
    ...roomsAndPortals,
    reflectedBy,
    repeated("XLTW", "litWater", object),
    field(
      "XLIG",
      "light",
      struct({
        fieldOfViewOffset: f32,
        fadeOffset: f32,
        endDistanceCap: f32,
        shadowDepthBias: f32,
        unknown: skip("rest"),
      }),
    ),
    field("XALP", "alpha", struct({ cutoff: u8, base: u8 })),
    field(
      "XTEL",
      "teleport",
      struct({
        door: object,
        position: vector,
        rotation: vector,
        teleportFlags: when(bytesLeft, flags(u32, { noAlarm: 0x1 })),
      }),
    ),
    field("XTNM", "teleportName", link("MESG")),
    ...waterCurrents,
    field("XCVL", "currentVelocity", vector),
    field("XCVR", "currentRotation", vector),
    field("XCZR", "currentZoneReference", placed),
    ignored("XCZA"),
    field("XCZC", "currentZoneCell", link("CELL")),
    field("XSPC", "spawnContainer", object),
    field("XLIB", "leveledItem", link("LVLI")),
    field("XTRI", "collisionLayer", u32),
    field(
      "XLOC",
      "lock",
      struct({
        level: enumeration(u8, {
          0: "novice",
          1: "novice",
          25: "apprentice",
          50: "adept",
          75: "expert",
          100: "master",
          255: "requiresKey",
        }),
        unused: skip(3),
        key: link("KEYM"),
        lockFlags: flags(u8, { leveled: 0x4 }),
        tail: skip("rest"),
      }),
    ),
    field("XNDP", "navmeshDoor", struct({ navmesh: link("NAVM"), triangle: i16, unused: skip(2) })),
    field("XCHG", "charge", f32),
    list("patrol", patrolStop),
    field("XACT", "actionFlags", flags(u32, { useDefault: 0x1, activate: 0x2, open: 0x4, openByDefault: 0x8 })),
    presenceFlag("ONAM", "openByDefault"),
    mapMarker,
    field("XATR", "attachedTo", objectOrProjectile),
    ...objectsAndActors,
    ...common,
  ],
  {
    // Some bits depend on the type of the base object. Each has the name of its most common use.
    hiddenFromLocalMap: 0x200,
    skyMarker: 0x2000,
    fullLod: 0x10000,
    multibound: 0x80000000,
    ...PLACED_FLAGS,
  },
);

const projectile = (title: string) =>
  record(
    title,
    [scripts, field("NAME", "base", link("HAZD", "PROJ")), reflectedBy, field("XMBR", "multibound", object), ...common],
    { fireOff: 0x80, ...PLACED_FLAGS },
  );

export const PARW = projectile("Placed arrow");
export const PBAR = projectile("Placed barrier");
export const PBEA = projectile("Placed beam");
export const PCON = projectile("Placed cone");
export const PFLA = projectile("Placed flame");
export const PGRE = projectile("Placed rune");
export const PHZD = projectile("Placed hazard");
export const PMIS = projectile("Placed missile");
