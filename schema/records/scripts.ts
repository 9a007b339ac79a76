// VMAD: the Papyrus scripts that are attached to a record. Five record types append their script fragments.

import {
  array,
  boolean,
  bytesLeft,
  capture,
  captureOnly,
  enumeration,
  f32,
  field,
  flags,
  i16,
  i32,
  link,
  nothing,
  prefixed,
  sizedText,
  skip,
  struct,
  u16,
  u32,
  u8,
  union,
  unreadable,
  type Value,
  variable,
  when,
} from "../language/index.js";

const prefixedText = sizedText(prefixed(u16));

/** If `alias` is not -1, `form` is a quest and the object is that alias of the quest. */
const scriptObject = union(
  variable("objectFormat"),
  { 1: struct({ form: link(), alias: i16, unused: skip(2) }) },
  struct({ unused: skip(2), alias: i16, form: link() }),
);

const sinceVersion4 = <V extends Value>(value: V) =>
  union(variable("scriptVersion"), { 1: nothing, 2: nothing, 3: nothing }, value);
const arrayOf = <V extends Value>(item: V) => array(item, prefixed(u32));

const property = struct({
  name: prefixedText,
  type: capture(
    "propertyType",
    u8,
    enumeration(u8, {
      0: "none",
      1: "object",
      2: "string",
      3: "int",
      4: "float",
      5: "bool",
      11: "object[]",
      12: "string[]",
      13: "int[]",
      14: "float[]",
      15: "bool[]",
    }),
  ),
  status: sinceVersion4(enumeration(u8, { 1: "edited", 3: "removed" })),
  value: union(
    variable("propertyType"),
    {
      0: nothing,
      1: scriptObject,
      2: prefixedText,
      3: i32,
      4: f32,
      5: boolean(u8),
      11: arrayOf(scriptObject),
      12: arrayOf(prefixedText),
      13: arrayOf(i32),
      14: arrayOf(f32),
      15: arrayOf(boolean(u8)),
    },
    unreadable,
  ),
});

const script = struct({
  name: prefixedText,
  status: sinceVersion4(enumeration(u8, ["local", "inherited", "removed", "inheritedAndRemoved"])),
  properties: array(property, prefixed(u16)),
});

const attachments = {
  version: captureOnly("scriptVersion", i16),
  objectFormat: captureOnly("objectFormat", i16),
  attached: array(script, prefixed(u16)),
};

export const scripts = field("VMAD", "scripts", struct(attachments));

const scriptsWith = <V extends Value>(fragments: V) =>
  field("VMAD", "scripts", struct({ ...attachments, fragments: when(bytesLeft, fragments) }));

const fragment = { version: skip(1), scriptName: prefixedText, functionName: prefixedText };
const fragmentIf = (mask: number) => when(variable("fragmentFlags", mask), struct(fragment));

const beginAndEnd = {
  version: skip(1),
  present: captureOnly("fragmentFlags", u8),
  fileName: prefixedText,
  begin: fragmentIf(0x1),
  end: fragmentIf(0x2),
};

export const lineScripts = scriptsWith(struct(beginAndEnd));

export const packageScripts = scriptsWith(struct({ ...beginAndEnd, change: fragmentIf(0x4) }));

export const sceneScripts = scriptsWith(
  struct({
    ...beginAndEnd,
    phases: array(
      struct({ runsOn: flags(u8, { start: 0x1, completion: 0x2 }), phase: u32, ...fragment }),
      prefixed(u16),
    ),
  }),
);

export const perkScripts = scriptsWith(
  struct({
    version: skip(1),
    fileName: prefixedText,
    entries: array(struct({ index: u16, unused: skip(2), ...fragment }), prefixed(u16)),
  }),
);

export const questScripts = scriptsWith(
  struct({
    version: skip(1),
    stageCount: captureOnly("fragmentCount", u16),
    fileName: prefixedText,
    stages: array(struct({ stage: u16, unused: skip(2), logEntry: u32, ...fragment }), { variable: "fragmentCount" }),
    aliases: array(struct({ owner: scriptObject, ...attachments }), prefixed(u16)),
  }),
);
