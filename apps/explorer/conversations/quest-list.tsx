import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatCount, formatNumber } from "../../presentation/index.js";
import { PluginSelect, SearchField, useSelectedPlugin } from "../components/form-controls.js";
import { useBackendQuery } from "../components/use-backend-query.js";
import { VirtualList } from "../components/virtual-list.js";
import { navigate, createLineRoute, createQuestRoute, useRoute } from "../route.js";
import type { QuestSummary } from "../backend/quests.js";

const ROW_HEIGHT = 48;
/** A shorter search text matches nearly every line. */
const MIN_SEARCH_LENGTH = 3;

/** Lists the quests that match the search text, followed by the lines that match it. */
export function QuestList({ quests }: { readonly quests: readonly QuestSummary[] }): JSX.Element {
  const route = useRoute();
  const plugin = useSelectedPlugin();
  const [inputText, setInputText] = useState("");
  const searchText = inputText.trim().toLowerCase();
  const matchingQuests = quests.filter(({ label, name = "" }) =>
    `${label}\n${name}`.toLowerCase().includes(searchText),
  );
  const lineSearch = useBackendQuery(
    (backend) => (searchText.length >= MIN_SEARCH_LENGTH ? backend.searchLines(searchText, plugin) : undefined),
    [searchText, plugin],
  );
  const hits = lineSearch.value?.hits ?? [];

  const selectedHitIndex = hits.findIndex(({ key }) => key === route.line);
  const selectedIndex =
    selectedHitIndex >= 0
      ? matchingQuests.length + selectedHitIndex
      : matchingQuests.findIndex(({ key }) => key === route.quest);
  const lines =
    lineSearch.value &&
    `, ${hits.length < lineSearch.value.total ? `${hits.length} of ` : ""}${formatCount(lineSearch.value.total, "line")}`;

  function renderRow(index: number): JSX.Element {
    if (index >= matchingQuests.length) {
      const { text, quest } = hits[index - matchingQuests.length];
      return (
        <span class="grow two-lines" title={text}>
          <span class="truncate">“{text}”</span>
          <span class="truncate muted">{quest}</span>
        </span>
      );
    }
    const { label, name, isLoaded, lineCount } = matchingQuests[index];
    return (
      <>
        <span class="grow two-lines" title={label}>
          <strong class="truncate">{name ?? label}</strong>
          <span class="truncate muted">{isLoaded ? name && name !== label && label : "Not loaded"}</span>
        </span>
        <span class="number muted" title={formatCount(lineCount, "line")}>
          {formatNumber(lineCount)}
        </span>
      </>
    );
  }

  return (
    <section class="pane" aria-label="Quests">
      <div class="toolbar vertical">
        <SearchField label="Find a quest or line" value={inputText} onChange={setInputText} />
        <PluginSelect />
      </div>
      <VirtualList
        label="Quests and lines"
        rowCount={matchingQuests.length + hits.length}
        rowHeight={ROW_HEIGHT}
        selectedIndex={selectedIndex}
        onSelect={(index, historyMode) =>
          navigate(
            index < matchingQuests.length
              ? createQuestRoute(matchingQuests[index].key)
              : createLineRoute(hits[index - matchingQuests.length].key),
            historyMode,
          )
        }
      >
        {renderRow}
      </VirtualList>
      <p class="status muted" role="status">
        {lineSearch.error ??
          formatCount(matchingQuests.length, "quest") +
            (lineSearch.isPending && searchText ? ", searching lines…" : (lines ?? ""))}
      </p>
    </section>
  );
}
