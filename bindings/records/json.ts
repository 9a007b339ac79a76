import { toShortestFloat } from "./float.js";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Converts a decoded value to JSON data. Omits absent fields. Bytes become hex, and non-finite numbers strings. */
export function toJson(value: unknown): Json {
  if (typeof value === "number") return convertNumber(value);
  if (typeof value !== "object" || value === null) return (value ?? null) as Json;
  if (Array.isArray(value)) return value.map(toJson);
  if (ArrayBuffer.isView(value))
    return value instanceof Uint8Array ? value.toHex() : convertTypedArray(value as Float32Array);
  if ("toJSON" in value) return toJson((value.toJSON as () => unknown)());
  const object: Record<string, Json> = {};
  for (const name in value) {
    const field = (value as Record<string, unknown>)[name];
    if (field !== undefined) object[name] = toJson(field);
  }
  return object;
}

const convertNumber = (value: number): Json => (Number.isFinite(value) ? toShortestFloat(value) : String(value));

/** Uses an indexed loop, because `Array.from` would run an iterator over the thousands of numbers in a LAND record. */
function convertTypedArray(numbers: ArrayLike<number>): Json[] {
  const copy = new Array<Json>(numbers.length);
  const areFloats = numbers instanceof Float32Array;
  for (let index = 0; index < numbers.length; index++)
    copy[index] = areFloats ? convertNumber(numbers[index]) : numbers[index];
  return copy;
}
