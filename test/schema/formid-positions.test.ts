// Compares the schema with a table of FormID positions that was derived from xEdit's definitions.

import { expect, it } from "vitest";
import { ITEM_TYPES, PLACED_TYPES } from "../../schema/language/link-targets.js";
import { SubrecordStateMachine } from "../../schema/language/subrecord-state-machine.js";
import { RECORD_TYPES } from "../../schema/records/record-signatures.js";
import { SCHEMAS } from "../../schema/records/record-types.js";
import { STORAGE_BYTES } from "../../schema/language/values.js";
import { getCorpusPath, describeCorpus, readTsv } from "../support/corpus.js";

const VARIABLE_OFFSET = NaN;

/** Appends the links in `value` to `foundLinks`, and returns the possible end offsets of `value`. */
function collectLinks(value, starts: number[], stride: number, foundLinks): number[] {
  const advance = (size) => starts.map((start) => start + size);
  switch (value.kind) {
    case "link":
      for (const offset of starts) foundLinks.push({ offset, stride, targets: value.targets, legacy: value.legacy });
      return advance(4);
    case "condition":
      foundLinks.push({ offset: VARIABLE_OFFSET, stride, targets: [] });
      return advance(32);
    case "number":
    case "boolean":
    case "enum":
    case "flags":
      return advance(STORAGE_BYTES[value.storage]);
    case "constant":
      return starts;
    case "skip":
      return advance(Number(value.size));
    case "text":
      return advance(Number(value.length));
    case "localized":
      return [VARIABLE_OFFSET];
    case "numbers":
      return advance(Number(value.count) * value.width * STORAGE_BYTES[value.storage]);
    case "capture":
      return collectLinks(value.value, starts, stride, foundLinks);
    case "struct":
      return Object.values(value.fields).reduce(
        (offsets, field) => collectLinks(field, offsets, stride, foundLinks),
        starts,
      );
    case "union": {
      // The table has only the current layout. older-layouts.test.ts decodes the others.
      const isOlderLayout = value.selector.variable === "subrecordSize" || value.cases[44]?.kind === "numbers";
      const cases = [...(isOlderLayout ? [] : Object.values(value.cases)), value.otherwise];
      return [...new Set(cases.flatMap((option) => collectLinks(option, starts, stride, foundLinks)))];
    }
    case "array": {
      const [itemBytes] = collectLinks(value.item, [0], 0, []);
      const first = value.count.prefix ? advance(STORAGE_BYTES[value.count.prefix]) : starts;
      collectLinks(value.item, Number.isNaN(itemBytes) ? [VARIABLE_OFFSET] : first, itemBytes, foundLinks);
      return advance(Number(value.count) * itemBytes);
    }
  }
}

function getLinksBySubrecord(type) {
  const links = {};
  for (const { node } of new SubrecordStateMachine(SCHEMAS[type]).positions) {
    const foundLinks = [];
    collectLinks(node.value, [0], 0, foundLinks);
    if (foundLinks.length > 0) (links[node.signature] ??= []).push(...foundLinks);
  }
  return links;
}

const sortUnique = (items) => [...new Set(items)].sort();
const mergeTargets = (targetLists) =>
  targetLists.some((list) => list.length === 0) ? [] : sortUnique(targetLists.flat());
const parseTargets = (row) =>
  row.targets === "*" ? [] : row.targets.replace("PLACED", PLACED_TYPES.join()).split(",");

/**
 * In these subrecords two fields are alternatives for the same bytes, so a static traversal finds impossible offsets.
 * test/bindings/records/unions.test.ts decodes each case.
 */
const IMPOSSIBLE_OFFSETS = { "BOOK DATA": [8] };

/** The rows that later versions of xEdit's definitions add or replace. */
const NEWER_ROWS = [
  ...["ALCH", "AMMO", "SCRL"].map((record) => ({ record, subrecord: "VMAD", offset: "*", targets: "*" })),
  { record: "FLOR", subrecord: "PFIG", offset: "0", stride: "0", targets: ITEM_TYPES.join() },
  { record: "REGN", subrecord: "RDGS", offset: "4", stride: "8", targets: "LTEX" },
];
const formatRowKey = ({ record, subrecord, offset }: Record<string, string>) => `${record} ${subrecord} ${offset}`;

describeCorpus("FormID positions", () => {
  const tableRows = [...readTsv(getCorpusPath("..", "format", "formid-fields.tsv")), ...NEWER_ROWS];
  const table = [...new Map<string, Record<string, string>>(tableRows.map((row) => [formatRowKey(row), row])).values()];

  it("has a schema for every type that the game uses", () => {
    const types = readTsv(getCorpusPath("..", "format", "record-types.tsv"));
    const expectedTypes = types.filter((row) => row.edition !== "unused").map((row) => row.signature);
    expect(sortUnique([...expectedTypes, ...table.map((row) => row.record)])).toEqual(
      sortUnique([...RECORD_TYPES, "TES4"]),
    );
  });

  it.each(RECORD_TYPES)("agree for %s", (type) => {
    const rows = table.filter((row) => row.record === type);
    const links = getLinksBySubrecord(type);
    expect(sortUnique(Object.keys(links))).toEqual(sortUnique(rows.map((row) => row.subrecord)));

    for (const signature in links) {
      const expected = rows.filter((row) => row.subrecord === signature);
      const impossible = IMPOSSIBLE_OFFSETS[`${type} ${signature}`] ?? [];
      const actual = links[signature].filter(({ offset }) => !impossible.includes(offset));
      // For "*", the table describes the positions by a rule and has no offsets to compare.
      if (expected[0].offset === "*") {
        expect(mergeTargets(actual.map((link) => link.targets)), signature).toEqual(
          mergeTargets(expected.map(parseTargets)),
        );
        continue;
      }
      // An offset that varies continues a run of FormIDs, as in FSTS DATA.
      const fixedLinks = actual.filter(({ offset }) => !Number.isNaN(offset));
      const formatPosition = ({ offset, stride }) => `${offset}+${stride}`;
      expect(sortUnique(fixedLinks.map(formatPosition)), signature).toEqual(sortUnique(expected.map(formatPosition)));
      for (const row of expected) {
        const matchingLinks = fixedLinks.filter((link) => formatPosition(link) === formatPosition(row));
        expect(mergeTargets(matchingLinks.map((link) => link.targets)), `${signature} ${row.offset}`).toEqual(
          sortUnique(parseTargets(row)),
        );
        expect(
          matchingLinks.some((link) => link.legacy),
          signature,
        ).toBe(row.rule === "legacy");
      }
    }
  });
});
