import type { JSX } from "preact";
import { formatNumber } from "../../presentation/index.js";
import { Panel } from "../components/panel.js";
import { CollapsibleList } from "../components/collapsible-list.js";
import { useSession } from "../components/use-backend-query.js";
import { createHref } from "../route.js";
import { CATEGORIES, getCategory, countRecordsByType } from "./type-counts.js";

export function TypeChart({ plugin }: { readonly plugin: string | undefined }): JSX.Element {
  const { plugins, typeTitles } = useSession().overview;
  const counts = [...countRecordsByType(plugins, plugin)];
  const legend = CATEGORIES.map((category) => (
    <span class="legend" data-category={category}>
      {category}
    </span>
  ));
  return (
    <Panel title={plugin ? `Records in ${plugin}` : "Records by type"} aside={legend}>
      {counts.length === 0 && <p class="muted">No records.</p>}
      <CollapsibleList items={counts} initialCount={13}>
        {([type, count]) => (
          <a class="bar-row" href={createHref({ view: "records", type, search: undefined, record: undefined })}>
            <span class="signature">{type}</span>
            <span class="truncate">{typeTitles.get(type)}</span>
            <span class="bar">
              <span data-category={getCategory(type)} style={{ width: `${(100 * count) / counts[0][1]}%` }} />
            </span>
            <span class="number">{formatNumber(count)}</span>
          </a>
        )}
      </CollapsibleList>
    </Panel>
  );
}
