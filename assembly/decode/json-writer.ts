// Writes JSON tokens into the `Data` of a builder. `reserveText` must precede each run of writes, which do not check.

import { appendData, appendElement } from "./builder";
import { BuilderField, PlaceholderKind, PlaceholderWord, Validity } from "./output-layout";

/** Every write may store 16 bytes, whatever its length. This covers one scalar with its name and punctuation. */
export const TOKEN_BYTES: u32 = 256;

const POWERS_OF_TEN = memory.data<f64>([1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14]);
/** JavaScript writes a smaller number with an exponent. */
const MIN_PLAIN_NUMBER: f64 = 1e-6;
/** Any decimal of six digits survives being stored as an f32, and nine digits distinguish all f32 values. */
const MIN_FLOAT_DIGITS = 6;
const MAX_FLOAT_DIGITS = 9;
const ZERO: u32 = 0x30;
const ASCII_ZEROS: u64 = 0x3030303030303030;
const UPPER_CASE_DIGITS = i8x16(48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 65, 66, 67, 68, 69, 70);
const LOWER_CASE_DIGITS = i8x16(48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 97, 98, 99, 100, 101, 102);
const MINUS: u32 = 0x2d;
const POINT: u32 = 0x2e;
export const COMMA: u32 = 0x2c;
export const QUOTE: u32 = 0x22;
const BACKSLASH: u32 = 0x5c;

let builder: usize = 0;
let placeholders: usize = 0;
let output: usize = 0;
let outputLimit: usize = 0;
let recordIndex: u32 = 0;

export function openText(builders: usize): void {
  builder = builders;
  placeholders = builders + BuilderField.End;
  output = outputLimit = appendData(builder, 0);
}

export function closeText(): void {
  store<u32>(builder, getTextLength(), BuilderField.DataLength);
}


@inline
export function getTextLength(): u32 {
  return <u32>output - load<u32>(builder, BuilderField.Data);
}

/** Counts a record in the builder's `Length`, and makes later placeholders refer to it. */
export function startLine(): void {
  recordIndex = load<u32>(builder, BuilderField.Length);
  appendElement(builder, Validity.Valid);
}

/** Removes the text from `length` on, with its placeholders. */
export function truncateText(length: u32): void {
  output = load<u32>(builder, BuilderField.Data) + length;
  const rows = load<u32>(placeholders, BuilderField.Values);
  let count = load<u32>(placeholders, BuilderField.Length);
  while (count && load<u32>(rows + (count - 1) * PlaceholderWord.Count * 4, PlaceholderWord.Start * 4) >= length)
    count--;
  store<u32>(placeholders, count, BuilderField.Length);
}

/** Reserves capacity for `byteLength` bytes plus one token. */
@inline
export function reserveText(byteLength: u32 = 0): void {
  if (output + byteLength + TOKEN_BYTES > outputLimit) growText(byteLength + TOKEN_BYTES);
}

function growText(byteLength: u32): void {
  closeText();
  output = appendData(builder, byteLength);
  outputLimit = load<u32>(builder, BuilderField.Data) + load<u32>(builder, BuilderField.DataCapacity);
}


@inline
export function writeByte(byte: u32): void {
  store<u8>(output++, byte);
}

/** Writes a literal of at most 32 ASCII characters. */
@inline
export function writeAscii(text: string): void {
  const characters = changetype<usize>(text);
  const address = output;
  v128.store(address, i8x16.narrow_i16x8_u(v128.load(characters), v128.load(characters, 16)));
  if (text.length > 16)
    v128.store(address, i8x16.narrow_i16x8_u(v128.load(characters, 32), v128.load(characters, 48)), 16);
  output = address + text.length;
}


@inline
export function writeBytes(address: usize, byteLength: u32): void {
  output = copyBytes(output, address, byteLength);
}

/** Returns the end of the copy. Hot paths keep `output` in a local, since a global must be reloaded after each store. */
@inline
function copyBytes(target: usize, address: usize, byteLength: u32): usize {
  v128.store(target, v128.load(address));
  for (let index: u32 = 16; index < byteLength; index += 16) v128.store(target + index, v128.load(address + index));
  return target + byteLength;
}

