// The graph's dimensions in pixels at 100% zoom, shared by the worker's layout and the page's rendering.

export const CARD_WIDTH = 244;
export const HEADER_HEIGHT = 48;
export const LINE_HEIGHT = 48;
export const FOOTER_HEIGHT = 32;
export const COLUMN_GAP = 44;
export const ROW_GAP = 16;
export const CLUSTER_PADDING = 12;
export const CLUSTER_TITLE_HEIGHT = 36;
/** The number of lines that a collapsed topic displays. */
export const COLLAPSED_LINE_COUNT = 6;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export const intersectsBox = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Returns the distance from the top of a card to the top of the line at `lineIndex`. */
export const getLineTop = (lineIndex: number): number => HEADER_HEIGHT + lineIndex * LINE_HEIGHT;

/** Returns `box` in coordinates relative to the top left corner of `parent`. */
export const toRelativeBox = (parent: Box, box: Box): Box => ({ ...box, x: box.x - parent.x, y: box.y - parent.y });

export const toBoxStyle = ({ x, y, width, height }: Box): Record<string, string> => ({
  left: `${x}px`,
  top: `${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});
