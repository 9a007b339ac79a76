import type { RecordOf } from "../../../bindings/records/index.js";
import { LazyForm } from "./form.js";
import type { FormStore } from "./form-store.js";
import type { Quest, Scene, SceneDialogueAction } from "./types.js";

export class LazyScene extends LazyForm implements Scene {
  readonly #index: number;
  #record: RecordOf<"SCEN"> | undefined;
  #dialogueActions: SceneDialogueAction[] | undefined;

  constructor(store: FormStore, winnerIndex: number) {
    super(store, store.order.winners("SCEN").ids[winnerIndex]);
    this.#index = winnerIndex;
  }

  get record(): RecordOf<"SCEN"> {
    return (this.#record ??= this.store.sceneColumns.getRecord(this.#index));
  }

  get quest(): Quest | undefined {
    const questId = this.store.sceneColumns.getColumn("quest").values[this.#index];
    return questId === 0 ? undefined : this.store.getQuest(questId);
  }

  get dialogueActions(): readonly SceneDialogueAction[] {
    return (this.#dialogueActions ??= this.#readDialogueActions());
  }

  getAliasName(alias: number): string {
    return this.quest?.record?.aliases.find(({ id }) => id === alias)?.name || `alias ${alias}`;
  }

  #readDialogueActions(): SceneDialogueAction[] {
    const table = this.store.sceneColumns;
    const { offsets, items: topics } = table.getColumn("actions.topic");
    const aliases = table.getColumn("actions.alias").items;
    const phases = table.getColumn("actions.startPhase").items.values;
    const actions: SceneDialogueAction[] = [];
    for (let action = offsets[this.#index]; action < offsets[this.#index + 1]; action++) {
      const topicId = topics.values[action];
      if (topicId !== 0)
        actions.push({ scene: this, topicId, alias: aliases.get(action) ?? -1, phase: phases[action] });
    }
    return actions.sort((a, b) => a.phase - b.phase);
  }
}