/** Writes a name of the schema in quotes. None needs an escape. */
@inline
export function writeName(name: usize): void {
  store<u8>(output, QUOTE);
  const end = copyBytes(output + 1, name + 4, load<u32>(name));
  store<u8>(end, QUOTE);
  output = end + 1;
}

/** Ends a list or an object, each of whose items was followed by a comma. */
@inline
export function writeClosing(bracket: u32): void {
  if (load<u8>(output - 1) == COMMA) output--;
  writeByte(bracket);
}

/** Writes the `byteLength` bytes at `address` for the bindings to replace. */
export function writePlaceholder(kind: PlaceholderKind, address: usize = 0, byteLength: u32 = 0): void {
  const start = getTextLength();
  writeBytes(address, byteLength);
  endPlaceholder(kind, start);
}

/** Makes a placeholder of the text from `start` on. It ends with a zero, so its last byte cannot pass for a comma. */
export function endPlaceholder(kind: PlaceholderKind, start: u32): void {
  writeByte(0);
  const row = appendElement(placeholders, Validity.Valid);
  store<u32>(row, kind, PlaceholderWord.Kind * 4);
  store<u32>(row, start, PlaceholderWord.Start * 4);
  store<u32>(row, getTextLength(), PlaceholderWord.End * 4);
  store<u32>(row, recordIndex, PlaceholderWord.Record * 4);
}

/** Writes the low `digitCount` hex digits of `value`, in upper case. */
@inline
export function writeHex(value: u32, digitCount: u32): void {
  const bytes = i32x4.splat(bswap(value << (32 - digitCount * 4)));
  v128.store(output, i8x16.swizzle(UPPER_CASE_DIGITS, splitLowNibbles(bytes)));
  output += digitCount;
}

/** Writes two hex digits for each byte, in lower case. */
export function writeHexBytes(address: usize, byteLength: u32): void {
  const target = output;
  for (let index: u32 = 0; index < byteLength; index += 8) {
    v128.store(target + index * 2, i8x16.swizzle(LOWER_CASE_DIGITS, splitLowNibbles(v128.load(address + index))));
  }
  output = target + byteLength * 2;
}

