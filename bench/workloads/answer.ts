/**
 * A record count and a sum, modulo 2^32, of the values that were read. Neither depends on the order of the records.
 * mutagen/Benchmark/Answer.cs computes the same.
 */
export interface Answer {
  recordCount: number;
  checksum: number;
}

/** The arguments of a workload. Each workload imports tes5 and opens the files itself, so that both are timed. */
export interface WorkloadInput {
  /** The path of a Data directory, and of its Skyrim.esm. */
  data: string;
  master: string;
  /** The path of a plugins.txt. Without it, the load order has only `master`. */
  plugins?: string;
  /** The form key that the workload looks up, if it has one. */
  key?: string;
}

export const createAnswer = (recordCount: number, sum: number): Answer => ({ recordCount, checksum: sum >>> 0 });

export const hashText = (text: unknown): number =>
  typeof text === "string" && text !== "" ? text.length * text.charCodeAt(text.length - 1) : 0;

/** Mutagen has form keys instead of FormIDs, so answers use only the object ID. */
export const getObjectId = (formId: number | null | undefined): number => (formId ?? 0) & 0xffffff;
