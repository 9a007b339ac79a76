import { describeProblem, type LoadOrder, openLoadOrder, type Problem } from "tes5";
import { formatCount } from "../../presentation/index.js";
import { ExitCode } from "../exit-code.js";
import type { SourceOptions } from "../options/source.js";
import { escapeText } from "../terminal/escape.js";
import { printDiagnostic } from "../terminal/output.js";
import { createProgressBar } from "../terminal/progress.js";
import { listReadFailures } from "./read-failures.js";
import { expandSingleWildcard } from "./shell-arguments.js";

const MAX_PROBLEMS_PER_CODE = 3;
const MAX_LISTED_MASTERS = 8;

/**
 * Opens `source` as a load order, and prints its notes and problems to standard error. If any input cannot be read in
 * full, now or later in the run, the exit code becomes nonzero. A command that reports on single records passes
 * `isOnDemand`, so that cell groups are checked only if its answer reads them.
 */
export async function openSource(
  source: string,
  options: SourceOptions,
  { isOnDemand = false } = {},
): Promise<LoadOrder> {
  const { data, plugins, profile, language, edition, verbose = false } = options;
  const bar = createProgressBar();
  const onProgress = (completed: number, total: number): void => bar.update(completed / total, "Reading plugins");
  const order = await openLoadOrder(expandSingleWildcard(source), {
    data,
    plugins,
    profile,
    language,
    edition,
    onProgress,
  }).finally(bar.stop);

  for (const note of order.plan.notes) printDiagnostic(escapeText(note));
  const getProblems = (): Problem[] => (isOnDemand ? order.knownProblems : order.problems);
  const reportedProblems = new Set(verbose ? [] : reportMissingMasters(order, getProblems()).map(describeProblem));
  const reportNewProblems = (): void => {
    const newProblems = getProblems().filter((problem) => !reportedProblems.has(describeProblem(problem)));
    for (const problem of newProblems) reportedProblems.add(describeProblem(problem));
    printProblems(newProblems, verbose ? Infinity : MAX_PROBLEMS_PER_CODE);
    if (listReadFailures(newProblems).length > 0) process.exitCode ||= ExitCode.ErrorsFound;
  };
  reportNewProblems();
  // Records and archives are read lazily, so the command itself can add problems.
  process.once("beforeExit", reportNewProblems);
  return order;
}

/**
 * Prints one line for all missing masters when there is no plugin list, because checking a mod without the game is
 * normal use. Returns the problems that this line replaces.
 */
function reportMissingMasters({ isRealOrder, plugins }: LoadOrder, problems: readonly Problem[]): Problem[] {
  const names = plugins.filter(({ missing }) => missing).map(({ name }) => name);
  const masterProblems = problems.filter(({ code }) => code === "master-missing");
  if (isRealOrder || names.length === 0 || masterProblems.length !== names.length) return [];
  const suffix = names.length > MAX_LISTED_MASTERS ? ` and ${names.length - MAX_LISTED_MASTERS} more` : "";
  const list = names.slice(0, MAX_LISTED_MASTERS).join(", ") + suffix;
  printDiagnostic(
    `Masters not found, so their records are unknown: ${escapeText(list)}. Pass their directory with --data.`,
  );
  return masterProblems;
}

function printProblems(problems: readonly Problem[], maxPerCode: number): void {
  for (const group of Map.groupBy(problems, ({ code }) => code).values()) {
    for (const problem of group.slice(0, maxPerCode))
      printDiagnostic(escapeText(describeProblem(problem)), problem.severity);
    const omittedCount = group.length - maxPerCode;
    if (omittedCount > 0)
      printDiagnostic(`  and ${formatCount(omittedCount, "more problem")} of this kind, which --verbose lists.`);
  }
}
