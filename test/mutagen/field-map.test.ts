// The oracle's comparison must fail for each kind of error in a schema.

import { expect, it } from "vitest";
import { compareRecord, formatPathPair, inferFieldMap } from "./field-map.js";
import { listLeaves } from "./leaves.js";

const MUTAGEN = { Force: 1.5, Damage: 2.5, Items: [{ Count: 7 }, { Count: 9 }] };
const OURS = { force: 1.5, damage: 2.5, items: [{ count: 7 }, { count: 9 }] };

it.each([
  ["equal records", {}, []],
  ["swapped fields", { force: 2.5, damage: 1.5 }, ["Force = damage", "Damage = force"]],
  ["a missing field", { damage: undefined }, ["Damage"]],
  ["a float read as an integer", { force: 0x3fc00000 }, ["Force", "force"]],
  ["a value in the wrong item", { items: [{ count: 9 }, { count: 7 }] }, ["Items.Count", "items.count"]],
])("reports the differences for %s", (_, changes, expected) => {
  const pair = { mutagen: listLeaves(MUTAGEN), ours: listLeaves({ ...OURS, ...changes }) };
  const fieldMap = inferFieldMap([pair]);
  const { onlyMutagen, onlyOurs } = compareRecord(pair, fieldMap);
  expect([
    ...[...fieldMap].flatMap(([mutagenPath, ourPath]) => formatPathPair(mutagenPath, ourPath) ?? []),
    ...new Set([...onlyMutagen, ...onlyOurs].map(({ path }) => path)),
  ]).toEqual(expected);
});
