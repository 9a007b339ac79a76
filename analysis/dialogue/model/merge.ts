// Merges a topic's lines from all plugins. For each version, the engine removes the line from the list and reinserts it
// after the line that its PNAM references. An override therefore moves a line unless its PNAM is the current
// predecessor.

import { isDeletedOrPartial } from "../../../bindings/load-order/index.js";
import { NONE, VersionField } from "./line-version-index.js";
import { LineList } from "./line-list.js";
import type { FormStore } from "./form-store.js";
import type { Line, LineChange, LineVersion, OrderWarning, Topic, TopicHistory } from "./types.js";

const ORDER_WARNINGS = {
  last: "The line's PNAM is FFFFFFFF. The engine inserts it last, but xEdit shows it first.",
  forward:
    "The line's PNAM references a line that is not in the topic yet. The engine inserts it first; xEdit does not.",
  adopted: "The override is in a different topic. It is assumed to move the line there (unverified).",
  partial: "The override is deleted or partial. The engine may keep parts of the earlier version (unverified).",
};

/**
 * Fast path for most topics: returns the lines in file order if none is overridden and each PNAM appends. Otherwise
 * returns undefined.
 */
export function getLinesIfUnmerged(store: FormStore, topic: number): Line[] | undefined {
  const { versionIndex } = store;
  const { previous } = store.lineColumns;
  const lines: Line[] = [];
  for (const version of versionIndex.getTopicVersions(topic)) {
    const line = store.getLineByIndex(versionIndex.getField(version, VersionField.Line))!;
    const { plugin } = line;
    const isOnlyVersion =
      versionIndex.getField(version, VersionField.FormerTopic) === NONE &&
      versionIndex.getField(version, VersionField.Plugin) === plugin.position;
    const isAppended =
      lines.length === 0 || !previous.isStored(line.index) || previous.get(line.index) === lines.at(-1)!.id;
    if (!isOnlyVersion || !isAppended) return undefined;
    lines.push(line);
  }
  return lines;
}

export function mergeLines(store: FormStore, topic: Topic): { lines: Line[]; history: TopicHistory } {
  const list = new LineList();
  const changes: LineChange[] = [];
  const warnings: OrderWarning[] = [];

  function insertVersion({ line, plugin, record, formerTopic }: LineVersion): void {
    const addWarning = (message: string): number => warnings.push({ line, plugin, message });
    if (formerTopic && formerTopic !== topic) addWarning(ORDER_WARNINGS.adopted);
    if (formerTopic && isDeletedOrPartial(record)) {
      addWarning(ORDER_WARNINGS.partial);
      if (list.has(line)) return;
    }
    list.remove(line);

    const { previous } = record;
    if (previous === "last") addWarning(ORDER_WARNINGS.last);
    if (previous === undefined || previous === "last") return list.insertAfter(list.last, line);
    if (previous === null) return list.insertAfter(undefined, line);

    const anchorId = store.order.idOf(previous);
    const anchor = store.findLine(anchorId);
    if (anchor && list.has(anchor)) return list.insertAfter(anchor, line);
    // The positions of a missing master's lines are unknown, so lines anchored to them keep their file order.
    if (topic.missingMaster && store.order.ownerOf(anchorId)?.missing) return list.insertAfter(list.last, line);
    if (anchor) addWarning(ORDER_WARNINGS.forward);
    list.insertAfter(undefined, line);
  }

  function classifyChange({ line, record, formerTopic, topic: newTopic }: LineVersion): LineChange["action"] {
    if (newTopic !== topic) return "removed";
    if (record.isDeleted) return "deleted";
    if (!formerTopic) return line.missingMaster ? "overrode" : "added";
    if (formerTopic !== topic) return "adopted";
    return list.hasMoved(line) ? "moved" : "overrode";
  }

  for (const [plugin, versions] of Map.groupBy(topic.versions, ({ plugin }) => plugin)) {
    list.startCheckpoint();
    for (const version of versions) {
      if (version.topic === topic) insertVersion(version);
      else list.remove(version.line);
    }
    for (const version of versions)
      changes.push({
        line: version.line,
        plugin,
        action: classifyChange(version),
        after: list.getPrevious(version.line),
      });
  }
  return { lines: list.toArray(), history: { changes, warnings } };
}
