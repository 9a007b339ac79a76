import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { LoadedPlugin } from "../../../bindings/load-order/index.js";
import type { RecordOf } from "../../../bindings/records/index.js";
import { TOPIC_SUBTYPES } from "../../../schema/records/index.js";
import { NONE, VersionField } from "./line-version-index.js";
import { LazyForm } from "./form.js";
import { getLinesIfUnmerged, mergeLines } from "./merge.js";
import type { FormStore } from "./form-store.js";
import type { Branch, Line, LineVersion, Quest, Topic, TopicHistory, TopicKind } from "./types.js";

const KINDS: Readonly<Record<string, TopicKind>> = {
  CUST: "conversation",
  PFGT: "conversation",
  FVDL: "conversation",
  SCEN: "scene",
  IDAT: "shared",
};
const SUBTYPE_NAMES = new Map<string, string>(TOPIC_SUBTYPES.map(({ code, name }) => [code, name]));

export const getTopicKind = (subtypeCode: string): TopicKind =>
  SUBTYPE_NAMES.has(subtypeCode) ? (KINDS[subtypeCode] ?? "bark") : "unknown";

export class LazyTopic extends LazyForm implements Topic {
  readonly index: number;
  #versions: LineVersion[] | undefined;
  #record: RecordOf<"DIAL"> | undefined;
  #prompt: string | undefined;
  #hasLines: boolean | undefined;
  #kind: TopicKind | undefined;
  #lines: Line[] | undefined;
  #positions: Map<Line, number> | undefined;
  #merged: { lines: Line[]; history: TopicHistory } | undefined;

  constructor(store: FormStore, index: number) {
    super(store, store.versionIndex.getTopicId(index));
    this.index = index;
  }

  get record(): RecordOf<"DIAL"> | undefined {
    const { topicWinners } = this.store;
    if (this.index < topicWinners.count) this.#record ??= topicWinners.getRecord(this.index);
    return this.#record;
  }

  get isUnknown(): boolean {
    return this.subtypeCode === "" && this.missingMaster !== undefined;
  }

  get questId(): LoadOrderFormId {
    return this.store.topicColumns.questIds[this.index];
  }

  get quest(): Quest | undefined {
    return this.questId === 0 ? undefined : this.store.getQuest(this.questId);
  }

  get branchId(): LoadOrderFormId {
    return this.store.topicColumns.branchIds[this.index];
  }

  get branch(): Branch | undefined {
    return this.branchId === 0 ? undefined : this.store.findBranch(this.branchId);
  }

  get subtypeCode(): string {
    return this.store.topicColumns.subtypeCodes[this.index];
  }

  get subtype(): string | undefined {
    return SUBTYPE_NAMES.get(this.subtypeCode);
  }

  get kind(): TopicKind {
    return (this.#kind ??= getTopicKind(this.subtypeCode));
  }

  get prompt(): string | undefined {
    if (this.#prompt === undefined && this.index < this.store.topicWinners.count) {
      const { table, row } = this.store.topicTexts.readRow(this.index);
      this.#prompt = String(table.getColumn("prompt").get(row) ?? "");
    }
    return this.#prompt || undefined;
  }

  get lines(): readonly Line[] {
    return (this.#lines ??=
      getLinesIfUnmerged(this.store, this.index) ?? (this.#merged ??= mergeLines(this.store, this)).lines);
  }

  get hasLines(): boolean {
    const { versionIndex, lineWinners } = this.store;
    const isCurrentLine = (line: number): boolean =>
      versionIndex.topicByLine[line] === this.index && !lineWinners.isDeleted(line);
    return (this.#hasLines ??= versionIndex.hasTopicVersion(this.index, VersionField.Line, isCurrentLine));
  }

  get isMerged(): boolean {
    return this.lines === this.#merged?.lines;
  }

  get versions(): readonly LineVersion[] {
    const { store } = this;
    const { versionIndex } = store;
    return (this.#versions ??= versionIndex.getTopicVersions(this.index).map((version) => {
      const formerTopic = versionIndex.getField(version, VersionField.FormerTopic);
      return {
        line: store.getLineByIndex(versionIndex.getField(version, VersionField.Line))!,
        plugin: store.order.plugins[versionIndex.getField(version, VersionField.Plugin)] as LoadedPlugin,
        record: versionIndex.getRecord(version),
        topic: store.getTopicByIndex(versionIndex.getField(version, VersionField.Topic)),
        formerTopic: formerTopic === NONE ? undefined : store.getTopicByIndex(formerTopic),
      };
    }));
  }

  getLinePosition(line: Line): number {
    return (this.#positions ??= new Map(this.lines.map((topicLine, position) => [topicLine, position]))).get(line)!;
  }

  get history(): TopicHistory {
    return (this.#merged ??= mergeLines(this.store, this)).history;
  }
}

export function isTopic(value: unknown): value is Topic {
  return value instanceof LazyTopic;
}
