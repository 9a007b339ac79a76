// Checks that record views hold what the reference decoder gives, and that columns and JSON hold what views hold.

import assert from "node:assert/strict";
import { Condition, Link, RECORD_TYPES, formatFormId, listColumnPaths, signatureText, streamJsonLines } from "tes5";
import { decodeWithReference } from "../records/reference-decoder.js";

const HEADER_PATHS = ["formId", "parent", "plugin", "type", "recordFlags"];

/** A value of a view in the form that a column gives it. Columns have null for what is absent, so nulls are dropped. */
function normalize(value, order) {
  if (value instanceof Link) return order.idOf(value) || null;
  if (Array.isArray(value)) return value.map((item) => normalize(item, order));
  if (ArrayBuffer.isView(value)) return Array.from(value);
  if (typeof value !== "object" || value === null) return value ?? null;
  const entries =
    value instanceof Condition
      ? Object.entries(value.toJSON()).filter(([name]) => name !== "text")
      : Object.entries(value);
  return Object.fromEntries(
    entries.map(([name, item]) => [name, normalize(item, order)]).filter(([, item]) => item !== null),
  );
}

function readPath(value, segments) {
  if (segments.length === 0 || value === null || value === undefined) return value;
  if (Array.isArray(value)) return value.map((item) => readPath(item, segments));
  return value instanceof Link ? undefined : readPath(value[segments[0]], segments.slice(1));
}

/** Where a field is a list in some records only, a list without the path is null in the column. */
const isAllNull = (value) => value === null || (Array.isArray(value) && value.every(isAllNull));

export function listLoadedTypes(order): string[] {
  const signatures = order.plugins.flatMap((plugin) => (plugin.missing ? [] : [...plugin.index.typeCounts().keys()]));
  return [...new Set(signatures)].map(signatureText).filter((type) => RECORD_TYPES.includes(type));
}

/** A value of a view in the form that the reference decoder gives it. */
function toReferenceValue(value) {
  if (value instanceof Link) return { fileFormId: value.fileFormId };
  if (Array.isArray(value)) return value.map(toReferenceValue);
  const isPlain = value instanceof Condition || value?.constructor === Object;
  return isPlain
    ? Object.fromEntries(Object.entries(value).map(([name, item]) => [name, toReferenceValue(item)]))
    : value;
}

/** Checks `fields` and each getter, on separate views. Returns the number of records compared. */
export function checkViews(order) {
  const records = [...order.records()].filter(({ type }) => RECORD_TYPES.includes(type));
  for (const record of records) {
    const { key, type, editorId, undecoded } = record;
    const expected = decodeWithReference(record);
    const fields = toReferenceValue(record.fields);
    assert.deepEqual({ key, type, editorId, fields, undecoded }, { key, type, ...expected });
    assert.deepEqual(Object.keys(fields), Object.keys(expected.fields));
    const otherView = record.plugin.recordAt(record.row);
    for (const name in fields) assert.deepEqual([name, toReferenceValue(otherView[name])], [name, fields[name]]);
  }
  return records.length;
}

/** Reads the paths that `selectPaths` picks from those of each type. Returns the number of values compared. */
export async function checkColumns(order, selectPaths = (paths) => paths) {
  let valueCount = 0;
  for (const type of listLoadedTypes(order)) {
    const paths = selectPaths(listColumnPaths(type).filter((path) => !HEADER_PATHS.includes(path)));
    const table = await order.readColumns(type, [...HEADER_PATHS, ...paths]);
    const records = [...order.records(type)];
    assert.equal(table.rowCount, records.length);
    table.toObjects().forEach((row, index) => {
      const record = records[index];
      assert.deepEqual(
        HEADER_PATHS.map((path) => row[path]),
        [order.idOf(record) || null, order.idOf(record.parent) || null, record.plugin.name, type, record.recordFlags],
      );
      for (const path of paths) {
        const [actual, expected] = [row[path], readPath(record, path.split("."))].map((value) =>
          normalize(value, order),
        );
        if (actual !== null || !isAllNull(expected) || !path.includes(".")) {
          assert.deepEqual(
            { key: record.key, type, path, value: actual },
            { key: record.key, type, path, value: expected },
          );
        }
        valueCount++;
      }
    });
  }
  return valueCount;
}

export async function readJsonLines(order, options?): Promise<string[]> {
  const chunks = await Array.fromAsync(streamJsonLines(order, options), ({ bytes }) => bytes);
  return Buffer.concat(chunks).toString().split("\n").slice(0, -1);
}

export function formatRecordLine(order, record): string {
  const { key, type, editorId, recordFlags, fields, undecoded, problem } = record.toJSON();
  const formId = order.formIdOf(record);
  return JSON.stringify({
    key,
    formId: formId === null ? null : formatFormId(formId),
    type,
    editorId,
    plugin: record.plugin.name,
    plugins: order.versions(record).map(({ plugin }) => plugin.name),
    parent: record.parent?.key ?? null,
    recordFlags,
    fields,
    undecoded,
    problem,
  });
}

/** Compares the text, so the order of members and the spelling of numbers count. Returns the number of lines. */
export async function checkJson(order) {
  const lines = await readJsonLines(order);
  const expected = Array.from(order.records(), (record) => formatRecordLine(order, record));
  assert.equal(lines.length, expected.length);
  lines.forEach((line, index) => assert.equal(line, expected[index]));
  return lines.length;
}
