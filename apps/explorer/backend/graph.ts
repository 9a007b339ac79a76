// Builds a quest's graph: one cluster per branch, and one per topic that has no branch. A link to a topic outside its
// cluster ends in a stub card.

import type { Branch, Dialogue, FormKey, LoadOrderFormId, Topic } from "tes5";
import {
  CLUSTER_TITLE_HEIGHT,
  type Box,
  COLLAPSED_LINE_COUNT,
  FOOTER_HEIGHT,
  getLineTop,
  LINE_HEIGHT,
} from "../conversations/geometry.js";
import { toSentenceCase } from "../format.js";
import { type TopicLink, type Edge, layoutCluster, packClusters } from "./layout.js";
import { type LineRow, type Section, toLineRow, getSectionTopics } from "./quests.js";

export interface GraphLine extends LineRow {
  /** The first line of the first topic that this line links to. */
  readonly nextLine: FormKey | undefined;
}

export interface Card extends Box {
  readonly id: LoadOrderFormId;
  readonly key: FormKey;
  readonly title: string;
  readonly subtitle: string;
  readonly lines: readonly GraphLine[];
  readonly visibleLineCount: number;
  /** Set if the topic is in another cluster or is not loaded. `line` is the topic's first line. */
  readonly stub?: { readonly line: FormKey | undefined };
}

/** The coordinates of `cards` and `edges` are relative to the cluster's top left corner. */
export interface Cluster extends Box {
  /** Undefined for a topic outside any branch. */
  readonly branch: { readonly label: string; readonly kind: string } | undefined;
  readonly cards: readonly Card[];
  readonly edges: readonly Edge[];
}

export interface Graph {
  readonly width: number;
  readonly height: number;
  readonly clusters: readonly Cluster[];
}

/** Layout time is superlinear in the topic count, so a larger branch is split into several clusters. */
const MAX_TOPICS_PER_CLUSTER = 60;

function getTopicHeading(topic: Topic): Pick<Card, "title" | "subtitle"> {
  const prompt = topic.prompt ?? topic.lines.find(({ prompt }) => prompt)?.prompt;
  const subtype = topic.subtypeCode === "CUST" ? undefined : topic.subtype;
  return { title: prompt ?? toSentenceCase(subtype ?? "no prompt"), subtitle: topic.label };
}

function formatBranchKind(branch: Branch): string {
  if (branch.isBlocking) return "Blocking";
  return branch.isExclusive ? "Exclusive" : branch.isTopLevel ? "Top-level" : "Branch";
}

/** Sorts `topics` breadth-first from the branch's starting topic, then from each topic that is still unvisited. */
function sortBreadthFirst(topics: readonly Topic[]): Topic[] {
  const unvisited = new Map(topics.map((topic) => [topic.id, topic]));
  const ordered: Topic[] = [];
  function visit(id: LoadOrderFormId | undefined): void {
    if (id === undefined || !unvisited.has(id)) return;
    ordered.push(unvisited.get(id)!);
    unvisited.delete(id);
  }
  visit(topics[0].branch?.startingTopic?.id);
  for (let index = 0; index < topics.length; index++) {
    if (index === ordered.length) visit(unvisited.keys().next().value);
    for (const { links } of ordered[index].lines) links.forEach(visit);
  }
  return ordered;
}

function buildCluster(
  { model, order }: Dialogue,
  topics: readonly Topic[],
  expandedTopics: ReadonlySet<FormKey>,
): Omit<Cluster, "x" | "y"> {
  const cards = new Map<LoadOrderFormId, Omit<Card, "id" | "x" | "y" | "width">>();
  const links: TopicLink[] = [];
  const findFirstLine = (id: LoadOrderFormId | undefined): FormKey | undefined =>
    id ? model.findTopic(id)?.lines.at(0)?.key : undefined;

  for (const topic of topics) {
    const { id, key, lines } = topic;
    const isCollapsible = lines.length > COLLAPSED_LINE_COUNT + 1;
    const visibleLineCount = isCollapsible && !expandedTopics.has(key) ? COLLAPSED_LINE_COUNT : lines.length;

    cards.set(id, {
      key,
      ...getTopicHeading(topic),
      lines: lines.map((line) => ({ ...toLineRow(line), nextLine: findFirstLine(line.links.at(0)) })),
      visibleLineCount,
      height: getLineTop(visibleLineCount) + (isCollapsible || visibleLineCount === 0 ? FOOTER_HEIGHT : 0),
    });
    const collapsedTargets = new Set(lines.slice(visibleLineCount).flatMap(({ links }) => links));
    lines.slice(0, visibleLineCount).forEach((line, index) => {
      for (const to of line.links)
        links.push({ from: id, to, sourceOffsetY: getLineTop(index) + LINE_HEIGHT / 2, line: line.key });
    });
    for (const to of collapsedTargets)
      links.push({ from: id, to, sourceOffsetY: getLineTop(visibleLineCount) + FOOTER_HEIGHT / 2 });
  }

  for (const { to } of links) {
    if (cards.has(to)) continue;
    const topic = model.findTopic(to);
    const key = order.keyOf(to);
    const subtitle = topic?.record ? `In ${(topic.branch ?? topic.quest ?? topic).label}` : "Not loaded";
    const stub = { line: findFirstLine(to) };
    cards.set(to, {
      key,
      title: topic?.record ? getTopicHeading(topic).title : key,
      subtitle,
      lines: [],
      visibleLineCount: 0,
      height: getLineTop(0),
      stub,
    });
  }

  const [{ branch }] = topics;
  return {
    branch: branch && { label: branch.label, kind: formatBranchKind(branch) },
    ...layoutCluster(cards, links, branch ? CLUSTER_TITLE_HEIGHT : 0),
  };
}

export function buildQuestGraph(
  dialogue: Dialogue,
  quest: string,
  section: Section,
  expandedTopics: ReadonlySet<FormKey>,
): Graph {
  const groups = Map.groupBy(getSectionTopics(dialogue, quest, section), (topic) => topic.branch ?? topic);

  const clusters = [];
  for (const group of groups.values()) {
    const topics = sortBreadthFirst(group);
    for (let startIndex = 0; startIndex < topics.length; startIndex += MAX_TOPICS_PER_CLUSTER)
      clusters.push(
        buildCluster(dialogue, topics.slice(startIndex, startIndex + MAX_TOPICS_PER_CLUSTER), expandedTopics),
      );
  }
  return packClusters(clusters);
}
