// Branches, topics and lines.

import { encodeConditions, type Condition } from "./conditions.js";
import {
  encodeLinkSubrecord,
  encodeLinkSubrecords,
  encodeStringSubrecord,
  encodeSubrecord,
  encodeTextSubrecord,
} from "./subrecords.js";
import { GROUP, buildGroup, buildRecord, type RecordNode, type RecordOptions } from "./tree.js";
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
import { createLineFragments, encodeVmad, type Fragments, type Script, type VmadFormat } from "./vmad.js";
import { deferPart, type Link, type Part, type Text } from "./writer.js";

const BRANCH_KINDS = { normal: 0, topLevel: 0x1, blocking: 0x2, exclusive: 0x4 };

export interface BranchOptions extends RecordOptions {
  quest: Link;
  start: Link;
  /** Top-level by default. */
  kind?: keyof typeof BRANCH_KINDS;
}

export function buildBranch(id: Link, options: BranchOptions): RecordNode {
  const fields = deferPart(() => [
    encodeLinkSubrecord("QNAM", options.quest),
    encodeSubrecord("TNAM", encodeUint32(0)),
    encodeSubrecord("DNAM", encodeUint32(BRANCH_KINDS[options.kind ?? "topLevel"])),
    encodeLinkSubrecord("SNAM", options.start),
  ]);
  return buildRecord("DLBR", id, fields, options);
}

/** The category and subtype number in DATA, by subtype code, for the common subtypes. */
export const SUBTYPES: Record<string, [category: number, number: number]> = {
  CUST: [0, 0],
  PFGT: [0, 1],
  RUMO: [0, 2],
  SCEN: [2, 14],
  ATCK: [3, 26],
  HIT_: [3, 29],
  FLEE: [3, 30],
  BLED: [3, 31],
  DETH: [3, 33],
  TAUT: [3, 36],
  STEA: [3, 38],
  ALIL: [5, 55],
  NOTA: [5, 57],
  COTN: [5, 61],
  NOTI: [7, 76],
  GBYE: [7, 78],
  HELO: [7, 79],
  IDAT: [7, 90],
  IDLE: [7, 94],
};

export interface TopicOptions extends RecordOptions {
  quest?: Link;
  branch?: Link;
  prompt?: Text;
  priority?: number;
  /** The code in SNAM, `CUST` by default. `null` omits SNAM. */
  subtype?: string | null;
  /** Overrides the DATA values that `subtype` implies. */
  data?: readonly [category: number, number: number];
  doAllBeforeRepeating?: boolean;
}

export function buildTopic(id: Link, options: TopicOptions = {}, lines: readonly RecordNode[] = []): RecordNode {
  const { subtype = "CUST" } = options;
  const data = options.data ?? SUBTYPES[subtype ?? "CUST"];
  if (!data) throw new Error(`Unknown topic subtype "${subtype}": pass its category and number in options.data.`);
  const fields = deferPart(() => [
    encodeTextSubrecord("FULL", options.prompt),
    encodeSubrecord("PNAM", encodeFloat32(options.priority ?? 50)),
    encodeLinkSubrecord("BNAM", options.branch),
    encodeLinkSubrecord("QNAM", options.quest),
    encodeSubrecord("DATA", encodeUint8(options.doAllBeforeRepeating ? 1 : 0, data[0]), encodeUint16(data[1])),
    subtype !== null && encodeSubrecord("SNAM", encodeAscii(subtype)),
    encodeSubrecord("TIFC", encodeUint32(lines.length)),
  ]);
  const node = buildRecord("DIAL", id, options.partial ? [] : fields, options);
  return lines.length > 0 ? { ...node, children: buildGroup(GROUP.topicChildren, id, lines) } : node;
}

