import { CONDITION_FUNCTIONS } from "./condition-functions.js";
import { encodeStringSubrecord, encodeSubrecord } from "./subrecords.js";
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
import type { Link, Part } from "./writer.js";

const OPERATORS = ["==", "!=", ">", ">=", "<", "<="] as const;
const RUN_ONS = [
  "Subject",
  "Target",
  "Reference",
  "CombatTarget",
  "LinkedReference",
  "Alias",
  "Package",
  "Event",
] as const;
const FLAGS = { or: 0x01, aliasParameters: 0x02, packageParameters: 0x08, swap: 0x10 };
const COMPARES_WITH_GLOBAL = 0x04;

/** A number is written as an integer and a string as a link. `text` goes into CIS1 or CIS2. */
type Parameter = Link | { float: number } | { text: string };

export interface ConditionFields extends FlagOptions<typeof FLAGS> {
  function: string | number;
  parameters?: readonly Parameter[];
  /** `== 1` by default. */
  operator?: (typeof OPERATORS)[number] | number;
  value?: number;
  /** A global variable to compare with instead of `value`. */
  global?: Link;
  runOn?: (typeof RUN_ONS)[number];
  reference?: Link;
  /** The alias ID, package data index or event member (`R1`) to run on. */
  selector?: number | string;
  /** The value of the unused bytes. The Creation Kit writes uninitialized memory there. */
  paddingByte?: number;
}

/**
 * As text: `[RunOn.]Function[(parameter, parameter)] [operator value] [OR]`.
 * - RunOn: `Target`, `CombatTarget`, `LinkedReference`, `Alias(3)`, `Package(0)`, `Event(R1)`, or a reference (`Player`).
 * - A parameter: an integer, a float (with a point), a link, `alias 3`, or a script variable (`::Count_var`).
 * - The value: a number, or a link to a global.
 */
export type Condition = string | ConditionFields;

const CONDITION_TEXT = /^(?:(\w+)(?:\((\w+)\))?\.)?(\w+)(?:\((.*)\))?(?: (==|!=|>=?|<=?) (\S+))?( OR)?$/;
const ALIAS_PARAMETER = /^alias /;

const parseNumberOrName = (text: string): Link => (Number.isNaN(Number(text)) ? text : Number(text));

function parseParameter(text: string): Parameter {
  if (text.startsWith("::")) return { text };
  return /^-?\d+\.\d+$/.test(text) ? { float: Number(text) } : parseNumberOrName(text.replace(ALIAS_PARAMETER, ""));
}

function parseCondition(text: string): ConditionFields {
  const match = CONDITION_TEXT.exec(text);
  if (!match)
    throw new Error(`Invalid condition "${text}": expected [RunOn.]Function[(parameters)] [operator value] [OR].`);
  const [, subject = "Subject", selector, name, list, operator, comparand = "1", or] = match;
  const parameters = list ? list.split(/, ?/) : [];
  const runOn = RUN_ONS.find((candidate) => candidate === subject);
  const value = parseNumberOrName(comparand);
  return {
    function: parseNumberOrName(name),
    parameters: parameters.map(parseParameter),
    aliasParameters: parameters.some((parameter) => ALIAS_PARAMETER.test(parameter)),
    operator: operator as ConditionFields["operator"],
    ...(typeof value === "number" ? { value } : { global: value }),
    ...(runOn ? { runOn } : { runOn: "Reference", reference: parseNumberOrName(subject) }),
    selector: selector === undefined ? undefined : parseNumberOrName(selector),
    or: or !== undefined,
  };
}

function encodeParameter(parameter: Parameter = 0): Part {
  if (typeof parameter !== "object") return encodeLink(parameter);
  return "float" in parameter ? encodeFloat32(parameter.float) : encodeUint32(0);
}

const getParameterText = (parameter: Parameter | undefined): string | undefined =>
  typeof parameter === "object" && "text" in parameter ? parameter.text : undefined;

/** Encodes a CTDA subrecord, followed by CIS1 and CIS2 for string parameters. */
export function encodeCondition(condition: Condition): Part {
  const fields = typeof condition === "string" ? parseCondition(condition) : condition;
  const { operator = "==", parameters = [], global, selector = -1, paddingByte = 0 } = fields;
  const index = typeof fields.function === "number" ? fields.function : CONDITION_FUNCTIONS[fields.function];
  if (index === undefined) throw new Error(`Unknown condition function "${fields.function}": pass its index instead.`);
  const operatorBits = (typeof operator === "number" ? operator : OPERATORS.indexOf(operator)) << 5;
  return [
    encodeSubrecord(
      "CTDA",
      encodeUint8(
        operatorBits | packFlags(FLAGS, fields) | (global === undefined ? 0 : COMPARES_WITH_GLOBAL),
        paddingByte,
        paddingByte,
        paddingByte,
      ),
      global === undefined ? encodeFloat32(fields.value ?? 1) : encodeLink(global),
      encodeUint16(index),
      encodeUint8(paddingByte, paddingByte),
      encodeParameter(parameters[0]),
      encodeParameter(parameters[1]),
      encodeUint32(RUN_ONS.indexOf(fields.runOn ?? "Subject")),
      encodeLink(fields.reference),
      typeof selector === "number" ? encodeUint32(selector) : [encodeAscii(selector), encodeZeros(2)],
    ),
    encodeStringSubrecord("CIS1", getParameterText(parameters[0])),
    encodeStringSubrecord("CIS2", getParameterText(parameters[1])),
  ];
}

export const encodeConditions = (list: readonly Condition[] = []): Part => list.map(encodeCondition);
