// Mod Organizer writes its INI files with QSettings, which has its own quoting and escaping.

import { decodeText } from "../io/index.js";

const ESCAPE = /\\(["\\])|(?:\\x[0-9a-f]+)+/gi;

/** Decodes a QSettings value. Hex escapes are UTF-8 bytes inside `@ByteArray(...)`, and UTF-16 code units elsewhere. */
export function decodeQtValue(value: string): string {
  const unquoted = /^"(.*)"$/.exec(value)?.[1] ?? value;
  const byteArray = /^@ByteArray\((.*)\)$/.exec(unquoted)?.[1];
  return (byteArray ?? unquoted).replace(ESCAPE, (escapes, character: string | undefined) => {
    if (character) return character;
    const codes = escapes
      .split(/\\x/i)
      .slice(1)
      .map((digits) => parseInt(digits, 16));
    if (byteArray !== undefined) return decodeText(Uint8Array.from(codes), 0, codes.length);
    return codes.map((code) => String.fromCharCode(code)).join("");
  });
}
