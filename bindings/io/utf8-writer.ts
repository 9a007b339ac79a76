/** No UTF-16 code unit takes more bytes in UTF-8. */
const MAX_BYTES_PER_CODE_UNIT = 3;
/** Up to this length, a loop is faster than a call to `encodeInto` or `set`, which needs a subarray. */
const MAX_LOOP_LENGTH = 48;

const encoder = new TextEncoder();

/** A growing buffer of UTF-8, for output that consists of millions of short pieces. */
export class Utf8Writer {
  bytes: Uint8Array<ArrayBuffer>;
  length = 0;

  constructor(capacity = 0) {
    this.bytes = new Uint8Array(capacity);
  }

  append(text: string): void {
    const bytes = this.#reserve(text.length * MAX_BYTES_PER_CODE_UNIT);
    if (text.length <= MAX_LOOP_LENGTH) {
      let length = this.length;
      let allBits = 0;
      for (let index = 0; index < text.length; index++) allBits |= bytes[length++] = text.charCodeAt(index);
      if (allBits < 0x80) return void (this.length = length);
    }
    this.length += encoder.encodeInto(text, bytes.subarray(this.length)).written;
  }

  appendByte(byte: number): void {
    this.#reserve(1)[this.length++] = byte;
  }

  appendBytes(source: Uint8Array, start: number, end: number): void {
    const bytes = this.#reserve(end - start);
    if (end - start > MAX_LOOP_LENGTH) bytes.set(source.subarray(start, end), this.length);
    else for (let index = start, target = this.length; index < end; index++) bytes[target++] = source[index];
    this.length += end - start;
  }

  /** Returns a copy of the contents, and empties the buffer. */
  take(): Uint8Array {
    const contents = this.bytes.slice(0, this.length);
    this.length = 0;
    return contents;
  }

  #reserve(byteLength: number): Uint8Array {
    const capacity = this.length + byteLength;
    if (capacity <= this.bytes.length) return this.bytes;
    // `ArrayBuffer.transfer` would detach a buffer, which slows every typed array access in the process.
    const bytes = new Uint8Array(capacity * 2);
    bytes.set(this.bytes.subarray(0, this.length));
    return (this.bytes = bytes);
  }
}
