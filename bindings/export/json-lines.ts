// Streams records as JSON Lines, which the core writes on all cores.

import { NO_ROW } from "../../assembly/container/layout.js";
import { JsonOwnerWord, JsonRecordFlag, JsonRecordWord } from "../../assembly/decode/output-layout.js";
import { FULL_OBJECT_MASK } from "../../assembly/formid/layout.js";
import { signatureOf } from "../../schema/language/index.js";
import { createJsonRequest, type JsonOutput, type JsonPartInput } from "../decode/index.js";
import { ENGINE_OWNER, findRangeIndex } from "../formid/index.js";
import { type FileWork, type FinishedJob, streamBatches, toProblems, type WorkOptions } from "../plugin/index.js";
import { fillPlaceholders } from "./json-placeholders.js";
import type { LoadedPlugin, LoadOrder, PluginRows } from "../load-order/index.js";

export interface JsonLinesOptions extends WorkOptions {
  /** The signature of the records to write. Defaults to all. */
  readonly type?: string;
  /** Writes this plugin's own versions of its records, in place of the winners. */
  readonly plugin?: LoadedPlugin;
  /** Serializes the text that is not plain ASCII, and conditions. It must return one line. */
  readonly stringify?: (value: unknown) => string;
}

export interface JsonLines {
  /** Whole lines in UTF-8. */
  readonly bytes: Uint8Array;
  readonly recordCount: number;
}

/** JSON is up to ten times the size of compressed input. */
const STREAM_LIMITS = { jobBytes: 512 * 1024, lookahead: 4 };
const encoder = new TextEncoder();

/**
 * Yields the winners of `order` as JSON Lines, in load order. Each line has the members of `show --json`. Memory is
 * bounded, since only a few chunks are written ahead of the consumer.
 */
export function streamJsonLines(
  order: LoadOrder,
  options: JsonLinesOptions = {},
): AsyncGenerator<JsonLines, void, undefined> {
  const signatures = options.type === undefined ? undefined : [signatureOf(options.type)];
  const selections = options.plugin
    ? [{ plugin: options.plugin, rows: options.plugin.index.selectRows(signatures) }]
    : order.selectWinners(signatures);
  return streamSelections(order, selections, options);
}

async function* streamSelections(
  order: LoadOrder,
  selections: readonly PluginRows[],
  options: JsonLinesOptions,
): AsyncGenerator<JsonLines, void, undefined> {
  const { stringify = JSON.stringify, signal } = options;
  const work = selections.map((selection) => createWork(order, selection, stringify));
  for await (const job of streamBatches(createJsonRequest(), work, options, STREAM_LIMITS)) {
    const parts = job.parts.map(({ fileIndex, start, end }) => ({
      ...selections[fileIndex],
      rows: selections[fileIndex].rows.subarray(start, end),
    }));
    const { recordCount } = job.output;
    yield { bytes: completeText(order, job, parts, stringify), recordCount };
    const remaining = skipRows(parts, recordCount);
    if (remaining.length > 0) yield* streamSelections(order, remaining, { stringify, signal, threads: 1 });
  }
}

function skipRows(parts: readonly PluginRows[], rowCount: number): PluginRows[] {
  return parts.flatMap(({ plugin, rows }) => {
    const remaining = rows.subarray(Math.max(rowCount, 0));
    rowCount -= rows.length;
    return remaining.length > 0 ? [{ plugin, rows: remaining }] : [];
  });
}

function completeText(
  order: LoadOrder,
  { output, errors }: FinishedJob<JsonOutput>,
  parts: readonly PluginRows[],
  stringify: (value: unknown) => string,
): Uint8Array {
  const starts = new Uint32Array(parts.length + 1);
  parts.forEach(({ rows }, index) => (starts[index + 1] = starts[index] + rows.length));
  const problems = new Map(
    parts
      .flatMap(({ plugin }, index) =>
        errors[index].flatMap((batchErrors) => toProblems(batchErrors, plugin.file.source.file)),
      )
      // A malformed subrecord is listed in `undecoded` instead.
      .filter(({ code }) => code !== "subrecord-malformed")
      .map((problem) => [`${problem.byteOffset} ${problem.file}`, problem]),
  );
  return fillPlaceholders(output, {
    stringify,
    getRecord(index) {
      const partIndex = findRangeIndex(starts, index);
      return parts[partIndex].plugin.recordAt(parts[partIndex].rows[index - starts[partIndex]]);
    },
    listPlugins: (record) => order.versions(record).map(({ plugin }) => plugin.name),
    findProblem: ({ byteOffset, plugin }) => problems.get(`${byteOffset} ${plugin.file.source.file}`),
  });
}

function createWork(
  order: LoadOrder,
  { plugin, rows }: PluginRows,
  stringify: (value: unknown) => string,
): FileWork<JsonPartInput> {
  const { file, fixup } = plugin;
  const owners = [...fixup.owners, { name: ENGINE_OWNER, base: 0, objectMask: FULL_OBJECT_MASK }];
  return {
    file,
    rows,
    createInput: (start, end) => ({
      isLocalized: file.header.isLocalized,
      masterCount: fixup.masterCount,
      hardCodedMask: fixup.hardCodedMask,
      owners: encodeOwners(owners, stringify),
      records: describeRecords(order, plugin, rows.subarray(start, end)),
    }),
  };
}

function encodeOwners(
  owners: readonly { name: string; base: number; objectMask: number }[],
  stringify: (value: unknown) => string,
): Uint8Array {
  const names = owners.map(({ name }) => encoder.encode(stringify(name).slice(1, -1)));
  const rowCount = owners.length * JsonOwnerWord.Count;
  const bytes = new Uint8Array(names.reduce((sum, { length }) => sum + length, rowCount * 4));
  const words = new Uint32Array(bytes.buffer, 0, rowCount);
  let nameOffset = words.byteLength;
  names.forEach((name, index) => {
    words[index * JsonOwnerWord.Count + JsonOwnerWord.Base] = owners[index].base;
    words[index * JsonOwnerWord.Count + JsonOwnerWord.ObjectMask] = owners[index].objectMask;
    words[index * JsonOwnerWord.Count + JsonOwnerWord.NameOffset] = nameOffset;
    words[index * JsonOwnerWord.Count + JsonOwnerWord.NameLength] = name.length;
    bytes.set(name, nameOffset);
    nameOffset += name.length;
  });
  return bytes;
}

function describeRecords(order: LoadOrder, plugin: LoadedPlugin, rows: Uint32Array): Uint32Array {
  const { index, ids } = plugin;
  const words = new Uint32Array(rows.length * JsonRecordWord.Count);
  for (let position = 0, first = 0; position < rows.length; position++, first += JsonRecordWord.Count) {
    const row = rows[position];
    const parentRow = index.parentOf(row);
    words[first + JsonRecordWord.LoadOrderFormId] = order.formIdOf(ids[row]) ?? 0;
    words[first + JsonRecordWord.ParentFormId] = parentRow === NO_ROW ? 0 : index.formIds[parentRow];
    words[first + JsonRecordWord.Flags] =
      (parentRow === NO_ROW ? 0 : JsonRecordFlag.HasParent) |
      (order.isOnlyVersion(plugin, row) ? JsonRecordFlag.IsOnlyVersion : 0);
  }
  return words;
}
