import type { Line } from "../../dialogue/index.js";
import { getActiveLines } from "../context.js";
import { getStartingLines, isPermanentlyValid } from "../helpers/branches.js";
import type { Rule } from "../rule.js";

export const branchWithoutExit: Rule = {
  code: "branch-without-exit",
  severity: "warning",
  summary: "An NPC who enters an exclusive branch can never leave it",
  *check(context) {
    const { branches, model } = context;
    for (const branch of branches) {
      if (
        !branch.isExclusive ||
        branch.missingMaster ||
        !getStartingLines(branch).some((line) => isPermanentlyValid(context, line))
      )
        continue;
      const canExitBranch = (line: Line): boolean =>
        line.runsScript ||
        [...line.links, line.walkAwayId].some((id) => id !== 0 && !model.findTopic(id)?.branch?.isExclusive);
      if (branch.topics.some((topic) => getActiveLines(topic).some(canExitBranch))) continue;
      yield {
        form: branch,
        message:
          "No line of this exclusive branch links out of it or runs a script, so it permanently hides the NPC's other dialogue.",
        fix: "Link its last lines to a topic of a branch that is not exclusive, or clear Exclusive.",
      };
    }
  },
};
