import { distance } from "fastest-levenshtein";

const MAX_SUGGESTIONS = 5;
/** One edit is allowed per this many characters of the query. Short queries are allowed up to two. */
const CHARACTERS_PER_EDIT = 4;
const MIN_SUBSTRING_LENGTH = 4;

/** Returns the `candidates` that contain `text` or are within a small edit distance, closest first. Ignores case. */
export function findSimilarNames(text: string, candidates: Iterable<string>): string[] {
  const query = text.toLowerCase();
  const maxDistance = Math.max(Math.min(query.length >> 1, 2), Math.floor(query.length / CHARACTERS_PER_EDIT));
  const scores = new Map<string, number>();
  for (const candidate of candidates) {
    const name = candidate.toLowerCase();
    const lengthDifference = Math.abs(name.length - query.length);
    const editDistance = lengthDifference <= maxDistance ? distance(query, name) : lengthDifference;
    if (editDistance <= maxDistance || (query.length >= MIN_SUBSTRING_LENGTH && name.includes(query)))
      scores.set(candidate, editDistance);
  }
  return [...scores]
    .sort(([, a], [, b]) => a - b)
    .slice(0, MAX_SUGGESTIONS)
    .map(([candidate]) => candidate);
}

/** Returns " Did you mean A, B?" with its leading space, to append to an error message, or "" if `names` is empty. */
export function formatSuggestions(names: readonly string[]): string {
  return names.length > 0 ? ` Did you mean ${names.join(", ")}?` : "";
}