const LINE_FLAGS = {
  goodbye: 0x1,
  random: 0x2,
  sayOnce: 0x4,
  randomEnd: 0x20,
  invisibleContinue: 0x40,
  walkAway: 0x80,
};
export const EMOTIONS = ["neutral", "anger", "disgust", "fear", "sad", "happy", "surprise", "puzzled"] as const;
const HOURS_PER_DAY = 24;

export interface Response {
  text: Text;
  /** Defaults to the one-based index of the response. */
  number?: number;
  emotion?: (typeof EMOTIONS)[number];
  strength?: number;
  notes?: Text;
  sound?: Link;
  speakerIdle?: Link;
}

export interface LineOptions extends RecordOptions, FlagOptions<typeof LINE_FLAGS> {
  /** Shorthand for a single response. */
  text?: Text;
  responses?: readonly (string | Response)[];
  conditions?: readonly Condition[];
  /** PNAM, omitted by default. 0 and 0xFFFFFFFF are written unchanged. */
  previous?: Link;
  /** The linked topics (TCLT). */
  links?: readonly Link[];
  sharedInfo?: Link;
  prompt?: Text;
  speaker?: Link;
  walkAwayTopic?: Link;
  flags?: number;
  resetHours?: number;
  /** Writes the legacy DATA subrecord instead of ENAM. */
  oldData?: boolean;
  /** Adds the unused script blocks of legacy records. */
  oldScripts?: boolean;
  scripts?: readonly Script[];
  fragments?: Fragments;
  vmadFormat?: VmadFormat;
}

const OLD_SCRIPT = [encodeSubrecord("SCHR", encodeZeros(20)), encodeSubrecord("QNAM", encodeUint32(0))];
/** The begin and end script blocks of records that predate Papyrus. */
export const OLD_SCRIPTS: Part = [OLD_SCRIPT, encodeSubrecord("NEXT"), OLD_SCRIPT];

export function buildLine(id: Link, options: LineOptions = {}): RecordNode {
  const { text, scripts, fragments } = options;
  const flags = packFlags(LINE_FLAGS, options) | (options.flags ?? 0);
  const resetDays = (options.resetHours ?? 0) / HOURS_PER_DAY;
  const responses = options.responses ?? (text === undefined ? [] : [{ text }]);
  const fields = deferPart(() => [
    (scripts || fragments) &&
      encodeVmad(scripts ?? [], fragments && createLineFragments(fragments), options.vmadFormat),
    options.oldData
      ? encodeSubrecord("DATA", encodeUint16(0, flags), encodeFloat32(resetDays))
      : encodeSubrecord("ENAM", encodeUint16(flags, resetDays * 0xffff)),
    encodeLinkSubrecord("PNAM", options.previous),
    encodeSubrecord("CNAM", encodeUint8(0)),
    encodeLinkSubrecords("TCLT", options.links),
    encodeLinkSubrecord("DNAM", options.sharedInfo),
    responses.map((response, index) =>
      encodeResponse(typeof response === "string" ? { text: response } : response, index),
    ),
    encodeConditions(options.conditions),
    options.oldScripts && OLD_SCRIPTS,
    encodeTextSubrecord("RNAM", options.prompt),
    encodeLinkSubrecord("ANAM", options.speaker),
    encodeLinkSubrecord("TWAT", options.walkAwayTopic),
  ]);
  return buildRecord("INFO", id, options.partial ? [] : fields, options);
}

const encodeResponse = (response: Response, position: number): Part => [
  encodeSubrecord(
    "TRDT",
    encodeUint32(EMOTIONS.indexOf(response.emotion ?? "neutral"), response.strength ?? 50, 0),
    encodeUint8(response.number ?? position + 1, 0, 0, 0),
    encodeLink(response.sound),
    encodeUint8(1, 0, 0, 0),
  ),
  encodeTextSubrecord("NAM1", response.text, "ILSTRINGS"),
  encodeStringSubrecord("NAM2", response.notes ?? ""),
  encodeStringSubrecord("NAM3", ""),
  encodeLinkSubrecord("SNAM", response.speakerIdle),
];
