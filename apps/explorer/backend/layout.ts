import { Graph, graphlib, layout } from "@dagrejs/dagre";
import type { FormKey, LoadOrderFormId } from "tes5";
import {
  CLUSTER_PADDING,
  type Box,
  CARD_WIDTH,
  COLUMN_GAP,
  HEADER_HEIGHT,
  ROW_GAP,
} from "../conversations/geometry.js";

export interface TopicLink {
  readonly from: LoadOrderFormId;
  readonly to: LoadOrderFormId;
  /** Distance in pixels from the top of the source card to the start of the link. */
  readonly sourceOffsetY: number;
  /** Undefined if the link represents collapsed lines. */
  readonly line?: FormKey;
}

export interface Edge {
  readonly line: FormKey | undefined;
  readonly to: LoadOrderFormId;
  readonly path: string;
  readonly top: number;
  readonly bottom: number;
}

type Size = Pick<Box, "width" | "height">;
type Point = Pick<Box, "x" | "y">;

/** The subset of dagre's graph API in use. Dagre's declarations do not resolve under Node module resolution. */
interface DagreGraph {
  setGraph(options: object): void;
  setNode(node: string, size: Size): void;
  setEdge(from: string, to: string, label: object): void;
  removeEdge(from: string, to: string): void;
  nodes(): string[];
  edges(): { v: string; w: string }[];
  successors(node: string): string[];
  graph(): Size;
  /** `x` and `y` are the node's centre. */
  node(node: string): Box;
  edge(from: string, to: string): { points: Point[] } | undefined;
}

const COLUMN_PITCH = CARD_WIDTH + COLUMN_GAP;
const CLUSTER_GAP = COLUMN_GAP - 2 * CLUSTER_PADDING;

/**
 * Removes the edges that close a cycle. Conversations return to their menus, and laying out those edges would put each
 * menu entry in a separate column.
 */
function removeBackEdges(graph: DagreGraph): void {
  const components: string[][] = graphlib.alg.tarjan(graph);
  const componentByNode = new Map(
    components.flatMap((component) => component.map((node) => [node, component] as const)),
  );
  const depths = new Map<string, number>();
  for (const node of graph.nodes()) {
    const depth = depths.get(node) ?? 0;
    depths.set(node, depth);
    for (const successor of graph.successors(node)) if (!depths.has(successor)) depths.set(successor, depth + 1);
  }
  for (const { v, w } of graph.edges()) {
    if (componentByNode.get(v) === componentByNode.get(w) && depths.get(w)! <= depths.get(v)!) graph.removeEdge(v, w);
  }
}

function createCurvePath(points: readonly Point[]): string {
  const curves = points.slice(1).map((to, index) => {
    const from = points[index];
    const controlOffset = (to.x - from.x) / 2;
    return `C${from.x + controlOffset} ${from.y} ${to.x - controlOffset} ${to.y} ${to.x} ${to.y}`;
  });
  return `M${points[0].x} ${points[0].y}${curves.join("")}`;
}

/** Returns a short U-turn arrow, because a full path to an earlier topic would cross the cards in between. */
const createBackEdgePath = ({ x, y }: Point): string => `M${x} ${y}h9a6 6 0 0 0 0-12h-5m4-4l-4 4 4 4`;

/** Returns the points where a multi-column edge enters and leaves each column, at the height that dagre reserved. */
function getColumnWaypoints(points: readonly Point[]): Point[] {
  // Between its endpoints, an edge's points alternate between a gap and a column.
  const columnPoints = points.slice(1, -1).filter((_, index) => index % 2 === 1);
  return columnPoints.flatMap(({ x, y }) => [
    { x: x - CARD_WIDTH / 2, y },
    { x: x + CARD_WIDTH / 2, y },
  ]);
}

/**
 * Positions `cards`, which are in breadth-first order, from left to right. `titleHeight` is 0 for a cluster without a
 * frame.
 */
export function layoutCluster<Card extends Pick<Box, "height">>(
  cards: ReadonlyMap<LoadOrderFormId, Card>,
  links: readonly TopicLink[],
  titleHeight: number,
): Size & { cards: (Card & Box & { id: LoadOrderFormId })[]; edges: Edge[] } {
  const graph: DagreGraph = new Graph();
  graph.setGraph({
    rankdir: "LR",
    align: "UL",
    ranksep: COLUMN_GAP,
    nodesep: ROW_GAP,
    edgesep: ROW_GAP / 2,
    marginx: CLUSTER_PADDING,
    marginy: titleHeight,
  });
  // The prefix preserves insertion order, since JavaScript sorts integer-like keys numerically.
  const toNodeName = (id: LoadOrderFormId): string => `#${id}`;
  for (const [id, { height }] of cards) graph.setNode(toNodeName(id), { width: CARD_WIDTH, height });
  // Dagre positions a node's last edge at the top.
  for (const { from, to } of links.toReversed()) graph.setEdge(toNodeName(from), toNodeName(to), {});
  removeBackEdges(graph);
  layout(graph);

  function getCardBox(id: LoadOrderFormId): Box {
    const { x, y, width, height } = graph.node(toNodeName(id));
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  const edges = links.map(({ from, to, sourceOffsetY, line }): Edge => {
    const route = graph.edge(toNodeName(from), toNodeName(to));
    const start = { x: getCardBox(from).x + CARD_WIDTH, y: getCardBox(from).y + sourceOffsetY };
    const end = { x: getCardBox(to).x, y: getCardBox(to).y + HEADER_HEIGHT / 2 };
    const points = route ? [start, ...getColumnWaypoints(route.points), end] : [start];
    const yCoordinates = points.map(({ y }) => y);
    return {
      line,
      to,
      path: route ? createCurvePath(points) : createBackEdgePath(start),
      top: Math.min(...yCoordinates),
      bottom: Math.max(...yCoordinates),
    };
  });

  const { width, height } = graph.graph();
  const contentBottom = edges.reduce((max, { bottom }) => Math.max(max, bottom), height - titleHeight);
  return {
    width,
    height: titleHeight === 0 ? height : contentBottom + CLUSTER_PADDING,
    cards: Array.from(cards, ([id, card]) => ({ ...card, ...getCardBox(id), id })),
    edges,
  };
}

/** This many columns fit on a laptop screen, so narrow clusters are packed side by side. */
const MIN_COLUMN_COUNT = 3;

/** Positions each cluster, in order, at the smallest `y` where it fits. */
export function packClusters<Cluster extends Size>(
  unpositioned: readonly Cluster[],
): Size & { clusters: (Cluster & Box)[] } {
  const getColumnSpan = ({ width }: Size): number => Math.round((width + CLUSTER_GAP) / COLUMN_PITCH);
  const columnBottoms = new Array<number>(
    unpositioned.reduce((max, cluster) => Math.max(max, getColumnSpan(cluster)), MIN_COLUMN_COUNT),
  ).fill(0);
  let width = 0;
  const clusters = unpositioned.map((cluster) => {
    const span = getColumnSpan(cluster);
    const candidateTops = columnBottoms
      .slice(span - 1)
      .map((_, firstColumn) => Math.max(...columnBottoms.slice(firstColumn, firstColumn + span)));
    const y = Math.min(...candidateTops);
    const column = candidateTops.indexOf(y);
    columnBottoms.fill(y + cluster.height + CLUSTER_GAP, column, column + span);
    width = Math.max(width, column * COLUMN_PITCH + cluster.width);
    return { ...cluster, x: column * COLUMN_PITCH, y };
  });
  return { clusters, width, height: Math.max(0, Math.max(...columnBottoms) - CLUSTER_GAP) };
}
