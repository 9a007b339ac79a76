// Instances of the decoder's module. Its compiled schema is a custom section, so it reaches workers with the module.

import { BuilderField } from "../../assembly/decode/output-layout.js";
import { SCHEMA_SECTION } from "../../assembly/decode/schema-layout.js";
import type { Chunk } from "../io/index.js";
import { type ParseErrors, takeParseErrors } from "../plugin/index.js";
import { instantiateCore } from "../wasm/index.js";
import type { Exports } from "./generated/exports.js";

const PAGE_BYTES = 4096;
/** Memory cannot shrink, so an instance that a huge record has enlarged beyond this is not reused. */
const MAX_RETAINED_BYTES = 64 * 1024 * 1024;
const MAX_IDLE_DECODERS = 4;

export function readSchemaSection(module: WebAssembly.Module): ArrayBuffer {
  return WebAssembly.Module.customSections(module, SCHEMA_SECTION)[0];
}

const idleDecoders: Decoder[] = [];

/** One user has it from `acquire` to `release`, across any `await`, and its allocations last that long. */
export class Decoder {
  readonly exports: Exports;
  #bytes = new Uint8Array();
  #words = new Uint32Array();
  #inputAddress = 0;
  #inputCapacity = 0;

  static acquire(module: WebAssembly.Module): Decoder {
    const decoder = idleDecoders.pop() ?? new Decoder(module);
    decoder.exports.resetArena();
    decoder.#inputCapacity = 0;
    return decoder;
  }

  private constructor(module: WebAssembly.Module) {
    this.exports = instantiateCore(module);
    this.bytes.set(new Uint8Array(readSchemaSection(module)));
  }

  release(): void {
    if (this.bytes.length <= MAX_RETAINED_BYTES && idleDecoders.length < MAX_IDLE_DECODERS) idleDecoders.push(this);
  }

  /** All of the memory. Any call into the core may grow it, which detaches this view. */
  get bytes(): Uint8Array {
    return this.#bytes.length > 0 ? this.#bytes : (this.#bytes = new Uint8Array(this.exports.memory.buffer));
  }

  get words(): Uint32Array {
    return this.#words.length > 0 ? this.#words : (this.#words = new Uint32Array(this.exports.memory.buffer));
  }

  /** Returns the address of a copy of `array`. */
  copyIn(array: ArrayBufferView): number {
    const address = this.exports.allocateRetained(array.byteLength);
    this.bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    return address;
  }

  /** Makes `chunk` the current batch. `offsets` are those of records that lie wholly in it. */
  loadBatch(chunk: Chunk, offsets: Uint32Array): void {
    const byteLength = offsets.byteLength + chunk.byteLength + 2 * PAGE_BYTES;
    if (byteLength > this.#inputCapacity) {
      this.#inputCapacity = byteLength * 2;
      this.#inputAddress = this.exports.allocateRetained(this.#inputCapacity);
    }
    this.words.set(offsets, this.#inputAddress >>> 2);
    // A read is fastest when source and destination have the same offset in their pages.
    const firstPage = Math.ceil((this.#inputAddress + offsets.byteLength) / PAGE_BYTES) * PAGE_BYTES;
    const address = firstPage + (chunk.byteOffset % PAGE_BYTES);
    chunk.copyTo(this.bytes, address);
    this.exports.setBatch(address, chunk.byteOffset, chunk.byteLength, this.#inputAddress, offsets.length);
  }

  readField(builder: number, field: BuilderField): number {
    return this.words[(builder + field) >>> 2];
  }

  copyValues(builder: number): Uint8Array {
    const byteLength = this.readField(builder, BuilderField.Length) * this.readField(builder, BuilderField.Width);
    return this.#copyBuffer(builder, BuilderField.Values, byteLength);
  }

  copyValidity(builder: number): Uint8Array {
    return this.#copyBuffer(builder, BuilderField.Validity, this.readField(builder, BuilderField.Length));
  }

  copyData(builder: number): Uint8Array {
    return this.#copyBuffer(builder, BuilderField.Data, this.readField(builder, BuilderField.DataLength));
  }

  #copyBuffer(builder: number, field: BuilderField, byteLength: number): Uint8Array {
    const address = this.readField(builder, field);
    return this.bytes.slice(address, address + byteLength);
  }

  takeParseErrors(): ParseErrors | undefined {
    return takeParseErrors(this);
  }
}
