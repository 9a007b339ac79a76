import { formatLineReference } from "../../dialogue/index.js";
import { getStartingLines, isPermanentlyValid } from "../helpers/branches.js";
import type { Rule } from "../rule.js";

export const branchBlocksMenu: Rule = {
  code: "branch-blocks-menu",
  severity: "warning",
  summary: "A blocking branch always preempts a top-level branch of its quest",
  explainsUnsaidLines: true,
  *check(context) {
    const { quests, evaluator, model, scope } = context;
    for (const { branches } of quests) {
      const blockers = branches
        .filter(({ isBlocking, isForFavors }) => isBlocking && !isForFavors)
        .flatMap((branch) => getStartingLines(branch).map((line) => ({ branch, line })))
        .filter(({ line }) => isPermanentlyValid(context, line) && (line.links.length === 0 || line.has("goodbye")));
      for (const branch of blockers.length > 0 ? branches : []) {
        const lines = branch.isTopLevel && !branch.isBlocking && !branch.isForFavors ? getStartingLines(branch) : [];
        if (lines.length === 0 || model.graph.getLineEdges(branch.startingTopic!).length > 0) continue;
        const blocker = blockers.find(({ line }) =>
          lines.every((menuLine) => evaluator.implies(context.getListIds(menuLine), context.getListIds(line))),
        );
        if (!blocker || !(scope.has(branch) || scope.has(blocker.branch))) continue;
        context.explainedForms.add(branch.startingTopic!);
        yield {
          form: blocker.branch,
          message: `The blocking line ${formatLineReference(blocker.line)} is valid whenever ${branch.label} has a valid line, so that branch never appears in the menu.`,
          fix: "Add a condition that can become false to the blocking line, or set Say Once.",
          cause: blocker.branch,
        };
      }
    }
  },
};
