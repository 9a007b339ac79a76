// The growable buffers of a builder (see output-layout.ts).

import { allocateRetained } from "./arena";
import { BuilderField, Validity } from "./output-layout";

const MIN_CAPACITY: u32 = 256;

/** Adds one value, and returns the address of its element. Up to 8 bytes may be stored there, whatever its width. */
@inline
export function appendElement(builder: usize, validity: Validity): usize {
  const length = load<u32>(builder, BuilderField.Length);
  if (length == load<u32>(builder, BuilderField.Capacity)) growElements(builder);
  store<u32>(builder, length + 1, BuilderField.Length);
  store<u8>(load<u32>(builder, BuilderField.Validity) + length, validity);
  if (validity == Validity.Null)
    store<u32>(builder, load<u32>(builder, BuilderField.NullCount) + 1, BuilderField.NullCount);
  return load<u32>(builder, BuilderField.Values) + length * load<u32>(builder, BuilderField.Width);
}

/** Adds `byteLength` bytes to `Data`, and returns their address. Up to 16 more may be stored after them. */
@inline
export function appendData(builder: usize, byteLength: u32): usize {
  const length = load<u32>(builder, BuilderField.DataLength);
  if (length + byteLength >= load<u32>(builder, BuilderField.DataCapacity)) growData(builder, length + byteLength);
  store<u32>(builder, length + byteLength, BuilderField.DataLength);
  return load<u32>(builder, BuilderField.Data) + length;
}

function growElements(builder: usize): void {
  const length = load<u32>(builder, BuilderField.Length);
  const width = load<u32>(builder, BuilderField.Width);
  const capacity = max(length * 2, MIN_CAPACITY);
  store<u32>(builder, capacity, BuilderField.Capacity);
  reallocate(builder + BuilderField.Validity, length, capacity);
  reallocate(builder + BuilderField.Values, length * width, capacity * width);
}

function growData(builder: usize, minCapacity: u32): void {
  const capacity = max(minCapacity * 2, MIN_CAPACITY);
  store<u32>(builder, capacity, BuilderField.DataCapacity);
  reallocate(builder + BuilderField.Data, load<u32>(builder, BuilderField.DataLength), capacity);
}

/** `pointer` is where the buffer's address is kept. */
function reallocate(pointer: usize, usedBytes: u32, byteLength: u32): void {
  const address = allocateRetained(byteLength);
  memory.copy(address, load<u32>(pointer), usedBytes);
  store<u32>(pointer, address);
}
