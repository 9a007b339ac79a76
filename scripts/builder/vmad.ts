// Script attachments, and the fragment tails of INFO, SCEN and QUST.

import { encodeSubrecord } from "./subrecords.js";
import { encodeFloat32, encodeLink, encodeUint16, encodeUint32, encodeUint8, encodeWString } from "./values.js";
import type { Link, Part } from "./writer.js";

/** With an alias ID, `object` is the quest that has the alias. */
type ObjectValue = { object: Link; alias?: number };
/** A plain number is an Int. */
type Value = ObjectValue | string | number | { float: number } | boolean;

export interface Script {
  name: string;
  /** An array takes its type from its first value, and is of Int when empty. */
  properties?: Record<string, Value | readonly Value[]>;
}

export interface VmadFormat {
  version: number;
  objectFormat: number;
}

export type FragmentTail = (format: VmadFormat) => Part;

export const CURRENT_VMAD: VmadFormat = { version: 5, objectFormat: 2 };
const FIRST_VERSION_WITH_STATUS = 4;
const ARRAY_TYPE_OFFSET = 10;
const TAIL_VERSION = 2;

export function encodeVmad(scripts: readonly Script[], tail?: FragmentTail, format = CURRENT_VMAD): Part {
  return encodeSubrecord("VMAD", encodeScriptList(scripts, format), tail?.(format));
}

function encodeScriptList(scripts: readonly Script[], format: VmadFormat): Part {
  const encodeStatus = (value: number): Part => format.version >= FIRST_VERSION_WITH_STATUS && encodeUint8(value);
  const encodeProperty = (name: string, value: Value | readonly Value[]): Part => {
    if (!Array.isArray(value)) {
      const [type, data] = encodeTypedValue(value as Value, format);
      return [encodeWString(name), encodeUint8(type), encodeStatus(1), data];
    }
    const [type] = encodeTypedValue(value[0] ?? 0, format);
    const data = value.map((element) => encodeTypedValue(element, format)[1]);
    return [
      encodeWString(name),
      encodeUint8(type + ARRAY_TYPE_OFFSET),
      encodeStatus(1),
      encodeUint32(value.length),
      data,
    ];
  };
  return [
    encodeUint16(format.version, format.objectFormat, scripts.length),
    scripts.map(({ name, properties = {} }) => {
      const entries = Object.entries(properties);
      return [
        encodeWString(name),
        encodeStatus(0),
        encodeUint16(entries.length),
        entries.map((entry) => encodeProperty(...entry)),
      ];
    }),
  ];
}

function encodeTypedValue(value: Value, format: VmadFormat): [type: number, data: Part] {
  if (typeof value === "string") return [2, encodeWString(value)];
  if (typeof value === "number") return [3, encodeUint32(value)];
  if (typeof value === "boolean") return [5, encodeUint8(Number(value))];
  return "float" in value ? [4, encodeFloat32(value.float)] : [1, encodeObjectValue(value, format)];
}

function encodeObjectValue({ object, alias = -1 }: ObjectValue, { objectFormat }: VmadFormat): Part {
  return objectFormat === 1
    ? [encodeLink(object), encodeUint16(alias, 0)]
    : [encodeUint16(0, alias), encodeLink(object)];
}

const encodeFragment = (script: string, name: string): Part => [
  encodeUint8(1),
  encodeWString(script),
  encodeWString(name),
];

/** The functions of `script` that run when a line, package or scene begins and ends. */
export interface Fragments {
  script: string;
  begin?: string;
  end?: string;
}

export const createLineFragments =
  ({ script, begin, end }: Fragments): FragmentTail =>
  () => [
    encodeUint8(TAIL_VERSION, (begin ? 1 : 0) | (end ? 2 : 0)),
    encodeWString(script),
    [begin, end].map((name) => name !== undefined && encodeFragment(script, name)),
  ];

/** `phases` lists the indices of the phases that have a completion fragment. */
export const createSceneFragments =
  (fragments: Fragments, phases: readonly number[] = []): FragmentTail =>
  (format) => [
    createLineFragments(fragments)(format),
    encodeUint16(phases.length),
    phases.map((phase) => [encodeUint8(2), encodeUint32(phase), encodeFragment(fragments.script, `Fragment_${phase}`)]),
  ];

export const createQuestFragments =
  (
    script: string,
    stages: readonly number[],
    aliases: readonly (ObjectValue & { scripts: readonly Script[] })[] = [],
  ): FragmentTail =>
  (format) => [
    encodeUint8(TAIL_VERSION),
    encodeUint16(stages.length),
    encodeWString(script),
    stages.map((stage) => [encodeUint16(stage, 0), encodeUint32(0), encodeFragment(script, `Fragment_${stage}`)]),
    encodeUint16(aliases.length),
    aliases.map((alias) => [encodeObjectValue(alias, format), encodeScriptList(alias.scripts, format)]),
  ];
