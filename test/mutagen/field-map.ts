// Pairs Mutagen's fields with ours by their values, and compares records through those pairs.

import type { Leaf } from "./leaves.js";

export interface RecordPair {
  readonly mutagen: readonly Leaf[];
  readonly ours: readonly Leaf[];
}

/** Our path by Mutagen's, for one record type. */
export type FieldMap = Map<string, string>;

/** A path is paired if this share of its values agree. `compareRecord` reports the others. */
const MIN_MATCH_SHARE = 0.85;
/** The number of values that decide a pair. */
const MAX_SAMPLE_COUNT = 256;
/** Breaks a tie in favor of a path that also agrees in its list indices. The total stays below one match. */
const SAME_ITEM_BONUS = 0.5 / MAX_SAMPLE_COUNT;

/** One side gives a default where the other has no value, so defaults neither pair paths nor count as missing. */
const isDefault = ({ value }: Leaf) => value === 0 || value === "";

/** Rounds a float, since a conversion of units changes its last digits. */
const getValueKey = ({ value }: Leaf) =>
  typeof value === "number" && (value % 1 || Math.abs(value) > 2 ** 32) ? +value.toPrecision(5) : value;

/** Where both sides nest lists equally deep, a value must also be in the same item. */
const isSameItem = (left: Leaf, right: Leaf) =>
  left.indices.length !== right.indices.length || left.indices.every((index, depth) => index === right.indices[depth]);

/** `pairs` are records of one type whose values are pseudorandom, so that no two fields agree in all of them. */
export function inferFieldMap(pairs: readonly RecordPair[]): FieldMap {
  const tallies = new Map<string, { sampleCount: number; scores: Map<string, number> }>();
  const ourCounts = new Map<string, number>();
  for (const { mutagen, ours } of pairs) {
    const oursByValue = Map.groupBy(ours, getValueKey);
    for (const leaf of ours) if (!isDefault(leaf)) ourCounts.set(leaf.path, (ourCounts.get(leaf.path) ?? 0) + 1);
    for (const leaf of mutagen) {
      if (isDefault(leaf)) continue;
      const tally = tallies.getOrInsertComputed(leaf.path, () => ({ sampleCount: 0, scores: new Map() }));
      if (tally.sampleCount === MAX_SAMPLE_COUNT) continue;
      tally.sampleCount++;
      const matches = oursByValue.get(getValueKey(leaf))?.filter((candidate) => isSameItem(leaf, candidate));
      for (const [path, { indices }] of new Map(matches?.map((match) => [match.path, match]))) {
        const score = indices.length === leaf.indices.length ? 1 + SAME_ITEM_BONUS : 1;
        tally.scores.set(path, (tally.scores.get(path) ?? 0) + score);
      }
    }
  }

  const fieldMap: FieldMap = new Map();
  for (const [mutagenPath, { sampleCount, scores }] of tallies) {
    // A long list contains every small number, so a tie goes to the path with the fewest values.
    const [best] = [...scores].sort(
      ([path, score], [otherPath, otherScore]) =>
        otherScore - score || ourCounts.get(path)! - ourCounts.get(otherPath)!,
    );
    if (best && best[1] >= sampleCount * MIN_MATCH_SHARE) fieldMap.set(mutagenPath, best[0]);
  }
  return fieldMap;
}

/** Returns the leaves that agree, and those that only one side has. */
export function compareRecord({ mutagen, ours }: RecordPair, fieldMap: FieldMap) {
  const unmatched = Map.groupBy(ours, (leaf) => `${leaf.path} ${getValueKey(leaf)}`);
  const matches: [mutagen: Leaf, ours: Leaf][] = [];
  const onlyMutagen: Leaf[] = [];
  for (const leaf of mutagen) {
    const candidates = unmatched.get(`${fieldMap.get(leaf.path)} ${getValueKey(leaf)}`) ?? [];
    const index = candidates.findIndex((candidate) => isSameItem(leaf, candidate));
    if (index >= 0) matches.push([leaf, candidates.splice(index, 1)[0]]);
    else if (!isDefault(leaf)) onlyMutagen.push(leaf);
  }
  return { matches, onlyMutagen, onlyOurs: [...unmatched.values()].flat().filter((leaf) => !isDefault(leaf)) };
}

const normalizeName = (name: string) => name.toLowerCase().replaceAll("_", "");

/** Returns a line for the part of two paths that differs, or undefined if they differ only in letter case. */
export function formatPathPair(mutagenPath: string, ourPath: string) {
  // Mutagen names each of a race's 688 phoneme weights and 32 slot names, which are two lists of ours.
  const listPath = mutagenPath.replace(/^(FaceFxPhonemes|BipedObjectNames)\..*/, "$1");
  const [left, right] = [listPath.split("."), ourPath.split(".")];
  while (left.length > 1 && right.length > 1 && normalizeName(left.at(-1)!) === normalizeName(right.at(-1)!)) {
    left.pop();
    right.pop();
  }
  const [leftPath, rightPath] = [left.join("."), right.join(".")];
  return normalizeName(leftPath) === normalizeName(rightPath) ? undefined : `${leftPath} = ${rightPath}`;
}

/** Returns a line for an enumeration member that both sides name, and name differently. */
export function formatLabelPair(mutagen: Leaf, ours: Leaf) {
  if (!mutagen.label || !ours.label || normalizeName(mutagen.label) === normalizeName(ours.label)) return undefined;
  return `${mutagen.value}: ${mutagen.label} = ${ours.label}`;
}
