import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** Browsers cap an element's height: Firefox at 17.9 million pixels, and Chromium at less on a high-density screen. */
const MAX_ELEMENT_HEIGHT_PX = 6_000_000;
/** Rows rendered on each side of the viewport. */
const OVERSCAN_ROW_COUNT = 12;

export interface VirtualRows {
  /** The first row to render. */
  readonly startIndex: number;
  /** One past the last row to render. */
  readonly endIndex: number;
  /** The height of the element that contains the rows, in pixels. */
  readonly contentHeight: number;
  /** Returns the offset of the row at `index` from the top of that element, in pixels. */
  getRowTop(index: number): number;
  scrollToRow(index: number): void;
}

/**
 * Computes which of `rowCount` rows of equal height to render in `scroller`. If their total height exceeds
 * `MAX_ELEMENT_HEIGHT_PX`, the scroll position is scaled: one scrolled pixel moves the rows by several pixels.
 */
export function useVirtualRows(
  scroller: RefObject<HTMLElement | null>,
  rowCount: number,
  rowHeight: number,
): VirtualRows {
  const [scrollTop, setScrollTop] = useState(0);
  const [viewportHeight, setViewportHeight] = useState(0);
  const totalHeight = rowCount * rowHeight;
  const computeScale = (height: number): number =>
    Math.max(1, (totalHeight - height) / (MAX_ELEMENT_HEIGHT_PX - height));
  const scale = computeScale(viewportHeight);

  useLayoutEffect(() => {
    const element = scroller.current!;
    function measureViewport(): void {
      setScrollTop(element.scrollTop);
      setViewportHeight(element.clientHeight);
    }
    const observer = new ResizeObserver(measureViewport);
    observer.observe(element);
    element.addEventListener("scroll", measureViewport);
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", measureViewport);
    };
  }, []);

  // Native wheel scrolling would be scaled too, and skip rows.
  useLayoutEffect(() => {
    if (scale === 1) return;
    const element = scroller.current!;
    function onWheel(event: WheelEvent): void {
      if (event.ctrlKey) return;
      event.preventDefault();
      element.scrollTop += event.deltaY / scale;
    }
    element.addEventListener("wheel", onWheel, { passive: false });
    return () => element.removeEventListener("wheel", onWheel);
  }, [scale]);

  function scrollToRow(index: number): void {
    const element = scroller.current!;
    // The caller may run before the first measurement, so `viewportHeight` and `scale` cannot be used.
    const { clientHeight } = element;
    const currentScale = computeScale(clientHeight);
    const topAligned = (index * rowHeight) / currentScale;
    const bottomAligned = ((index + 1) * rowHeight - clientHeight) / currentScale;
    const nearest = Math.max(Math.min(element.scrollTop, Math.floor(topAligned)), Math.ceil(bottomAligned));
    // A nearby row is scrolled by the minimum distance, and a distant row is centred.
    const isDistant = Math.abs(nearest - element.scrollTop) * currentScale > clientHeight;
    element.scrollTop = isDistant ? (topAligned + bottomAligned) / 2 : nearest;
  }

  const virtualScrollTop = scrollTop * scale;
  const endIndex = Math.min(rowCount, Math.ceil((virtualScrollTop + viewportHeight) / rowHeight) + OVERSCAN_ROW_COUNT);
  return {
    // When `rowCount` shrinks, `scrollTop` is past the end until the next scroll event.
    startIndex: Math.min(endIndex, Math.max(0, Math.floor(virtualScrollTop / rowHeight) - OVERSCAN_ROW_COUNT)),
    endIndex,
    contentHeight: Math.min(totalHeight, MAX_ELEMENT_HEIGHT_PX),
    getRowTop: (index) => index * rowHeight + Math.round(scrollTop - virtualScrollTop),
    scrollToRow,
  };
}
