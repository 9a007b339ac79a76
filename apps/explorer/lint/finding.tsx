import type { JSX } from "preact";
import type { LintFinding } from "tes5";
import { formatCount } from "../../presentation/index.js";
import { RecordLink } from "../components/record-link.js";
import { CollapsibleList } from "../components/collapsible-list.js";
import { createHref, createLineRoute } from "../route.js";

export function Finding({ finding }: { readonly finding: LintFinding }): JSX.Element {
  const { key, type, label, plugin, message, fix, others } = finding;
  return (
    <div class="finding">
      <p class="row">
        {key ? <RecordLink to={{ key, type: type ?? undefined, editorId: label }} /> : <strong>{label}</strong>}
        {key && type === "INFO" && (
          <a class="tag" href={createHref(createLineRoute(key))}>
            Why?
          </a>
        )}
        <span class="key truncate">{plugin}</span>
      </p>
      <p>{message}</p>
      <p class="fix">{fix}</p>
      {others.length > 0 && (
        <details>
          <summary class="muted">
            {formatCount(others.length, "other record has", "other records have")} the same cause
          </summary>
          <p class="row wrap">
            <CollapsibleList items={others} initialCount={12}>
              {(key) => <RecordLink to={{ key }} />}
            </CollapsibleList>
          </p>
        </details>
      )}
    </div>
  );
}
