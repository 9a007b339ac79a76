import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { QueryBoundary } from "../components/query-boundary.js";
import { EmptyState } from "../components/empty-state.js";
import { PluginSelect, useSelectedPlugin } from "../components/form-controls.js";
import { useBackendQuery } from "../components/use-backend-query.js";
import { type Route, navigate, useRoute } from "../route.js";
import { StateEditor } from "../why/state-editor.js";
import type { GameStateStore } from "../why/use-game-state.js";
import { Why } from "../why/why.js";
import { QuestList } from "./quest-list.js";
import { QuestPane } from "./quest-pane.js";

export function Conversations({ stateStore }: { readonly stateStore: GameStateStore }): JSX.Element {
  const { quest, section, line } = useRoute();
  const plugin = useSelectedPlugin();
  const quests = useBackendQuery((backend) => backend.listQuests(plugin), [plugin]);

  // A link to a line has no quest, so look it up. If the route has neither, select the first quest.
  const lineLocation = useBackendQuery(
    (backend) => (line && !quest ? backend.locateLine(line) : undefined),
    [line, quest],
  );
  useEffect(() => {
    if (quest || lineLocation.isPending || quests.isPending) return;
    const firstQuest = quests.value?.at(0);
    if (lineLocation.value || firstQuest) navigate(lineLocation.value ?? { quest: firstQuest!.key }, "replace");
  }, [quest, lineLocation.isPending, lineLocation.value, quests.isPending]);

  // The previous quest stays mounted during the lookup, so that a link within it does not reset the graph.
  const displayedRoute = useRef<Route>({});
  if (quest) displayedRoute.current = { quest, section };
  const displayedQuest = displayedRoute.current.quest;
  const outline = useBackendQuery(
    (backend) => (displayedQuest ? backend.getQuestOutline(displayedQuest) : undefined),
    [displayedQuest],
  );

  return (
    <main class="conversations">
      <QueryBoundary query={quests} task="Loading dialogue">
        {(list) =>
          list.length === 0 ? (
            <EmptyState icon="conversations" title="No dialogue" action={<PluginSelect />}>
              No dialogue lines were found in {plugin ?? "the loaded plugins"}. The Records view lists all records.
            </EmptyState>
          ) : (
            <>
              <QuestList quests={list} />
              <section class="pane" aria-label="Quest">
                <QueryBoundary query={outline} task="Loading the quest">
                  {(outline) => (
                    <QuestPane
                      key={outline.key}
                      outline={outline}
                      section={displayedRoute.current.section}
                      stateStore={stateStore}
                    />
                  )}
                </QueryBoundary>
              </section>
              <aside class="pane" aria-label="Why">
                <Why stateStore={stateStore} />
                <StateEditor stateStore={stateStore} />
              </aside>
            </>
          )
        }
      </QueryBoundary>
    </main>
  );
}
