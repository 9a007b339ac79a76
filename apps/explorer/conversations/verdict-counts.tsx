import type { JSX } from "preact";
import type { Verdict } from "tes5";
import { formatNumber } from "../../presentation/index.js";
import { VerdictIcon } from "../components/verdict.js";

interface Props {
  readonly verdicts: readonly (Verdict | undefined)[];
  /** Labels each verdict, and includes those with a count of 0. */
  readonly isLegend?: boolean;
}

export function VerdictCounts({ verdicts, isLegend }: Props): JSX.Element {
  const items = (["yes", "maybe", "no"] as const).map((verdict) => {
    const lineCount = verdicts.filter((candidate) => candidate === verdict).length;
    return (
      (isLegend || lineCount > 0) && (
        <span>
          <VerdictIcon verdict={verdict} /> {formatNumber(lineCount)} {isLegend && verdict}
        </span>
      )
    );
  });
  return <span class="verdict-summary">{verdicts.length > 0 && items}</span>;
}
