import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Box } from "./geometry.js";

type Size = Pick<Box, "width" | "height">;

/** Maps graph coordinates to canvas coordinates: scale by `zoom`, then translate by `x` and `y`. */
interface Transform {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

export interface Camera extends Transform {
  /** The visible area, in graph coordinates. */
  readonly viewport: Box;
  zoomBy(factor: number): void;
  fitToViewport(): void;
  scrollIntoView(box: Box): void;
}

const MARGIN_PX = 14;
/** The padding around a line that is scrolled into view. */
const SCROLL_PADDING_PX = 72;
const ZOOM = { min: 0.2, minInitial: 0.85, max: 2 };
/** A shorter pointer movement counts as a click. */
const DRAG_THRESHOLD_PX = 4;
const ZOOM_PER_WHEEL_PIXEL = 0.004;

const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

/** Pans on drag and wheel events, and zooms on Ctrl+wheel, which is also how browsers report a pinch. */
export function useCamera(element: RefObject<HTMLElement | null>, graph: Size): Camera {
  const [canvasSize, setCanvasSize] = useState<Size>({ width: 0, height: 0 });
  const [transform, setTransform] = useState<Transform>({ x: MARGIN_PX, y: MARGIN_PX, zoom: 1 });

  /** Applies `update`, and clamps the translation so that part of the graph stays visible. */
  function updateTransform(update: (transform: Transform) => Transform): void {
    const { clientWidth, clientHeight } = element.current!;
    setTransform((previous) => {
      const { x, y, zoom } = update(previous);
      return {
        x: clamp(x, clientWidth / 3 - graph.width * zoom, (2 * clientWidth) / 3),
        y: clamp(y, clientHeight / 3 - graph.height * zoom, (2 * clientHeight) / 3),
        zoom,
      };
    });
  }

  const panBy = (offsetX: number, offsetY: number): void =>
    updateTransform(({ x, y, zoom }) => ({ x: x + offsetX, y: y + offsetY, zoom }));

  function zoomAroundPoint(factor: number, left: number, top: number): void {
    updateTransform((previous) => {
      const zoom = clamp(previous.zoom * factor, ZOOM.min, ZOOM.max);
      const ratio = zoom / previous.zoom;
      return { x: left - (left - previous.x) * ratio, y: top - (top - previous.y) * ratio, zoom };
    });
  }

  function fitGraph(min: number, height: number): void {
    const width = element.current!.clientWidth;
    const zoom = clamp(
      Math.min((width - 2 * MARGIN_PX) / graph.width, (height - 2 * MARGIN_PX) / graph.height),
      min,
      1,
    );
    setTransform({ x: Math.max(MARGIN_PX, Math.round((width - graph.width * zoom) / 2)), y: MARGIN_PX, zoom });
  }

  useLayoutEffect(() => {
    fitGraph(ZOOM.minInitial, Infinity);
    const observer = new ResizeObserver(([{ contentRect }]) => setCanvasSize(contentRect));
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    const canvas = element.current!;
    function onWheel(event: WheelEvent): void {
      event.preventDefault();
      const { deltaX, deltaY } = event;
      const { left, top } = canvas.getBoundingClientRect();
      if (event.ctrlKey || event.metaKey)
        zoomAroundPoint(
          Math.exp(-clamp(deltaY, -50, 50) * ZOOM_PER_WHEEL_PIXEL),
          event.clientX - left,
          event.clientY - top,
        );
      else if (event.shiftKey) panBy(-deltaX - deltaY, 0);
      else panBy(-deltaX, -deltaY);
    }

    let previousEvent: PointerEvent | undefined;
    function onPointer(event: PointerEvent): void {
      if (event.type === "pointerdown" || event.buttons === 0 || !previousEvent)
        return void (previousEvent = event.buttons ? event : undefined);
      const offsetX = event.clientX - previousEvent.clientX;
      const offsetY = event.clientY - previousEvent.clientY;
      if (!canvas.hasPointerCapture(event.pointerId) && Math.hypot(offsetX, offsetY) < DRAG_THRESHOLD_PX) return;
      // Pointer capture also prevents the drag from ending in a click on a line.
      canvas.setPointerCapture(event.pointerId);
      previousEvent = event;
      panBy(offsetX, offsetY);
    }

    const abortController = new AbortController();
    const options = { signal: abortController.signal, passive: false };
    canvas.addEventListener("wheel", onWheel, options);
    canvas.addEventListener("pointerdown", onPointer, options);
    canvas.addEventListener("pointermove", onPointer, options);
    return () => abortController.abort();
  }, [graph]);

  /** Returns `offset` if the range from `start` to `end` is visible, or else the nearest offset that shows it. */
  function computeScrollOffset(offset: number, start: number, end: number, viewportLength: number): number {
    if (offset + start >= 0 && offset + end <= viewportLength) return offset;
    return Math.min(MARGIN_PX, clamp(offset, SCROLL_PADDING_PX - start, viewportLength - SCROLL_PADDING_PX - end));
  }

  const { x, y, zoom } = transform;
  return {
    ...transform,
    viewport: { x: -x / zoom, y: -y / zoom, width: canvasSize.width / zoom, height: canvasSize.height / zoom },
    zoomBy: (factor) => zoomAroundPoint(factor, canvasSize.width / 2, canvasSize.height / 2),
    fitToViewport: () => fitGraph(ZOOM.min, canvasSize.height),
    scrollIntoView(box) {
      const { clientWidth, clientHeight } = element.current!;
      setTransform(({ x, y, zoom }) => ({
        x: computeScrollOffset(x, box.x * zoom, (box.x + box.width) * zoom, clientWidth),
        y: computeScrollOffset(y, box.y * zoom, (box.y + box.height) * zoom, clientHeight),
        zoom,
      }));
    },
  };
}
