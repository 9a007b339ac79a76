import { CellGroupMode, isCellType } from "../../assembly/container/layout.js";
import {
  type ByteSource,
  type CodePage,
  isSmallSource,
  type Problem,
  type SyncByteSource,
  toSyncByteSource,
  unwrapProblem,
  withPooledCopy,
} from "../io/index.js";
import { BodyReader, type RecordBody } from "./body.js";
import type { ParseErrors } from "./parse-errors.js";
import { type PluginHeader, readHeader } from "./header.js";
import { ProblemList } from "./problem-list.js";
import type { RecordIndex } from "./record-index.js";
import { SharedResult } from "./shared-result.js";
import { walkPlugin, walkPluginSync, type WalkResult } from "./walk.js";

/**
 * One plugin file: its header, its record index, and its record bodies, which are read on demand.
 *
 * A large file is opened without its cell groups, which are nine tenths of a master. It then has two indexes, whose
 * rows differ, so a row is meaningful only together with its index. Users see only rows of the complete one.
 */
export class PluginFile {
  readonly name: string;
  /** The index that was built on opening. It has every record that is not of a cell type. */
  readonly initialIndex: RecordIndex;
  readonly #problems: ProblemList;
  #completeIndex: RecordIndex | undefined;
  #pendingIndex: SharedResult<RecordIndex> | undefined;
  #bodyReaders: Map<RecordIndex, BodyReader> | undefined;

  constructor(
    readonly source: SyncByteSource,
    readonly header: PluginHeader,
    walk: WalkResult,
  ) {
    this.name = source.name;
    this.initialIndex = walk.index;
    this.#problems = new ProblemList(source.file);
    if (!walk.hasSkippedGroups) this.#setCompleteIndex(walk);
  }

  get isFullyIndexed(): boolean {
    return this.#completeIndex !== undefined;
  }

  /** The complete index. Throws a `Tes5Error` if it has yet to be built and the file cannot be read. */
  get index(): RecordIndex {
    return (
      this.#completeIndex ??
      this.#setCompleteIndex(walkPluginSync(this.source, this.header, CellGroupMode.IndexSkipped))
    );
  }

  /** Builds the complete index from a stream, which for a Blob is several times faster than `index`. */
  async loadIndex(signal?: AbortSignal): Promise<void> {
    if (this.#completeIndex) return;
    const buildIndex = async (): Promise<RecordIndex> =>
      this.#setCompleteIndex(await walkPlugin(this.source, this.header, CellGroupMode.IndexSkipped, signal));
    await (this.#pendingIndex ??= new SharedResult()).get(buildIndex, signal);
  }

  /** Returns an index that has every record with one of `signatures`, by default every record. */
  getIndex(signatures?: readonly number[]): RecordIndex {
    return this.#completeIndex ?? (needsCellGroups(signatures) ? this.index : this.initialIndex);
  }

  /** Builds the complete index, and returns the problems found so far. Reading a damaged body adds to them. */
  get problems(): readonly Problem[] {
    try {
      void this.index;
    } catch (error) {
      this.#problems.add(unwrapProblem(error));
    }
    return this.#problems.all;
  }

  /** Like `problems`, but does not build the complete index. */
  get knownProblems(): readonly Problem[] {
    return this.#problems.all;
  }

  reportProblem(problem: Problem): void {
    this.#problems.add(problem);
  }

  reportParseErrors(errors: ParseErrors | undefined): void {
    this.#problems.addParseErrors(errors);
  }

  /** Reads the body at `row`. Cheap near a recently read record. A compressed record is inflated on every call. */
  readBody(row: number, index = this.index): RecordBody {
    const readers = (this.#bodyReaders ??= new Map<RecordIndex, BodyReader>());
    const reader = readers.get(index) ?? readers.getOrInsert(index, new BodyReader(this.source, index, this.#problems));
    return reader.read(row);
  }

  #setCompleteIndex({ index, problems }: WalkResult): RecordIndex {
    for (const problem of problems) this.#problems.add(problem);
    return (this.#completeIndex ??= index);
  }
}

/** Whether records with one of `signatures`, by default any, can be in the cell groups. */
export function needsCellGroups(signatures: readonly number[] | undefined): boolean {
  return signatures?.some(isCellType) ?? true;
}

async function walkOnOpening(source: ByteSource, header: PluginHeader): Promise<WalkResult> {
  if (!isSmallSource(source)) {
    const walk = await walkPlugin(source, header, CellGroupMode.Skip);
    // In a damaged file, the size of a cell group cannot be trusted.
    if (walk.problems.length === 0) return walk;
  }
  return walkPlugin(source, header, CellGroupMode.Index);
}

/** Throws a `Tes5Error` if `input` is not a Skyrim plugin. Damage after the header is reported in `problems`. */
export async function readPluginFile(input: ByteSource, codePage?: CodePage): Promise<PluginFile> {
  // A small file is buffered with one read. A large file is buffered, if necessary, only after header validation.
  const bufferedSource = isSmallSource(input) ? await toSyncByteSource(input) : undefined;
  const header = await readHeader(bufferedSource ?? input, codePage);
  const source = bufferedSource ?? (await toSyncByteSource(input));
  return new PluginFile(source, header, await walkOnOpening(source, header));
}

/**
 * Like `readPluginFile`, but does not keep a small file in memory. With thousands of plugins, allocating those buffers
 * would dominate the load time.
 */
export function readPluginFileUnbuffered(input: ByteSource, codePage?: CodePage): Promise<PluginFile> {
  if (!isSmallSource(input) || !input.readSync) return readPluginFile(input, codePage);
  return withPooledCopy(input, async (copy) => {
    const header = await readHeader(copy, codePage);
    return new PluginFile(input as SyncByteSource, header, await walkOnOpening(copy, header));
  });
}
