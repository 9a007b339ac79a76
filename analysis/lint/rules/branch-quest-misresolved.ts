import type { LoadOrder, OrderEntry } from "../../../bindings/load-order/index.js";
import { type Branch, checkBranchQuest } from "../../dialogue/index.js";
import { getUsedBranches } from "../helpers/branches.js";
import { type Rule, toViolation } from "../rule.js";

/**
 * Returns true if another load order could resolve the branch's quest incorrectly. For a quest in the branch's own
 * plugin, that requires a light master, and a missing master is assumed not to be light.
 */
function isOrderDependent(order: LoadOrder, { plugin, record }: Branch, owner: OrderEntry): boolean {
  if (order.branchQuest(record).isSafe) return false;
  return owner !== plugin || plugin.masters.some(({ position }) => order.plan.plugins[position].isLight);
}

export const branchQuestMisresolved: Rule = {
  code: "branch-quest-misresolved",
  severity: "error",
  summary: "The game's double fixup gives a branch the wrong quest",
  explainsUnsaidLines: true,
  *check(context) {
    const { order } = context;
    for (const branch of getUsedBranches(context)) {
      const { quest, plugin } = branch;
      const owner = quest && order.ownerOf(quest.id);
      if (!quest || !owner) continue;
      const isMisresolved = branch.questResolution === "no";
      if (
        !(isMisresolved || isOrderDependent(order, branch, owner)) ||
        context.describeInvalidReference(quest.id, "QUST")
      )
        continue;

      const gateResult = checkBranchQuest(order, branch);
      const violation = gateResult
        ? toViolation(branch, gateResult)
        : {
            form: branch,
            message: `The game applies the FormID fixup to the branch's quest twice. The result is ${quest.label} only because of the position of ${owner.name} in this load order.`,
            fix:
              owner === plugin
                ? `Keep ${plugin.name} late in the load order.`
                : `Move the branch to a quest that ${plugin.name} defines.`,
          };
      yield { ...violation, severity: isMisresolved ? "error" : "warning", cause: quest };
    }
  },
};
