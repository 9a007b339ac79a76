// Encoders for the format's primitive values. Integers wrap, so -1 is valid at any width.

import type { Link, Part, StringTableKind, Text } from "./writer.js";

const createNumberEncoder =
  (size: number, store: (buffer: Buffer, value: number, offset: number) => void) =>
  (...values: number[]): Part =>
  (writer) => {
    const offset = writer.reserve(size * values.length);
    for (let i = 0; i < values.length; i++) store(writer.buffer, values[i], offset + i * size);
  };

export const encodeUint8 = createNumberEncoder(1, (buffer, value, offset) => buffer.writeUInt8(value & 0xff, offset));
export const encodeUint16 = createNumberEncoder(2, (buffer, value, offset) =>
  buffer.writeUInt16LE(value & 0xffff, offset),
);
export const encodeUint32 = createNumberEncoder(4, (buffer, value, offset) =>
  buffer.writeUInt32LE(value >>> 0, offset),
);
export const encodeFloat32 = createNumberEncoder(4, (buffer, value, offset) => buffer.writeFloatLE(value, offset));

export const encodeZeros = (size: number): Part => new Uint8Array(size);

/** Encodes one byte per character, without a terminator, as in a signature. */
export const encodeAscii =
  (text: string): Part =>
  (writer) => {
    const offset = writer.reserve(text.length);
    for (let i = 0; i < text.length; i++) writer.buffer[offset + i] = text.charCodeAt(i);
  };

const encodeText = (text: Text): Uint8Array => (typeof text === "string" ? Buffer.from(text) : text);

/** Encodes null-terminated text. */
export const encodeZString = (text: Text): Part => [encodeText(text), encodeUint8(0)];

/** Encodes text with a 16-bit length prefix. */
export function encodeWString(text: Text): Part {
  const encoded = encodeText(text);
  return [encodeUint16(encoded.length), encoded];
}

/** Encodes a string ID in a localized plugin, and null-terminated text otherwise. */
export const encodeLString =
  (text: Text, table: StringTableKind = "STRINGS"): Part =>
  (writer) =>
    writer.write(writer.scope.addString ? encodeUint32(writer.scope.addString(table, text)) : encodeZString(text));

/** Encodes the FormID of `target`, or 0 if `target` is undefined. */
export const encodeLink =
  (target: Link = 0): Part =>
  (writer) =>
    writer.write(encodeUint32(writer.scope.getFormId(target)));

/** Returns the bitwise OR of the `bits` whose names are true in `options`. */
export function packFlags<Name extends string>(
  bits: Record<Name, number>,
  options: NoInfer<Partial<Record<Name, boolean>>>,
): number {
  let value = 0;
  for (const name in bits) if (options[name]) value |= bits[name];
  return value;
}

/** One optional boolean for each flag name in `Bits`. */
export type FlagOptions<Bits> = { [Name in keyof Bits]?: boolean };
