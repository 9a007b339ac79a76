import type { Random } from "../../scripts/builder/random.js";

/** Boundary values for sizes, counts and FormIDs. */
const BOUNDARY_VALUES = [
  0, 1, 2, 3, 4, 7, 0x14, 0x7f, 0x80, 0xff, 0x7ff, 0x800, 0x7fff, 0xffff, 0x10000, 0x7fc00000, 0x7fffffff, 0x80000000,
  0xfe000800, 0xffffffff,
];

export const generateBytes = (random: Random, length: number) =>
  Buffer.from(
    Array.from({ length }, () =>
      random.nextBoolean(0.6) ? 0 : random.nextBoolean(0.7) ? random.nextInteger(6) : random.nextInteger(256),
    ),
  );

function writeNumber(random: Random, data: Buffer, value: number) {
  const width = random.pick([1, 2, 4, 4]);
  if (data.length < width) return data;
  const byteOffset = random.nextInteger(data.length - width + 1);
  data.writeUIntLE(
    value % 2 ** (8 * width),
    random.nextBoolean(0.5) ? byteOffset - (byteOffset % width) : byteOffset,
    width,
  );
  return data;
}

/**
 * Returns a copy of `original` with one to three mutations. `values` are significant in this input, such as its
 * FormIDs.
 */
export function mutateBytes(random: Random, original: Uint8Array, values: readonly number[] = BOUNDARY_VALUES) {
  let data = Buffer.from(original);
  for (let remainingChanges = 1 + random.nextSkewedInteger(3); remainingChanges > 0; remainingChanges--) {
    const byteOffset = random.nextInteger(data.length);
    data = random.pickWeighted([
      [3, () => data.map((byte, index) => (index === byteOffset ? byte ^ (1 << random.nextInteger(8)) : byte))],
      [3, () => writeNumber(random, data, random.pick(BOUNDARY_VALUES))],
      [3, () => writeNumber(random, data, random.pick(values))],
      [1, () => writeNumber(random, data, data.length + random.nextInteger(9) - Math.min(4, data.length))],
      [1, () => data.subarray(0, byteOffset)],
      [
        1,
        () =>
          Buffer.concat([
            data.subarray(0, byteOffset),
            generateBytes(random, 1 + random.nextInteger(8)),
            data.subarray(byteOffset),
          ]),
      ],
      [1, () => Buffer.concat([data.subarray(0, byteOffset), data.subarray(random.nextInteger(data.length))])],
    ])();
  }
  return data;
}

/** Replaces, inserts or deletes one to three tokens of `original`. New tokens are taken from `words`. */
export function mutateText(random: Random, original: string, words: readonly string[]) {
  const tokens = original.match(/\w+|[^\w]/g);
  for (let remainingChanges = 1 + random.nextSkewedInteger(3); remainingChanges > 0; remainingChanges--) {
    tokens.splice(
      random.nextInteger(tokens.length),
      random.nextInteger(2),
      ...(random.nextBoolean(0.8) ? [random.pick(words)] : []),
    );
  }
  return tokens.join("");
}
