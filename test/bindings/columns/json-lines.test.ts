import { parse } from "csv-parse/sync";
import * as fc from "fast-check";
import { openLoadOrder, streamJsonLines, tableToCsv } from "tes5";
import { expect, it } from "vitest";
import { buildPlugin, buildRecord, encodeSubrecord } from "../../../scripts/builder/index.js";
import { checkJson, readJsonLines } from "./agreement.js";

const toBytes = (array) => new Uint8Array(array.buffer);
const buildRagdoll = (index, byteLength) =>
  buildRecord("REFR", 0x800 + index, [encodeSubrecord("XRGD", new Uint8Array(byteLength).fill(156))], {
    compressed: true,
  });

it("writes every f32 as a view does, in JSON and in CSV", async () => {
  const float = fc.oneof(
    fc.float(),
    fc.float({ min: -1e5, max: 1e5 }),
    fc.integer().map((value) => value / 1000),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(float, { minLength: 200, maxLength: 200 }), async (values) => {
      const records = values.map((value, index) =>
        buildRecord("REFR", 0x800 + index, [encodeSubrecord("XSCL", toBytes(Float32Array.of(value)))]),
      );
      const order = await openLoadOrder(buildPlugin("Mod.esp", records));
      expect(await checkJson(order)).toBe(values.length);
      const lines = Buffer.concat([...tableToCsv(await order.readColumns("REFR", ["scale"]))])
        .toString()
        .split("\r\n");
      const expected = Array.from(order.records("REFR"), (record) =>
        String(record.toJSON().fields.scale).replace(/^-I/, "'-I"),
      );
      expect(lines.slice(1, -1)).toEqual(expected);
    }),
    { numRuns: 30 },
  );
});

it("yields bounded chunks when a few kilobytes inflate to many megabytes", async () => {
  const order = await openLoadOrder(
    buildPlugin(
      "Mod.esp",
      Array.from({ length: 12 }, (_, index) => buildRagdoll(index, 2_500_000)),
    ),
  );
  const chunks = await Array.fromAsync(streamJsonLines(order), ({ bytes, recordCount }) => ({
    recordCount,
    size: bytes.length,
  }));
  expect(chunks.map(({ recordCount }) => recordCount)).toEqual([4, 4, 4]);
  expect(Math.max(...chunks.map(({ size }) => size))).toBeLessThan(21_000_000);
});

it("writes a record whose JSON exceeds the limit without its fields, and with a problem", async () => {
  const order = await openLoadOrder(buildPlugin("Mod.esp", [buildRagdoll(0, 34_000_000), buildRagdoll(1, 3)]));
  expect((await readJsonLines(order)).map((line) => JSON.parse(line))).toMatchObject([
    { fields: {}, problem: { code: "record-too-large" } },
    { fields: { ragdoll: "9c9c9c" } },
  ]);
  expect(order.problems.map(({ code }) => code)).toEqual(["record-too-large"]);
});

it("writes the key of every link in CSV, for a plugin whose name needs quotes", async () => {
  const bases = [0, 7, 0x7ff, 0x800, 0x801, 0xfff, 0x1000, 0x1abc, 0x14, 0x802];
  const records = bases.map((base, index) =>
    buildRecord("REFR", 0x900 + index, [encodeSubrecord("NAME", toBytes(Uint32Array.of(base)))]),
  );
  const order = await openLoadOrder(buildPlugin("A, B.esp", records));
  const rows = parse(Buffer.concat([...tableToCsv(await order.readColumns("REFR", ["formId", "base"]))]), {
    bom: true,
  });
  expect(rows).toEqual([
    ["key", "base"],
    ...Array.from(order.records("REFR"), ({ key, base }) => [key, base?.key ?? ""]),
  ]);
});
