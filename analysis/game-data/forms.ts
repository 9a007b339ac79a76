import { isHardCoded, type LoadOrderFormId } from "../../bindings/formid/index.js";
import { type LoadOrder, WinnerColumns } from "../../bindings/load-order/index.js";
import type { RecordType } from "../../bindings/records/index.js";
import { findUnloadedForm } from "./form-names.js";
import { readNumberList } from "./number-lists.js";

/** Lookups for forms of any type. They distinguish a form that does not exist from one in a missing master. */
export class Forms {
  readonly #lists = new Map<LoadOrderFormId, readonly LoadOrderFormId[] | undefined>();
  readonly #listColumns: WinnerColumns<"FLST", "entries">;
  /** The load-order position of the last missing master, or -1. */
  readonly lastMissingPosition: number;

  constructor(private readonly order: LoadOrder) {
    this.#listColumns = new WinnerColumns(order, "FLST", ["entries"]);
    this.lastMissingPosition = order.plugins.findLastIndex(({ missing }) => missing);
  }

  /** Whether the winning record of `form` has the given `type`. */
  hasType(form: LoadOrderFormId, type: RecordType): boolean {
    return this.order.hasType(form, type);
  }

  /** Whether `form` belongs to a missing master and has no loaded record. It may exist in the game. */
  isInMissingMaster(form: LoadOrderFormId): boolean {
    return this.lastMissingPosition >= 0 && !!this.order.ownerOf(form)?.missing && !this.#hasRecord(form);
  }

  /** Whether `form` is null, or its owning plugin is loaded and has no record for it. */
  isAbsent(form: LoadOrderFormId): boolean {
    return form === 0 || (!isHardCoded(form) && !this.#hasRecord(form) && !this.order.ownerOf(form)?.missing);
  }

  #hasRecord(form: LoadOrderFormId): boolean {
    return this.order.findSignature(form) !== undefined;
  }

  /** Whether `referrer` can link to `form`. A record can link only to forms of its own plugin or an earlier one. */
  canReference(referrer: LoadOrderFormId, form: LoadOrderFormId): boolean {
    return (this.order.ownerOf(form)?.position ?? 0) <= this.order.ownerOf(referrer)!.position;
  }

  /** Returns undefined unless `list` is a loaded form list. */
  getListEntries(list: LoadOrderFormId): readonly LoadOrderFormId[] | undefined {
    return this.#lists.getOrInsertComputed(list, () => {
      const found = this.#listColumns.findRow(list);
      return found && readNumberList(found.table.getColumn("entries"), found.row);
    });
  }

  /** Returns the editor ID of `form`, or its form key if it has none. */
  getLabel(form: LoadOrderFormId): string {
    if (form === 0) return "None";
    if (this.order.ownerOf(form))
      return (this.order.get(form) ?? findUnloadedForm(form, this.order))?.editorId || this.order.keyOf(form);
    return `0x${form.toString(16).toUpperCase()}`;
  }

  /** Returns a clause that names the missing master that owns `form`. */
  describeMissingMaster(form: LoadOrderFormId): string {
    return `${this.order.ownerOf(form)!.name} is missing`;
  }
}
