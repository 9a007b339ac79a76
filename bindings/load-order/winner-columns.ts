import type { InternalColumnPath, TableOf } from "../columns/index.js";
import type { LoadOrderFormId } from "../formid/index.js";
import type { RecordOf, RecordType } from "../records/index.js";
import type { LoadOrder } from "./load-order.js";
import type { Winners } from "./winners.js";

/** Before the JIT has optimized it, reading one record takes about as long as reading this many in one pass. */
const RECORDS_PER_SINGLE_READ = 1000;

export interface TableRow<Table> {
  readonly table: Table;
  readonly row: number;
}

/**
 * Some columns of the winners of one type, read on demand. Records are read one by one until that has cost as much as
 * reading them all, so neither a query on one record nor a query on all takes more than twice the optimal time.
 */
export class WinnerColumns<Type extends RecordType, const Path extends InternalColumnPath<RecordOf<Type>>> {
  #singleReadCount = 0;
  #table: TableOf<RecordOf<Type>, Path> | undefined;
  #winners: Winners<RecordOf<Type>> | undefined;

  constructor(
    private readonly order: LoadOrder,
    private readonly type: Type,
    private readonly paths: readonly Path[],
  ) {}

  get winners(): Winners<RecordOf<Type>> {
    return (this.#winners ??= this.order.winners(this.type));
  }

  /** Returns a table whose row numbers are the indexes of `winners`. */
  readAll(): TableOf<RecordOf<Type>, Path> {
    return (this.#table ??= this.order.readColumnsSync(this.type, this.paths, this.winners.selectRows()));
  }

  readRow(winnerIndex: number): TableRow<TableOf<RecordOf<Type>, Path>> {
    if (this.#table || ++this.#singleReadCount * RECORDS_PER_SINGLE_READ > this.winners.count)
      return { table: this.readAll(), row: winnerIndex };
    const selections = this.winners.selectRows(winnerIndex, winnerIndex + 1);
    return { table: this.order.readColumnsSync(this.type, this.paths, selections), row: 0 };
  }

  /** Returns undefined unless the winner of `id` has this type. */
  findRow(id: LoadOrderFormId): TableRow<TableOf<RecordOf<Type>, Path>> | undefined {
    const winnerIndex = this.winners.indexOf(id);
    return winnerIndex < 0 ? undefined : this.readRow(winnerIndex);
  }
}
