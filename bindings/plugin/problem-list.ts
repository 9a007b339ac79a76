import type { Problem } from "../io/index.js";
import { toProblems } from "./error-messages.js";
import type { ParseErrors } from "./parse-errors.js";

/** Bounds the memory used for a heavily damaged file. */
const MAX_PROBLEMS = 1000;
/** The sort key of a problem that has no offset in the file. */
const LAST_OFFSET = Number.MAX_SAFE_INTEGER;

/** The problems of one file, without duplicates. */
export class ProblemList {
  readonly #problems: Problem[] = [];
  readonly #file: string;
  #seen: Set<string> | undefined;
  #isSorted = true;

  constructor(file: string) {
    this.#file = file;
  }

  /** Sorted by byte offset, so that the list does not depend on the order in which records were read. */
  get all(): readonly Problem[] {
    const getOffset = ({ file, byteOffset }: Problem): number =>
      (file === this.#file ? byteOffset : undefined) ?? LAST_OFFSET;
    if (!this.#isSorted) this.#problems.sort((first, second) => getOffset(first) - getOffset(second));
    this.#isSorted = true;
    return this.#problems;
  }

  get #isFull(): boolean {
    return this.#problems.length > MAX_PROBLEMS;
  }

  add(problem: Problem): void {
    const key = `${problem.byteOffset} ${problem.code} ${problem.message}`;
    if (this.#isFull || this.#seen?.has(key)) return;
    (this.#seen ??= new Set()).add(key);
    this.#problems.push(this.#problems.length < MAX_PROBLEMS ? problem : this.#createOverflowProblem());
    this.#isSorted = false;
  }

  addParseErrors(errors: ParseErrors | undefined): void {
    if (errors && !this.#isFull) for (const problem of toProblems(errors, this.#file)) this.add(problem);
  }

  #createOverflowProblem(): Problem {
    const message = `There are more than ${MAX_PROBLEMS} problems. The rest are not listed.`;
    return { code: "too-many-problems", severity: "error", file: this.#file, message };
  }
}
