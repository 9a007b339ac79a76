import { type AnyRecord, openPlugin } from "tes5";
import { CONVERSIONS, ONLY_MUTAGEN, POSITIONAL_LISTS } from "./differences.js";
import type { RecordPair } from "./field-map.js";
import { formatLeafPath, type Leaf, listLeaves, listOurLeaves } from "./leaves.js";

/** Returns no leaf for a field that is not compared, and otherwise the leaf in our units. */
type LeafAdapter = (leaf: Leaf) => Leaf[];

const adaptersByPath = new Map<string, LeafAdapter>();

function createAdapter(path: string): LeafAdapter {
  if (ONLY_MUTAGEN.test(path)) return () => [];
  if (POSITIONAL_LISTS.test(path)) return (leaf) => [{ ...leaf, path: `${leaf.path}.${leaf.indices[0]}`, indices: [] }];
  const convert = CONVERSIONS.find(([pattern]) => pattern.test(path))?.[1];
  return (leaf) => [convert && typeof leaf.value === "number" ? { ...leaf, value: convert(leaf.value) } : leaf];
}

/** Opens the plugin at `path`. `dumpLine` is the line that the driver's `dump` prints for it. */
export async function readRecordPairs(path: string, dumpLine: string) {
  const mutagenRecords = JSON.parse(dumpLine);
  const records = [...(await openPlugin(path)).records()];
  const pairRecord = (record: AnyRecord): RecordPair => ({
    mutagen: listLeaves(mutagenRecords[record.key]).flatMap((leaf) =>
      adaptersByPath.getOrInsertComputed(formatLeafPath(record.type, leaf), createAdapter)(leaf),
    ),
    ours: listOurLeaves(record),
  });
  return { records, mutagenKeys: Object.keys(mutagenRecords), pairRecord };
}
