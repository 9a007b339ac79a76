// Huffman decoding tables. Records are small, so building a table costs as much as using it. To make building cheap:
//
//   - symbols are appended to one list per code length, so nothing is sorted and unused symbols cost nothing
//   - a table grows by doubling
//   - the few codes that are too long for the table are found by a search instead of in subtables
//
// An entry is a u32:
//
//   bits 0-7    the symbol's total bit count: its code and its extra bits
//   bits 8-12   the position of the extra bits in the bit buffer
//   bits 13-15  END_OF_BLOCK, LONG_CODE, INVALID
//   bits 16-30  the literal, the code length, or the base length or distance
//   bit 31      LITERAL

import { RESERVED_BITS } from "./bits";

export const END_OF_BLOCK: u32 = 1 << 13;
export const LONG_CODE: u32 = 1 << 14;
export const INVALID: u32 = 1 << 15;
export const LITERAL: u32 = 1 << 31;

export const MAX_TABLE_BITS: u32 = 11;
const MAX_CODE_LENGTH: u32 = 15;
const MAX_SYMBOLS: usize = 288;
/** The exclusive upper bound of all codes, which are compared left-aligned in 16 bits. */
const CODE_SPACE: u32 = 1 << 16;

// Byte offsets in a code's memory. The first three regions have one item per code length.
const LIST_ENDS: usize = 0;
const CODE_ENDS: usize = 64;
const LISTS: usize = 128;
/** Padded by one cache line, so that the lists map to different cache sets. */
const LIST_BYTES: usize = MAX_SYMBOLS * 4 + 64;
export const TABLE: usize = LISTS + 16 * LIST_BYTES;
export const CODE_BYTES: i32 = <i32>TABLE + (4 << MAX_TABLE_BITS);

/** The bit reversal of each `MAX_TABLE_BITS`-bit number, times four. DEFLATE packs codes most significant bit first. */
const REVERSED = memory.data(2 << MAX_TABLE_BITS);
for (let value: u32 = 1; value < 1 << MAX_TABLE_BITS; value++) {
  const reversedHighBits = <u32>load<u16>((value >> 1) << 1, REVERSED);
  store<u16>(value << 1, (reversedHighBits >> 1) | ((value & 1) << (MAX_TABLE_BITS + 1)), REVERSED);
}

/** Returns a table entry without its code length, which `addSymbol` adds. */
@inline
export function encodeTableEntry(flags: u32, value: u32, extraBits: u32): u32 {
  return flags | (value << 16) | (RESERVED_BITS << 8) | extraBits;
}


@inline
function getListStart(code: usize, length: u32): usize {
  return code + LISTS + length * LIST_BYTES;
}


@inline
export function clearCode(code: usize): void {
  let starts = i32x4.add(i32x4.splat(<i32>(code + LISTS)), i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(<i32>LIST_BYTES)));
  for (let address: usize = 0; address < 64; address += 16) {
    v128.store(code + address, starts, LIST_ENDS);
    starts = i32x4.add(starts, i32x4.splat(<i32>LIST_BYTES * 4));
  }
}

/** Symbols must be added in ascending order. An unused symbol has `length` 0, whose list is never read. */
@inline
export function addSymbol(code: usize, length: u32, entry: u32): void {
  const listEnd = load<usize>(code + (length << 2), LIST_ENDS);
  store<u32>(listEnd, entry + length * 0x101);
  store<usize>(code + (length << 2), listEnd + 4, LIST_ENDS);
}

/** Duplicates the first `byteLength` bytes of `table`. The next doubling overwrites any excess bytes written. */
@inline
function replicateTable(table: usize, byteLength: usize): void {
  let address = table;
  do {
    v128.store(address + byteLength, v128.load(address));
    address += 16;
  } while (address < table + byteLength);
}

/**
 * Returns false if the lengths are not a prefix code. As in zlib, an incomplete code is accepted only if it is empty or
 * a single 1-bit code.
 */
export function buildTable(code: usize, tableBits: u32): bool {
  const table = code + TABLE;
  let nextCode: u32 = 0;
  store<u32>(table, LONG_CODE);

  for (let length: u32 = 1; length <= MAX_CODE_LENGTH; length++) {
    const step = CODE_SPACE >> length;
    const listEnd = load<usize>(code + (length << 2), LIST_ENDS);
    let address = getListStart(code, length);
    const codeEnd = nextCode + <u32>((listEnd - address) >> 2) * step;
    if (codeEnd > CODE_SPACE) return false;
    store<u32>(code + (length << 2), codeEnd, CODE_ENDS);

    if (length <= tableBits) {
      replicateTable(table, 2 << length);
      for (; address < listEnd; address += 4, nextCode += step) {
        store<u32>(table + load<u16>(nextCode >> (15 - MAX_TABLE_BITS), REVERSED), load<u32>(address));
      }
    }
    nextCode = codeEnd;
  }
  return nextCode == CODE_SPACE || nextCode == load<u32>(code + 4, CODE_ENDS);
}

/** Returns whether every bit sequence starts with a code. Call it after `buildTable`. */
@inline
export function isComplete(code: usize): bool {
  return load<u32>(code + (MAX_CODE_LENGTH << 2), CODE_ENDS) == CODE_SPACE;
}

/** Returns the byte offset of the table entry for the next code in `buffer`. */
@inline
export function getEntryOffset(tableBits: u32, buffer: u64): usize {
  return (<u32>buffer) & (((1 << tableBits) - 1) << RESERVED_BITS);
}

/** Tests the sign bit, which needs no register for a mask. */
@inline
export function isLiteral(entry: u32): bool {
  return <i32>entry < 0;
}


@inline
function reverseByte(bits: u32): u32 {
  return (<u32>load<u16>((bits & 0xff) << 1, REVERSED)) >> (MAX_TABLE_BITS - 6);
}

/** Returns the entry for the next code in `buffer`, which the table marks as `LONG_CODE`. */
@inline
export function findLongCodeEntry(code: usize, tableBits: u32, buffer: u64): u32 {
  const bits = <u32>(buffer >> RESERVED_BITS);
  const alignedCode = (reverseByte(bits) << 8) | reverseByte(bits >> 8);
  // Only a 1-bit code can be incomplete, so the invalid symbol is one bit long.
  if (alignedCode >= load<u32>(code + (MAX_CODE_LENGTH << 2), CODE_ENDS)) return INVALID | 1;
  let length = tableBits + 1;
  while (alignedCode >= load<u32>(code + (length << 2), CODE_ENDS)) length++;
  const firstCode = load<u32>(code + ((length - 1) << 2), CODE_ENDS);
  return load<u32>(getListStart(code, length) + (((alignedCode - firstCode) >> (16 - length)) << 2));
}

/** Returns the base value of `entry` plus the extra bits that follow its code in `buffer`. */
@inline
export function decodeValue(entry: u32, buffer: u64): u32 {
  return (entry >> 16) + (((<u32>buffer) & (((1 << RESERVED_BITS) << entry) - 1)) >> (entry >> 8));
}
