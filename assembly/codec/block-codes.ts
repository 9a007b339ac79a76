// The two Huffman codes of a DEFLATE block (RFC 1951, 3.2.5 to 3.2.7).

import { readBits, refillBuffer, refillCount, refillInput } from "./bits";
import { saveBits, savedBuffer, savedCount, savedInput } from "./bits";
import { CODE_BYTES, END_OF_BLOCK, INVALID, LITERAL, MAX_TABLE_BITS, TABLE } from "./huffman";
import {
  addSymbol,
  buildTable,
  clearCode,
  isComplete,
  isLiteral,
  encodeTableEntry,
  getEntryOffset,
  decodeValue,
} from "./huffman";

/** The code for literals, the end-of-block symbol and match lengths. */
export const MAIN_CODE = memory.data(CODE_BYTES, 16);
export const MAIN_BITS: u32 = MAX_TABLE_BITS;
export const DISTANCE_CODE = memory.data(CODE_BYTES, 16);
export const DISTANCE_BITS: u32 = 9;
/** The code that encodes the code lengths of the main and distance codes. */
const LENGTH_CODE = memory.data(CODE_BYTES, 16);
const LENGTH_BITS: u32 = 7;

const END_SYMBOL: u32 = 256;
const MAIN_SYMBOLS: u32 = 286;
const DISTANCE_SYMBOLS: u32 = 30;
const LENGTH_SYMBOLS: u32 = 19;
/** Each fixed code defines two more symbols, which are invalid in a stream. */
const FIXED_MAIN_SYMBOLS: u32 = 288;
const FIXED_DISTANCE_SYMBOLS: u32 = 32;

const MAIN_ENTRIES = memory.data(FIXED_MAIN_SYMBOLS * 4, 4);
const DISTANCE_ENTRIES = memory.data(FIXED_DISTANCE_SYMBOLS * 4, 4);
const LENGTH_ORDER = memory.data<u8>([16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]);
const LENGTH_CODE_LENGTHS = memory.data(32, 16);

// In the length code, a plain length is a LITERAL and a run of zeros has no flag.
const REPEAT: u32 = END_OF_BLOCK;

/**
 * Writes the table entries of `count` length or distance symbols, starting at `baseValue`, and two `INVALID` entries.
 * After the first two groups of `groupSize` symbols, each group has one more extra bit.
 */
function writeRangeEntries(entries: usize, count: u32, baseValue: u32, groupSize: u32): void {
  for (let symbol: u32 = 0, value = baseValue; symbol < count; symbol++) {
    const extraBits = max(symbol / groupSize, 1) - 1;
    store<u32>(entries + (symbol << 2), encodeTableEntry(0, value, extraBits));
    value += 1 << extraBits;
  }
  store<u32>(entries + (count << 2), INVALID);
  store<u32>(entries + (count << 2), INVALID, 4);
}

for (let byte: u32 = 0; byte < END_SYMBOL; byte++)
  store<u32>(byte << 2, encodeTableEntry(LITERAL, byte, 0), MAIN_ENTRIES);
store<u32>(END_SYMBOL << 2, END_OF_BLOCK, MAIN_ENTRIES);
writeRangeEntries(MAIN_ENTRIES + ((END_SYMBOL + 1) << 2), MAIN_SYMBOLS - END_SYMBOL - 1, 3, 4);
store<u32>((MAIN_SYMBOLS - 1) << 2, encodeTableEntry(0, 258, 0), MAIN_ENTRIES);
writeRangeEntries(DISTANCE_ENTRIES, DISTANCE_SYMBOLS, 1, 2);

/** Avoids rebuilding the fixed tables, so a stream of empty fixed blocks cannot cost two tables per ten bits. */
let hasFixedCodes = false;


@inline
function buildBlockTables(): bool {
  return buildTable(MAIN_CODE, MAIN_BITS) && buildTable(DISTANCE_CODE, DISTANCE_BITS);
}

