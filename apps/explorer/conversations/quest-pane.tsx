import type { JSX } from "preact";
import type { FormKey, Verdict } from "tes5";
import { formatNumber } from "../../presentation/index.js";
import { toSentenceCase } from "../format.js";
import { LoadingIndicator } from "../components/query-boundary.js";
import { Banner } from "../components/banner.js";
import { EmptyState } from "../components/empty-state.js";
import { useBackendQuery } from "../components/use-backend-query.js";
import { createHref, navigate, createRecordRoute, useRoute } from "../route.js";
import type { GameStateStore } from "../why/use-game-state.js";
import type { QuestOutline, Section } from "../backend/quests.js";
import { QuestGraph } from "./quest-graph.js";
import { Scenes } from "./scenes.js";
import { SpeakerField, StageSelect } from "./evaluation-controls.js";
import { VerdictCounts } from "./verdict-counts.js";

const SECTIONS: readonly Section[] = ["branches", "barks", "scenes"];
const NO_VERDICTS: ReadonlyMap<FormKey, Verdict> = new Map();

interface Props {
  readonly outline: QuestOutline;
  readonly section: string | undefined;
  readonly stateStore: GameStateStore;
}

export function QuestPane({ outline, section: requestedSection, stateStore }: Props): JSX.Element {
  const { key: quest, label, name, sectionSizes } = outline;
  const { speaker } = useRoute();
  const { stateData } = stateStore;
  const nonEmptySections = SECTIONS.filter((candidate) => sectionSizes[candidate] > 0);
  const section = SECTIONS.find((candidate) => candidate === requestedSection) ?? nonEmptySections.at(0);
  const query = useBackendQuery(
    (backend) => section && backend.evaluateLines(quest, section, { speaker, stateData }),
    [section, speaker, stateData],
  );
  const verdicts = query.value ?? NO_VERDICTS;

  return (
    <>
      <header class="toolbar">
        <h1 class="grow truncate" title={label}>
          {outline.isLoaded ? <a href={createHref(createRecordRoute(quest))}>{name ?? label}</a> : label}
        </h1>
        <SpeakerField quest={quest} />
        <StageSelect outline={outline} stateStore={stateStore} />
      </header>
      <nav class="sections" aria-label="Quest sections">
        {nonEmptySections.map((candidate) => (
          <a href={createHref({ section: candidate, line: undefined })} aria-current={candidate === section}>
            {toSentenceCase(candidate)} <span class="muted">{formatNumber(sectionSizes[candidate])}</span>
          </a>
        ))}
        <VerdictCounts verdicts={[...verdicts.values()]} isLegend />
      </nav>
      {query.isPending && <LoadingIndicator task="Evaluating lines" isOverlay />}
      {query.error && (
        <Banner severity="error" onDismiss={speaker ? () => navigate({ speaker: undefined }) : undefined}>
          {query.error}
        </Banner>
      )}
      {section === undefined && (
        <EmptyState icon="conversations" title="No dialogue">
          This quest has no lines and no scenes.
        </EmptyState>
      )}
      {section === "scenes" && <Scenes quest={quest} verdicts={verdicts} />}
      {section && section !== "scenes" && (
        <QuestGraph key={section} quest={quest} section={section} verdicts={verdicts} />
      )}
    </>
  );
}
