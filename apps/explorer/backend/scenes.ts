import type { Dialogue, FormKey, Scene } from "tes5";
import { type LineRow, findQuest, toLineRow } from "./quests.js";

export interface SceneAction {
  /** An index into `SceneTable.actors`. */
  readonly actorIndex: number;
  /** Describes the action apart from its lines. Empty for a dialogue action that lasts one phase. */
  readonly description: string;
  readonly lines: readonly LineRow[];
}

export interface ScenePhase {
  readonly name: string | undefined;
  /** The actions that start in this phase. */
  readonly actions: SceneAction[];
}

export interface SceneTable {
  readonly key: FormKey;
  readonly label: string;
  readonly actors: readonly string[];
  readonly phases: readonly ScenePhase[];
}

type Action = Scene["record"]["actions"][number];

function describeAction({ kind, topic, packages, seconds = 0, startPhase = 0, endPhase = 0 }: Action): string {
  const endPhaseText = endPhase > startPhase ? ` until phase ${endPhase + 1}` : "";
  if (kind === "timer") return `Waits ${Number(seconds.toFixed(2))} s${endPhaseText}`;
  if (kind === "package") return `Runs ${packages.join(", ") || "a package"}${endPhaseText}`;
  return topic ? endPhaseText && `Speaks${endPhaseText}` : `No topic${endPhaseText}`;
}

function buildSceneTable({ model, order }: Dialogue, scene: Scene): SceneTable {
  const { actions } = scene.record;
  // The scene's actor list includes markers, which have no actions and would add empty columns.
  const aliases = [...new Set(actions.map(({ alias = -1 }) => alias))];
  const phases = scene.record.phases.map(({ name }): ScenePhase => ({ name, actions: [] }));
  const invalidPhase: ScenePhase = { name: "Invalid phase", actions: [] };
  for (const action of actions) {
    const topic = action.topic ? model.findTopic(order.idOf(action.topic)) : undefined;
    (phases.at(action.startPhase ?? 0) ?? invalidPhase).actions.push({
      actorIndex: aliases.indexOf(action.alias ?? -1),
      description:
        action.topic && !topic?.lines.length
          ? `Speaks ${action.topic}, which has no loaded lines`
          : describeAction(action),
      lines: topic?.lines.map(toLineRow) ?? [],
    });
  }
  return {
    key: scene.key,
    label: scene.label,
    actors: aliases.map((alias) => scene.getAliasName(alias)),
    phases: invalidPhase.actions.length > 0 ? [...phases, invalidPhase] : phases,
  };
}

export function buildSceneTables(dialogue: Dialogue, quest: string): SceneTable[] {
  return findQuest(dialogue, quest)?.scenes.map((scene) => buildSceneTable(dialogue, scene)) ?? [];
}
