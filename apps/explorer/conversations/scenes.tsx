import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { FormKey, Verdict } from "tes5";
import { QueryBoundary } from "../components/query-boundary.js";
import { Panel } from "../components/panel.js";
import { CollapsibleList } from "../components/collapsible-list.js";
import { useBackendQuery } from "../components/use-backend-query.js";
import { createHref, createRecordRoute, useRoute } from "../route.js";
import type { SceneAction, SceneTable } from "../backend/scenes.js";
import { LineText } from "./line-text.js";

interface LineStatusProps {
  readonly verdicts: ReadonlyMap<FormKey, Verdict>;
  readonly selectedLine: FormKey | undefined;
}

const INITIAL_LINE_COUNT = 6;
const INITIAL_SCENE_COUNT = 20;

function Action({
  action: { description, lines },
  verdicts,
  selectedLine,
}: LineStatusProps & { readonly action: SceneAction }): JSX.Element {
  return (
    <div class="action">
      {description && <p class="muted">{description}</p>}
      <CollapsibleList
        items={lines}
        initialCount={Math.max(INITIAL_LINE_COUNT, lines.findIndex(({ key }) => key === selectedLine) + 1)}
      >
        {(line) => (
          <a
            class="line"
            href={createHref({ line: line.key })}
            aria-current={line.key === selectedLine}
            data-verdict={verdicts.get(line.key)}
          >
            <LineText line={line} verdict={verdicts.get(line.key)} />
          </a>
        )}
      </CollapsibleList>
    </div>
  );
}

function Scene({
  scene: { key, label, actors, phases },
  ...lineStatus
}: LineStatusProps & { readonly scene: SceneTable }): JSX.Element {
  return (
    <Panel title={label} aside={<a href={createHref(createRecordRoute(key))}>Record</a>}>
      <div class="scene">
        <table>
          <thead>
            <tr>
              <th scope="col">Phase</th>
              {actors.map((actor) => (
                <th scope="col">{actor}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {phases.map(({ name, actions }, phaseIndex) => (
              <tr>
                <th scope="row">
                  {phaseIndex + 1} <span class="muted">{name}</span>
                </th>
                {actors.map((_, actor) => (
                  <td>
                    {actions.map((action) => action.actorIndex === actor && <Action action={action} {...lineStatus} />)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}

export function Scenes({
  quest,
  verdicts,
}: Pick<LineStatusProps, "verdicts"> & { readonly quest: string }): JSX.Element {
  const { line: selectedLine } = useRoute();
  const query = useBackendQuery((backend) => backend.buildSceneTables(quest), []);
  const list = useRef<HTMLDivElement>(null);
  useEffect(
    () => void list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" }),
    [selectedLine, query.value],
  );

  const containsSelectedLine = ({ phases }: SceneTable): boolean =>
    phases.some(({ actions }) => actions.some(({ lines }) => lines.some(({ key }) => key === selectedLine)));
  return (
    <QueryBoundary query={query} task="Loading scenes">
      {(scenes) => (
        <div class="scenes stack" ref={list}>
          <CollapsibleList
            items={scenes}
            initialCount={Math.max(INITIAL_SCENE_COUNT, scenes.findIndex(containsSelectedLine) + 1)}
          >
            {(scene) => <Scene key={scene.key} scene={scene} verdicts={verdicts} selectedLine={selectedLine} />}
          </CollapsibleList>
        </div>
      )}
    </QueryBoundary>
  );
}
