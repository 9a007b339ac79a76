// A slow decoder that interprets the schema's declarations directly. It shares no code with the schema compiler or the
// core's decoder, so tests can compare the two. Links are `{ fileFormId }`, and conditions are plain objects.

import { decodeText } from "../../../bindings/io/text.js";
import { resolveLocalizedText } from "../../../bindings/records/text-fields.js";
import { CONDITION_OPERATORS, RUN_ON_NAMES } from "../../../schema/conditions/condition-enums.js";
import { CONDITION_FUNCTIONS } from "../../../schema/conditions/condition-functions.js";
import { EVENT_FUNCTIONS, PARAMETER_TYPES, VATS_VALUES } from "../../../schema/conditions/condition-parameters.js";
import { CONDITION_MEMBERS, type MemberNode } from "../../../schema/language/members.js";
import { SubrecordStateMachine } from "../../../schema/language/subrecord-state-machine.js";
import { type Count, isValueless, STORAGE_BYTES, type ValueNode } from "../../../schema/language/values.js";
import { SCHEMAS } from "../../../schema/records/record-types.js";

const TYPED_ARRAYS = {
  u8: Uint8Array,
  i8: Int8Array,
  u16: Uint16Array,
  i16: Int16Array,
  u32: Uint32Array,
  i32: Int32Array,
  f32: Float32Array,
};
const OVERRUN = new RangeError("Read past the end of the subrecord.");

const createLink = (fileFormId: number) => (fileFormId === 0 ? null : { fileFormId: fileFormId >>> 0 });

/** Reads the values of one record's subrecords. Variables persist from one subrecord to the next. */
class ValueReader {
  data = new Uint8Array();
  offset = 0;
  lastCondition;
  readonly variables = new Map<string, number>();

  constructor(readonly plugin) {}

  get bytesLeft() {
    return this.data.length - this.offset;
  }

  takeBytes(byteLength: number) {
    if (byteLength > this.bytesLeft) throw OVERRUN;
    this.offset += byteLength;
    return this.data.slice(this.offset - byteLength, this.offset);
  }

  readNumbers(storage, count: number) {
    return new TYPED_ARRAYS[storage](this.takeBytes(count * STORAGE_BYTES[storage]).buffer);
  }

  readNumber(storage) {
    return this.readNumbers(storage, 1)[0];
  }

  readCount(count: Count | "terminated", itemBytes = 1) {
    if (typeof count === "number") return count;
    if (count === "rest") return Math.floor(this.bytesLeft / itemBytes);
    if (count === "terminated") return this.data.subarray(this.offset).indexOf(0) + 1 || this.bytesLeft;
    return "prefix" in count ? this.readNumber(count.prefix) : (this.variables.get(count.variable) ?? 0);
  }

  readText(length: Count | "terminated") {
    const bytes = this.takeBytes(this.readCount(length));
    return decodeText(bytes, 0, bytes.length, this.plugin.resolver.codePage);
  }

  readValue(node: ValueNode) {
    switch (node.kind) {
      case "number":
        return (this.readNumber(node.storage) * (node.scale?.numerator ?? 1)) / (node.scale?.denominator ?? 1);
      case "boolean":
        return this.readNumber(node.storage) !== 0;
      case "enum": {
        const stored = this.readNumber(node.storage);
        return node.names[stored] ?? stored;
      }
      case "flags": {
        const stored = this.readNumber(node.storage);
        const masks = Array.from({ length: 32 }, (_, bit) => 2 ** bit).filter((mask) => stored & mask);
        return masks.map((mask) => Object.keys(node.masks).findLast((name) => node.masks[name] === mask) ?? mask);
      }
      case "link":
        return createLink(this.readNumber("u32"));
      case "constant":
        return node.constant;
      case "skip":
        return void this.takeBytes(node.size === "rest" ? this.bytesLeft : node.size);
      case "text":
        return this.readText(node.length);
      case "localized":
        return this.plugin.header.isLocalized
          ? resolveLocalizedText(this.plugin, node.table, this.readNumber("u32"))
          : this.readText("rest");
      case "numbers": {
        const count = this.readCount(node.count, STORAGE_BYTES[node.storage] * node.width);
        return this.readNumbers(node.storage, count * node.width);
      }
      case "struct": {
        const entries = Object.entries(node.fields).map(([name, field]) => [name, this.readValue(field)]);
        return Object.fromEntries(entries.filter(([name]) => !isValueless(node.fields[name])));
      }
      case "array": {
        const count = this.readCount(node.count);
        if (count > this.bytesLeft) throw OVERRUN;
        const items = [];
        while (node.count === "rest" ? this.bytesLeft > 0 : items.length < count) items.push(this.readValue(node.item));
        return items;
      }
      case "capture":
        this.variables.set(node.variable, this.readNumber(node.storage));
        this.offset -= STORAGE_BYTES[node.storage];
        return this.readValue(node.value);
      case "union":
        return this.readValue(node.cases[this.evaluateSelector(node.selector)] ?? node.otherwise);
      case "condition":
        this.lastCondition = undefined;
        if (this.bytesLeft !== 32) throw OVERRUN;
        return (this.lastCondition = decodeCondition(new DataView(this.takeBytes(32).buffer)));
    }
  }