/** The 16 nibbles of the low 8 of `bytes`, each byte's high nibble first. */
@inline
function splitLowNibbles(bytes: v128): v128 {
  const low = v128.and(bytes, i8x16.splat(15));
  return i8x16.shuffle(i8x16.shr_u(bytes, 4), low, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

/** The eight decimal digits of `value`, which is below 1e8, one in each byte and the most significant first. */
@inline
function splitDigits(value: u32): u64 {
  const halves = (<u64>(value / 10000)) | ((<u64>(value % 10000)) << 32);
  // Each multiplication and shift divides every lane: first by 100, then by 10.
  const hundreds = ((halves * 10486) >> 20) & 0x0000007f0000007f;
  const pairs = hundreds | ((halves - hundreds * 100) << 16);
  const tens = ((pairs * 103) >> 10) & 0x000f000f000f000f;
  return tens | ((pairs - tens * 10) << 8);
}

/** Stores `value` at `address`, and returns its end. */
@inline
function storeInteger(address: usize, value: i64): usize {
  store<u8>(address, MINUS);
  if (value < 0) address++;
  const magnitude = <u32>abs(value);
  const high = magnitude / 100000000;
  const digits = splitDigits(magnitude - high * 100000000);
  if (high >= 10) store<u8>(address++, ZERO + high / 10);
  if (high) store<u8>(address++, ZERO + (high % 10));
  const zeroBits: u64 = high ? 0 : ctz(digits | ((<u64>1) << 56)) & 56;
  store<u64>(address, (digits >> zeroBits) | ASCII_ZEROS);
  return address + 8 - <usize>(zeroBits >> 3);
}

export function writeInteger(value: i64): void {
  output = storeInteger(output, value);
}

/** For each i8, its digits and a comma, with their length in the last of eight bytes. Filled on first use. */
const SIGNED_BYTE_TEXTS = memory.data(256 * 8 + 16, 8);

/** Writes each i8, followed by a comma. A landscape has over 4,000. */
export function writeSignedBytes(address: usize, count: u32): void {
  for (let byte = load<u8>(SIGNED_BYTE_TEXTS) ? 256 : 0; byte < 256; byte++) {
    const entry = SIGNED_BYTE_TEXTS + byte * 8;
    const end = storeInteger(entry, <i8>byte);
    store<u8>(end, COMMA);
    store<u8>(entry, end + 1 - entry, 7);
  }
  let target = output;
  for (let index: u32 = 0; index < count; index++) {
    const text = load<u64>(SIGNED_BYTE_TEXTS + ((<usize>load<u8>(address + index)) << 3));
    store<u64>(target, text);
    target += <usize>(text >> 56);
  }
  output = target;
}

const NUMBER = memory.data(16, 8);

export function writeNumber(value: f64): void {
  if (tryWriteNumber(value)) return;
  store<f64>(NUMBER, value);
  writePlaceholder(PlaceholderKind.Number, NUMBER, 8);
}

/** Writes each of `count` f32 values, or nothing if `tryWriteNumber` cannot, followed by a zero. */
export function formatFloats(textBuilder: usize, values: usize, count: u32): void {
  openText(textBuilder);
  for (let index: u32 = 0; index < count; index++) {
    reserveText();
    tryWriteNumber(load<f32>(values + (index << 2)));
    writeByte(0);
  }
  closeText();
}

/**
 * Writes an integer, or an f32 with the fewest digits that read back as it, as `toShortestFloat` does in the bindings.
 * Returns false for any other number, and for one that needs an exponent.
 */
function tryWriteNumber(value: f64): bool {
  const magnitude = abs(value);
  if (!(magnitude <= u32.MAX_VALUE)) return false;
  if (magnitude == floor(magnitude)) {
    writeInteger(<i64>value);
    return true;
  }
  if (magnitude < MIN_PLAIN_NUMBER || <f64>(<f32>magnitude) != magnitude) return false;
  // The decimals that make six significant digits.
  let decimals = 0;
  while (magnitude * getPowerOfTen(decimals) < getPowerOfTen(MIN_FLOAT_DIGITS - 1)) decimals++;
  const maxDecimals = decimals + MAX_FLOAT_DIGITS - MIN_FLOAT_DIGITS;
  for (; decimals <= maxDecimals; decimals++) {
    const digits = floor(magnitude * getPowerOfTen(decimals) + 0.5);
    if (<f32>(digits / getPowerOfTen(decimals)) != <f32>magnitude) continue;
    writeDecimal(value < 0, <u32>digits, decimals);
    return true;
  }
  return false;
}


@inline
function getPowerOfTen(exponent: i32): f64 {
  return load<f64>(POWERS_OF_TEN + (exponent << 3));
}

/** Writes `digits` divided by 10 to the power `decimals`, which is no integer. */
function writeDecimal(isNegative: bool, digits: u32, decimals: u32): void {
  const scale = getPowerOfTen(decimals);
  const integer = <u32>(<f64>digits / scale);
  store<u8>(output, MINUS);
  const point = storeInteger(output + <usize>isNegative, integer);
  // The fraction is written after a 1, which keeps its leading zeros and then becomes the point.
  let fraction = <u64>digits - <u64>integer * <u64>scale + <u64>scale;
  let end = point + 1 + decimals;
  for (; fraction % 10 == 0; fraction /= 10) end--;
  for (let address = end; address > point; fraction /= 10) store<u8>(--address, ZERO + <u32>(fraction % 10));
  store<u8>(point, POINT);
  output = end;
}

/** Writes stored text as a JSON string. */
export function writeText(address: usize, byteLength: u32): void {
  reserveText(byteLength * 2);
  const start = output;
  writeByte(QUOTE);
  for (let index: u32 = 0; index < byteLength; index++) {
    const byte = <u32>load<u8>(address + index);
    if (byte - 0x20 >= 0x7f - 0x20) {
      output = start;
      return writePlaceholder(PlaceholderKind.Text, address, byteLength);
    }
    if (byte == QUOTE || byte == BACKSLASH) writeByte(BACKSLASH);
    writeByte(byte);
  }
  writeByte(QUOTE);
}
