// Reads the condition lists of records, as columns.

import { type Column, hasField, type Table } from "../columns/index.js";
import { type LoadOrder, WinnerColumns } from "../load-order/index.js";
import type { AnyRecord, RecordType } from "../records/index.js";
import { ConditionTable } from "./condition-table.js";

/** The lists of one record, from `firstList` to `endList`. */
export interface RecordLists {
  readonly table: ConditionTable;
  readonly firstList: number;
  readonly endList: number;
}

type AnyTable = Table<Record<string, Column>, AnyRecord>;

/** The type and the path are known only at run time, where `readColumnsSync` checks them. */
type UncheckedColumns = WinnerColumns<RecordType, never>;

/** Returns the path of the conditions of a whole record of `type`, or undefined if it has none. */
export function getRecordListPath(type: string): string | undefined {
  return type === "QUST" ? "dialogueConditions" : hasField(type, "conditions") ? "conditions" : undefined;
}

export class ConditionListReader {
  readonly #winnerColumns = new Map<string, UncheckedColumns>();
  readonly #tables = new WeakMap<object, ConditionTable>();

  constructor(private readonly order: LoadOrder) {}

  /** Returns the lists at `path` of all winners of `type`. */
  readWinners(type: RecordType, path: string): ConditionTable {
    return this.#toConditionTable(this.#getWinnerColumns(type, path).readAll());
  }

  /** Returns the lists at `path` of `record`, which need not be a winner. */
  readRecord(record: AnyRecord, path: string): RecordLists {
    const { order } = this;
    const columns = this.#getWinnerColumns(record.type, path);
    const index = columns.winners.indexOfRecord(record);
    if (index >= 0) {
      const { table, row } = columns.readRow(index);
      return this.#getRecordLists(table, row);
    }
    const selection = {
      plugin: order.getPluginOfRecord(record),
      index: record.sourceIndex,
      rows: Uint32Array.of(record.sourceRow),
    };
    return this.#getRecordLists(
      order.readColumnsSync(record.type, ConditionTable.listPaths(path) as never[], [selection]),
      0,
    );
  }

  #getWinnerColumns(type: RecordType, path: string): UncheckedColumns {
    return this.#winnerColumns.getOrInsertComputed(
      `${type} ${path}`,
      () => new WinnerColumns(this.order, type, ConditionTable.listPaths(path) as never[]),
    );
  }

  #getRecordLists(columns: object, row: number): RecordLists {
    const table = this.#toConditionTable(columns);
    return { table, firstList: table.getFirstList(row), endList: table.getFirstList(row + 1) };
  }

  #toConditionTable(columns: object): ConditionTable {
    return this.#tables.getOrInsertComputed(columns, () => new ConditionTable(columns as AnyTable));
  }
}
