// The record and group nodes of a plugin, and their serialization.

import { deflateSync, type ZlibOptions } from "node:zlib";
import { encodeStringSubrecord } from "./subrecords.js";
import { encodeAscii, packFlags, encodeLink, encodeUint16, encodeUint32, type FlagOptions } from "./values.js";
import type { Link, Part, Writer } from "./writer.js";

export const RECORD_FLAGS = {
  deleted: 0x20,
  persistent: 0x400,
  disabled: 0x800,
  partial: 0x4000,
  compressed: 0x40000,
};

export const GROUP = {
  top: 0,
  worldChildren: 1,
  interiorBlock: 2,
  interiorSubBlock: 3,
  exteriorBlock: 4,
  exteriorSubBlock: 5,
  cellChildren: 6,
  topicChildren: 7,
  persistentChildren: 8,
  temporaryChildren: 9,
  distantChildren: 10,
};

const HEADER_SIZE = 24;
const FORM_KEY = /^([0-9a-f]{6}):(.+)$/i;

export function splitFormKey(text: string): { objectId: number; owner: string } | undefined {
  const match = FORM_KEY.exec(text);
  return match ? { objectId: parseInt(match[1], 16), owner: match[2] } : undefined;
}

export interface RecordOptions extends FlagOptions<typeof RECORD_FLAGS> {
  /**
   * The FormID of a record whose `id` is an editor ID. Defaults to that of a master's record with the same editor ID
   * or, if there is none, the next free FormID.
   */
  formId?: Link;
  /** Omits the EDID subrecord. Links can still use the editor ID. */
  anonymous?: boolean;
  /** Additional bits for the header flags. */
  recordFlags?: number;
  formVersion?: number;
  /** The deflate options for a compressed record. */
  zlib?: ZlibOptions;
  /** The raw record data. It replaces the subrecords, and is never compressed. */
  stored?: Part;
  /** Subrecords to append to the record. */
  extra?: Part;
}

export interface RecordNode {
  type: string;
  id: Link;
  fields: Part;
  options: RecordOptions;
  /** The children group that follows the record. */
  children?: GroupNode;
  /** An exterior cell's X and Y. */
  grid?: readonly [number, number];
}

export interface GroupNode {
  groupType: number;
  label: Part;
  items: readonly Item[];
}

/** A `Uint8Array` item is written unchanged. */
export type Item = RecordNode | GroupNode | Uint8Array;

export const isRecord = (item: Item): item is RecordNode => "fields" in item;
export const isGroup = (item: Item): item is GroupNode => "groupType" in item;

export const getEditorId = ({ id }: RecordNode): string | undefined =>
  typeof id === "string" && !splitFormKey(id) ? id : undefined;

/** Builds a record of any type. If `id` is an editor ID, an EDID subrecord is written too. */
export const buildRecord = (type: string, id: Link, fields: Part = [], options: RecordOptions = {}): RecordNode => ({
  type,
  id,
  fields,
  options,
});

/**
 * Builds a group. A string `label` is a signature for a top group, and a link to the parent record otherwise. A pair is
 * the X and Y grid coordinates.
 */
export function buildGroup(
  groupType: number,
  label: Link | readonly [x: number, y: number],
  items: readonly Item[] = [],
): GroupNode {
  if (typeof label === "object") return { groupType, label: encodeUint16(label[1], label[0]), items };
  return {
    groupType,
    label: groupType === GROUP.top && typeof label === "string" ? encodeAscii(label) : encodeLink(label),
    items,
  };
}

/** Calls `visit` for each item at any depth, in file order. */
export function walkItems(items: readonly Item[], visit: (item: Item) => void): void {
  for (const item of items) {
    visit(item);
    if (isGroup(item)) walkItems(item.items, visit);
    else if (isRecord(item) && item.children) walkItems([item.children], visit);
  }
}

export function writeItem(writer: Writer, item: Item, formVersion: number): void {
  if (isGroup(item)) writeGroup(writer, item, formVersion);
  else if (isRecord(item)) writeRecord(writer, item, formVersion);
  else writer.write(item);
}

function writeGroup(writer: Writer, { groupType, label, items }: GroupNode, formVersion: number): void {
  const start = writer.length;
  writer.write([encodeAscii("GRUP"), encodeUint32(0), label, encodeUint32(groupType, 0, 0)]);
  for (const item of items) writeItem(writer, item, formVersion);
  writer.buffer.writeUInt32LE(writer.length - start, start + 4);
}

function writeRecord(writer: Writer, node: RecordNode, formVersion: number): void {
  const { options } = node;
  const start = writer.length;
  const flags = packFlags(RECORD_FLAGS, options) | (options.recordFlags ?? 0);
  writer.write([
    encodeAscii(node.type),
    encodeUint32(0, flags),
    encodeLink(node.id),
    encodeUint16(0, 0, options.formVersion ?? formVersion, 0),
  ]);
  writer.write(
    options.stored ?? [
      !options.anonymous && encodeStringSubrecord("EDID", getEditorId(node)),
      node.fields,
      options.extra,
    ],
  );
  if (flags & RECORD_FLAGS.compressed && !options.stored) {
    const body = writer.takeFrom(start + HEADER_SIZE);
    writer.write([encodeUint32(body.length), deflateSync(body, options.zlib)]);
  }
  writer.buffer.writeUInt32LE(writer.length - start - HEADER_SIZE, start + 4);
  if (node.children) writeGroup(writer, node.children, formVersion);
}
