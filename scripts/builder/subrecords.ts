import { encodeAscii, encodeLink, encodeLString, encodeUint16, encodeUint32, encodeZString } from "./values.js";
import type { Link, Part, StringTableKind, Text } from "./writer.js";

const HEADER_SIZE = 6;
const MAX_UINT16_SIZE = 0xffff;

/** Encodes a subrecord. An XXXX subrecord precedes it if its size does not fit in 16 bits. */
export const encodeSubrecord =
  (signature: string, ...data: Part[]): Part =>
  (writer) => {
    const start = writer.length;
    writer.write(encodeAscii(signature));
    writer.reserve(2);
    writer.write(data);
    const size = writer.length - start - HEADER_SIZE;
    if (size <= MAX_UINT16_SIZE) return void writer.buffer.writeUInt16LE(size, start + 4);
    const payload = writer.takeFrom(start).subarray(HEADER_SIZE);
    writer.write([encodeSubrecord("XXXX", encodeUint32(size)), encodeAscii(signature), encodeUint16(0), payload]);
  };

// The following encoders write nothing for an undefined value or an empty list.

export const encodeStringSubrecord = (signature: string, text: Text | undefined): Part =>
  text !== undefined && encodeSubrecord(signature, encodeZString(text));

export const encodeTextSubrecord = (signature: string, text: Text | undefined, table?: StringTableKind): Part =>
  text !== undefined && encodeSubrecord(signature, encodeLString(text, table));

export const encodeLinkSubrecord = (signature: string, target: Link | undefined): Part =>
  target !== undefined && encodeSubrecord(signature, encodeLink(target));

/** Encodes one subrecord for each of `targets`. */
export const encodeLinkSubrecords = (signature: string, targets: readonly Link[] = []): Part =>
  targets.map((target) => encodeLinkSubrecord(signature, target));

export const encodeKeywords = (keywords: readonly Link[] = []): Part =>
  keywords.length > 0 && [
    encodeSubrecord("KSIZ", encodeUint32(keywords.length)),
    encodeSubrecord("KWDA", keywords.map(encodeLink)),
  ];
