import type { LoadOrder } from "../../../bindings/load-order/index.js";
import { formatFormId } from "../../../bindings/io/index.js";
import type { Branch, Topic } from "../model/types.js";
import { type GateResult, toWarning, createFailResult, createPassResult, createUnknownResult } from "./gate.js";

const DOUBLE_FIXUP_RULE =
  "Every edition fixes up a branch's quest twice, as a disassembly of Legendary Edition shows, and a branch with the wrong quest is never offered.";

/** Returns a result if the game does not or may not resolve the quest of `branch`, otherwise undefined. */
export function checkBranchQuest(order: LoadOrder, branch: Branch): GateResult | undefined {
  const { questResolution: verdict, label, quest, plugin } = branch;
  if (verdict === "yes") return undefined;
  if (!quest || !(quest.record || quest.isUnknown)) {
    const cause = quest ? `references ${quest.key}, which is not a quest` : "has no quest";
    return createFailResult(`The branch ${label} ${cause}.`, "Set the branch's quest (QNAM).", plugin.name);
  }

  const { actual } = order.branchQuest(branch.record);
  const owner = order.ownerOf(quest.id);
  const cause = `The game fixes up the quest of the branch ${label} twice`;
  const actualEditorId = actual === null ? undefined : order.get(actual, "QUST")?.editorId;
  const detail =
    verdict === "no"
      ? `${cause}, and so looks for ${quest.label} at ${formatFormId(actual ?? 0)}, where it finds ${actualEditorId ?? "no quest"}.`
      : `${cause}, so whether it finds ${quest.label} depends on the position of ${owner?.name} in the load order.`;
  const fix =
    owner === plugin
      ? `Load ${plugin.name} later, so that more full plugins come before it than it has masters.`
      : `Put the branch in a quest of ${plugin.name} itself, and override no other mod's branch. For a quest of an official master, it is enough to have all earlier official files as masters, in order.`;
  return { verdict, detail, fix, plugin: plugin.name, unverified: [DOUBLE_FIXUP_RULE] };
}

function formatBranchKind({ isTopLevel, isBlocking, isExclusive }: Branch): string {
  const kinds = [isTopLevel && "top-level", isBlocking && "blocking", isExclusive && "exclusive"].filter(Boolean);
  return kinds.join(", ") || "normal";
}

export function checkBranch(order: LoadOrder, topic: Topic): GateResult {
  const { branch, branchId } = topic;
  const plugin = topic.record?.plugin.name;
  if (branch && !branch.record.isDeleted)
    return (
      checkBranchQuest(order, branch) ??
      createPassResult(`${branch.label} (${formatBranchKind(branch)}) resolves its quest.`)
    );

  if (topic.isUnknown || (!branch && order.ownerOf(branchId)?.missing))
    return toWarning(createUnknownResult("Not checked: the branch is in a missing master."));
  if (topic.kind !== "conversation")
    return createPassResult(`Not needed for the subtype ${topic.subtype ?? topic.subtypeCode}.`);
  // A link or a script can still lead to such a topic, so the reachability gate determines the verdict.
  if (branch) {
    const deletingPlugin = branch.plugin.name;
    return toWarning(
      createFailResult(
        `${deletingPlugin} deletes the branch ${branch.label}.`,
        "Restore it in a later plugin.",
        deletingPlugin,
      ),
    );
  }
  const detail = branchId === 0 ? "Its topic has no branch." : `Its branch ${order.keyOf(branchId)} does not exist.`;
  return toWarning(createFailResult(detail, `Set the branch (BNAM) of the topic ${topic.label}.`, plugin));
}
