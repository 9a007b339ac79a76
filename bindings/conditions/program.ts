// Passes condition lists to the core to compile. Their FormIDs are load-order IDs, so plugins share equal queries.

import { Ctda, CTDA_BYTES, CtdaFlag, RunOn } from "../../assembly/conditions/ctda-layout.js";
import {
  FUNCTION_COUNT,
  FunctionFlag,
  ListFlag,
  LITERAL,
  ONE_AS_BITS,
  QueryWord,
} from "../../assembly/conditions/layout.js";
import { CONDITION_FUNCTIONS, type ConditionFunction } from "../../schema/conditions/index.js";
import type { ConditionBytesColumn } from "../columns/index.js";
import type { LoadOrderFormId } from "../formid/index.js";
import type { Problem } from "../io/index.js";
import { findLowerBound } from "../plugin/index.js";
import type { ConditionTable } from "./condition-table.js";
import { EvaluatorCore } from "./core.js";
import { decodeQuery } from "./decode-query.js";
import type { Query } from "./query.js";

/** The condition target: the player in a conversation, and unknown in barks and scenes. */
export type Target = "player" | "unknown";

/** The owning quest, or 0, and the target of each of some consecutive lists. */
export interface ListContext {
  readonly quests: ArrayLike<LoadOrderFormId>;
  readonly target: Target | ((index: number) => Target);
}

const CTDA_WORDS = CTDA_BYTES / 4;

let functionFlagTable: Uint8Array | undefined;

function buildFunctionFlagTable(): Uint8Array {
  const table = new Uint8Array(FUNCTION_COUNT);
  for (const { index, name, parameters } of CONDITION_FUNCTIONS.values()) {
    const needsQuest =
      name === "GetQuestRunning" || parameters.includes("alias") || parameters.includes("eventSelector");
    table[index] = FunctionFlag.IsKnown | (needsQuest ? FunctionFlag.NeedsQuest : 0);
  }
  return table;
}

const toListFlag = (target: Target): number => (target === "player" ? ListFlag.TargetIsPlayer : 0);

export class ConditionProgram {
  readonly core = new EvaluatorCore((functionFlagTable ??= buildFunctionFlagTable()));
  readonly problems: Problem[] = [];
  readonly #queries: (Query | number | undefined)[] = [];
  /** A text parameter is compiled as an index into this array. Index 0 means that the text is absent. */
  readonly #texts = [""];
  readonly #textIndexes = new Map<string, number>();

  /** Adds `listCount` lists of `table`, starting with `firstList`, and returns the ID of the first. */
  addLists(table: ConditionTable, firstList: number, listCount: number, { quests, target }: ListContext): number {
    const flags = new Uint8Array(listCount);
    if (typeof target === "string") flags.fill(toListFlag(target));
    else for (let index = 0; index < listCount; index++) flags[index] = toListFlag(target(index));
    if (table.mayBeDamaged)
      for (let index = 0; index < listCount; index++)
        if (table.isDamaged(firstList + index)) flags[index] |= ListFlag.IsDamaged;

    const firstId = this.core.listCount;
    const offsets = table.offsets.subarray(firstList, firstList + listCount + 1);
    const conditions = this.#resolveTexts(table.conditions, offsets[0] * CTDA_WORDS, offsets[listCount] * CTDA_WORDS);
    if (this.core.compile({ conditions, offsets, quests, flags }) & (ListFlag.IsDamaged | ListFlag.HasUnknownFunction))
      flags.forEach((listFlags, index) => this.#reportProblems(table, firstList + index, listFlags, firstId + index));
    return firstId;
  }

  /** Adds a list whose only condition is `conditionFunction(parameter1) == 1`, and returns its ID. */
  addSyntheticList(conditionFunction: ConditionFunction, parameter1: number, quest: LoadOrderFormId): number {
    const conditions = new Uint32Array(CTDA_WORDS);
    conditions[Ctda.Value / 4] = ONE_AS_BITS;
    conditions[Ctda.Function / 4] = conditionFunction.index;
    conditions[Ctda.Parameter1 / 4] = parameter1;
    return this.#addList(conditions, quest);
  }

  addEmptyList(): number {
    return this.#addList(new Uint32Array(), 0);
  }

  /** Returns the decoded row `queryIndex` of the core's query table. */
  getQuery(queryIndex: number): Query | number {
    while (this.#queries.length <= queryIndex) this.#queries.push(undefined);
    return (this.#queries[queryIndex] ??= decodeQuery(this.core.queryTable, queryIndex * QueryWord.Count, this.#texts));
  }

  /**
   * Returns the function of a query without decoding the query, or undefined if it is unknown or does not run on the
   * speaker.
   */
  getSpeakerFunction(queryIndex: number): ConditionFunction | "literal" | undefined {
    const words = this.core.queryTable;
    const row = queryIndex * QueryWord.Count;
    if (words[row + QueryWord.Function] === LITERAL) return "literal";
    const isSwapped = (words[row + QueryWord.Flags] & CtdaFlag.SwapsSubjectAndTarget) !== 0;
    return words[row + QueryWord.RunOn] === RunOn.Subject && !isSwapped
      ? CONDITION_FUNCTIONS.get(words[row + QueryWord.Function])
      : undefined;
  }

  #addList(conditions: Uint32Array, quest: LoadOrderFormId): number {
    const offsets = Uint32Array.of(0, conditions.length / CTDA_WORDS);
    this.core.compile({ conditions, offsets, quests: [quest], flags: new Uint8Array(1) });
    return this.core.listCount - 1;
  }

  /** Returns the words of `column` from `start` to `end`, after storing the index of each text parameter among them. */
  #resolveTexts({ values, texts, textWords }: ConditionBytesColumn, start: number, end: number): Uint32Array {
    for (let index = findLowerBound(textWords, start); textWords[index] < end; index++)
      values[textWords[index]] = this.#textIndexes.getOrInsertComputed(String(texts.get(index)), this.#addText);
    return values.subarray(start, end);
  }

  readonly #addText = (text: string): number => this.#texts.push(text) - 1;

  #reportProblems(table: ConditionTable, list: number, flags: number, listId: number): void {
    const report = (code: Problem["code"], message: string): void => {
      const { plugin, sourceIndex, sourceRow, type, fileFormId } = table.getRecord(list);
      const [file, byteOffset] = [plugin.file.source.file, sourceIndex.offsets[sourceRow]];
      this.problems.push({ code, severity: "warning", file, byteOffset, record: { type, fileFormId }, message });
    };
    if (flags & ListFlag.IsDamaged)
      report("condition-malformed", 'The record is damaged, and may lack conditions. The list evaluates to "maybe".');
    if (!(flags & ListFlag.HasUnknownFunction)) return;
    for (const { query } of this.core.getConditions(listId)) {
      const { index } = (this.getQuery(query) as Query).function;
      if (!CONDITION_FUNCTIONS.has(index))
        report(
          "condition-function-unknown",
          `Unknown condition function index ${index}. The condition evaluates to "maybe".`,
        );
    }
  }
}
