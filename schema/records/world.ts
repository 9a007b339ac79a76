// Worldspaces, cells, locations, encounter zones and regions.

import {
  array,
  boolean,
  bytes,
  bytesLeft,
  enumeration,
  f32,
  field,
  flags,
  i16,
  i32,
  i8,
  ignored,
  link,
  list,
  localized,
  numbers,
  PLACED_TYPES,
  prefixed,
  record,
  repeated,
  skip,
  spread,
  struct,
  text,
  u16,
  u32,
  u8,
  union,
} from "../language/index.js";
import { color, editorColor, grid, icons, keywords, model, name, vector } from "./common.js";
import { cellLighting } from "./lighting.js";
import { ownership, waterCurrents } from "./placed.js";
import { weatherChances } from "./weather.js";

const CELL_FLAGS = {
  interior: 0x1,
  hasWater: 0x2,
  // As the engine reads it in an interior, where it is clear by default. Some tools use the editor's opposite label.
  canTravelFromHere: 0x4,
  noLodWater: 0x8,
  publicArea: 0x20,
  handChanged: 0x40,
  showSky: 0x80,
  useSkyLighting: 0x100,
};

const locationAndZone = [
  field("XLCN", "location", link("LCTN")),
  field("XEZN", "encounterZone", link("ECZN")),
] as const;

export const CELL = record(
  "Cell",
  [
    name,
    field("DATA", "cellFlags", union(bytesLeft, { 1: flags(u8, CELL_FLAGS) }, flags(u16, CELL_FLAGS))),
    spread("XCLC", {
      grid: struct({ x: i32, y: i32 }),
      hiddenLand: flags(u8, { quadrant1: 0x1, quadrant2: 0x2, quadrant3: 0x4, quadrant4: 0x8 }),
      unused: skip(3),
    }),
    cellLighting,
    field("TVDT", "occlusion", bytes),
    field("MHDT", "maxHeights", struct({ offset: f32, heights: bytes })),
    field("LTMP", "lightingTemplate", link("LGTM")),
    ignored("LNAM"),
    field("XCLW", "waterHeight", f32),
    field("XNAM", "waterNoiseTexture", text),
    field("XCLR", "regions", array(link("REGN"))),
    ...locationAndZone,
    ...waterCurrents,
    field("XCWT", "water", link("WATR")),
    ...ownership,
    field("XILL", "lockList", link("FLST", "NPC_")),
    field("XWEM", "waterEnvironmentMap", text),
    field("XCCM", "skyRegion", link("REGN")),
    field("XCAS", "acousticSpace", link("ASPC")),
    field("XCMO", "music", link("MUSC")),
    field("XCIM", "imageSpace", link("IMGS")),
  ],
  { persistent: 0x400, partial: 0x4000, offLimits: 0x20000, cannotWait: 0x80000 },
);

const point = struct({ x: f32, y: f32 });
const cellXY = struct({ x: i16, y: i16 });

export const WRLD = record(
  "Worldspace",
  [
    repeated(
      "RNAM",
      "largeReferences",
      struct({ grid, references: array(struct({ reference: link("REFR"), grid }), prefixed(u32)) }),
    ),
    field("MHDT", "maxHeights", struct({ min: cellXY, max: cellXY, heights: bytes })),
    name,
    field("WCTR", "centerCell", cellXY),
    field("LTMP", "lightingTemplate", link("LGTM")),
    ...locationAndZone,
    field("WNAM", "parentWorld", link("WRLD")),
    spread("PNAM", {
      inherits: flags(u8, {
        land: 0x1,
        lod: 0x2,
        map: 0x4,
        water: 0x8,
        climate: 0x10,
        imageSpace: 0x20,
        skyCell: 0x40,
      }),
      unused: skip(1),
    }),
    field("CNAM", "climate", link("CLMT")),
    field("NAM2", "water", link("WATR")),
    field("NAM3", "lodWater", link("WATR")),
    field("NAM4", "lodWaterHeight", f32),
    spread("DNAM", { defaultLandHeight: f32, defaultWaterHeight: f32 }),
    field("ICON", "mapImage", text),
    model,
    spread("MNAM", {
      mapSize: struct({ x: i32, y: i32 }),
      mapNorthWest: cellXY,
      mapSouthEast: cellXY,
      mapCameraMinHeight: f32,
      mapCameraMaxHeight: f32,
      mapCameraPitch: f32,
    }),
    spread("ONAM", { mapScale: f32, mapOffset: vector }),
    field("NAMA", "distantLodMultiplier", f32),
    field(
      "DATA",
      "worldFlags",
      flags(u8, {
        small: 0x1,
        cannotFastTravel: 0x2,
        noLodWater: 0x8,
        noLandscape: 0x10,
        noSky: 0x20,
        fixedDimensions: 0x40,
        noGrass: 0x80,
      }),
    ),
    field("NAM0", "minCorner", point),
    field("NAM9", "maxCorner", point),
    field("ZNAM", "music", link("MUSC")),
    field("NNAM", "canopyShadow", text),
    field("XNAM", "waterNoiseTexture", text),
    field("TNAM", "lodDiffuseTexture", text),
    field("UNAM", "lodNormalTexture", text),
    field("XWEM", "waterEnvironmentMap", text),
    field("OFST", "cellOffsets", numbers(u32)),
  ],
  { partial: 0x4000, cannotWait: 0x80000 },
);

