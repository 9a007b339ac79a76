import { collectSeqViolations } from "../helpers/seq-violations.js";
import type { Rule } from "../rule.js";

export const seqStale: Rule = {
  code: "seq-stale",
  severity: "error",
  summary: "The SEQ file is damaged, or does not list a Start Game Enabled quest that has dialogue",
  checksFiles: true,
  check: (context) => collectSeqViolations(context, ["stale", "omitted", "damaged"]),
};
