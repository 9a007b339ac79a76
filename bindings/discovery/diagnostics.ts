import type { Problem, ProblemCode } from "../io/index.js";

const MAX_LISTED_NAMES = 5;

/** Collects the `notes` (assumptions made) and `problems` (defects found) of load order discovery. */
export class DiagnosticCollector {
  readonly notes: string[] = [];
  readonly problems: Problem[] = [];

  addWarning(code: ProblemCode, file: string, message: string): void {
    this.problems.push({ code, severity: "warning", file, message });
  }

  addError(code: ProblemCode, file: string, message: string): void {
    this.problems.push({ code, severity: "error", file, message });
  }
}

/** Formats `names` as "A, B, C, D, E and 7 more", so that one message can cover any number of plugins. */
export function formatTruncatedList(names: readonly string[]): string {
  const shown = names.slice(0, MAX_LISTED_NAMES).join(", ");
  return names.length > MAX_LISTED_NAMES ? `${shown} and ${names.length - MAX_LISTED_NAMES} more` : shown;
}
