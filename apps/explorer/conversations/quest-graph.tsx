import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FormKey, Verdict } from "tes5";
import { QueryBoundary } from "../components/query-boundary.js";
import { useBackendQuery } from "../components/use-backend-query.js";
import type { Section } from "../backend/quests.js";
import { GraphCanvas } from "./graph-canvas.js";

interface Props {
  readonly quest: string;
  readonly section: Section;
  readonly verdicts: ReadonlyMap<FormKey, Verdict>;
}

/** Requests the graph layout from the worker, and again when a topic is collapsed or expanded. */
export function QuestGraph({ quest, section, verdicts }: Props): JSX.Element {
  const [expandedTopics, setExpandedTopics] = useState<ReadonlySet<FormKey>>(new Set());
  const query = useBackendQuery((backend) => backend.buildGraph(quest, section, expandedTopics), [expandedTopics]);

  function setCollapsed(topic: FormKey, isCollapsed: boolean): void {
    setExpandedTopics(
      new Set(isCollapsed ? [...expandedTopics].filter((key) => key !== topic) : [...expandedTopics, topic]),
    );
  }

  return (
    <QueryBoundary query={query} task="Computing the layout">
      {(graph) => <GraphCanvas graph={graph} verdicts={verdicts} onCollapseChange={setCollapsed} />}
    </QueryBoundary>
  );
}
