import { type Problem, Tes5Error } from "./problem.js";

/** Returns the `problem` of a caught `Tes5Error` that concerns a file. Rethrows any other `error`. */
export function unwrapProblem(error: unknown): Problem {
  if (error instanceof Tes5Error && error.problem) return error.problem;
  throw error;
}
