import type { WhyResult } from "tes5";

/** Whether the line would or might fire, but a missing or stale SEQ entry keeps its quest's dialogue from playing. */
export const isBlockedBySeq = ({ verdict, gates }: WhyResult): boolean =>
  verdict !== "no" && gates.some((gate) => gate.gate === "seq" && gate.verdict === "no");
