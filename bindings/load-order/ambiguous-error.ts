import { Tes5Error } from "../io/index.js";

const MAX_LISTED_MATCHES = 12;

/**
 * Creates the error for a `name` with several `matches`. `getColumns` returns the cells of one line, form key first.
 */
export function createAmbiguousError<T>(
  name: string,
  noun: string,
  matches: readonly T[],
  getColumns: (match: T) => readonly (string | undefined)[],
): Tes5Error {
  const lines = matches.slice(0, MAX_LISTED_MATCHES).map((match) => getColumns(match).filter(Boolean).join("  "));
  if (matches.length > MAX_LISTED_MATCHES) lines.push(`and ${matches.length - MAX_LISTED_MATCHES} more`);
  const heading = `"${name}" matches ${matches.length} ${noun}s. Specify one by its form key:`;
  return new Tes5Error("ambiguous-record", [heading, ...lines].join("\n  "));
}
