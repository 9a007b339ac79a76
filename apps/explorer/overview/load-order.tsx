import type { JSX } from "preact";
import { formatBytes, formatCount } from "../../presentation/index.js";
import { Panel } from "../components/panel.js";
import { CollapsibleList } from "../components/collapsible-list.js";
import { createHref } from "../route.js";
import type { PluginOverview } from "../backend/overview.js";
import { CATEGORIES, getCategory } from "./type-counts.js";

function CategoryBar({ typeCounts }: Pick<PluginOverview, "typeCounts">): JSX.Element {
  const segments = CATEGORIES.map((category) => {
    const recordCount = [...typeCounts].reduce(
      (sum, [type, count]) => sum + (getCategory(type) === category ? count : 0),
      0,
    );
    return (
      recordCount > 0 && (
        <span
          data-category={category}
          title={`${category}: ${formatCount(recordCount, "record")}`}
          style={{ flexGrow: recordCount }}
        />
      )
    );
  });
  return <span class="bar">{segments}</span>;
}

function PluginRow({
  plugin,
  isSelected,
}: {
  readonly plugin: PluginOverview;
  readonly isSelected: boolean;
}): JSX.Element {
  const { name, slot, missing, author, flags } = plugin;
  const details = [formatCount(plugin.recordCount, "record"), formatBytes(plugin.byteLength), author && `by ${author}`];
  const href = missing ? undefined : createHref({ plugin: isSelected ? undefined : name });
  return (
    <a class="plugin-row" href={href} aria-current={isSelected}>
      <span class="signature">{slot ?? "–"}</span>
      <span>
        <span class="row">
          <strong class="truncate" title={name}>
            {name}
          </strong>
          {flags.map((flag) => (
            <span class={missing ? "tag warning" : "tag"}>{flag}</span>
          ))}
        </span>
        {!missing && <span class="muted truncate">{details.filter(Boolean).join(" · ")}</span>}
      </span>
      {!missing && <CategoryBar typeCounts={plugin.typeCounts} />}
    </a>
  );
}

interface Props {
  readonly plugins: readonly PluginOverview[];
  readonly selectedPlugin: string | undefined;
  readonly notes: readonly string[];
}

export function LoadOrder({ plugins, selectedPlugin, notes }: Props): JSX.Element {
  const aside = selectedPlugin ? (
    <a href={createHref({ plugin: undefined })}>Show all plugins</a>
  ) : (
    "Select a plugin to filter all views"
  );
  return (
    <Panel title="Load order" aside={aside}>
      <div class="plugin-rows">
        <CollapsibleList items={plugins} initialCount={100}>
          {(plugin) => <PluginRow plugin={plugin} isSelected={plugin.name === selectedPlugin} />}
        </CollapsibleList>
      </div>
      {notes.map((note) => (
        <p class="muted note">{note}</p>
      ))}
    </Panel>
  );
}
