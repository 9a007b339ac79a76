import type { JSX } from "preact";
import { formatCount } from "../../presentation/index.js";
import { QueryBoundary } from "../components/query-boundary.js";
import { EmptyState } from "../components/empty-state.js";
import { PluginSelect, useSelectedPlugin } from "../components/form-controls.js";
import { Icon } from "../components/icon.js";
import { CollapsibleList } from "../components/collapsible-list.js";
import { useBackendQuery } from "../components/use-backend-query.js";
import type { RuleFindings } from "../backend/lint.js";
import { Finding } from "./finding.js";

/** With more rules than this, all start collapsed, so that they fit on the screen. */
const MAX_EXPANDED_RULES = 4;

function Rule({
  rule: { code, severity, summary, findings },
  isOpen,
}: {
  readonly rule: RuleFindings;
  readonly isOpen: boolean;
}): JSX.Element {
  return (
    <details class="rule card" open={isOpen}>
      <summary class={severity}>
        <Icon name={severity} />
        <h2>{code}</h2>
        <span class="grow truncate muted">{summary}</span>
        <span class={`tag ${severity}`}>{formatCount(findings.length, severity)}</span>
        <Icon name="chevron" />
      </summary>
      <CollapsibleList items={findings} initialCount={3}>
        {(finding) => <Finding finding={finding} />}
      </CollapsibleList>
    </details>
  );
}

function formatFindingCount(rules: readonly RuleFindings[], severity: RuleFindings["severity"]): string {
  return formatCount(
    rules.reduce((sum, rule) => sum + (rule.severity === severity ? rule.findings.length : 0), 0),
    severity,
  );
}

export function Lint(): JSX.Element {
  const plugin = useSelectedPlugin();
  const query = useBackendQuery((backend) => backend.getLintReport(plugin), [plugin]);
  return (
    <main class="page">
      <header class="row">
        <h1>Lint</h1>
        <p class="grow muted">
          {query.value && `${formatFindingCount(query.value, "error")}, ${formatFindingCount(query.value, "warning")}`}
        </p>
        <PluginSelect />
      </header>
      <QueryBoundary query={query} task="Linting dialogue">
        {(rules) =>
          rules.length > 0 ? (
            rules.map((rule) => (
              <Rule key={rule.code + rule.severity} rule={rule} isOpen={rules.length <= MAX_EXPANDED_RULES} />
            ))
          ) : (
            <EmptyState icon="lint" title="No findings">
              No rule reported an error or a warning. If a line still does not play, select it in the Conversations
              view.
            </EmptyState>
          )
        }
      </QueryBoundary>
    </main>
  );
}
