import type { FormKey } from "../../../bindings/formid/index.js";
import type { LineChange, Topic } from "../model/types.js";
import {
  type LineBrief,
  type LineSummary,
  type NamedRef,
  type TopicSummary,
  toLineBrief,
  toNamedRef,
  summarizeLine,
  summarizeTopic,
} from "../model/summaries.js";

export interface OrderedLine extends LineBrief {
  /** The plugin that first defines the line. */
  readonly addedBy: string;
  /** The last plugin that changed the line's position. */
  readonly movedBy: string | null;
  readonly isDeleted: boolean;
  readonly flags: readonly string[];
  /** The conditions as text. A condition that is joined to the next by OR ends with "OR". */
  readonly conditions: readonly string[];
  /** Each plugin's change to the line, in load order. */
  readonly history: readonly { plugin: string; action: LineChange["action"]; after: FormKey | null }[];
  /** Reasons why the position is unverified or differs from the one in xEdit. */
  readonly warnings: readonly string[];
}

export interface TopicResult extends TopicSummary {
  readonly branch: NamedRef | null;
  /** The missing master that defines the topic. If set, its lines are absent and the order is an estimate. */
  readonly missingMaster: string | null;
  /** In the order in which the game evaluates them. */
  readonly lines: readonly OrderedLine[];
  /** The lines that an override moved to another topic. */
  readonly removed: readonly LineSummary[];
}

export function buildTopicResult(topic: Topic): TopicResult {
  const changes = Map.groupBy(topic.history.changes, ({ line }) => line);
  const warningsByLine = Map.groupBy(topic.history.warnings, ({ line }) => line);
  const lines = topic.lines.map((line): OrderedLine => {
    const history = changes
      .get(line)!
      .map(({ plugin, action, after }) => ({ plugin: plugin.name, action, after: after?.key ?? null }));
    return {
      ...toLineBrief(line),
      addedBy: line.origin,
      movedBy: history.findLast(({ action }) => action === "moved" || action === "adopted")?.plugin ?? null,
      isDeleted: line.isDeleted,
      flags: line.flags,
      conditions: line.record.conditions.map(String),
      history,
      warnings: (warningsByLine.get(line) ?? []).map(({ plugin, message }) => `${plugin.name}: ${message}`),
    };
  });
  return {
    ...summarizeTopic(topic),
    branch: topic.branch ? toNamedRef(topic.branch) : null,
    missingMaster: topic.missingMaster ?? null,
    lines,
    removed: [...changes.keys()].filter((line) => line.topic !== topic).map(summarizeLine),
  };
}
