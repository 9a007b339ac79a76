import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { FormKey, Verdict } from "tes5";
import { IconButton } from "../components/icon.js";
import { navigate, createLineRoute, useRoute } from "../route.js";
import type { Graph, GraphLine } from "../backend/graph.js";
import { type Box, LINE_HEIGHT, getLineTop, intersectsBox } from "./geometry.js";
import { GraphCluster } from "./graph-cluster.js";
import { getLineElementId } from "./topic-card.js";
import { useCamera } from "./use-camera.js";

const ZOOM_STEP = 1.25;

interface PositionedLine {
  readonly line: GraphLine;
  readonly topic: FormKey;
  /** Undefined while the line is collapsed. */
  readonly box: Box | undefined;
}

/** Lists every line of the graph, in keyboard navigation order. */
function listPositionedLines({ clusters }: Graph): PositionedLine[] {
  return clusters.flatMap((cluster) =>
    cluster.cards.flatMap(({ key: topic, x, y, width, lines, visibleLineCount }) =>
      lines.map((line, index) => ({
        line,
        topic,
        box:
          index < visibleLineCount
            ? { x: cluster.x + x, y: cluster.y + y + getLineTop(index), width, height: LINE_HEIGHT }
            : undefined,
      })),
    ),
  );
}

interface Props {
  readonly graph: Graph;
  readonly verdicts: ReadonlyMap<FormKey, Verdict>;
  onCollapseChange(topic: FormKey, isCollapsed: boolean): void;
}

/** Renders only what intersects the viewport, so that panning stays fast in a quest with thousands of lines. */
export function GraphCanvas({ graph, verdicts, onCollapseChange }: Props): JSX.Element {
  const canvas = useRef<HTMLDivElement>(null);
  const camera = useCamera(canvas, graph);
  const { line: selectedLine } = useRoute();
  const positionedLines = useMemo(() => listPositionedLines(graph), [graph]);
  const index = useMemo(
    () => positionedLines.findIndex(({ line }) => line.key === selectedLine),
    [positionedLines, selectedLine],
  );
  const selection: PositionedLine | undefined = positionedLines[index];

  useEffect(() => void (selection && !selection.box && onCollapseChange(selection.topic, false)), [selectedLine]);
  useEffect(
    () => void (selection?.box && camera.scrollIntoView(selection.box)),
    [selectedLine, selection?.box === undefined],
  );

  function onKeyDown(event: KeyboardEvent): void {
    const selectLine = (target: PositionedLine | undefined): void =>
      target && navigate({ line: target.line.key }, "replace");
    const firstLineOfTopic = positionedLines.find(({ topic }) => topic === selection?.topic)?.line.key;
    const actions: Partial<Record<string, () => void>> = {
      ArrowDown: () => selectLine(positionedLines[index + 1]),
      ArrowUp: () => selectLine(positionedLines[index - 1]),
      ArrowRight: () => selection?.line.nextLine && navigate(createLineRoute(selection.line.nextLine), "replace"),
      ArrowLeft: () => selection && selectLine(positionedLines.find(({ line }) => line.nextLine === firstLineOfTopic)),
      Home: () => selectLine(positionedLines.at(0)),
      End: () => selectLine(positionedLines.at(-1)),
      "+": () => camera.zoomBy(ZOOM_STEP),
      "=": () => camera.zoomBy(ZOOM_STEP),
      "-": () => camera.zoomBy(1 / ZOOM_STEP),
      "0": camera.fitToViewport,
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  const { x, y, zoom, viewport } = camera;
  return (
    <div class="graph">
      <div
        class="canvas"
        ref={canvas}
        role="listbox"
        aria-label="Lines"
        aria-activedescendant={selection && getLineElementId(selection.line.key)}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div class="graph-content" style={{ transform: `translate(${x}px, ${y}px) scale(${zoom})` }}>
          {graph.clusters.map(
            (cluster, key) =>
              intersectsBox(cluster, viewport) && (
                <GraphCluster
                  key={key}
                  cluster={cluster}
                  viewport={viewport}
                  verdicts={verdicts}
                  selectedLine={selectedLine}
                  onCollapseChange={onCollapseChange}
                />
              ),
          )}
        </div>
      </div>
      <div class="zoom card">
        <IconButton name="minus" label="Zoom out" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
        <output class="number" aria-label="Zoom" title="Drag or scroll to pan. Hold Ctrl and scroll to zoom.">
          {Math.round(zoom * 100)}%
        </output>
        <IconButton name="plus" label="Zoom in" onClick={() => camera.zoomBy(ZOOM_STEP)} />
        <IconButton name="fit" label="Fit to the window" onClick={camera.fitToViewport} />
      </div>
    </div>
  );
}
