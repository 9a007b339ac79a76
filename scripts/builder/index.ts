// Builds plugins for tests, benchmarks and the example. It shares no code with the reader that it checks.

export * from "./actors.js";
export * from "./assets.js";
export * from "./conditions.js";
export * from "./dialogue.js";
export * from "./plugin.js";
export * from "./quest.js";
export * from "./scene.js";
export { buildStringTable } from "./string-tables.js";
export * from "./subrecords.js";
export { GROUP, buildGroup, buildRecord, RECORD_FLAGS } from "./tree.js";
export type { GroupNode, Item, RecordNode, RecordOptions } from "./tree.js";
export {
  encodeAscii,
  encodeFloat32,
  encodeLink,
  encodeLString,
  encodeUint16,
  encodeUint32,
  encodeUint8,
  encodeWString,
  encodeZeros,
  encodeZString,
} from "./values.js";
export * from "./vmad.js";
export {
  buildCell,
  buildLocation,
  buildPlacedActor,
  buildPlacedObject,
  addCellChildren,
  buildWorldspace,
} from "./world.js";
export { toBytes, deferPart } from "./writer.js";
export type { Link, Part, StringTableKind, Text } from "./writer.js";
