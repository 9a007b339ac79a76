// Members and values that many record types share.

import { ACTOR_VALUES } from "../conditions/index.js";
import {
  array,
  boolean,
  capture,
  conditionList,
  enumeration,
  f32,
  field,
  flags,
  group,
  i16,
  i32,
  ignored,
  ITEM_TYPES,
  link,
  list,
  localized,
  localizedIn,
  marker,
  prefixed,
  recordTypeOf,
  sizedText,
  skip,
  spread,
  struct,
  text,
  u32,
  u8,
  union,
} from "../language/index.js";

export const vector = struct({ x: f32, y: f32, z: f32 });
export const shortVector = struct({ x: i16, y: i16, z: i16 });
/** A cell's grid coordinates in its worldspace. This packed form always stores Y first. */
export const grid = struct({ y: i16, x: i16 });
export const color = struct({ red: u8, green: u8, blue: u8, unused: skip(1) });
export const floatColor = struct({ red: f32, green: f32, blue: f32 });
export const actorValue = enumeration(i32, ACTOR_VALUES);
export const soundLevel = enumeration(u32, ["loud", "normal", "silent", "veryLoud"]);
export const sound = link("SNDR");

export const name = field("FULL", "name", localized);
export const description = field("DESC", "description", localizedIn("DLSTRINGS"));
export const bounds = field("OBND", "bounds", struct({ min: shortVector, max: shortVector }));
export const editorColor = field("CNAM", "editorColor", color);
export const conditions = conditionList("conditions");
export const countedConditions = [ignored("CITC", u32), conditions] as const;
export const keywords = [ignored("KSIZ", u32), field("KWDA", "keywords", array(link("KYWD")))] as const;
export const icons = [field("ICON", "icon", text), field("MICO", "smallIcon", text)] as const;

const alternateTextures = array(
  struct({ nodeName: sizedText(prefixed(u32)), textureSet: link("TXST"), nodeIndex: i32 }),
  prefixed(u32),
);

/** A model consists of three subrecords. `hashes` holds hashes of texture paths, for preloading. */
export const modelGroup = <Name extends string>(fieldName: Name, path: string, hashes: string, textures: string) =>
  group(fieldName, [
    field(path, "path", text),
    ignored(hashes),
    field(textures, "alternateTextures", alternateTextures),
  ]);

export const model = modelGroup("model", "MODL", "MODT", "MODS");

export const destruction = group("destruction", [
  spread("DEST", { health: i32, stageCount: skip(1), vatsTargetable: boolean(u8), unused: skip(2) }),
  list("stages", [
    spread("DSTD", {
      healthPercent: u8,
      index: u8,
      modelStage: u8,
      stageFlags: flags(u8, { capDamage: 0x1, disable: 0x2, destroy: 0x4, ignoreExternalDamage: 0x8 }),
      selfDamagePerSecond: i32,
      explosion: link("EXPL"),
      debris: link("DEBR"),
      debrisCount: i32,
    }),
    modelGroup("model", "DMDL", "DMDT", "DMDS"),
    marker("DSTF"),
  ]),
]);

export const itemOwnership = spread("COED", {
  owner: capture("owner", u32, link("FACT", "NPC_")),
  /** A global if `owner` is an actor, or the required rank if it is a faction. */
  ownerRequirement: union(recordTypeOf("owner"), { NPC_: link("GLOB") }, i32),
  health: f32,
});

export const inventory = [
  ignored("COCT", u32),
  list("items", [spread("CNTO", { item: link(...ITEM_TYPES), count: i32 }), itemOwnership]),
] as const;

/** The package lists that override an actor's packages in response to a nearby event. */
export const packageOverrides = [
  field("SPOR", "spectatorPackages", link("FLST")),
  field("OCOR", "observeCorpsePackages", link("FLST")),
  field("GWOR", "guardWarnPackages", link("FLST")),
  field("ECOR", "combatPackages", link("FLST")),
] as const;

/** Subrecords of the script system that preceded Papyrus. The game ignores them. */
export const legacyScript = ["SCHR", "SCDA", "SCTX", "SCRO", "SCRV"].map((signature) => ignored(signature));
