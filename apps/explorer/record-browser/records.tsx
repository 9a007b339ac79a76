import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount, formatNumber } from "../../presentation/index.js";
import { countRecordsByType } from "../overview/type-counts.js";
import { QueryBoundary } from "../components/query-boundary.js";
import { EmptyState } from "../components/empty-state.js";
import { Select, PluginSelect, SearchField, useSelectedPlugin } from "../components/form-controls.js";
import { useBackendQuery, useSession } from "../components/use-backend-query.js";
import { navigate, useRoute } from "../route.js";
import { RecordPage } from "./record-page.js";
import { RecordRows } from "./record-rows.js";

export function Records(): JSX.Element {
  const { plugins, typeTitles } = useSession().overview;
  const { record, version, search, ...route } = useRoute();
  const plugin = useSelectedPlugin();
  const typeCounts = useMemo(() => countRecordsByType(plugins, plugin), [plugins, plugin]);
  const type = typeCounts.has(route.type ?? "") ? route.type : undefined;
  const countQuery = useBackendQuery(
    async (backend) => {
      const query = { plugin, type, search };
      return { query, total: await backend.countRecords(query) };
    },
    [plugin, type, search],
  );
  const typeOptions = [...typeCounts.keys()]
    .sort()
    .map((type) => [type, `${type} · ${typeTitles.get(type)} (${formatNumber(typeCounts.get(type)!)})`] as const);

  return (
    <main class="records">
      <section class="pane" aria-label="Record list">
        <div class="toolbar">
          <SearchField
            label="Editor ID, name, text or FormID"
            value={search ?? ""}
            onChange={(search) => navigate({ search }, "replace")}
          />
          <Select
            label="Type"
            emptyLabel="All types"
            value={type}
            options={typeOptions}
            onChange={(type) => navigate({ type })}
          />
          <PluginSelect />
        </div>
        <QueryBoundary query={countQuery} task="Searching">
          {({ query, total }) =>
            total === 0 ? (
              <EmptyState icon="search" title="No record matches">
                Change the search text, the type or the plugin filter.
              </EmptyState>
            ) : (
              <>
                <RecordRows key={JSON.stringify(query)} query={query} total={total} />
                <p class="status muted">{formatCount(total, "record")}</p>
              </>
            )
          }
        </QueryBoundary>
      </section>
      <section class="pane" aria-label="Record">
        {record ? (
          <RecordPage record={record} version={version} />
        ) : (
          <EmptyState icon="records" title="Select a record">
            This pane shows its fields, its overrides and the records that reference it.
          </EmptyState>
        )}
      </section>
    </main>
  );
}
