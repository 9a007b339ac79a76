import { constants, deflateSync, inflateSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InflateStatus } from "../../../assembly/codec/layout.js";
import { inflateZlib } from "../../../bindings/wasm/inflate.js";

const STRATEGIES = ["Z_DEFAULT_STRATEGY", "Z_FILTERED", "Z_HUFFMAN_ONLY", "Z_RLE", "Z_FIXED"].map(
  (name) => constants[name],
);

/** Literals with a skewed distribution, which produces long codes, mixed with matches at all distances. */
const dataArbitrary = fc
  .record({
    seed: fc.integer({ min: 1 }),
    scale: fc.nat(17),
    skew: fc.integer({ min: 1, max: 12 }),
    matches: fc.nat(10),
  })
  .map(({ seed, scale, skew, matches }) => {
    const nextRandom = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
    const data = new Uint8Array(Math.floor(nextRandom() * 2 ** scale));
    for (let index = 0; index < data.length;) {
      if (index > 0 && nextRandom() < matches / 20) {
        const distance = 1 + Math.floor(nextRandom() * Math.min(index, 2 ** (nextRandom() * 15)));
        for (let remaining = 2 ** (nextRandom() * 9); remaining > 0 && index < data.length; remaining--, index++)
          data[index] = data[index - distance];
      } else {
        data[index++] = (-Math.log(nextRandom()) * 1.6 ** skew) & 0xff;
      }
    }
    return data;
  });

const settings = fc.record({
  level: fc.nat(9),
  strategy: fc.constantFrom(...STRATEGIES),
  memLevel: fc.integer({ min: 1, max: 9 }),
});

function tryInflateWithZlib(compressed, size) {
  try {
    const bytes = inflateSync(compressed);
    return bytes.length === size ? bytes : undefined;
  } catch {
    return undefined;
  }
}

describe("inflate", () => {
  for (const strategy of STRATEGIES) {
    it.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])(`equals zlib with strategy ${strategy} at level %i`, async (level) => {
      const property = fc.property(dataArbitrary, fc.integer({ min: 1, max: 9 }), (data, memLevel) => {
        const { bytes, status } = inflateZlib(deflateSync(data, { level, strategy, memLevel }), data.length);
        return status === InflateStatus.Ok && Buffer.compare(bytes, data) === 0;
      });
      await fc.assert(property, { seed: level + 10 * strategy, numRuns: 40 });
    });
  }

  it("accepts a mutated stream exactly when zlib does", async () => {
    const flips = fc.array(fc.tuple(fc.nat(), fc.nat(7), fc.boolean()), { minLength: 1, maxLength: 3 });
    const statuses = new Set();
    const property = fc.property(dataArbitrary, settings, flips, (fullData, options, changes) => {
      const data = fullData.subarray(0, 3000);
      const compressed = deflateSync(data, options);
      for (const [byteIndex, bit, inCodes] of changes)
        compressed[byteIndex % (inCodes ? Math.min(60, compressed.length) : compressed.length)] ^= 1 << bit;
      const expected = tryInflateWithZlib(compressed, data.length);
      const { bytes, status } = inflateZlib(compressed, data.length);
      statuses.add(status);
      return expected ? status === InflateStatus.Ok && expected.equals(bytes) : status !== InflateStatus.Ok;
    });
    await fc.assert(property, { seed: 1, numRuns: 6000 });
    for (let status = InflateStatus.ChecksumMismatch; status <= InflateStatus.TooShort; status++)
      expect(statuses).toContain(status);
  });

  it("returns Truncated for every proper prefix of a stream, even if the remaining bytes follow it in memory", async () => {
    const property = fc.property(dataArbitrary, settings, (fullData, options) => {
      const data = fullData.subarray(0, 400);
      const compressed = deflateSync(data, options);
      for (let length = compressed.length; length >= 0; length--) {
        const expected = length === compressed.length ? InflateStatus.Ok : InflateStatus.Truncated;
        if (inflateZlib(compressed.subarray(0, length), data.length).status !== expected) return false;
      }
      return true;
    });
    await fc.assert(property, { seed: 2, numRuns: 200 });
  });

  it("rejects a stream whose inflated size differs from the declared size", () => {
    const compressed = deflateSync(Buffer.alloc(100_000, "ab"));
    expect(inflateZlib(compressed, 99_999)).toEqual({ status: InflateStatus.TooLong, bytes: new Uint8Array() });
    expect(inflateZlib(compressed, 1).status).toBe(InflateStatus.TooLong);
    expect(inflateZlib(compressed, 100_001)).toEqual({ status: InflateStatus.TooShort, bytes: new Uint8Array() });
  });

  it("computes the Adler-32 of 0xFF bytes without overflow", () => {
    const data = Buffer.alloc(3_000_007, 0xff);
    expect(inflateZlib(deflateSync(data), data.length).status).toBe(InflateStatus.Ok);
  });
});
