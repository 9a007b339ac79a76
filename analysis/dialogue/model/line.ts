import type { FormKey, LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { LoadedPlugin } from "../../../bindings/load-order/index.js";
import type { RecordOf } from "../../../bindings/records/index.js";
import { readNumberList } from "../../game-data/index.js";
import { VersionField } from "./line-version-index.js";
import { LazyForm } from "./form.js";
import type { FormStore } from "./form-store.js";
import type { Line, LineFlag, Quest, Topic } from "./types.js";

type TextRow = ReturnType<FormStore["lineTexts"]["readRow"]>;

export class LazyLine extends LazyForm implements Line {
  readonly index: number;
  readonly topic: Topic;
  #record: RecordOf<"INFO"> | undefined;
  #cachedTextRow: TextRow | undefined;
  #links: readonly LoadOrderFormId[] | undefined;

  constructor(store: FormStore, index: number, topic: Topic) {
    super(store, store.lineWinners.ids[index]);
    this.index = index;
    this.topic = topic;
  }

  get record(): RecordOf<"INFO"> {
    return (this.#record ??= this.store.lineWinners.getRecord(this.index));
  }

  get plugin(): LoadedPlugin {
    return this.store.lineWinners.getPlugin(this.index);
  }

  get origin(): string {
    const { order, versionIndex } = this.store;
    return (
      this.missingMaster ??
      order.plugins[versionIndex.getField(versionIndex.firstVersions[this.index], VersionField.Plugin)].name
    );
  }

  get isDeleted(): boolean {
    return this.store.lineWinners.isDeleted(this.index);
  }

  get position(): number {
    return this.topic.getLinePosition(this);
  }

  get quest(): Quest | undefined {
    return this.topic.quest;
  }

  get flags(): LineFlag[] {
    return this.store.lineColumns.flags.get(this.index)?.filter((flag) => typeof flag === "string") ?? [];
  }

  has(flag: LineFlag): boolean {
    return this.store.lineColumns.flags.has(this.index, flag);
  }

  get hasRepeatLimit(): boolean {
    return this.has("sayOnce") || this.store.lineColumns.resetHours[this.index] > 0;
  }

  get runsScript(): boolean {
    const fragments = this.record.scripts?.fragments;
    return Boolean(fragments?.begin ?? fragments?.end);
  }

  get links(): readonly LoadOrderFormId[] {
    return (this.#links ??= readNumberList(this.store.lineColumns.links, this.index).filter((id) => id !== 0));
  }

  get walkAwayId(): LoadOrderFormId {
    return this.store.lineColumns.walkAwayIds[this.index];
  }

  get sharedInfoId(): LoadOrderFormId {
    const { table, row } = this.#textRow;
    return table.getColumn("sharedInfo").values[row];
  }

  get sharedInfoKey(): FormKey | undefined {
    return this.sharedInfoId === 0 ? undefined : this.store.order.keyOf(this.sharedInfoId);
  }

  get responseNumbers(): readonly number[] {
    return readNumberList(this.store.lineColumns.responseNumbers, this.index);
  }

  get responseSource(): Line | undefined {
    const { sharedInfoId } = this;
    return sharedInfoId === 0 ? this : this.store.findLine(sharedInfoId);
  }

  get text(): string {
    const { responseSource } = this;
    if (!(responseSource instanceof LazyLine)) return "";
    const { table, row } = responseSource.#textRow;
    const { offsets, items } = table.getColumn("responses.text");
    let text = "";
    for (let response = offsets[row]; response < offsets[row + 1]; response++) {
      const responseText = String(items.get(response) ?? "").trim();
      text += text && responseText ? ` ${responseText}` : responseText;
    }
    return text;
  }

  get prompt(): string | undefined {
    const { table, row } = this.#textRow;
    return String(table.getColumn("prompt").get(row) ?? "") || this.topic.prompt;
  }

  /** The fields that a summary of the line needs, which can be read without those of the other lines. */
  get #textRow(): TextRow {
    return (this.#cachedTextRow ??= this.store.lineTexts.readRow(this.index));
  }
}

export function isLine(value: unknown): value is Line {
  return value instanceof LazyLine;
}
