// Runs a column query over records of one or many plugins.

import { createDecodeWork, type DecodeOutput } from "../decode/index.js";
import { findRangeIndex, type FormKey } from "../formid/index.js";
import type { Problem } from "../io/index.js";
import {
  type FileWork,
  type FinishedJob,
  ProblemList,
  type RecordIndex,
  runBatches,
  runBatchesSync,
  type WorkOptions,
} from "../plugin/index.js";
import { assembleColumn } from "./assemble-columns.js";
import type { BuilderResult, ColumnSource } from "./builder-result.js";
import type { ColumnType } from "./column-type.js";
import type { Column, TextColumn } from "./column.js";
import { countRows, HEADER_COLUMNS, type RecordSelection } from "./header-columns.js";
import { type ColumnQuery, getEditorIdQuery } from "./query.js";
import { Table } from "./table.js";

export interface TableSource<Row> extends ColumnSource {
  getRecord(index: RecordIndex, row: number): Row;
}

/** The records to read, in the order of the table's rows. */
export interface TableInput<Row> {
  readonly selections: readonly RecordSelection<TableSource<Row>>[];
  getKey(id: number): FormKey;
}

type AnyTable<Row> = Table<Record<string, Column>, Row>;

/** On all cores, if there is enough to read. */
export async function readTable<Row>(
  query: ColumnQuery,
  input: TableInput<Row>,
  options?: WorkOptions,
): Promise<AnyTable<Row>> {
  return createTable(query, input, await runBatches(query.request, listWork(query, input), options));
}

/** On this thread. */
export function readTableSync<Row>(query: ColumnQuery, input: TableInput<Row>): AnyTable<Row> {
  return createTable(query, input, runBatchesSync(query.request, listWork(query, input)));
}

/** Reads the editor ID of each selected record, whatever its type, on this thread. */
export function readEditorIds<Row>(selections: TableInput<Row>["selections"]): TextColumn<string> {
  const table = readTableSync(getEditorIdQuery(), { selections, getKey: String });
  return table.getColumn("editorId") as TextColumn<string>;
}

function listWork<Row>({ builderIndices }: ColumnQuery, { selections }: TableInput<Row>): FileWork<boolean>[] {
  return builderIndices.size > 0
    ? selections.map(({ source, index, rows }) => createDecodeWork(source.file, rows, index))
    : [];
}

function createTable<Row>(
  query: ColumnQuery,
  input: TableInput<Row>,
  jobs: readonly FinishedJob<DecodeOutput>[],
): AnyTable<Row> {
  const { selections } = input;
  const jobSources = jobs.map(({ parts }) => parts.map(({ fileIndex }) => selections[fileIndex].source));
  const getResult = (type: ColumnType): BuilderResult =>
    jobs.map(({ output }, job) => ({ output: output[query.builderIndices.get(type)!], sources: jobSources[job] }));
  const columns = new Map<string, Column>();
  for (const [path, type] of query.columnTypes) {
    columns.set(path, type ? assembleColumn(type, getResult) : HEADER_COLUMNS[path](selections, query.signatures));
  }

  const firstRows = new Uint32Array(selections.length + 1);
  selections.forEach(({ rows }, index) => (firstRows[index + 1] = firstRows[index] + rows.length));
  function getRecord(row: number): Row {
    const position = findRangeIndex(firstRows, row);
    const { source, index, rows } = selections[position];
    return source.getRecord(index, rows[row - firstRows[position]]);
  }
  return new Table(countRows(selections), columns, listProblems(jobs, jobSources), { getKey: input.getKey, getRecord });
}

function listProblems(
  jobs: readonly FinishedJob<unknown>[],
  jobSources: readonly (readonly ColumnSource[])[],
): Problem[] {
  const lists = new Map<ColumnSource, ProblemList>();
  jobs.forEach(({ errors }, job) =>
    jobSources[job].forEach((source, part) => {
      for (const batchErrors of errors[part]) {
        lists.getOrInsertComputed(source, () => new ProblemList(source.file.source.file)).addParseErrors(batchErrors);
      }
    }),
  );
  return [...lists.values()].flatMap(({ all }) => all);
}
