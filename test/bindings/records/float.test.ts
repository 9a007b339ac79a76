import * as fc from "fast-check";
import { expect, it } from "vitest";
import { toShortestFloat } from "../../../bindings/records/float.js";

it("returns the shortest decimal of at least six digits that rounds to the same f32", async () => {
  const anyFloat = fc.oneof(
    fc.float({ noNaN: true, noDefaultInfinity: true }),
    fc
      .tuple(fc.integer({ min: -1e6, max: 1e6 }), fc.nat(8))
      .map(([digits, decimalPlaces]) => Math.fround(digits / 10 ** decimalPlaces)),
  );
  const property = fc.property(
    anyFloat.filter((value) => !Number.isSafeInteger(value)),
    (value) => {
      const candidates = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
      expect(toShortestFloat(value)).toBe(candidates.find((rounded) => Math.fround(rounded) === value));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 20_000 });
});
