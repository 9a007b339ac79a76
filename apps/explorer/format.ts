import { formatNumber } from "../presentation/index.js";

/** Formats the length of a list that displays `listedCount` of `totalCount` items. */
export const formatTruncatedCount = (listedCount: number, totalCount: number): string =>
  listedCount < totalCount
    ? `the first ${formatNumber(listedCount)} of ${formatNumber(totalCount)}`
    : formatNumber(totalCount);

export const formatDuration = (ms: number): string =>
  ms < 1000 ? `${Math.max(1, Math.round(ms))} ms` : `${formatNumber(ms / 1000)} s`;

/** Converts camel case or kebab case to sentence case: "actorNotes" and "actor-notes" become "Actor notes". */
export function toSentenceCase(name: string): string {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z\d])|-/g, " ")
    .toLowerCase()
    .replace(/\bid(?=s?\b)/g, "ID");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
