// A WebAssembly instance that one evaluator owns. Any call into it may grow memory, which detaches existing views.

import {
  CaseWord,
  ColumnWord,
  FUNCTION_COUNT,
  LANES_PER_VECTOR,
  NO_SPEAKER,
  QueryWord,
  TraceWord,
} from "../../assembly/conditions/layout.js";
import { compileCore, instantiateCore } from "../wasm/index.js";
import { BINARY } from "./generated/binary.js";
import type { Exports } from "./generated/exports.js";
import type { Interval, IntervalColumn, SpeakerSelector } from "./column.js";

/** One condition, as the core evaluated it. */
export interface TracedCondition {
  readonly query: number;
  readonly comparand: number;
  /** The `Outcome` bits that pass. */
  readonly accepted: number;
  readonly endsGroup: boolean;
  /** The index of the column case that selects the speaker, or -1 for the default range. */
  readonly caseIndex: number;
  readonly verdict: number;
}

/** Bit masks by speaker index: verdict `yes`, and verdict `yes` or `maybe`. The counts cover one selector. */
export interface SpeakerMasks {
  readonly mustPass: Uint32Array;
  readonly mayPass: Uint32Array;
  readonly mustPassCount: number;
  readonly mayPassCount: number;
}

/** The input of `compileLists` in assembly/conditions/program.ts. */
export interface ListBatch {
  readonly conditions: Uint32Array;
  readonly offsets: Uint32Array;
  readonly quests: ArrayLike<number>;
  /** The compiler adds flags to it. */
  readonly flags: Uint8Array;
}

let compiledModule: WebAssembly.Module | undefined;

function writeRange(floats: Float32Array, offset: number, { low, high, excluded }: Interval): void {
  floats[offset] = excluded ?? low;
  floats[offset + 1] = excluded === undefined ? high : NaN;
}

export class EvaluatorCore {
  readonly #exports = instantiateCore<Exports>((compiledModule ??= compileCore(BINARY)));
  #maskWords = 0;
  /** Empty when the view must be recreated. Growing memory detaches it, which also makes it empty. */
  #queryTable: Int32Array = new Int32Array();
  listCount = 0;

