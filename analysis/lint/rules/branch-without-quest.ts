import { getUsedBranches } from "../helpers/branches.js";
import type { Rule } from "../rule.js";

export const branchWithoutQuest: Rule = {
  code: "branch-without-quest",
  severity: "error",
  summary: "A branch has no quest, or references one that does not exist",
  explainsUnsaidLines: true,
  *check(context) {
    for (const branch of getUsedBranches(context)) {
      const { quest } = branch;
      const invalidReason = quest && context.describeInvalidReference(quest.id, "QUST");
      // The rule topic-without-quest reports a deleted quest.
      if (quest && (!invalidReason || quest.record)) continue;
      const message = quest ? `The branch's quest ${quest.key} ${invalidReason}.` : "The branch has no quest.";
      yield { form: branch, message, fix: "Set the branch's quest (QNAM)." };
    }
  },
};
