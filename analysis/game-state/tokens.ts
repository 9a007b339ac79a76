// Parsers for the single words of a fact. Error messages give only the cause; the caller adds the fact's text.

import { findSimilarNames, formatSuggestions, Tes5Error } from "../../bindings/io/index.js";

export function throwParseError(message: string): never {
  throw new Tes5Error("bad-fact", message);
}

export function throwUnknownName(name: string, expected: string, candidate: Iterable<string>): never {
  const suggestions = findSimilarNames(name, candidate);
  return throwParseError(`${name} is not ${expected}.${formatSuggestions(suggestions)}`);
}

export const equalsIgnoringCase = (left: string | undefined, right: string): boolean =>
  left?.toLowerCase() === right.toLowerCase();

export function parseNumber(text: string): number {
  const value = equalsIgnoringCase("true", text)
    ? 1
    : equalsIgnoringCase("false", text)
      ? 0
      : Math.fround(Number(text));
  return Number.isFinite(value) ? value : throwParseError(`${text} is not a number.`);
}

export function parseInteger(text: string): number {
  return /^-?\d{1,10}$/.test(text) ? Number(text) : throwParseError(`${text} is not an integer.`);
}
