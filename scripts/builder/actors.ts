// Actors, and the small record types that conditions reference.

import {
  encodeKeywords,
  encodeLinkSubrecord,
  encodeLinkSubrecords,
  encodeSubrecord,
  encodeTextSubrecord,
} from "./subrecords.js";
import { buildRecord, type RecordNode, type RecordOptions } from "./tree.js";
import {
  encodeAscii,
  packFlags,
  encodeFloat32,
  encodeLink,
  encodeUint16,
  encodeUint32,
  encodeUint8,
  encodeZeros,
  type FlagOptions,
} from "./values.js";
import { encodeVmad, type Script, type VmadFormat } from "./vmad.js";
import { deferPart, type Link, type Part, type Text } from "./writer.js";

const NPC_FLAGS = { female: 0x1, essential: 0x2, unique: 0x20, levelsWithPlayer: 0x80, ghost: 0x20000000 };
const TEMPLATE_FLAGS = {
  traits: 0x1,
  stats: 0x2,
  factions: 0x4,
  spells: 0x8,
  aiData: 0x10,
  packages: 0x20,
  baseData: 0x80,
  inventory: 0x100,
  script: 0x200,
  keywords: 0x1000,
};
export type TemplateCategory = keyof typeof TEMPLATE_FLAGS;

export interface NpcOptions extends RecordOptions, FlagOptions<typeof NPC_FLAGS> {
  name?: Text;
  voice?: Link;
  race?: Link;
  class?: Link;
  level?: number;
  flags?: number;
  /** Faction memberships. The rank defaults to 0. */
  factions?: readonly (Link | readonly [faction: Link, rank: number])[];
  crimeFaction?: Link;
  keywords?: readonly Link[];
  spells?: readonly Link[];
  perks?: readonly Link[];
  items?: readonly (readonly [item: Link, count: number])[];
  packages?: readonly Link[];
  template?: Link;
  /** The categories inherited from `template`. Defaults to all. */
  inherits?: readonly TemplateCategory[];
  scripts?: readonly Script[];
  vmadFormat?: VmadFormat;
  /** The subrecords between the name and the crime faction. */
  stats?: Part;
}

/** Encodes a count subrecord followed by `entries`. Writes nothing if `entries` is empty. */
const encodeCountedList = (signature: string, entries: readonly Part[] = []): Part =>
  entries.length > 0 && [encodeSubrecord(signature, encodeUint32(entries.length)), entries];

export function buildNpc(id: Link, options: NpcOptions = {}): RecordNode {
  const inherits = options.inherits ?? (options.template ? (Object.keys(TEMPLATE_FLAGS) as TemplateCategory[]) : []);
  const templateFlags = inherits.reduce((flags, name) => flags | TEMPLATE_FLAGS[name], 0);
  const flags = packFlags(NPC_FLAGS, options) | (options.flags ?? 0);
  const fields = deferPart(() => [
    options.scripts && encodeVmad(options.scripts, undefined, options.vmadFormat),
    encodeSubrecord("OBND", encodeZeros(12)),
    encodeSubrecord(
      "ACBS",
      encodeUint32(flags),
      encodeUint16(0, 0, options.level ?? 1, 0, 0, 100, 0, templateFlags, 0, 0),
    ),
    options.factions?.map((entry) => {
      const [faction, rank] = typeof entry === "object" ? entry : [entry, 0];
      return encodeSubrecord("SNAM", encodeLink(faction), encodeUint8(rank, 0, 0, 0));
    }),
    encodeLinkSubrecord("VTCK", options.voice),
    encodeLinkSubrecord("TPLT", options.template),
    encodeLinkSubrecord("RNAM", options.race),
    encodeCountedList(
      "SPCT",
      options.spells?.map((spell) => encodeLinkSubrecord("SPLO", spell)),
    ),
    encodeCountedList(
      "PRKZ",
      options.perks?.map((perk) => encodeSubrecord("PRKR", encodeLink(perk), encodeUint8(1, 0, 0, 0))),
    ),
    encodeCountedList(
      "COCT",
      options.items?.map(([item, count]) => encodeSubrecord("CNTO", encodeLink(item), encodeUint32(count))),
    ),
    encodeSubrecord("AIDT", encodeUint8(0, 2, 50, 0, 0, 0), encodeZeros(14)),
    encodeLinkSubrecords("PKID", options.packages),
    encodeKeywords(options.keywords),
    encodeLinkSubrecord("CNAM", options.class),
    encodeTextSubrecord("FULL", options.name),
    options.stats,
    encodeLinkSubrecord("CRIF", options.crimeFaction),
  ]);
  return buildRecord("NPC_", id, fields, options);
}