const placed = link(...PLACED_TYPES);
const cellOrWorld = link("CELL", "WRLD");
const persistentReferences = array(struct({ reference: placed, place: cellOrWorld, grid }));
const uniqueActors = array(struct({ actor: link("NPC_"), reference: link("ACHR"), editorLocation: link("LCTN") }));
const typedReferences = array(struct({ referenceType: link("LCRT"), reference: placed, place: cellOrWorld, grid }));
const exteriorCells = struct({ world: link("WRLD"), cells: array(grid) });
const enableParents = array(
  struct({
    reference: placed,
    enableParent: placed,
    parentFlags: flags(u8, { opposite: 0x1, popIn: 0x2 }),
    unused: skip(3),
  }),
);
const references = array(link("ACHR", "REFR"));

/** The plugin that defines a location lists its contents. Overrides list their additions and removals. */
export const LCTN = record("Location", [
  field("ACPR", "addedPersistentReferences", persistentReferences),
  field("LCPR", "persistentReferences", persistentReferences),
  field("RCPR", "removedPersistentReferences", references),
  field("ACUN", "addedUniqueActors", uniqueActors),
  field("LCUN", "uniqueActors", uniqueActors),
  field("RCUN", "removedUniqueActors", array(link("NPC_"))),
  field("ACSR", "addedTypedReferences", typedReferences),
  field("LCSR", "typedReferences", typedReferences),
  field("RCSR", "removedTypedReferences", references),
  repeated("ACEC", "addedCells", exteriorCells),
  repeated("LCEC", "cells", exteriorCells),
  repeated("RCEC", "removedCells", exteriorCells),
  field("ACID", "addedInitiallyDisabled", array(placed)),
  field("LCID", "initiallyDisabled", array(placed)),
  field("ACEP", "addedEnableParents", enableParents),
  field("LCEP", "enableParents", enableParents),
  name,
  ...keywords,
  field("PNAM", "parentLocation", link("LCTN")),
  field("NAM1", "music", link("MUSC")),
  field("FNAM", "unreportedCrimeFaction", link("FACT")),
  field("MNAM", "marker", link("ACHR", "REFR")),
  field("RNAM", "radius", f32),
  field("NAM0", "horseMarker", link("REFR")),
  editorColor,
]);

export const ECZN = record("Encounter zone", [
  spread("DATA", {
    owner: link("FACT", "NPC_"),
    location: link("LCTN"),
    ownerRank: i8,
    minLevel: i8,
    zoneFlags: flags(u8, { neverResets: 0x1, matchPlayerBelowMinimum: 0x2, noCombatBoundary: 0x4 }),
    maxLevel: i8,
  }),
]);

const regionObject = struct({
  object: link("FLOR", "LTEX", "MSTT", "STAT", "TREE"),
  parentIndex: u16,
  unused: skip(2),
  density: f32,
  clustering: u8,
  minSlope: u8,
  maxSlope: u8,
  objectFlags: flags(u8, {
    conformToSlope: 0x1,
    paintVertices: 0x2,
    variesInSize: 0x4,
    variesInX: 0x8,
    variesInY: 0x10,
    variesInZ: 0x20,
    tree: 0x40,
    hugeRock: 0x80,
  }),
  radiusToParent: u16,
  radius: u16,
  minHeight: f32,
  maxHeight: f32,
  sink: f32,
  sinkVariance: f32,
  sizeVariance: f32,
  angleVariance: struct({ x: u16, y: u16, z: u16 }),
  tail: skip(6),
});

export const REGN = record(
  "Region",
  [
    field("RCLR", "mapColor", color),
    field("WNAM", "world", link("WRLD")),
    list("areas", [field("RPLI", "edgeFalloff", u32), field("RPLD", "points", array(point))]),
    ...icons,
    list("entries", [
      spread("RDAT", {
        kind: enumeration(u32, {
          2: "objects",
          3: "weather",
          4: "map",
          5: "land",
          6: "grass",
          7: "sound",
          8: "imposter",
        }),
        overrides: boolean(u8),
        priority: u8,
        unused: skip("rest"),
      }),
      ...icons,
      field("RDMO", "music", link("MUSC")),
      field(
        "RDSA",
        "sounds",
        array(
          struct({
            sound: link("SNDR", "SOUN"),
            weathers: flags(u32, { pleasant: 0x1, cloudy: 0x2, rainy: 0x4, snowy: 0x8 }),
            chance: f32,
          }),
        ),
      ),
      field("RDMP", "mapName", localized),
      field("RDOT", "objects", array(regionObject)),
      field("RDGS", "grasses", array(struct({ grass: link("GRAS"), landTexture: link("LTEX") }))),
      field("RDWT", "weathers", weatherChances),
    ]),
  ],
  { border: 0x40 },
);
