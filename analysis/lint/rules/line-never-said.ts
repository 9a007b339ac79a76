import type { Line } from "../../dialogue/index.js";
import { hasResponse, type LintContext } from "../context.js";
import type { Rule } from "../rule.js";

function isExplained({ explainedForms }: LintContext, line: Line): boolean {
  const { topic } = line;
  return [line, topic, topic.branch, topic.quest].some((form) => form && explainedForms.has(form));
}

export const lineNeverSaid: Rule = {
  code: "line-never-said",
  severity: "warning",
  summary: "No speaker says the line, for a reason that no other rule reports",
  explainsUnsaidLines: true,
  *check(context) {
    const { dialogue, model, focusLines, subject, scope } = context;
    // Proofs take far longer than the other rules, and users cannot fix a game that has no mods.
    if (!subject && !scope.ids && dialogue.order.plugins.every((plugin) => plugin.missing || plugin.isOfficial)) return;

    // An unused shared info is harmless, and line-without-response reports a line that has nothing to say.
    const lines = focusLines.filter(
      (line) => hasResponse(line) && !isExplained(context, line) && context.usesConditions(line.topic),
    );
    const proofs = new Map(lines.map((line) => [line, dialogue.proveDead(line)]));
    /** Whether only lines that are reported themselves lead to `line`. */
    const isConsequence = ({ topic }: Line): boolean => {
      const parents = model.graph.getLineEdges(topic).map(({ line }) => line);
      return (
        parents.length > 0 &&
        parents.every((parent) => proofs.get(parent) !== undefined || isExplained(context, parent)) &&
        model.graph.getRootEdges(topic).length === 0 &&
        model.scriptReferences.findReferences(topic).length === 0
      );
    };
    for (const [line, proof] of proofs) {
      if (!proof || (proof.gate === "reachability" && isConsequence(line))) continue;
      const { speaker } = proof;
      const { detail, fix } = dialogue.why(line, { speaker }).gates.find(({ gate }) => gate === proof.gate)!;
      yield {
        form: line,
        message: `No speaker says the line.${speaker.id ? ` For ${speaker.label}:` : ""} ${detail}`,
        fix: fix ?? `Run tes5 why on ${line.label} for the details.`,
        cause: `${line.topic.questId} ${detail}`,
      };
    }
  },
};
