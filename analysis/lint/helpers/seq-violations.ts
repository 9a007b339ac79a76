import { checkSeq } from "../../dialogue/index.js";
import type { LintContext } from "../context.js";
import { type RuleViolation, toViolation } from "../rule.js";
import { cachePerContext } from "./cache.js";

/**
 * Returns the SEQ status of each Start Game Enabled quest whose SEQ file belongs to a plugin in focus. A quest without
 * dialogue starts with or without an entry, so only `context.quests` is checked.
 */
const getSeqStatuses = cachePerContext((context) =>
  context.quests.flatMap((quest) => {
    if (!context.getQuestData(quest)!.startGameEnabled) return [];
    const seq = context.dialogue.files.getSeqStatus(quest);
    return "plugin" in seq && context.focus.plugins.includes(seq.plugin) ? { quest, status: seq.status } : [];
  }),
);

/** Returns a violation for each quest whose SEQ status is in `statuses`. Those of one SEQ file share a cause. */
export function collectSeqViolations(context: LintContext, statuses: readonly string[]): RuleViolation[] {
  return getSeqStatuses(context)
    .filter(({ status }) => statuses.includes(status))
    .map(({ quest }) => ({ ...toViolation(quest, checkSeq(context.dialogue.files, quest)), cause: "file" }));
}
