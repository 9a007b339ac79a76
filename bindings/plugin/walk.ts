// Indexes a file by streaming it through a fixed window in the core's memory, and keeps only the resulting rows.
// Copying the whole file into that memory would take three times as long, in page faults alone.

import { CellGroupMode, WALK_STATE_BYTES, WINDOW_BYTES, WINDOW_ROWS } from "../../assembly/container/layout.js";
import { GroupWord, HEADER_BYTES, RecordColumn, RunWord, WalkWord } from "../../assembly/container/layout.js";
import { acquireArena } from "../wasm/index.js";
import type { ByteSource, Chunk, Problem, SyncByteSource } from "../io/index.js";
import { readChunksSync } from "./batch.js";
import { Columns } from "./columns.js";
import { takeParseErrors } from "./parse-errors.js";
import type { PluginHeader } from "./header.js";
import { ProblemList } from "./problem-list.js";
import { RecordIndex } from "./record-index.js";

const STATE_WORDS = WALK_STATE_BYTES / 4;
/** Slightly more than the share of a master's records that are outside its cell groups. */
const SHARE_OUTSIDE_CELL_GROUPS = 0.2;

export interface WalkResult {
  readonly index: RecordIndex;
  readonly problems: readonly Problem[];
  readonly hasSkippedGroups: boolean;
}

class Walk {
  readonly #state = new Uint32Array(STATE_WORDS);
  readonly #records: Columns;
  readonly #runWords: Columns;
  readonly #groupWords: Columns;
  readonly #problems: ProblemList;

  constructor(
    private readonly source: ByteSource,
    private readonly header: PluginHeader,
    private readonly mode: CellGroupMode,
  ) {
    // The header's count is only a hint: it can be wrong, and it includes groups.
    const maxCount = Math.min(header.declaredCount, Math.floor(source.size / HEADER_BYTES));
    const expectedCount = mode === CellGroupMode.Skip ? Math.ceil(maxCount * SHARE_OUTSIDE_CELL_GROUPS) : maxCount;
    this.#records = new Columns(RecordColumn.Count, expectedCount);
    this.#runWords = new Columns(1, expectedCount);
    this.#groupWords = new Columns(1, expectedCount);
    this.#problems = new ProblemList(source.file);
  }

  /** The file offset of the next header. */
  get position(): number {
    return this.#state[WalkWord.Position];
  }

  /** Returns the boundaries of the windows from the one that contains `position` to the end of the file. */
  listWindowBoundaries(): number[] {
    const { position, source } = this;
    const boundaries: number[] = [];
    for (let start = position - (position % WINDOW_BYTES); start < source.size; start += WINDOW_BYTES)
      boundaries.push(start);
    boundaries.push(source.size);
    return boundaries;
  }

  /** Indexes `chunks` synchronously, then copies all state out of the core so that other operations can use it. */
  indexChunks(chunks: Iterable<Chunk>): void {
    const { source, header, mode } = this;
    const core = acquireArena();
    const window = core.allocateForFile(0, WINDOW_BYTES, WALK_STATE_BYTES);
    const records = core.allocate(WINDOW_ROWS * RecordColumn.Count * 4);
    const runs = core.allocate(WINDOW_ROWS * RunWord.Count * 4);
    const groups = core.allocate(WINDOW_ROWS * GroupWord.Count * 4);
    const { exports, bytes, words } = core;
    const state = core.getWords(window - WALK_STATE_BYTES, STATE_WORDS);

    state.set(this.#state);
    for (const chunk of chunks) {
      const { byteOffset, byteLength } = chunk;
      if (state[WalkWord.Position] >= byteOffset + byteLength) continue;
      chunk.copyTo(bytes, window);
      exports.walkWindow(window, byteOffset, byteLength, header.byteLength, source.size, mode, records, runs, groups);
      this.#problems.addParseErrors(takeParseErrors(core));

      const isLast = state[WalkWord.Position] === source.size;
      this.#records.extend(state[WalkWord.Records], words, records >>> 2, WINDOW_ROWS, isLast);
      this.#runWords.extend(state[WalkWord.Runs] * RunWord.Count, words, runs >>> 2, 0, isLast);
      this.#groupWords.extend(state[WalkWord.Groups] * GroupWord.Count, words, groups >>> 2, 0, isLast);
    }
    this.#state.set(state);
  }

  finish(): WalkResult {
    const index = new RecordIndex(
      this.#records.getColumn(RecordColumn.FormId),
      this.#records.getColumn(RecordColumn.Offset),
      this.#runWords.getColumn(0),
      this.#groupWords.getColumn(0),
    );
    const hasSkippedGroups = this.#state[WalkWord.SkippedGroups] > 0;

    // A low count is the only evidence of a file that was truncated between two top groups.
    const { declaredCount } = this.header;
    const actualCount = index.count + index.groupCount;
    if (actualCount < declaredCount && !hasSkippedGroups && this.#problems.all.length === 0) {
      const { file, size } = this.source;
      const message = `The header declares ${declaredCount} records and groups, but the file has ${actualCount}. The file may be truncated.`;
      this.#problems.add({ code: "records-missing", severity: "warning", file, byteOffset: size, message });
    }
    return { index, problems: this.#problems.all, hasSkippedGroups };
  }
}

export async function walkPlugin(
  source: ByteSource,
  header: PluginHeader,
  mode: CellGroupMode,
  signal?: AbortSignal,
): Promise<WalkResult> {
  const walk = new Walk(source, header, mode);
  while (walk.position < source.size) {
    const chunks = source.readChunks(walk.listWindowBoundaries());
    if (Symbol.iterator in chunks) walk.indexChunks(chunks);
    else {
      for await (const chunk of chunks) {
        signal?.throwIfAborted();
        walk.indexChunks([chunk]);
        // A stream cannot seek, so a new one starts after a skipped group.
        if (walk.position >= chunk.byteOffset + chunk.byteLength + WINDOW_BYTES) break;
      }
    }
  }
  return walk.finish();
}

export function walkPluginSync(source: SyncByteSource, header: PluginHeader, mode: CellGroupMode): WalkResult {
  const walk = new Walk(source, header, mode);
  walk.indexChunks(readChunksSync(source, walk.listWindowBoundaries()));
  return walk.finish();
}
