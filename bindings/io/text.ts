export type CodePage = `windows-${1250 | 1251 | 1252 | 1253 | 1254 | 1256}`;

const utf8Decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const utf8Encoder = new TextEncoder();
const codePageDecoders: Partial<Record<CodePage, TextDecoder>> = {};

/**
 * Decodes the text from `start` to the first NUL or to `end`. Plugins and string tables declare no encoding, and one
 * file can mix two, so the text is decoded as UTF-8 if it is valid UTF-8 and with `codePage` otherwise.
 */
export function decodeText(bytes: Uint8Array, start: number, end: number, codePage: CodePage = "windows-1252"): string {
  const terminatorOffset = bytes.indexOf(0, start);
  const encoded = bytes.subarray(start, terminatorOffset >= 0 && terminatorOffset < end ? terminatorOffset : end);
  return tryDecodeUtf8(encoded) ?? (codePageDecoders[codePage] ??= new TextDecoder(codePage)).decode(encoded);
}

/**
 * Applies the rule of `decodeText` to a whole file. Mod managers write plugins.txt in either encoding without a BOM.
 */
export function detectEncoding(bytes: Uint8Array, codePage: CodePage = "windows-1252"): "utf-8" | CodePage {
  return tryDecodeUtf8(bytes) === undefined ? codePage : "utf-8";
}

/** Returns undefined if `bytes` is not valid UTF-8. A `fatal` decoder would throw, which is much slower. */
function tryDecodeUtf8(bytes: Uint8Array): string | undefined {
  const text = utf8Decoder.decode(bytes);
  // U+FFFD marks invalid bytes unless the input itself encodes it, which a round trip detects.
  return !text.includes("\uFFFD") || utf8Encoder.encode(text).every((byte, index) => byte === bytes[index])
    ? text
    : undefined;
}
