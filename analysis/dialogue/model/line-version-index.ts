// Maps each version of each line to its topic. It uses typed arrays, so that a query on one line allocates no objects
// for the others. A line index is an INFO winner index. A topic index is a DIAL winner index; topics that have lines
// but no loaded record follow the winners.

import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import {
  findTopicGroupId,
  listSelectedIds,
  type LoadOrder,
  selectVersions,
  type VersionSelection,
  type Winners,
} from "../../../bindings/load-order/index.js";
import type { RecordOf } from "../../../bindings/records/index.js";

/** The null value for a topic index or a version index. */
export const NONE = -1;

/** The 32-bit fields of a version. Versions are numbered in load order. */
export const enum VersionField {
  Line,
  /** The plugin's position in the load order. */
  Plugin,
  Row,
  Topic,
  /** The topic of the line's previous version. */
  FormerTopic,
  /** The previous version of any line in the same topic. */
  PreviousInTopic,
  Count,
}

export class LineVersionIndex {
  /** The indexes of all lines that belong to a topic, in load order of their first versions. */
  readonly lineIndexes: number[] = [];
  /** The topic index of each line's last version, or `NONE` if the line is in no topic group. */
  readonly topicByLine: Int32Array;
  /** The first version of each line. */
  readonly firstVersions: Uint32Array;
  readonly #versions: Int32Array;
  #versionCount = 0;
  /** The last version in each topic, which heads the `PreviousInTopic` chain. */
  readonly #lastVersions: Int32Array;
  /** For each topic, the versions that move one of its lines to another topic. */
  readonly #outgoingVersions = new Map<number, number[]>();
  /** By the plugin's position in the load order. `VersionField.Row` is a row of the selection's index. */
  readonly #selections: VersionSelection[] = [];
  readonly #lines: Winners;
  readonly #topics: Winners;
  readonly #unloadedIds: LoadOrderFormId[] = [];
  readonly #unloadedTopics = new Map<LoadOrderFormId, number>();

  constructor(order: LoadOrder) {
    const selections = order.loadedPlugins.map((plugin) => selectVersions(plugin, ["INFO"]));
    const maxVersionCount = selections.reduce((count, { rows }) => count + rows.length, 0);
    this.#lines = order.winners("INFO");
    this.#topics = order.winners("DIAL");
    this.topicByLine = new Int32Array(this.#lines.count).fill(NONE);
    this.firstVersions = new Uint32Array(this.#lines.count);
    this.#versions = new Int32Array(maxVersionCount * VersionField.Count);
    this.#lastVersions = new Int32Array(this.#topics.count + maxVersionCount).fill(NONE);
    for (const selection of selections) this.#addPlugin(selection);
  }

  get topicCount(): number {
    return this.#topics.count + this.#unloadedIds.length;
  }

  /** Returns `NONE` if `id` is not a topic. */
  findTopicIndex(id: LoadOrderFormId): number {
    const topicIndex = this.#topics.indexOf(id);
    return topicIndex >= 0 ? topicIndex : (this.#unloadedTopics.get(id) ?? NONE);
  }

  getTopicId(topic: number): LoadOrderFormId {
    return topic < this.#topics.count ? this.#topics.ids[topic] : this.#unloadedIds[topic - this.#topics.count];
  }

  getField(version: number, field: VersionField): number {
    return this.#versions[version * VersionField.Count + field];
  }

  getRecord(version: number): RecordOf<"INFO"> {
    const { plugin, index } = this.#selections[this.getField(version, VersionField.Plugin)];
    return plugin.createRecord(index, this.getField(version, VersionField.Row)) as RecordOf<"INFO">;
  }

  /** Returns the versions in `topic`, in load order. A version that changes the topic is listed under both. */
  getTopicVersions(topic: number): number[] {
    const versions: number[] = [];
    for (
      let version = this.#lastVersions[topic];
      version !== NONE;
      version = this.getField(version, VersionField.PreviousInTopic)
    )
      versions.push(version);
    const outgoingVersions = this.#outgoingVersions.get(topic);
    return outgoingVersions ? versions.concat(outgoingVersions).sort((a, b) => a - b) : versions.reverse();
  }

  /** Returns whether `predicate` accepts the `field` of any version in `topic`. */
  hasTopicVersion(topic: number, field: VersionField, predicate: (value: number) => boolean): boolean {
    for (
      let version = this.#lastVersions[topic];
      version !== NONE;
      version = this.getField(version, VersionField.PreviousInTopic)
    )
      if (predicate(this.getField(version, field))) return true;
    return false;
  }

  #addPlugin(selection: VersionSelection): void {
    const {
      plugin: { position },
      index,
      rows,
    } = selection;
    this.#selections[position] = selection;
    const ids = listSelectedIds(selection);
    let [lastGroup, topic] = [NONE, NONE];
    for (let rowIndex = 0; rowIndex < rows.length; rowIndex++) {
      const line = this.#lines.indexOf(ids[rowIndex]);
      if (line < 0) continue;
      const group = index.groupAt(rows[rowIndex]);
      if (group !== lastGroup) topic = this.#internTopic(findTopicGroupId(selection, (lastGroup = group)));
      if (topic !== NONE) this.#addVersion(line, position, rows[rowIndex], topic);
    }
  }

  #internTopic(id: LoadOrderFormId | undefined): number {
    if (id === undefined) return NONE;
    const existingIndex = this.findTopicIndex(id);
    if (existingIndex !== NONE) return existingIndex;
    this.#unloadedTopics.set(id, this.topicCount);
    this.#unloadedIds.push(id);
    return this.topicCount - 1;
  }

  #addVersion(line: number, position: number, row: number, topic: number): void {
    const version = this.#versionCount++;
    const formerTopic = this.topicByLine[line];
    if (formerTopic === NONE) {
      this.lineIndexes.push(line);
      this.firstVersions[line] = version;
    } else if (formerTopic !== topic) {
      this.#outgoingVersions.getOrInsert(formerTopic, []).push(version);
    }

    const fields = this.#versions;
    const start = version * VersionField.Count;
    fields[start + VersionField.Line] = line;
    fields[start + VersionField.Plugin] = position;
    fields[start + VersionField.Row] = row;
    fields[start + VersionField.Topic] = topic;
    fields[start + VersionField.FormerTopic] = formerTopic;
    fields[start + VersionField.PreviousInTopic] = this.#lastVersions[topic];
    this.topicByLine[line] = topic;
    this.#lastVersions[topic] = version;
  }
}