  evaluateSelector(selector) {
    if (selector.by === "bytesLeft") return this.bytesLeft;
    const variable = this.variables.get(selector.variable) ?? 0;
    if (selector.by === "recordType") return variable && this.plugin.resolver.findRecord(variable)?.type;
    return selector.mask === undefined ? variable : (variable & selector.mask) >>> 0;
  }
}

function getParameterKinds(functionIndex: number) {
  return (CONDITION_FUNCTIONS.get(functionIndex)?.parameters ?? ["int", "int"]).map((type) => PARAMETER_TYPES[type]);
}

const formatEventMember = (codes: number) => (codes === 0 ? "None" : String.fromCharCode(codes & 0xff, codes >>> 8));

function decodeCondition(view: DataView) {
  const [flags, functionIndex, runOnCode] = [view.getUint8(0), view.getUint16(8, true), view.getUint32(20, true)];
  const runOn = RUN_ON_NAMES[runOnCode] ?? runOnCode;

  function decodeParameter(kind, byteOffset: number) {
    const stored = view.getInt32(byteOffset, true);
    switch (kind?.valueType) {
      case "reference":
        return flags & 0x02 ? { alias: stored } : flags & 0x08 ? { packageData: stored } : createLink(stored);
      case "form":
        return createLink(stored);
      case "integer":
        return stored;
      case "float":
        return view.getFloat32(byteOffset, true);
      case "enum":
        return kind.names[stored] ?? kind.names[stored >>> 0] ?? stored;
      case "text":
        return "";
      case "alias":
      case "packageData":
        return { [kind.valueType]: stored };
      case "eventSelector":
        return `${EVENT_FUNCTIONS[stored & 0xffff] ?? stored & 0xffff}:${formatEventMember(stored >>> 16)}`;
      case "vatsValue":
        return decodeParameter(VATS_VALUES[view.getInt32(12, true)] ?? PARAMETER_TYPES.int, byteOffset);
    }
  }

  const [kind1, kind2] = getParameterKinds(functionIndex);
  const selector = view.getInt32(28, true);
  return {
    function: CONDITION_FUNCTIONS.get(functionIndex)?.name ?? `Function${functionIndex}`,
    functionIndex,
    parameter1: decodeParameter(kind1, 12),
    parameter2: decodeParameter(kind2, 16),
    operator: CONDITION_OPERATORS[flags >>> 5] ?? flags >>> 5,
    value: flags & 0x04 ? createLink(view.getUint32(4, true)) : view.getFloat32(4, true),
    or: (flags & 0x01) !== 0,
    runOn,
    reference: runOn === "reference" ? createLink(view.getUint32(24, true)) : undefined,
    runOnSelector: { questAlias: selector, packageData: selector, eventData: formatEventMember(selector & 0xffff) }[
      runOn
    ],
    swapsSubjectAndTarget: (flags & 0x10) !== 0,
  };
}

function getAbsentValue(value: ValueNode) {
  if (value.kind === "capture") return getAbsentValue(value.value);
  if (value.kind === "union")
    return [value.otherwise, ...Object.values(value.cases)].every(getAbsentValue) ? [] : undefined;
  return value.kind === "array" || value.kind === "flags" ? [] : undefined;
}

