import { styleText } from "node:util";
import type { Problem } from "tes5/scan";

const STYLES = ["bold", "dim", "red", "yellow", "green", "cyan"] as const;
type Palette = Record<(typeof STYLES)[number], (text: string) => string>;

/** If `stream` does not support color, the palette's functions return their text unchanged. */
function createPalette(stream: NodeJS.WriteStream): Palette {
  const supportsColor = stream.isTTY === true && stream.hasColors();
  const entries = STYLES.map((style) => [
    style,
    (text: string): string => (supportsColor ? styleText(style, text, { validateStream: false }) : text),
  ]);
  return Object.fromEntries(entries) as Palette;
}

/** The palette for standard output. */
export const colors = createPalette(process.stdout);
export const stderrColors = createPalette(process.stderr);

export function formatSeverity(severity: Problem["severity"], palette = colors): string {
  return severity === "error" ? palette.red("error:") : palette.yellow("warning:");
}