export function buildLeveledNpc(id: Link, entries: readonly Link[], options?: RecordOptions): RecordNode {
  const fields = deferPart(() => [
    encodeSubrecord("OBND", encodeZeros(12)),
    encodeSubrecord("LVLD", encodeUint8(0)),
    encodeSubrecord("LVLF", encodeUint8(1)),
    encodeSubrecord("LLCT", encodeUint8(entries.length)),
    entries.map((entry) => encodeSubrecord("LVLO", encodeUint16(1, 0), encodeLink(entry), encodeUint16(1, 0))),
  ]);
  return buildRecord("LVLN", id, fields, options);
}

interface NamedRecordOptions extends RecordOptions {
  name?: Text;
}

export function buildTalkingActivator(
  id: Link,
  options: NamedRecordOptions & { voice?: Link; keywords?: readonly Link[] },
): RecordNode {
  const fields = [
    encodeTextSubrecord("FULL", options.name),
    encodeKeywords(options.keywords),
    encodeLinkSubrecord("VNAM", options.voice),
  ];
  return buildRecord("TACT", id, [encodeSubrecord("OBND", encodeZeros(12)), fields], options);
}

const VOICE_FLAGS = { allowDefaultDialogue: 0x1, female: 0x2 };

export function buildVoiceType(id: Link, options: RecordOptions & FlagOptions<typeof VOICE_FLAGS> = {}): RecordNode {
  return buildRecord("VTYP", id, encodeSubrecord("DNAM", encodeUint8(packFlags(VOICE_FLAGS, options))), options);
}

const RACE_FLAGS = { playable: 0x1, child: 0x4, allowsDialogue: 0x200000 };

export interface RaceOptions extends NamedRecordOptions, FlagOptions<typeof RACE_FLAGS> {
  keywords?: readonly Link[];
  spells?: readonly Link[];
  voices?: readonly [male: Link, female: Link];
}

/** Builds a RACE record. `allowsDialogue` defaults to true. */
export function buildRace(id: Link, options: RaceOptions = {}): RecordNode {
  const fields = deferPart(() => [
    encodeTextSubrecord("FULL", options.name),
    encodeCountedList(
      "SPCT",
      options.spells?.map((spell) => encodeLinkSubrecord("SPLO", spell)),
    ),
    encodeKeywords(options.keywords),
    encodeSubrecord(
      "DATA",
      encodeZeros(16),
      encodeFloat32(1, 1, 1, 1),
      encodeUint32(packFlags(RACE_FLAGS, { allowsDialogue: true, ...options })),
      encodeZeros(128),
    ),
    options.voices && encodeSubrecord("VTCK", options.voices.map(encodeLink)),
  ]);
  return buildRecord("RACE", id, fields, options);
}

export function buildFaction(
  id: Link,
  options: NamedRecordOptions & { flags?: number; ranks?: readonly Text[] } = {},
): RecordNode {
  const ranks = options.ranks?.map((title, rank) => [
    encodeSubrecord("RNAM", encodeUint32(rank)),
    encodeTextSubrecord("MNAM", title),
  ]);
  return buildRecord(
    "FACT",
    id,
    [encodeTextSubrecord("FULL", options.name), encodeSubrecord("DATA", encodeUint32(options.flags ?? 0)), ranks],
    options,
  );
}

export interface RelationshipOptions extends RecordOptions {
  parent: Link;
  child: Link;
  /** The rank as condition functions return it: from 4 (lover) to -4 (archnemesis). */
  rank: number;
  association?: Link;
}

export function buildRelationship(id: Link, options: RelationshipOptions): RecordNode {
  const { parent, child, rank, association } = options;
  return buildRecord(
    "RELA",
    id,
    encodeSubrecord("DATA", encodeLink(parent), encodeLink(child), encodeUint16(4 - rank, 0), encodeLink(association)),
    options,
  );
}

export const buildKeyword = (id: Link, options?: RecordOptions): RecordNode => buildRecord("KYWD", id, [], options);

export const buildFormList = (id: Link, entries: readonly Link[], options?: RecordOptions): RecordNode =>
  buildRecord("FLST", id, encodeLinkSubrecords("LNAM", entries), options);

const CONSTANT_GLOBAL = 0x40;

export function buildGlobal(id: Link, value = 0, options: RecordOptions & { constant?: boolean } = {}): RecordNode {
  const fields = [
    encodeSubrecord("FNAM", encodeAscii(Number.isInteger(value) ? "s" : "f")),
    encodeSubrecord("FLTV", encodeFloat32(value)),
  ];
  return buildRecord("GLOB", id, fields, {
    ...options,
    recordFlags: options.constant ? CONSTANT_GLOBAL : options.recordFlags,
  });
}
