import { zlibSync } from "fflate";
import { toBytes, encodeUint32, type Part, type RecordOptions } from "../../scripts/builder/index.js";

/**
 * Returns the options of a record whose body is `fields`, deflated. It uses fflate, because the Creation Kit's streams
 * have many three-byte matches, which Node's zlib never emits. Call it while the heap is small: fflate's buffers
 * trigger full garbage collections.
 */
export function compressFields(fields: Part): RecordOptions {
  const body = toBytes(fields);
  return { compressed: true, stored: toBytes(encodeUint32(body.length), zlibSync(body, { level: 6 })) };
}
