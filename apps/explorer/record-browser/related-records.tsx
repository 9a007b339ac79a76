import type { JSX } from "preact";
import { formatTruncatedCount } from "../format.js";
import { QueryBoundary } from "../components/query-boundary.js";
import { Panel } from "../components/panel.js";
import { RecordLink } from "../components/record-link.js";
import { CollapsibleList } from "../components/collapsible-list.js";
import { useBackendQuery } from "../components/use-backend-query.js";
import type { RelatedRecords } from "../backend/record-page.js";

export function RelatedRecordList({
  title,
  records: { total, items },
}: {
  readonly title: string;
  readonly records: RelatedRecords;
}): JSX.Element {
  return (
    <Panel title={title} aside={formatTruncatedCount(items.length, total)}>
      {total === 0 && <p class="muted">None in the loaded plugins.</p>}
      <CollapsibleList items={items} initialCount={10}>
        {(record) => (
          <p class="related-record row">
            <RecordLink to={record} version={record.plugin} />
            <span class="key truncate">{record.plugin}</span>
          </p>
        )}
      </CollapsibleList>
    </Panel>
  );
}

export function References({ record }: { readonly record: string }): JSX.Element {
  const query = useBackendQuery((backend) => backend.findReferences(record), [record]);
  return (
    <QueryBoundary query={query} task="Finding references">
      {(records) => <RelatedRecordList title="Referenced by" records={records} />}
    </QueryBoundary>
  );
}
