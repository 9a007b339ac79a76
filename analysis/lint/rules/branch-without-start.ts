import { getUsedBranches } from "../helpers/branches.js";
import type { Rule } from "../rule.js";

export const branchWithoutStart: Rule = {
  code: "branch-without-start",
  severity: "error",
  summary: "A top-level or blocking branch has no starting topic",
  explainsUnsaidLines: true,
  *check(context) {
    for (const branch of getUsedBranches(context)) {
      if (!branch.isTopLevel && !branch.isBlocking) continue;
      const { startingTopicId } = branch;
      const invalidReason = context.describeInvalidReference(startingTopicId, "DIAL");
      if (!invalidReason || branch.startingTopic?.record?.isDeleted) continue;
      const cause =
        startingTopicId === 0
          ? "The branch has no starting topic"
          : `The starting topic ${context.getLabel(startingTopicId)} ${invalidReason}`;
      yield {
        form: branch,
        message: `${cause}, so the branch is never offered.`,
        fix: "Set the branch's starting topic (SNAM).",
        // Links, packages and scripts can still reach the lines of the branch.
        severity: branch.topics.some((topic) => context.model.evaluateReachability(topic) !== "no")
          ? "warning"
          : "error",
      };
    }
  },
};
