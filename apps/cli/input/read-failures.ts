import type { Problem } from "tes5/scan";

/**
 * The problems that mean that part of the input could not be read. A plugin that ends between two top groups is only a
 * warning to the library, because its header's count is the only evidence.
 */
export function listReadFailures(problems: readonly Problem[]): Problem[] {
  return problems.filter(
    ({ severity, code }) => (severity === "error" && code !== "master-cycle") || code === "records-missing",
  );
}
