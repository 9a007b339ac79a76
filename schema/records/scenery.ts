// Static objects, activators, containers, doors, furniture and plants.

import { ACTOR_VALUES } from "../conditions/index.js";
import {
  array,
  enumeration,
  f32,
  field,
  flags,
  i32,
  i8,
  ignored,
  ITEM_TYPES,
  link,
  list,
  localized,
  numbers,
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
} from "../language/index.js";
import { bounds, color, destruction, inventory, keywords, model, name, sound, vector } from "./common.js";
import { scripts } from "./scripts.js";

const SCENERY_FLAGS = {
  hiddenFromLocalMap: 0x200,
  hasDistantLod: 0x8000,
  randomAnimationStart: 0x10000,
  marker: 0x800000,
  obstacle: 0x2000000,
  navmeshFilter: 0x4000000,
  navmeshBoundingBox: 0x8000000,
  navmeshGround: 0x40000000,
};

/** The engine derives talking activators, flora and furniture from activators. */
const activator = [
  scripts,
  bounds,
  name,
  model,
  destruction,
  ...keywords,
  field("PNAM", "markerColor", color),
  field("FNAM", "activatorFlags", flags(u16, { noDisplacement: 0x1, ignoredBySandbox: 0x2 })),
] as const;

const activateText = field("RNAM", "activateText", localized);
const loopingSound = field("SNAM", "loopingSound", sound);
const interactionKeyword = field("KNAM", "interactionKeyword", link("KYWD"));

export const ACTI = record(
  "Activator",
  [
    ...activator,
    loopingSound,
    field("VNAM", "activationSound", sound),
    field("WNAM", "water", link("WATR")),
    activateText,
    interactionKeyword,
  ],
  {
    hasTreeLod: 0x40,
    mustUpdateAnimations: 0x100,
    dangerous: 0x20000,
    ignoreObjectInteraction: 0x100000,
    childCanUse: 0x20000000,
    ...SCENERY_FLAGS,
  },
);

export const TACT = record(
  "Talking activator",
  [...activator, loopingSound, field("VNAM", "voiceType", link("VTYP"))],
  { radioStation: 0x20000, ...SCENERY_FLAGS },
);

const harvest = [
  field("SNAM", "harvestSound", sound),
  field("PFPC", "harvestChance", struct({ spring: u8, summer: u8, fall: u8, winter: u8 })),
] as const;

export const FLOR = record(
  "Flora",
  [...activator, activateText, field("PFIG", "produce", link(...ITEM_TYPES)), ...harvest],
  SCENERY_FLAGS,
);

export const TREE = record(
  "Tree",
  [
    scripts,
    bounds,
    model,
    field("PFIG", "produce", link("ALCH", "INGR", "LVLI", "MISC")),
    ...harvest,
    name,
    spread("CNAM", {
      trunkFlexibility: f32,
      branchFlexibility: f32,
      trunkAmplitude: f32,
      frontAmplitude: f32,
      backAmplitude: f32,
      sideAmplitude: f32,
      frontFrequency: f32,
      backFrequency: f32,
      sideFrequency: f32,
      leafFlexibility: f32,
      leafAmplitude: f32,
      leafFrequency: f32,
    }),
  ],
  SCENERY_FLAGS,
);

const entryPoints = flags(u16, { front: 0x1, behind: 0x2, right: 0x4, left: 0x8, up: 0x10 });

export const FURN = record(
  "Furniture",
  [
    ...activator,
    interactionKeyword,
    spread("MNAM", {
      /** One bit for each of 24 markers. */
      activeMarkers: numbers(u8, 3),
      furnitureFlags: flags(u8, {
        disablesActivation: 0x2,
        perch: 0x4,
        mustExitToTalk: 0x8,
        lean: 0x10,
        sit: 0x40,
        sleep: 0x80,
      }),
    }),
    spread("WBDT", {
      benchType: enumeration(u8, [
        "none",
        "createObject",
        "smithingWeapon",
        "enchanting",
        "enchantingExperiment",
        "alchemy",
        "alchemyExperiment",
        "smithingArmor",
      ]),
      skill: enumeration(i8, ACTOR_VALUES),
    }),
    field("NAM1", "spell", link("SPEL")),
    list("markers", [
      field("ENAM", "index", u32),
      spread("NAM0", { unused: skip(2), disabledEntryPoints: entryPoints }),
      field("FNMK", "keyword", link("KYWD")),
    ]),
    repeated("FNPR", "markerUses", struct({ postures: flags(u16, { sit: 0x1, lie: 0x2, lean: 0x4 }), entryPoints })),
    field("XMRK", "markerModel", text),
  ],
  { perch: 0x80, mustExitToTalk: 0x10000000, childCanUse: 0x20000000, ...SCENERY_FLAGS },
);

export const CONT = record(
  "Container",
  [
    scripts,
    bounds,
    name,
    model,
    ...inventory,
    destruction,
    spread("DATA", {
      containerFlags: flags(u8, { allowSoundsWhenAnimated: 0x1, respawns: 0x2, showOwner: 0x4 }),
      weight: f32,
    }),
    field("SNAM", "openSound", sound),
    field("QNAM", "closeSound", sound),
  ],
  SCENERY_FLAGS,
);

export const DOOR = record(
  "Door",
  [
    scripts,
    bounds,
    name,
    model,
    destruction,
    field("SNAM", "openSound", sound),
    field("ANAM", "closeSound", sound),
    field("BNAM", "loopingSound", sound),
    field(
      "FNAM",
      "doorFlags",
      flags(u8, { automatic: 0x2, hidden: 0x4, minimalUse: 0x8, sliding: 0x10, staysShutInCombatSearch: 0x20 }),
    ),
    repeated("TNAM", "randomDestinations", link("CELL", "WRLD")),
  ],
  SCENERY_FLAGS,
);

const MAX_PATH = 260;

export const STAT = record(
  "Static",
  [
    bounds,
    model,
    spread("DNAM", {
      materialMaxAngle: f32,
      material: link("MATO"),
      staticFlags: flags(u8, { consideredSnow: 0x1 }),
      unused: skip(3),
    }),
    field("MNAM", "lodModels", array(sizedText(MAX_PATH))),
    ignored("ENAM"),
  ],
  {
    neverFades: 0x4,
    hasTreeLod: 0x40,
    addOnLod: 0x80,
    highDetailLodTexture: 0x20000,
    hasCurrents: 0x80000,
    shownOnWorldMap: 0x10000000,
    ...SCENERY_FLAGS,
  },
);

export const MSTT = record(
  "Movable static",
  [bounds, name, model, destruction, field("DATA", "staticFlags", flags(u8, { onLocalMap: 0x1 })), loopingSound],
  { neverFades: 0x4, mustUpdateAnimations: 0x100, hasCurrents: 0x80000, ...SCENERY_FLAGS },
);

export const SCOL = record("Static collection", [
  bounds,
  model,
  list("parts", [
    field("ONAM", "static", link("STAT")),
    field("DATA", "placements", array(struct({ position: vector, rotation: vector, scale: f32 }))),
  ]),
]);

export const ANIO = record("Animated object", [model, field("BNAM", "unloadEvent", text)]);

export const ADDN = record("Add-on node", [
  bounds,
  model,
  field("DATA", "nodeIndex", i32),
  field("SNAM", "sound", sound),
  spread("DNAM", { maxParticleSystems: u16, nodeFlags: flags(u16, { masterParticleSystem: 0x1, alwaysLoaded: 0x2 }) }),
]);
