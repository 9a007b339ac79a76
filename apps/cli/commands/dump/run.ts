import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type LoadOrder, RECORD_TYPES, signatureOf, signatureText, streamJsonLines, Tes5Error } from "tes5";
import { formatCount } from "../../../presentation/index.js";
import { openSource } from "../../input/open-source.js";
import { isDirectory } from "../../input/paths.js";
import { normalizeRecordType } from "../../input/record-type.js";
import type { SourceOptions } from "../../options/source.js";
import { isEarlierOutput } from "../../output/overwrite-rules.js";
import { writeOutputFiles } from "../../output/write-files.js";
import { toJson } from "../../terminal/json.js";
import { printChunks, printDiagnostic } from "../../terminal/output.js";

export interface DumpOptions extends SourceOptions {
  readonly type?: readonly string[];
  readonly outdir?: string;
  readonly force?: boolean;
}

/** Windows file names are case-insensitive, and COM1 or LPT1 names a device with any extension. */
const SAFE_FILE_STEM = /^(?!COM\d|LPT\d)[A-Z0-9_]{4}$/;
const OUTPUT_FILE_NAME = /^([A-Z0-9_]{4}|hex-[0-9a-f]{8})\.jsonl$/;

/** `type` is four untrusted bytes, such as "../a". It is hex-encoded unless it is safe as a file name. */
function getFileName(type: string): string {
  return `${SAFE_FILE_STEM.test(type) ? type : `hex-${Buffer.from(type, "latin1").toString("hex")}`}.jsonl`;
}

/** The types that have a record in the source plugin or, for any other source, in any plugin. */
function listPresentTypes({ subject, plugins }: LoadOrder): string[] {
  const signatures = (subject ? [subject] : plugins).flatMap((plugin) =>
    plugin.missing ? [] : [...plugin.index.typeCounts().keys()],
  );
  return Array.from(new Set(signatures), signatureText);
}

/** Accepts the types of the schema and any other type that a plugin contains. */
function parseRecordType(text: string, { plugins }: LoadOrder): string {
  const type = normalizeRecordType(text);
  const isPresent = (): boolean =>
    plugins.some((plugin) => !plugin.missing && plugin.index.typeCounts().has(signatureOf(type)));
  if (type.length === 4 && ((RECORD_TYPES as readonly string[]).includes(type) || isPresent())) return type;
  throw new Tes5Error("bad-argument", `Unknown record type "${text}". Expected signatures, as in --type DIAL,INFO.`);
}

export async function runDump(source: string, options: DumpOptions): Promise<void> {
  const order = await openSource(source, options);
  const types = options.type && [...new Set(options.type.map((text) => parseRecordType(text, order)))];
  let recordCount = 0;

  /** The source plugin's own version of each of its records or, for any other source, the winners. */
  async function* streamRecords(type: string | undefined): AsyncGenerator<Uint8Array> {
    for await (const lines of streamJsonLines(order, {
      type,
      plugin: order.subject,
      stringify: (value) => toJson(value, 0),
    })) {
      recordCount += lines.recordCount;
      yield lines.bytes;
    }
  }

  const { outdir: directory } = options;
  if (directory === undefined) {
    for (const type of types ?? [undefined]) await printChunks(streamRecords(type));
    return;
  }

  const files = listPresentTypes(order)
    .filter((type) => types?.includes(type) ?? true)
    .map((type) => ({ path: join(directory, getFileName(type)), chunks: streamRecords(type) }));
  const obsoletePaths = (isDirectory(directory) ? readdirSync(directory) : [])
    .filter((name) => OUTPUT_FILE_NAME.test(name))
    .map((name) => join(directory, name))
    .filter((path) => !files.some((file) => file.path === path) && isEarlierOutput(path, "dump"));
  await writeOutputFiles(files, obsoletePaths, "dump", order, options);
  const removal =
    obsoletePaths.length > 0 ? `, and removed ${formatCount(obsoletePaths.length, "file")} of an earlier dump` : "";
  printDiagnostic(
    `Wrote ${formatCount(recordCount, "record")} to ${formatCount(files.length, "file")} in ${directory}${removal}.`,
  );
}
