// The columns that come from the index, without reading any record.

import { NO_ROW } from "../../assembly/container/layout.js";
import { TypeField } from "../../assembly/decode/schema-layout.js";
import { signatureText } from "../../schema/language/index.js";
import { getFlagMasks, getSchema } from "../decode/index.js";
import type { RecordIndex } from "../plugin/index.js";
import type { ColumnSource } from "./builder-result.js";
import { type AnyColumn, createLinkColumn, EnumColumn, FlagsColumn, type LinkColumn, type Presence } from "./column.js";

/** Some records of one plugin. */
export interface RecordSelection<Source extends ColumnSource = ColumnSource> {
  readonly source: Source;
  readonly index: RecordIndex;
  /** Ascending rows of `index`. */
  readonly rows: Uint32Array;
}

type HeaderReader = (selections: readonly RecordSelection[], signatures: readonly number[]) => AnyColumn;

export const HEADER_COLUMNS: Readonly<Record<string, HeaderReader>> = {
  formId: (selections) => readLinkColumn(selections, (index, row) => index.formIds[row]),
  parent: (selections) =>
    readLinkColumn(selections, (index, row) => {
      const parentRow = index.parentOf(row);
      return parentRow === NO_ROW ? 0 : index.formIds[parentRow];
    }),
  plugin(selections) {
    const values = fillColumn(selections, (part, _, position) => part.fill(position));
    return new EnumColumn(
      describeFull(values),
      values,
      selections.map(({ source }) => source.file.name),
    );
  },
  type(selections, signatures) {
    const positions = new Map(signatures.map((signature, position) => [signature, position]));
    const values = readIndex(selections, (index, row) => positions.get(index.getType(row))!);
    return new EnumColumn(describeFull(values), values, signatures.map(signatureText));
  },
  recordFlags(selections, signatures) {
    const values = readIndex(selections, (index, row) => index.getFlags(row));
    return new FlagsColumn(describeFull(values), values, getSharedHeaderFlags(signatures));
  },
};

export function countRows(selections: readonly RecordSelection[]): number {
  return selections.reduce((sum, { rows }) => sum + rows.length, 0);
}

function describeFull({ length }: Uint32Array): Presence {
  return { length, isPresent: undefined };
}

function fillColumn(
  selections: readonly RecordSelection[],
  fillPart: (part: Uint32Array, selection: RecordSelection, position: number) => void,
): Uint32Array {
  const values = new Uint32Array(countRows(selections));
  let start = 0;
  selections.forEach((selection, position) =>
    fillPart(values.subarray(start, (start += selection.rows.length)), selection, position),
  );
  return values;
}

type IndexReader = (index: RecordIndex, row: number) => number;

function copyFromIndex(part: Uint32Array, { index, rows }: RecordSelection, read: IndexReader): Uint32Array {
  for (let position = 0; position < rows.length; position++) part[position] = read(index, rows[position]);
  return part;
}

function readIndex(selections: readonly RecordSelection[], read: IndexReader): Uint32Array {
  return fillColumn(selections, (part, selection) => copyFromIndex(part, selection, read));
}

function readLinkColumn(selections: readonly RecordSelection[], read: IndexReader): LinkColumn {
  const values = fillColumn(selections, (part, selection) =>
    selection.source.remapInPlace(copyFromIndex(part, selection, read)),
  );
  return createLinkColumn(values);
}

/** A bit can mean different things in different types, so only the names that all of `signatures` have are used. */
function getSharedHeaderFlags(signatures: readonly number[]): Record<string, number> {
  const schema = getSchema();
  const [first, ...others] = signatures.map((signature) =>
    getFlagMasks(schema.getWord(schema.getType(signature) + TypeField.HeaderFlags)),
  );
  return Object.fromEntries(
    Object.entries(first).filter(([name, mask]) => others.every((masks) => masks[name] === mask)),
  );
}
