import * as fc from "fast-check";
import lz4 from "lz4js";
import { expect, it } from "vitest";
import { CODECS } from "../../../bindings/assets/codecs.js";
import { toBytes, encodeUint32, encodeUint8 } from "../../../scripts/builder/index.js";

const { decompress } = CODECS[105];

// Made by the reference tool, as `lz4 -B4 -BD -BX --content-size`: two linked blocks, with every optional part.
const TEXT = Buffer.from("A line of dialogue. ".repeat(4000) + "The end.");
const FRAME = Buffer.from(
  "04224d185c408838010000000000a71f010000ff0541206c696e65206f66206469616c6f6775652e201400" +
    "ff".repeat(256) +
    "d45069616c6f67f87ad35d450000000ff0" +
    "ff".repeat(57) +
    "a58054686520656e642e7abd2cdb00000000668a844d",
  "hex",
);

const buildFrame = (block: Uint8Array, flags = 0x60) =>
  toBytes(encodeUint32(0x184d2204), encodeUint8(flags, 0x40, 0), encodeUint32(block.length), block, encodeUint32(0));
const canDecode = (frame: Uint8Array, expected: Uint8Array) => {
  const result = decompress(frame, expected.length);
  return "bytes" in result && Buffer.from(expected).equals(result.bytes);
};

it("decodes linked blocks and verifies their checksums", () => {
  expect(canDecode(FRAME, TEXT)).toBe(true);
});

it("decodes arbitrary output of lz4js", async () => {
  const run = fc.tuple(fc.uint8Array({ minLength: 1, maxLength: 40 }), fc.integer({ min: 1, max: 60 }));
  await fc.assert(
    fc.property(fc.array(run, { minLength: 1, maxLength: 30 }), (runs) => {
      const data = Buffer.concat(runs.flatMap(([pattern, times]) => Array(times).fill(pattern)));
      return canDecode(lz4.compress(data), data);
    }),
  );
});

it("rejects a frame that is truncated at any offset", () => {
  for (let size = 0; size < FRAME.length; size++) {
    expect(decompress(FRAME.subarray(0, size), TEXT.length)).toHaveProperty("failure");
  }
});

it("never returns wrong output when one byte of a checksummed frame is corrupted", () => {
  for (let index = 0; index < FRAME.length; index++) {
    const changed = Uint8Array.from(FRAME).with(index, FRAME[index] ^ 0x21);
    expect("failure" in decompress(changed, TEXT.length) || canDecode(changed, TEXT)).toBe(true);
  }
});

it("never traps on a block of random bytes", async () => {
  await fc.assert(
    fc.property(fc.uint8Array({ minLength: 1, maxLength: 200 }), fc.nat(2000), (block, size) => {
      const result = decompress(buildFrame(block), size);
      return "failure" in result || result.bytes.length === size;
    }),
    { numRuns: 2000 },
  );
});

it.each([
  ["a match from before the start", buildFrame(toBytes(encodeUint8(0x10, 65, 2, 0, 0))), 5, "before its start"],
  ["a distance of zero", buildFrame(toBytes(encodeUint8(0x10, 65, 0, 0, 0))), 5, "before its start"],
  ["more than the declared size", buildFrame(toBytes(encodeUint8(0x10, 65, 1, 0, 0))), 4, "more than"],
  ["less than the declared size", buildFrame(toBytes(encodeUint8(0x10, 65, 1, 0, 0))), 6, "less than"],
  ["an unterminated length", buildFrame(toBytes(encodeUint8(0xf0, 255, 255))), 600, "ends too soon"],
  ["a dictionary", buildFrame(toBytes(encodeUint8(0x10, 65)), 0x61), 1, "dictionary"],
  ["a block without a frame", toBytes(encodeUint8(0x60, 1, 2, 3, 4, 5, 6)), 6, "does not start as"],
])("reports the cause for %s", (_, frame, size, cause) => {
  expect(decompress(frame, size)).toEqual({ failure: expect.stringContaining(cause) });
});
