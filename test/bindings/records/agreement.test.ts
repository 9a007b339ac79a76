import * as fc from "fast-check";
import { expect, it } from "vitest";
import { openLoadOrder, RECORD_TYPES } from "tes5";
import { buildPlugin, buildRecord, encodeSubrecord, encodeUint32 } from "../../../scripts/builder/index.js";
import { Random } from "../../../scripts/builder/random.js";
import { checkColumns, checkJson, checkViews } from "../columns/agreement.js";
import { generateRandomSubrecords } from "../load-order/random-record.js";

const position = fc.nat();
/** Small values are valid counts, union selectors and flags. */
const byte = fc.oneof(fc.nat(7), fc.nat(255));
const mutation = fc.record({
  kind: fc.constantFrom("remove", "move", "repeat", "truncate", "extend", "overwrite", "rename"),
  index: position,
  target: position,
  bytes: fc.array(byte, { minLength: 1, maxLength: 4 }),
});

/** `subrecords` has a `[signature, data]` for each subrecord, and is changed in place. */
function applyMutation(subrecords, { kind, index, target, bytes }) {
  if (subrecords.length === 0) return;
  const subrecordIndex = index % subrecords.length;
  const [signature, data] = subrecords[subrecordIndex];
  const byteOffset = target % (data.length + 1);
  const replacements = {
    remove: [],
    move: [],
    repeat: [[signature, data]],
    truncate: [[signature, data.slice(0, byteOffset)]],
    extend: [[signature, [...data, ...bytes]]],
    overwrite: [[signature, data.toSpliced(byteOffset, bytes.length, ...bytes).slice(0, data.length)]],
    rename: [[subrecords[target % subrecords.length][0], data]],
  };
  subrecords.splice(subrecordIndex, 1, ...replacements[kind]);
  if (kind === "move" || kind === "repeat") subrecords.splice(target % (subrecords.length + 1), 0, [signature, data]);
}

const recordCase = fc.record({
  seed: fc.integer(),
  mutations: fc.array(mutation, { maxLength: 6 }),
  isCompressed: fc.boolean(),
});

function buildCaseRecord(type: string, formId: number, { seed, mutations, isCompressed }) {
  const random = new Random(seed);
  const subrecords = generateRandomSubrecords(type, (limit) => random.nextInteger(limit));
  for (const item of mutations) applyMutation(subrecords, item);
  const encoded = subrecords.map(([signature, data]) => encodeSubrecord(signature, Uint8Array.from(data)));
  return buildRecord(type, formId, encoded, { compressed: isCompressed });
}

it.for(RECORD_TYPES)("views, columns, JSON and the reference decoder agree on random %s records", async (type) => {
  const property = fc.asyncProperty(
    fc.array(recordCase, { minLength: 1, maxLength: 8, size: "max" }),
    fc.boolean(),
    async (cases, isLocalized) => {
      const records = cases.map((item, index) => buildCaseRecord(type, 0x800 + index, item));
      const order = await openLoadOrder([buildPlugin("Mod.esp", records, { localized: isLocalized })]);
      expect(checkViews(order)).toBeGreaterThan(0);
      expect(await checkColumns(order)).toBeGreaterThan(0);
      expect(await checkJson(order)).toBeGreaterThan(0);
    },
  );
  await fc.assert(property, { numRuns: 3 });
});

it("views, columns and JSON agree on FormIDs that become hard-coded or null in the first slot", async () => {
  const list = buildRecord(
    "FLST",
    0x800,
    [0x01000014, 0x01000000].map((id) => encodeSubrecord("LNAM", encodeUint32(id))),
  );
  const order = await openLoadOrder([buildPlugin("Mod.esp", [list])]);
  expect(await checkJson(order)).toBe(1);
  expect(await checkColumns(order)).toBeGreaterThan(0);
});
