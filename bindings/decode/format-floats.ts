// Formats f32 values in bulk, with the decoder's JSON number writer.

import { BuilderField } from "../../assembly/decode/output-layout.js";
import { getSchema } from "./compiled-schema.js";
import { Decoder } from "./decoder.js";

/**
 * Returns the shortest decimal of each value in ASCII, followed by a zero byte. The text is empty for a value that needs
 * an exponent or is not finite.
 */
export function formatFloats(values: Float32Array): Uint8Array {
  const decoder = Decoder.acquire(getSchema().module);
  const builder = decoder.copyIn(new Uint8Array(BuilderField.End));
  decoder.exports.formatFloats(builder, decoder.copyIn(values), values.length);
  const text = decoder.copyData(builder);
  decoder.release();
  return text;
}