  /** `functionFlags` has `FunctionFlag` bits for each function index. */
  constructor(functionFlags: Uint8Array) {
    const table = this.#exports.getFunctionFlagTable() >>> 0;
    new Uint8Array(this.#exports.memory.buffer, table, FUNCTION_COUNT).set(functionFlags);
  }

  /** Adds the lists of `batch`, and returns the union of their flags. */
  compile({ conditions, offsets, quests, flags }: ListBatch): number {
    const listCount = flags.length;
    const questsIndex = conditions.length + offsets.length;
    const conditionsAddress = this.#exports.reserveExchange((questsIndex + listCount) * 4 + listCount) >>> 0;
    const flagsAddress = conditionsAddress + (questsIndex + listCount) * 4;
    const words = this.#createWordView(conditionsAddress, questsIndex + listCount);
    words.set(conditions);
    words.set(offsets, conditions.length);
    words.set(quests, questsIndex);
    new Uint8Array(words.buffer).set(flags, flagsAddress);
    const allFlags = this.#exports.compileLists(
      conditionsAddress,
      conditionsAddress + conditions.byteLength,
      conditionsAddress + questsIndex * 4,
      flagsAddress,
      listCount,
    );
    flags.set(new Uint8Array(this.#exports.memory.buffer, flagsAddress, listCount));
    this.listCount += listCount;
    this.#queryTable = new Int32Array();
    return allFlags;
  }

  get queryCount(): number {
    return this.#exports.getQueryCount();
  }

  /** Rows of `QueryWord`. The view is valid until the next call into the core. */
  get queryTable(): Int32Array {
    if (this.#queryTable.length === 0) {
      this.#queryTable = this.#createWordView(this.#exports.getQueryTable(), this.queryCount * QueryWord.Count);
    }
    return this.#queryTable;
  }

  /** Copies the columns of `queries` into the core. `columns` is indexed by query. */
  setColumns(queries: readonly number[], columns: readonly IntervalColumn[]): void {
    let length = queries.length * ColumnWord.Count;
    for (const query of queries) length += columns[query].cases.length * CaseWord.Count;
    const address = this.#exports.reserveExchange(length * 4);
    const words = this.#createWordView(address, length);
    const floats = new Float32Array(words.buffer, words.byteOffset, length);
    let offset = 0;
    for (const query of queries) {
      const { defaultRange, cases } = columns[query];
      words[offset + ColumnWord.Query] = query;
      words[offset + ColumnWord.CaseCount] = cases.length;
      writeRange(floats, offset + ColumnWord.Low, defaultRange);
      offset += ColumnWord.Count;
      for (let index = 0; index < cases.length; index++, offset += CaseWord.Count) {
        const { selector, range } = cases[index];
        words[offset + CaseWord.Selector] = selector;
        writeRange(floats, offset + CaseWord.Low, range);
      }
    }
    this.#exports.setColumns(address, queries.length);
  }

  /** Copies the members of `changedGroups` into the core, or of all `groups` if the masks must grow. */
  setGroups(groups: readonly (readonly number[])[], changedGroups: Iterable<number>, speakerCount: number): void {
    if (speakerCount > this.#maskWords * 32) {
      // Reserving an extra eighth keeps the amortized cost of growth linear.
      this.#maskWords = Math.ceil((speakerCount + (speakerCount >> 3)) / LANES_PER_VECTOR) * (LANES_PER_VECTOR / 32);
      changedGroups = groups.keys();
    }
    const maskWords = this.#maskWords;
    const masks = this.#createWordView(
      this.#exports.reserveGroups(groups.length, maskWords * 32),
      groups.length * maskWords,
    );
    for (const group of changedGroups) {
      const start = group * maskWords;
      masks.fill(0, start, start + maskWords);
      for (const speakerIndex of groups[group]) masks[start + (speakerIndex >> 5)] |= 1 << speakerIndex;
    }
  }

  resetQueries(): void {
    this.#exports.resetQueries();
  }

  /** Returns the verdict of each list. They are final only if no query is pending. */
  evaluateLists(speakerIndex: number): { verdicts: Uint8Array; pendingQueries: number[] } {
    const exports = this.#exports;
    const address = exports.evaluateAllLists(speakerIndex) >>> 0;
    const pendingCount = exports.listPendingQueries(address);
    return {
      verdicts: new Uint8Array(exports.memory.buffer, address, this.listCount).slice(),
      pendingQueries: Array.from(this.#createWordView(exports.getPendingQueryTable(), pendingCount)),
    };
  }

  evaluateList(list: number, speakerIndex: number): number {
    return this.#exports.traceList(this.#validateListId(list), speakerIndex);
  }

  trace(list: number, speakerIndex: number): { verdict: number; conditions: TracedCondition[] } {
    const exports = this.#exports;
    const verdict = exports.traceList(this.#validateListId(list), speakerIndex);
    const words = this.#createWordView(exports.getTraceTable(), exports.getTraceLength() * TraceWord.Count);
    const conditions: TracedCondition[] = [];
    for (let offset = 0; offset < words.length; offset += TraceWord.Count) {
      conditions.push({
        query: words[offset + TraceWord.Query],
        comparand: words[offset + TraceWord.Comparand],
        accepted: words[offset + TraceWord.Accepted],
        endsGroup: words[offset + TraceWord.EndsGroup] !== 0,
        caseIndex: words[offset + TraceWord.Case],
        verdict: words[offset + TraceWord.Verdict],
      });
    }
    return { verdict, conditions };
  }

  /** Returns the conditions of `list`. Their `caseIndex` and `verdict` are not meaningful. */
  getConditions(list: number): TracedCondition[] {
    return this.trace(list, NO_SPEAKER).conditions;
  }

  computeSpeakerMasks(lists: readonly number[], selector: SpeakerSelector): SpeakerMasks {
    const exports = this.#exports;
    const maskWords = this.#maskWords;
    const pair = exports.resetSpeakerMasks() >>> 0;
    for (const list of lists) exports.intersectSpeakerMasks(this.#validateListId(list));
    const words = new Uint32Array(exports.memory.buffer, pair, maskWords * 2).slice();
    return {
      mustPass: words.subarray(0, maskWords),
      mayPass: words.subarray(maskWords),
      mustPassCount: exports.countLanes(pair, selector),
      mayPassCount: exports.countLanes(pair + maskWords * 4, selector),
    };
  }

  countAll(selector: SpeakerSelector): { yes: Uint32Array; maybe: Uint32Array } {
    const address = this.#exports.countSpeakersPerList(selector) >>> 0;
    const counts = new Uint32Array(this.#exports.memory.buffer, address, this.listCount * 2);
    return { yes: counts.slice(0, this.listCount), maybe: counts.slice(this.listCount) };
  }

  #validateListId(list: number): number {
    if (list >>> 0 !== list || list >= this.listCount)
      throw new RangeError(`Invalid list ID ${list}: expected a non-negative integer less than ${this.listCount}.`);
    return list;
  }

  #createWordView(address: number, length: number): Int32Array {
    return new Int32Array(this.#exports.memory.buffer, address >>> 0, length);
  }
}
