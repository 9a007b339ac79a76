import type { JSX } from "preact";
import type { FileRowList, VoiceReport } from "../backend/voices.js";
import { formatCount, formatNumber } from "../../presentation/index.js";
import { formatTruncatedCount } from "../format.js";
import { Code } from "../components/code.js";
import { EmptyState } from "../components/empty-state.js";
import { Statistic } from "../components/statistic.js";
import { Panel } from "../components/panel.js";
import { CollapsibleList } from "../components/collapsible-list.js";
import { createHref, createLineRoute } from "../route.js";

const UNKNOWN_VOICE = "Unknown voice type";

function Coverage({ coverage }: Pick<VoiceReport, "coverage">): JSX.Element {
  return (
    <Panel title="Coverage by voice type" aside="recorded of required">
      <CollapsibleList items={coverage} initialCount={14}>
        {({ voiceType, needed, present }) => (
          <p class="coverage-row">
            <span class="truncate">{voiceType ?? UNKNOWN_VOICE}</span>
            <progress aria-label={voiceType ?? UNKNOWN_VOICE} max={needed} value={present} />
            <span class="number">
              {formatNumber(present)} <span class="muted">of {formatNumber(needed)}</span>
            </span>
          </p>
        )}
      </CollapsibleList>
    </Panel>
  );
}

function Files({
  title,
  files: { total, items },
}: {
  readonly title: string;
  readonly files: FileRowList;
}): JSX.Element | null {
  if (total === 0) return null;
  return (
    <Panel title={title} aside={formatTruncatedCount(items.length, total)}>
      <CollapsibleList items={items} initialCount={6}>
        {({ path, description, line }) => (
          <a class="file-row" href={line && createHref(createLineRoute(line))}>
            <span>{description}</span>
            <span class="muted">
              <Code>{path}</Code>
            </span>
          </a>
        )}
      </CollapsibleList>
    </Panel>
  );
}

export function Audit({ audit }: { readonly audit: VoiceReport }): JSX.Element {
  const { coverage, missing, misnamed, orphaned, invalid } = audit;
  const sumCoverage = (property: "needed" | "present"): number =>
    coverage.reduce((total, voice) => total + voice[property], 0);
  if (sumCoverage("needed") + orphaned.total + invalid.total === 0) {
    return (
      <EmptyState icon="voices" title="No audio files required">
        No spoken dialogue was found.
      </EmptyState>
    );
  }
  const recordedPercentage =
    sumCoverage("needed") === 0 ? "–" : `${Math.floor((100 * sumCoverage("present")) / sumCoverage("needed"))}%`;
  return (
    <>
      <dl class="statistics">
        <Statistic
          name="Recorded"
          value={recordedPercentage}
          detail={`${formatNumber(sumCoverage("present"))} of ${formatCount(sumCoverage("needed"), "file")}`}
        />
        <Statistic name="Missing" value={formatNumber(missing.total)} detail="Their lines play without audio" />
        <Statistic
          name="Misnamed or invalid"
          value={formatNumber(misnamed.total + invalid.total)}
          detail="The game cannot use them"
        />
        <Statistic name="Orphaned" value={formatNumber(orphaned.total)} detail="No line uses them" />
      </dl>
      <div class="columns">
        <Coverage coverage={coverage} />
        <div class="stack">
          <Files title="Misnamed" files={misnamed} />
          <Files title="Invalid" files={invalid} />
          <Files title="Missing" files={missing} />
          <Files title="Orphaned" files={orphaned} />
        </div>
      </div>
    </>
  );
}