/** Adds the symbol at `position` in the combined sequence of lengths. Distance symbols start at `mainCount`. */
@inline
function addLength(position: u32, mainCount: u32, length: u32): void {
  if (position < mainCount) addSymbol(MAIN_CODE, length, load<u32>(position << 2, MAIN_ENTRIES));
  else addSymbol(DISTANCE_CODE, length, load<u32>((position - mainCount) << 2, DISTANCE_ENTRIES));
}

export function buildFixedCodes(): void {
  if (hasFixedCodes) return;
  clearCode(MAIN_CODE);
  clearCode(DISTANCE_CODE);
  for (let symbol: u32 = 0; symbol < FIXED_MAIN_SYMBOLS + FIXED_DISTANCE_SYMBOLS; symbol++) {
    addLength(
      symbol,
      FIXED_MAIN_SYMBOLS,
      symbol < 144 ? 8 : symbol < 256 ? 9 : symbol < 280 ? 7 : symbol < FIXED_MAIN_SYMBOLS ? 8 : 5,
    );
  }
  hasFixedCodes = buildBlockTables();
}

function readLengthCode(count: u32): bool {
  memory.fill(LENGTH_CODE_LENGTHS, 0, 32);
  for (let symbol: u32 = 0; symbol < count; symbol++)
    store<u8>(load<u8>(symbol, LENGTH_ORDER), <u8>readBits(3), LENGTH_CODE_LENGTHS);

  clearCode(LENGTH_CODE);
  for (let length: u32 = 0; length < LENGTH_SYMBOLS - 3; length++) {
    addSymbol(LENGTH_CODE, load<u8>(length, LENGTH_CODE_LENGTHS), encodeTableEntry(LITERAL, length, 0));
  }
  addSymbol(LENGTH_CODE, load<u8>(16, LENGTH_CODE_LENGTHS), encodeTableEntry(REPEAT, 3, 2));
  addSymbol(LENGTH_CODE, load<u8>(17, LENGTH_CODE_LENGTHS), encodeTableEntry(0, 3, 3));
  addSymbol(LENGTH_CODE, load<u8>(18, LENGTH_CODE_LENGTHS), encodeTableEntry(0, 11, 7));
  return buildTable(LENGTH_CODE, LENGTH_BITS) && isComplete(LENGTH_CODE);
}

/** Reads the codes of a dynamic block. Returns false if they are malformed or extend past `inputLimit`. */
export function readDynamicCodes(inputLimit: usize): bool {
  const mainCount = <u32>readBits(5) + END_SYMBOL + 1;
  const distanceCount = <u32>readBits(5) + 1;
  if (!readLengthCode(<u32>readBits(4) + 4) || mainCount > MAIN_SYMBOLS || distanceCount > DISTANCE_SYMBOLS)
    return false;

  hasFixedCodes = false;
  clearCode(MAIN_CODE);
  clearCode(DISTANCE_CODE);

  const symbolCount = mainCount + distanceCount;
  let input = savedInput;
  let buffer = savedBuffer;
  let count = savedCount;
  let position: u32 = 0;
  let length: u32 = 0;
  buffer = refillBuffer(buffer, count, input);
  while (position < symbolCount && input <= inputLimit) {
    const entry = load<u32>(getEntryOffset(LENGTH_BITS, buffer), LENGTH_CODE + TABLE);
    buffer = refillBuffer(buffer, count, input);
    input = refillInput(count, input);
    count = refillCount(count) - entry;

    if (isLiteral(entry)) {
      length = <u8>(entry >> 16);
      addLength(position++, mainCount, length);
    } else {
      const runEnd = position + decodeValue(entry, buffer);
      if (entry & REPEAT) {
        if (position == 0 || runEnd > symbolCount) break;
        while (position < runEnd) addLength(position++, mainCount, length);
      } else {
        length = 0;
        position = runEnd;
      }
    }
    buffer >>= entry;
  }
  saveBits(input, buffer, count);
  return position == symbolCount && buildBlockTables();
}
