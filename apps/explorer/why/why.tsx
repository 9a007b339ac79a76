import type { JSX } from "preact";
import type { Verdict, WhyResult } from "tes5";
import { formatCount, isBlockedBySeq } from "../../presentation/index.js";
import { QueryBoundary } from "../components/query-boundary.js";
import { EmptyState } from "../components/empty-state.js";

import { Icon } from "../components/icon.js";
import { CollapsibleList } from "../components/collapsible-list.js";
import { useBackendQuery } from "../components/use-backend-query.js";
import { VerdictBadge, VerdictIcon } from "../components/verdict.js";
import { createHref, createRecordRoute, useRoute } from "../route.js";
import { SuggestedFact } from "./fact-form.js";
import { Gates } from "./gates.js";
import type { GameStateStore } from "./use-game-state.js";

const HEADLINES: Readonly<Record<Verdict, string>> = {
  yes: "This line can play",
  no: "This line cannot play",
  maybe: "This line might play",
};

const SEQ_HEADLINE = "This line needs a SEQ entry to play";

function Assumptions({
  title,
  sentences,
}: {
  readonly title: string;
  readonly sentences: readonly string[];
}): JSX.Element | null {
  if (sentences.length === 0) return null;
  return (
    <section>
      <h3 class="overline">{title}</h3>
      {sentences.map((sentence) => (
        <p class="muted note">{sentence}</p>
      ))}
    </section>
  );
}

function Explanation({
  why,
  stateStore,
}: {
  readonly why: WhyResult;
  readonly stateStore: GameStateStore;
}): JSX.Element {
  const { line, speaker, verdict, dependsOn, warnings } = why;
  return (
    <article class="why stack" key={why.key}>
      <header>
        <div class="row" role="status">
          <VerdictBadge verdict={verdict} />
          <h2 class="grow">{isBlockedBySeq(why) ? SEQ_HEADLINE : HEADLINES[verdict]}</h2>
          <a href={createHref(createRecordRoute(line.key))} title={line.label}>
            Record
          </a>
        </div>
        <blockquote>
          {line.prompt && <p class="muted">{line.prompt}</p>}
          {line.text && <p class="response-text">{line.text}</p>}
          <p class="muted">
            <strong>{speaker.kind === "any" ? "Any speaker" : (speaker.name ?? speaker.label)}</strong>
            {speaker.chosenBecause && `: ${speaker.chosenBecause}`}
          </p>
        </blockquote>
        <p class="verdict-summary">
          <span>
            <VerdictIcon verdict={why.conditions} /> Conditions
          </span>
          <span>
            <VerdictIcon verdict={why.reachable} /> Reachable
          </span>
          {warnings.length > 0 && (
            <span class="warning">
              <Icon name="warning" /> {formatCount(warnings.length, "warning")}
            </span>
          )}
        </p>
      </header>
      {dependsOn.length > 0 && (
        <section aria-label="Depends on">
          <header class="row">
            <h3 class="overline grow">Depends on</h3>
            {dependsOn.length > 1 && (
              <button class="button borderless" onClick={() => stateStore.setFacts(dependsOn)}>
                Set all
              </button>
            )}
          </header>
          <CollapsibleList items={dependsOn} initialCount={4}>
            {(fact) => <SuggestedFact key={fact} fact={fact} stateStore={stateStore} />}
          </CollapsibleList>
        </section>
      )}
      <Assumptions title="No fact can settle this" sentences={why.unresolved} />
      <Gates gates={why.gates} stateStore={stateStore} />
      <Assumptions title="Defaults that gameplay can change" sentences={why.defaults} />
      <Assumptions title="Not verified in the game" sentences={why.unverified} />
    </article>
  );
}

export function Why({ stateStore }: { readonly stateStore: GameStateStore }): JSX.Element {
  const { line, speaker } = useRoute();
  const { stateData } = stateStore;
  const query = useBackendQuery(
    (backend) => (line ? backend.explainLine(line, { speaker, stateData }) : undefined),
    [line, speaker, stateData],
  );
  if (!line) {
    return (
      <EmptyState icon="question" title="Select a line">
        This pane shows each gate that the line must pass, and the facts that its verdict depends on.
      </EmptyState>
    );
  }
  return (
    <QueryBoundary query={query} task="Evaluating the line">
      {(why) => <Explanation why={why} stateStore={stateStore} />}
    </QueryBoundary>
  );
}
