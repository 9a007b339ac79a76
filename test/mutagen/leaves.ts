// Flattens a record, in our JSON and in Mutagen's, to values that compare without regard to names and nesting.

import type { AnyRecord } from "tes5";
import { CONDITION_OPERATORS, RUN_ON_NAMES } from "../../schema/conditions/condition-enums.js";
import { CONDITION_FUNCTIONS } from "../../schema/conditions/condition-functions.js";
import { PARAMETER_TYPES } from "../../schema/conditions/condition-parameters.js";
import { CONDITION_MEMBERS, type MemberNode } from "../../schema/language/members.js";
import type { ValueNode } from "../../schema/language/values.js";
import { SCHEMAS } from "../../schema/records/record-types.js";

/** One scalar. A boolean is 0 or 1, and a flag that is set is 1 at a path that ends with its name. */
export interface Leaf {
  /** The property names, joined with dots. */
  readonly path: string;
  /** The indices of the enclosing lists, outermost first. */
  readonly indices: readonly number[];
  readonly value: number | string;
  /** The name of an enumeration member. `value` is its number. */
  readonly label?: string;
  /** For a parameter of a condition, the name of its function. */
  readonly functionName?: string;
}

/** What our JSON does not say about the values at one path. */
interface Encoding {
  readonly numberByName: Map<string, number>;
  kind?: "flags" | "numbers" | "condition";
  /** The count of numbers in one item of a typed array. */
  width?: number;
}

const joinPath = (path: string, name: string) => (path ? `${path}.${name}` : name);

/** Calls `visit` for `json` and everything in it. `visit` returns true for a value that it has consumed. */
function traverse(json, path: string, indices: number[], visit: (json, path: string, indices: number[]) => boolean) {
  if (json === null || json === undefined || visit(json, path, indices)) return;
  if (Array.isArray(json)) json.forEach((item, index) => traverse(item, path, [...indices, index], visit));
  else for (const name in json) traverse(json[name], joinPath(path, name), indices, visit);
}

const toLeafValue = (scalar: boolean | number | string) => (typeof scalar === "boolean" ? Number(scalar) : scalar);

/** Returns the text that the patterns in differences.ts are tested against. */
export const formatLeafPath = (type: string, { path, functionName }: Leaf) =>
  `${type}.${path}${functionName ? `:${functionName}` : ""}`;

export function listLeaves(record: object): Leaf[] {
  const leaves: Leaf[] = [];
  let functionName: string | undefined;
  traverse(record, "", [], (json, path, indices) => {
    functionName = (json.Function ?? json.function)?.$name ?? functionName;
    if (typeof json === "object" && json.$name === undefined) return false;
    const isParameter = /parameter\d$/i.test(path);
    leaves.push({
      path,
      indices,
      value: toLeafValue(json.$number ?? json),
      label: json.$name,
      ...(isParameter && { functionName }),
    });
    return true;
  });
  return leaves;
}

function collectEncodings(type: string) {
  const encodings = new Map<string, Encoding>([["recordFlags", { numberByName: new Map(), kind: "flags" }]]);
  const getEncoding = (path: string) => encodings.getOrInsertComputed(path, () => ({ numberByName: new Map() }));
  const addValue = (value: ValueNode, path: string) => {
    if (value.kind === "enum")
      for (const [number, name] of Object.entries(value.names)) getEncoding(path).numberByName.set(name, +number);
    else if (value.kind === "flags") getEncoding(path).kind = "flags";
    else if (value.kind === "numbers") Object.assign(getEncoding(path), { kind: "numbers", width: value.width });
    else if (value.kind === "struct")
      for (const name in value.fields) addValue(value.fields[name], joinPath(path, name));
    else if (value.kind === "array") addValue(value.item, path);
    else if (value.kind === "capture") addValue(value.value, path);
    // Bytes in a union are the fallback for an unknown case, and would hide the text of the other cases.
    else if (value.kind === "union")
      for (const option of [...Object.values(value.cases), value.otherwise])
        if (option.kind !== "numbers") addValue(option, path);
  };
  const addMember = (member: MemberNode, path: string) => {
    if (member.kind === "spread") addValue(member.value, path);
    else if (member.kind === "field") addValue(member.value, joinPath(path, member.name));
    else if (member.kind !== "group") return;
    else if (member.members === CONDITION_MEMBERS) getEncoding(joinPath(path, member.name)).kind = "condition";
    else for (const child of member.members) addMember(child, joinPath(path, member.name));
  };
  for (const member of SCHEMAS[type].members) addMember(member, "");
  return encodings;
}

const encodingsByType = new Map<string, Map<string, Encoding>>();

/** Returns `condition` with its enumeration members in the form that Mutagen's have. */
function numberConditionMembers({ function: name, functionIndex, ...condition }) {
  const numberMember = (label, names) => {
    const entry = Object.entries(names ?? {}).find(([, candidate]) => candidate === label);
    return entry ? { $name: label, $number: +entry[0] | 0 } : (label?.alias ?? label?.packageData ?? label);
  };
  const [names1, names2] = (CONDITION_FUNCTIONS.get(functionIndex)?.parameters ?? []).map(
    (type) => PARAMETER_TYPES[type]["names"],
  );
  return {
    ...condition,
    text: undefined,
    function: { $name: name, $number: functionIndex },
    operator: numberMember(condition.operator, CONDITION_OPERATORS),
    runOn: numberMember(condition.runOn, RUN_ON_NAMES),
    parameter1: numberMember(condition.parameter1, names1),
    parameter2: numberMember(condition.parameter2, names2),
  };
}

export function listOurLeaves(record: AnyRecord): Leaf[] {
  const encodings = encodingsByType.getOrInsertComputed(record.type, collectEncodings);
  const { editorId, recordFlags, fields } = record.toJSON();
  const leaves: Leaf[] = [];
  traverse({ editorId, recordFlags, ...fields }, "", [], (json, path, indices) => {
    const { kind, numberByName, width = 1 } = encodings.get(path) ?? {};
    if (kind === "flags") for (const name of json) leaves.push({ path: `${path}.${name}`, indices, value: 1 });
    else if (kind === "numbers" && typeof json[0] !== "object")
      (typeof json === "string" ? Uint8Array.fromHex(json) : json).forEach((value, index) =>
        leaves.push({ path, indices: [...indices, Math.floor(index / width)], value }),
      );
    else if (kind === "condition" && !Array.isArray(json))
      for (const leaf of listLeaves(numberConditionMembers(json)))
        leaves.push({ ...leaf, path: `${path}.${leaf.path}`, indices });
    else if (numberByName?.has(json)) leaves.push({ path, indices, value: numberByName.get(json)!, label: json });
    else if (typeof json === "object") return false;
    else leaves.push({ path, indices, value: toLeafValue(json) });
    return true;
  });
  return leaves;
}
