// Globals, game settings, keywords, messages and other small record types.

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
  i16,
  i32,
  ignored,
  link,
  list,
  localized,
  localizedIn,
  record,
  skip,
  spread,
  struct,
  text,
  toCharCode,
  u32,
  u8,
  union,
  variable,
} from "../language/index.js";
import { color, conditions, description, editorColor, icons, name, shortVector, vector } from "./common.js";

export const GLOB = record(
  "Global variable",
  [
    field(
      "FNAM",
      "valueType",
      enumeration(u8, { [toCharCode("s")]: "short", [toCharCode("l")]: "long", [toCharCode("f")]: "float" }),
    ),
    // The value is stored as a float, regardless of the declared type.
    field("FLTV", "value", f32),
  ],
  { constant: 0x40 },
);

/** The first letter of the editor ID determines the type of the value. */
export const GMST = record("Game setting", [
  ignored("EDID", capture("settingType", u8, skip("rest"))),
  field(
    "DATA",
    "value",
    union(
      variable("settingType"),
      {
        [toCharCode("b")]: boolean(u32),
        [toCharCode("f")]: f32,
        [toCharCode("i")]: i32,
        [toCharCode("u")]: u32,
        [toCharCode("s")]: localized,
      },
      bytes,
    ),
  ),
]);

export const DOBJ = record("Default objects", [
  field("DNAM", "objects", array(struct({ use: fourCharacterCode, form: link() }))),
]);

export const KYWD = record("Keyword", [editorColor]);

export const AACT = record("Action", [editorColor]);

export const LCRT = record("Location reference type", [editorColor]);

export const CLFM = record("Color", [name, field("CNAM", "color", color), field("FNAM", "playable", boolean(u32))], {
  nonPlayable: 0x4,
});

export const MESG = record("Message", [
  field("DESC", "text", localizedIn("DLSTRINGS")),
  name,
  field("INAM", "icon", link()),
  field("QNAM", "ownerQuest", link("QUST")),
  field("DNAM", "messageFlags", flags(u32, { messageBox: 0x1, autoDisplay: 0x2 })),
  field("TNAM", "displaySeconds", u32),
  list("buttons", [field("ITXT", "text", localized), conditions]),
]);

export const LSCR = record(
  "Load screen",
  [
    ...icons,
    field("DESC", "text", localized),
    conditions,
    field("NNAM", "object", link("STAT")),
    field("SNAM", "scale", f32),
    field("RNAM", "rotation", shortVector),
    spread("ONAM", { minRotationOffset: i16, maxRotationOffset: i16 }),
    field("XNAM", "offset", vector),
    field("MOD2", "cameraPath", text),
  ],
  { shownInMainMenu: 0x400 },
);

export const COLL = record("Collision layer", [
  description,
  field("BNAM", "index", u32),
  field("FNAM", "debugColor", color),
  field("GNAM", "layerFlags", flags(u32, { triggerVolume: 0x1, sensor: 0x2, navmeshObstacle: 0x4 })),
  field("MNAM", "name", text),
  ignored("INTV", u32),
  field("CNAM", "collidesWith", array(link("COLL"))),
]);
