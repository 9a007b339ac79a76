import { toBytes, buildPlugin, buildRecord, encodeSubrecord, encodeUint32 } from "../../../scripts/builder/index.js";

/** Builds a plugin large enough to start workers. Half of its records are compressed, and each has two subrecords. */
export function buildLargePlugin(count = 4000) {
  const filler = toBytes(
    encodeUint32(...Array.from({ length: 2500 }, (_, index) => Math.imul(index, 0x9e3779b1) ^ (index * index))),
  );
  const records = Array.from({ length: count }, (_, index) =>
    buildRecord(
      "LAND",
      0x800 + index,
      [encodeSubrecord("DATA", encodeUint32(index)), encodeSubrecord("VHGT", filler)],
      {
        compressed: index % 2 === 0,
        zlib: { level: 1 },
      },
    ),
  );
  return {
    ...buildPlugin("Large.esm", records),
    count,
    totals: { subrecords: 2 * count, payloadBytes: count * (4 + filler.length) },
  };
}
