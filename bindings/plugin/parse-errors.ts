import { ParseErrorWord } from "../../assembly/container/layout.js";
import type { Exports } from "../wasm/index.js";

/** The parse errors that the core reported, as `ParseErrorWord` rows. */
export type ParseErrors = Uint32Array;

/** An instance of a module that includes assembly/container/parse-errors.ts. */
interface ErrorReporter {
  readonly exports: Pick<Exports, "takeParseErrorCount" | "getParseErrorTable">;
  readonly words: Uint32Array;
}

/**
 * Returns and clears the core's parse errors, or returns undefined if there are none. Call it after every core function
 * that can report errors, or they are attributed to the next file.
 */
export function takeParseErrors({ exports, words }: ErrorReporter): ParseErrors | undefined {
  const count = exports.takeParseErrorCount();
  if (count === 0) return undefined;
  const first = exports.getParseErrorTable() >>> 2;
  return words.slice(first, first + count * ParseErrorWord.Count);
}