function getZeroValue(value: ValueNode) {
  if (value.kind === "constant") return value.constant;
  if (value.kind === "capture") return getZeroValue(value.value);
  if (value.kind === "union") return getZeroValue(value.otherwise);
  const zeros = { number: 0, enum: 0, boolean: false, link: null, text: "", localized: "" };
  return value.kind in zeros ? zeros[value.kind] : getAbsentValue(value);
}

/** With `hasOpener`, the fields of the first member default to zeros, because the types declare them as present. */
function createDefaultFields(members: readonly MemberNode[], hasOpener = false) {
  const fields = new Map();
  members.forEach((member, index) => {
    const getDefault = hasOpener && index === 0 ? getZeroValue : getAbsentValue;
    if (member.kind === "group") fields.getOrInsert(member.name, member.repeats ? [] : undefined);
    else if (member.kind === "field") fields.getOrInsert(member.name, member.repeats ? [] : getDefault(member.value));
    else if (member.kind === "spread")
      for (const [name, value] of Object.entries(member.value.fields))
        if (!isValueless(value)) fields.getOrInsert(name, getDefault(value));
  });
  return Object.fromEntries(fields);
}

export const listFieldNames = (members: readonly MemberNode[]) => Object.keys(createDefaultFields(members));

/** `objects` has the open objects by depth, starting with the record's fields. */
function enterGroups({ enteredGroups, opensItems }, objects) {
  for (const { node, depth } of enteredGroups) {
    if (node.members === CONDITION_MEMBERS) continue;
    const group = createDefaultFields(node.members, node.openerCount !== "any");
    const parent = objects[depth];
    if (node.repeats && (opensItems || parent[node.name].length === 0)) parent[node.name].push(group);
    objects[depth + 1] = node.repeats ? parent[node.name].at(-1) : (parent[node.name] ??= group);
  }
}

function storeSubrecord({ node, depth, parent }, objects, reader: ValueReader) {
  if (parent?.node.members === CONDITION_MEMBERS) {
    const parameterIndex = CONDITION_MEMBERS.indexOf(node) - 1;
    // Text without a condition to complete stays undecoded.
    if (parameterIndex >= 0 && !reader.lastCondition) return;
    const value = reader.readValue(node.value);
    if (parameterIndex < 0) objects[parent.depth][parent.node.name].push(value);
    else if (getParameterKinds(reader.lastCondition.functionIndex)[parameterIndex]?.valueType === "text")
      reader.lastCondition[`parameter${parameterIndex + 1}`] = value;
  } else if (node.kind === "spread") {
    for (const [index, [name, field]] of Object.entries<ValueNode>(node.value.fields).entries()) {
      // An older layout ends between two fields. An entry that steps back reads the same bytes again.
      if (index > 0 && reader.bytesLeft === 0 && !(field.kind === "skip" && field.size < 0)) break;
      const value = reader.readValue(field);
      if (!isValueless(field)) objects[depth][name] = value;
    }
  } else {
    const value = reader.readValue(node.value);
    if (node.kind === "field" && node.repeats) objects[depth][node.name].push(value);
    else if (node.kind === "field") objects[depth][node.name] = value;
  }
}

const stateMachines = new Map<string, SubrecordStateMachine>();

/** Decodes the raw subrecords of the view `record`, whose type must be in the schema. */
export function decodeWithReference({ type, plugin, subrecords }) {
  const machine = stateMachines.getOrInsertComputed(type, () => new SubrecordStateMachine(SCHEMAS[type]));
  const reader = new ValueReader(plugin);
  const objects = [createDefaultFields(SCHEMAS[type].members)];
  const undecoded: string[] = [];
  let state;
  for (const { signature, data } of subrecords) {
    const step = machine.findStep(state, signature);
    [reader.data, reader.offset] = [data, 0];
    try {
      if (step) {
        state = step.nextState;
        enterGroups(step, objects);
        storeSubrecord(step.position, objects, reader);
        if (reader.bytesLeft === 0) continue;
      }
    } catch (error) {
      if (error !== OVERRUN) throw error;
    }
    undecoded.push(signature);
  }
  const candidates = ["LAND", "NAVM"].includes(type) ? subrecords.slice(0, 1) : subrecords;
  const editorId = candidates.find(({ signature }) => signature === "EDID")?.data;
  return {
    editorId: editorId && decodeText(editorId, 0, editorId.length, plugin.resolver.codePage),
    fields: objects[0],
    undecoded,
  };
}
