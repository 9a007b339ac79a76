import {
  type AnyTable,
  type CsvOptions,
  listColumnPaths,
  type RecordType,
  tableToCsv,
  tableToJson,
  Tes5Error,
} from "tes5";
import { formatCount } from "../../../presentation/index.js";
import { openSource } from "../../input/open-source.js";
import { normalizeRecordType } from "../../input/record-type.js";
import type { OutputOptions } from "../../options/output.js";
import type { SourceOptions } from "../../options/source.js";
import { type Chunks, writeOutputFile } from "../../output/write-files.js";
import { escapeText } from "../../terminal/escape.js";
import { toJsonChunks } from "../../terminal/json.js";
import { printChunks, printDiagnostic } from "../../terminal/output.js";

export interface TableOptions extends SourceOptions, OutputOptions, CsvOptions {
  readonly fields?: readonly string[];
  readonly format: "csv" | "json" | "arrow";
}

/** The first column of every table. Exported data has it as `key`. */
const KEY_PATH = "formId";

async function formatTable(table: AnyTable, { format, separator, out }: TableOptions): Promise<Chunks> {
  if (format === "arrow") return [(await import("./arrow.js")).encodeArrowFile(table)];
  if (format === "json") return toJsonChunks(tableToJson(table));
  return tableToCsv(table, { separator, escapeText: out === undefined ? escapeText : undefined });
}

export async function runTable(source: string, typeNames: readonly string[], options: TableOptions): Promise<void> {
  const { fields, format, out: outputPath } = options;
  const types = typeNames.map(normalizeRecordType) as RecordType[];
  if (!fields?.length) {
    const available = listColumnPaths(types).filter((path) => path !== KEY_PATH);
    throw new Tes5Error(
      "bad-argument",
      `Expected --fields with some of the fields of ${types.join(", ")}: ${available.join(", ")}.`,
    );
  }
  if (format === "arrow" && outputPath === undefined && process.stdout.isTTY) {
    throw new Tes5Error("bad-argument", "An Arrow file is binary. Expected --out with its path.");
  }

  const order = await openSource(source, options);
  const paths = [KEY_PATH, ...fields.filter((path) => path !== "key")] as never[];
  const table = await (order.subject ?? order).readColumns(types, paths);
  const chunks = await formatTable(table, options);
  if (outputPath === undefined) return printChunks(chunks);
  await writeOutputFile({ path: outputPath, chunks }, "table", order, options);
  printDiagnostic(`Wrote ${formatCount(table.rowCount, "row")} to ${outputPath}.`);
}
