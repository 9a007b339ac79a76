// Fills every subrecord of a type with random values of a valid shape, so that rare layouts are exercised too.

import type { MemberNode } from "../../../schema/language/members.js";
import { SCHEMAS } from "../../../schema/records/record-types.js";
import { type Count, STORAGE_BYTES, type ValueNode } from "../../../schema/language/values.js";
import { buildRecord, encodeSubrecord } from "../../../scripts/builder/index.js";

/** `getRandomInt(limit)` returns a random integer from 0 to `limit` - 1. */
export function generateRandomRecord(type: string, formId: number, getRandomInt: (limit: number) => number) {
  const subrecords = generateRandomSubrecords(type, getRandomInt).map(([signature, data]) =>
    encodeSubrecord(signature, Uint8Array.from(data)),
  );
  return buildRecord(type, formId, subrecords, { compressed: getRandomInt(4) === 0 });
}

/** Returns a `[signature, data]` for each subrecord. `data` is an array of bytes. */
export function generateRandomSubrecords(type: string, getRandomInt: (limit: number) => number) {
  const variables = new Map<string, number>();
  let out: number[] = [];
  let index = 0;

  /** Writes an integer and returns the stored value. A byte that overlapping fields share keeps its first value. */
  function put(size: number, value: number) {
    for (let byte = 0; byte < size; byte++) out[index++] ??= (value >>> (8 * byte)) & 0xff;
    return out.slice(index - size, index).reduce((sum, byte, byteIndex) => sum + byte * 256 ** byteIndex, 0);
  }
  const generateRandomBytes = (size: number) => Array.from({ length: size }, () => put(1, 1 + getRandomInt(100)));

  function generateCount(count: Count) {
    if (typeof count === "number") return count;
    if (count === "rest") return getRandomInt(3);
    return "prefix" in count ? put(STORAGE_BYTES[count.prefix], getRandomInt(3)) : (variables.get(count.variable) ?? 0);
  }

  function write(value: ValueNode): unknown {
    switch (value.kind) {
      case "constant":
        return;
      case "link":
        return put(4, 0x800 + getRandomInt(0x10000));
      case "localized":
        return generateRandomBytes(2);
      case "text":
        return value.length === "terminated"
          ? [generateRandomBytes(2), put(1, 0)]
          : generateRandomBytes(generateCount(value.length));
      case "numbers":
        return generateRandomBytes(generateCount(value.count) * value.width * STORAGE_BYTES[value.storage]);
      case "skip":
        if (value.size === "rest" || value.size > 0xffff) return;
        return value.size < 0 ? (index += value.size) : generateRandomBytes(value.size);
      case "struct":
        return Object.values(value.fields).map(write);
      case "array":
        return Array.from({ length: generateCount(value.count) }, () => write(value.item));
      case "capture":
        variables.set(
          value.variable,
          put(STORAGE_BYTES[value.storage], getRandomInt(2) ? getRandomInt(7) : getRandomInt(3)),
        );
        index -= STORAGE_BYTES[value.storage];
        return write(value.value);
      case "union": {
        const { selector, cases, otherwise } = value;
        if (selector.by !== "variable") return write([otherwise, ...Object.values(cases)][getRandomInt(2)]);
        return write(cases[(variables.get(selector.variable) ?? 0) & (selector.mask ?? -1)] ?? otherwise);
      }
      case "condition":
        // Every eighth is GetVATSValue, whose first parameter says what the second is.
        [
          getRandomInt(32),
          0x900,
          getRandomInt(8) ? getRandomInt(730) : 407,
          getRandomInt(12),
          0x901,
          getRandomInt(4),
          0x902,
          0x903,
        ].forEach((word) => put(4, word));
        return;
      default:
        return generateRandomBytes(STORAGE_BYTES[value.storage]);
    }
  }

  const generateSubrecords = (member: MemberNode) =>
    Array.from({ length: "repeats" in member && member.repeats ? 2 : 1 }, () => {
      if (member.kind === "group") {
        // An item contains exactly one of the members that can start it.
        const openers = typeof member.openerCount === "number" ? member.openerCount : 1;
        return [member.members[getRandomInt(openers)], ...member.members.slice(openers)].flatMap(generateSubrecords);
      }
      [out, index] = [[], 0];
      write(member.value);
      return [[member.signature, out]];
    }).flat();
  return SCHEMAS[type].members.flatMap(generateSubrecords);
}
