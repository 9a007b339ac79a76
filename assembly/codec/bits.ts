// DEFLATE's bit reader. Its state is three values, which hot loops keep in locals and other code in these globals:
//
//   input   the address of the next byte that `count` does not include
//   buffer  the unread bits, least significant first, above `RESERVED_BITS` unused bits. With that shift, masking the
//           buffer gives the byte offset of a 4-byte table entry, which saves a shift between consecutive symbols
//   count   the number of buffer bits in use, reserved bits included. Only its low six bits are significant, so a
//           whole table entry can be subtracted from it
//
// A refill has no branch and no bounds check: it loads eight bytes at `input` and leaves 62 valid bits, of which at
// least 54 are counted. Callers stop soon after `input` passes the end of the stream, and accept decoded output only
// after `getBytePosition` shows that it came from inside the stream.

export const RESERVED_BITS: u32 = 2;

export let savedInput: usize = 0;
export let savedBuffer: u64 = 0;
export let savedCount: u32 = 0;


@inline
export function refillBuffer(buffer: u64, count: u32, input: usize): u64 {
  return buffer | (load<u64>(input) << count);
}


@inline
export function refillInput(count: u32, input: usize): usize {
  return input + ((~count >> 3) & 7);
}


@inline
export function refillCount(count: u32): u32 {
  return count | 56;
}


@inline
export function saveBits(input: usize, buffer: u64, count: u32): void {
  savedInput = input;
  savedBuffer = buffer;
  savedCount = count;
}


@inline
export function seekByte(address: usize): void {
  saveBits(address, 0, RESERVED_BITS);
}

/** Returns the address of the first byte from which no bit has been read. */
@inline
export function getBytePosition(): usize {
  return savedInput - (((savedCount & 63) - RESERVED_BITS) >> 3);
}

/** Reads `width` bits, at most 54. */
@inline
export function readBits(width: u32): u64 {
  const buffer = refillBuffer(savedBuffer, savedCount, savedInput);
  saveBits(refillInput(savedCount, savedInput), buffer >> width, refillCount(savedCount) - width);
  return (buffer >> RESERVED_BITS) & (((<u64>1) << width) - 1);
}
