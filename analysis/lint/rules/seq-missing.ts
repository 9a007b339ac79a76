import { getPluginStem } from "../../../bindings/assets/index.js";
import type { LoadOrder } from "../../../bindings/load-order/index.js";
import { collectSeqViolations } from "../helpers/seq-violations.js";
import type { Rule, RuleViolation } from "../rule.js";

/** Returns the path of a SEQ file for `plugin` at a common incorrect location, or undefined. */
async function findMisplacedSeqFile({ assets }: LoadOrder, plugin: string): Promise<string | undefined> {
  for (const path of [`Seq/${plugin}.seq`, `${getPluginStem(plugin)}.seq`]) if (await assets?.find(path)) return path;
  return undefined;
}

export const seqMissing: Rule = {
  code: "seq-missing",
  severity: "error",
  summary: "A Start Game Enabled quest has dialogue, and its plugin has no SEQ file",
  checksFiles: true,
  check(context) {
    const { order } = context;
    // Without a real load order, the file may be added when the plugin is packaged.
    const severity = order.isRealOrder ? "error" : "warning";
    const addHint = async (violation: RuleViolation): Promise<RuleViolation> => {
      const misplacedPath = await findMisplacedSeqFile(order, violation.plugin!);
      const hint = misplacedPath ? ` The game does not read ${misplacedPath}.` : "";
      return { ...violation, severity, message: violation.message + hint };
    };
    return Promise.all(collectSeqViolations(context, ["no-file"]).map(addHint));
  },
};
