// The fields of placed references that conditions use.

import type { TableOf } from "../../bindings/columns/index.js";
import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import { type LoadOrder, type TableRow, WinnerColumns } from "../../bindings/load-order/index.js";
import type { RecordOf } from "../../bindings/records/index.js";
import { LinkIndex } from "./link-index.js";
import { readNumberList } from "./number-lists.js";

export interface PlacedRecord {
  readonly base: LoadOrderFormId;
  /** The cell, or 0 if the reference is in none. */
  readonly parent: LoadOrderFormId;
  /** The persistent location. */
  readonly location: LoadOrderFormId;
  /** The location reference types. */
  readonly referenceTypes: readonly LoadOrderFormId[];
  readonly enableParent: LoadOrderFormId;
  readonly isOppositeOfParent: boolean;
  readonly startsDead: boolean;
  readonly startsDisabled: boolean;
}

const PATHS = [
  "recordFlags",
  "parent",
  "base",
  "persistentLocation",
  "locationRefTypes",
  "enableParent.reference",
  "enableParent.parentFlags",
] as const;
type Path = (typeof PATHS)[number];

function readActorRow({ table, row }: TableRow<TableOf<RecordOf<"ACHR">, Path>>): PlacedRecord | undefined {
  const flags = table.getColumn("recordFlags");
  if (flags.has(row, "deleted")) return undefined;
  return {
    base: table.getColumn("base").values[row],
    parent: table.getColumn("parent").values[row],
    location: table.getColumn("persistentLocation").values[row],
    referenceTypes: readNumberList(table.getColumn("locationRefTypes"), row),
    enableParent: table.getColumn("enableParent.reference").values[row],
    isOppositeOfParent: table.getColumn("enableParent.parentFlags").has(row, "opposite"),
    startsDead: flags.has(row, "startsDead"),
    startsDisabled: flags.has(row, "initiallyDisabled"),
  };
}

/** Reads each field on demand. Most references are read only for their base. */
class PlacedView implements PlacedRecord {
  constructor(
    private readonly order: LoadOrder,
    private readonly record: RecordOf<"ACHR" | "REFR">,
  ) {}

  get base(): LoadOrderFormId {
    return this.order.idOf(this.record.base);
  }

  get parent(): LoadOrderFormId {
    return this.order.idOf(this.record.parent);
  }

  get location(): LoadOrderFormId {
    return this.order.idOf(this.record.persistentLocation);
  }

  get referenceTypes(): readonly LoadOrderFormId[] {
    return this.record.locationRefTypes.map((link) => this.order.idOf(link));
  }

  get enableParent(): LoadOrderFormId {
    return this.order.idOf(this.record.enableParent?.reference);
  }

  get isOppositeOfParent(): boolean {
    return this.record.enableParent?.parentFlags.includes("opposite") ?? false;
  }

  get startsDead(): boolean {
    return this.record.type === "ACHR" && this.record.recordFlags.includes("startsDead");
  }

  get startsDisabled(): boolean {
    return this.record.recordFlags.includes("initiallyDisabled");
  }
}

/** Reads single references through views. Once a query has needed every ACHR, those come from its columns. */
export class PlacedRecords {
  readonly #records = new Map<LoadOrderFormId, PlacedRecord | undefined>();
  readonly #actors: WinnerColumns<"ACHR", Path>;
  #actorsByBase: LinkIndex | undefined;

  constructor(private readonly order: LoadOrder) {
    this.#actors = new WinnerColumns(order, "ACHR", PATHS);
  }

  /** Returns undefined unless `id` is a loaded ACHR or REFR that is not deleted. */
  get(id: LoadOrderFormId): PlacedRecord | undefined {
    return this.#records.getOrInsertComputed(id, this.#readRecord);
  }

  /** Returns the references that place `npc`. The first call reads every ACHR record. */
  findActorReferences(npc: LoadOrderFormId): LoadOrderFormId[] {
    const { winners } = this.#actors;
    this.#actorsByBase ??= new LinkIndex(this.#actors.readAll().getColumn("base").values);
    return this.#actorsByBase
      .findRows(npc)
      .filter((row) => !winners.isDeleted(row))
      .map((row) => winners.ids[row]);
  }

  readonly #readRecord = (id: LoadOrderFormId): PlacedRecord | undefined => {
    const actorRow = this.#actorsByBase && this.#actors.findRow(id);
    if (actorRow) return readActorRow(actorRow);
    const record = this.order.get(id, "ACHR", "REFR");
    return record && !record.isDeleted ? new PlacedView(this.order, record) : undefined;
  };
}
