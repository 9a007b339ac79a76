import { findShadowedLines, formatLineReference, formatList, type Line } from "../../dialogue/index.js";
import { cachePerContext } from "./cache.js";

interface ShadowedLine {
  readonly form: Line;
  /** The earlier lines of which the game selects one instead. */
  readonly winners: readonly Line[];
  /** The first of `winners`. */
  readonly cause: Line;
  /** The plugin in which to apply the fix. */
  readonly plugin: string;
}

/** Returns the lines that are never said because an earlier line of the topic is always selected first. */
export const getShadowedLines = cachePerContext((context): readonly ShadowedLine[] => {
  const { dialogue, scope } = context;
  const shadowedLines: ShadowedLine[] = [];
  for (const topic of context.topics) {
    for (const [line, winners] of findShadowedLines(dialogue, topic)) {
      const lineInScope = [line, ...winners].find((candidate) => scope.has(candidate));
      if (lineInScope) shadowedLines.push({ form: line, winners, cause: winners[0], plugin: lineInScope.plugin.name });
    }
  }
  return shadowedLines;
});

/** Returns a clause such as "one of A and B is valid whenever this line is". */
export function describeValidity(winners: readonly Line[]): string {
  return `${winners.length > 1 ? "one of " : ""}${formatList(winners.map(formatLineReference))} is valid whenever this line is`;
}
