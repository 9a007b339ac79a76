import { openPlugin, type Problem, RecordFlag, type WorkOptions } from "tes5/scan";
import { summarizePlugin } from "../../../presentation/index.js";
import { getFileSize } from "../../input/paths.js";

/** The result for one file, and one element of the `--json` output. */
export interface ScanResult {
  readonly file: string;
  readonly bytes: number;
  /** Null if the file could not be opened. All counts are then 0. */
  readonly version: number | null;
  readonly flags: readonly string[];
  readonly masters: readonly string[];
  readonly records: number;
  readonly groups: number;
  readonly compressed: number;
  readonly types: Readonly<Record<string, number>>;
  readonly subrecords?: number;
  readonly payloadBytes?: number;
  readonly threads?: number;
  readonly problems: readonly Problem[];
  readonly ms: number;
}

function countCompressedRecords(recordFlags: Uint32Array): number {
  let count = 0;
  for (let row = 0; row < recordFlags.length; row++) if (recordFlags[row] & RecordFlag.Compressed) count++;
  return count;
}

/** Indexes `file` and, if `deepScanOptions` is given, also checks the contents of its records. */
export async function scanFile(file: string, deepScanOptions: WorkOptions | undefined): Promise<ScanResult> {
  const startTime = performance.now();
  const plugin = await openPlugin(file);
  const deepScan = deepScanOptions && (await plugin.deepScan(deepScanOptions));
  const ms = Math.round((performance.now() - startTime) * 100) / 100;

  const { header, index } = plugin;
  const { byteLength, flags, recordCount, typeCounts } = summarizePlugin(plugin);
  return {
    file,
    bytes: byteLength,
    version: header.version,
    flags,
    masters: header.masters,
    records: recordCount,
    groups: index.groupCount,
    compressed: countCompressedRecords(index.flags),
    types: Object.fromEntries(typeCounts),
    ...deepScan,
    problems: plugin.problems,
    ms,
  };
}

/** Returns the result for a `file` that could not be opened because of `problem`. */
export function createFailedResult(file: string, problem: Problem, isDeep = false): ScanResult {
  const counts = { records: 0, groups: 0, compressed: 0, types: {}, ...(isDeep && { subrecords: 0, payloadBytes: 0 }) };
  const bytes = getFileSize(file);
  return { file, bytes, version: null, flags: [], masters: [], ...counts, problems: [problem], ms: 0 };
}
