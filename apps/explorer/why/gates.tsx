import type { JSX } from "preact";
import type { Gate } from "tes5";
import { GATE_TITLES } from "../../presentation/index.js";
import { Code } from "../components/code.js";
import { Icon } from "../components/icon.js";
import { CollapsibleList } from "../components/collapsible-list.js";
import { VerdictIcon } from "../components/verdict.js";
import { createHref, createLineRoute } from "../route.js";
import { SuggestedFact } from "./fact-form.js";
import type { GameStateStore } from "./use-game-state.js";

function Conditions({
  group,
  stateStore,
}: {
  readonly group: Gate["groups"][number];
  readonly stateStore: GameStateStore;
}): JSX.Element {
  return (
    <ul class="conditions">
      {group.conditions.map(({ text, verdict, found, reason, fact }) => (
        <li>
          <VerdictIcon verdict={verdict} />
          <div class="grow">
            <Code>{text}</Code>
            <p class="muted">
              Actual value: {found}
              {reason && ` (${reason})`}
            </p>
            {/* The facts for a maybe verdict are listed under "Depends on". */}
            {fact && group.verdict === "no" && <SuggestedFact key={fact} fact={fact} stateStore={stateStore} />}
          </div>
        </li>
      ))}
    </ul>
  );
}

/** A passing gate starts collapsed, unless it has conditions or a fix to display. */
function GateRow({ gate, stateStore }: { readonly gate: Gate; readonly stateStore: GameStateStore }): JSX.Element {
  const { verdict, counts, detail, fix, plugin, groups, rivals } = gate;
  const isWarning = counts === "warning" && verdict !== "yes";
  const isInitiallyOpen = groups.length > 0 || fix !== null || (verdict !== "yes" && !isWarning);
  return (
    <details class="gate" open={isInitiallyOpen}>
      <summary>
        {isWarning ? (
          <span class={fix ? "warning" : "muted"} role="img" aria-label={fix ? "warning" : "unknown"}>
            <Icon name={fix ? "warning" : "info"} />
          </span>
        ) : (
          <VerdictIcon verdict={verdict} />
        )}
        <strong>{GATE_TITLES[gate.gate]}</strong>
        <span class="grow truncate muted">{detail}</span>
        <Icon name="chevron" />
      </summary>
      <div>
        {(groups.length === 0 || gate.package) && <p>{detail}</p>}
        {groups.map((group) => (
          <Conditions group={group} stateStore={stateStore} />
        ))}
        <CollapsibleList items={rivals} initialCount={3}>
          {(competingLine) => (
            <a class="row" href={createHref(createLineRoute(competingLine.key))}>
              <VerdictIcon verdict={competingLine.verdict} />
              <span class="truncate">{competingLine.text || competingLine.label}</span>
            </a>
          )}
        </CollapsibleList>
        {fix && groups.length > 0 && !gate.package && <p>{detail}</p>}
        {fix && (
          <p class="fix">
            {fix} {plugin && <span class="muted">({plugin})</span>}
          </p>
        )}
      </div>
    </details>
  );
}

const GATE_STATUSES = ["Failed", "Undetermined", "Warnings", "Unknown", "Passed"] as const;

function getGateStatus({ verdict, counts, fix }: Gate): (typeof GATE_STATUSES)[number] {
  if (verdict === "yes") return "Passed";
  if (counts === "warning") return fix ? "Warnings" : "Unknown";
  return verdict === "no" ? "Failed" : "Undetermined";
}

/** Groups `gates` by status, failures first. Each group keeps the order in which the game evaluates the gates. */
export function Gates({
  gates,
  stateStore,
}: {
  readonly gates: readonly Gate[];
  readonly stateStore: GameStateStore;
}): JSX.Element {
  const sections = GATE_STATUSES.map((status) => {
    const rows = gates.filter((gate) => getGateStatus(gate) === status);
    return (
      rows.length > 0 && (
        <section aria-label={status}>
          <h3 class="overline">{status}</h3>
          {rows.map((gate) => (
            <GateRow key={gate.gate} gate={gate} stateStore={stateStore} />
          ))}
        </section>
      )
    );
  });
  return <>{sections}</>;
}
