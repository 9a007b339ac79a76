import type { JSX } from "preact";
import type { Cluster } from "../backend/graph.js";
import type { Edge } from "../backend/layout.js";
import { intersectsBox, toBoxStyle, toRelativeBox } from "./geometry.js";
import { type CardProps, TopicStub, TopicCard } from "./topic-card.js";

export function GraphCluster({
  cluster,
  ...props
}: Omit<CardProps, "card" | "isLinked"> & { readonly cluster: Cluster }): JSX.Element {
  const { branch } = cluster;
  const viewport = toRelativeBox(cluster, props.viewport);
  const edges = cluster.edges.filter(({ top, bottom }) => top < viewport.y + viewport.height && bottom > viewport.y);
  const isSelected = ({ line }: Edge): boolean => line !== undefined && line === props.selectedLine;
  const linkedTopicIds = new Set(cluster.edges.filter(isSelected).map(({ to }) => to));
  return (
    <div
      class={branch ? "cluster framed" : "cluster"}
      style={toBoxStyle(cluster)}
      role="group"
      aria-label={branch?.label}
    >
      {branch && (
        <p class="row" title={branch.label}>
          <span class="overline">{branch.kind}</span>
          <span class="truncate muted">{branch.label}</span>
        </p>
      )}
      <svg width="1" height="1" aria-hidden="true">
        {edges.map((edge) => (
          <path d={edge.path} data-selected={isSelected(edge)} />
        ))}
      </svg>
      {cluster.cards
        .filter((card) => intersectsBox(card, viewport))
        .map((card) =>
          card.stub ? (
            <TopicStub key={card.key} card={card} />
          ) : (
            <TopicCard
              key={card.key}
              {...props}
              card={card}
              viewport={viewport}
              isLinked={linkedTopicIds.has(card.id)}
            />
          ),
        )}
    </div>
  );
}
