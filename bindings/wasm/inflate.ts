import { InflateStatus } from "../../assembly/codec/layout.js";
import { acquireArena } from "./arena.js";

/** The cause of each failure, as a clause that follows "because" in an error message. */
export const INFLATE_FAILURES: Readonly<Record<Exclude<InflateStatus, InflateStatus.Ok>, string>> = {
  [InflateStatus.ChecksumMismatch]: "its checksum is wrong",
  [InflateStatus.BadHeader]: "it does not start as a zlib stream",
  [InflateStatus.BadBlock]: "a block has an invalid header",
  [InflateStatus.BadCodeLengths]: "a block has an invalid Huffman code",
  [InflateStatus.BadSymbol]: "it holds an invalid symbol",
  [InflateStatus.BadDistance]: "a match reaches back before its start",
  [InflateStatus.Truncated]: "it ends too soon",
  [InflateStatus.TooLong]: "it holds more than the declared size",
  [InflateStatus.TooShort]: "it holds less than the declared size",
};

/** Inflates a zlib stream. The caller must bound `inflatedSize`. `bytes` is empty unless the output is complete. */
export function inflateZlib(
  compressed: Uint8Array,
  inflatedSize: number,
): { bytes: Uint8Array; status: InflateStatus } {
  const core = acquireArena();
  const input = core.copyIn(compressed);
  const output = core.allocate(inflatedSize);
  const status = core.exports.inflateZlib(input, compressed.length, output, inflatedSize);
  return {
    bytes: core.bytes.slice(output, output + (status <= InflateStatus.ChecksumMismatch ? inflatedSize : 0)),
    status,
  };
}
