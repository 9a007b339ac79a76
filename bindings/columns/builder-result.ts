// What one builder collected in all jobs, and the joining of its buffers.

import { Validity } from "../../assembly/decode/output-layout.js";
import type { PluginStrings } from "../assets/index.js";
import type { BuilderOutput } from "../decode/index.js";
import type { CodePage } from "../io/index.js";
import type { PluginFile } from "../plugin/index.js";
import type { Presence } from "./column.js";

/** A plugin, as columns need it. */
export interface ColumnSource {
  readonly file: PluginFile;
  readonly codePage: CodePage | undefined;
  readonly strings: PluginStrings | undefined;
  /** Replaces FormIDs as the file stores them with the IDs that columns hold, and returns the same array. */
  remapInPlace(fileFormIds: Uint32Array): Uint32Array;
  /** The signature of the record that a FormID of this file names, if that is loaded. */
  getSignature(fileFormId: number): number | undefined;
}

/** For each job in order, the builder's output and the source of each of the job's parts. */
export type BuilderResult = readonly { readonly output: BuilderOutput; readonly sources: readonly ColumnSource[] }[];

/** Consecutive values of a column that come from one plugin. */
export interface Segment {
  readonly source: ColumnSource;
  readonly start: number;
  end: number;
}

export function listSegments(result: BuilderResult): Segment[] {
  const segments: Segment[] = [];
  let jobStart = 0;
  for (const { output, sources } of result) {
    sources.forEach((source, part) => {
      const last = segments.at(-1);
      const start = last?.end ?? 0;
      const end = jobStart + output.partEnds[part];
      if (last?.source === source) last.end = end;
      else if (end > start) segments.push({ source, start, end });
    });
    jobStart += output.length;
  }
  return segments;
}

export function toWords({ buffer, byteOffset, length }: Uint8Array): Uint32Array {
  return new Uint32Array(buffer, byteOffset, length >>> 2);
}

/** Each of `parts` must have its buffer to itself, since a single part is not copied. */
export function joinBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  if (parts.length === 1) return parts[0] as Uint8Array<ArrayBuffer>;
  const joined = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((offset, part) => (joined.set(part, offset), offset + part.length), 0);
  return joined;
}

export function joinValues(result: BuilderResult): ArrayBuffer {
  return joinBytes(result.map(({ output }) => output.values)).buffer;
}

export function joinPresence(result: BuilderResult): Presence {
  const length = result.reduce((sum, { output }) => sum + output.length, 0);
  if (result.every(({ output }) => !output.validity)) return { length, isPresent: undefined };
  const parts = result.map(({ output }) => output.validity ?? new Uint8Array(output.length).fill(Validity.Valid));
  return { length, isPresent: joinBytes(parts) };
}

/** Arrow's offsets, which start with 0, from the ends that each job counted from its own start. */
export function joinOffsets(result: BuilderResult): Uint32Array {
  const offsets = new Uint32Array(result.reduce((sum, { output }) => sum + output.length, 1));
  let last = 0;
  for (const { output } of result) {
    const ends = toWords(output.values);
    const base = offsets[last];
    if (base === 0) offsets.set(ends, last + 1);
    else for (let index = 0; index < ends.length; index++) offsets[last + 1 + index] = base + ends[index];
    last += ends.length;
  }
  return offsets;
}
