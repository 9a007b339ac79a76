import type { RecordOf } from "../../../bindings/records/index.js";
import { getQuests, type Quest as QuestData } from "../../game-data/index.js";
import { LazyForm } from "./form.js";
import type { Branch, Quest, Scene, Topic } from "./types.js";

/** Adds the dialogue of a quest to its data. It also represents an ID that is not a loaded quest. */
export class LazyQuest extends LazyForm implements Quest {
  readonly #data: QuestData | undefined = getQuests(this.store.order).get(this.id);
  #record: RecordOf<"QUST"> | undefined;

  get record(): RecordOf<"QUST"> | undefined {
    return this.#data && (this.#record ??= this.store.order.get(this.id, "QUST"));
  }

  get isUnknown(): boolean {
    return !this.#data && this.missingMaster !== undefined;
  }

  get isStartGameEnabled(): boolean {
    return this.#data?.startGameEnabled ?? false;
  }

  get priority(): number | undefined {
    return this.#data?.priority;
  }

  get event(): string | undefined {
    return this.#data?.event;
  }

  get lacksStoryNode(): boolean {
    const { order } = this.store;
    if (!this.event || this.isStartGameEnabled || this.store.storyQuests.has(this.id)) return false;
    return !order.plugins.slice(order.ownerOf(this.id)!.position).some(({ missing }) => missing);
  }

  get topics(): readonly Topic[] {
    return this.store.topicsByQuest.get(this) ?? [];
  }

  get branches(): readonly Branch[] {
    return this.store.branchesByQuest.get(this) ?? [];
  }

  get scenes(): readonly Scene[] {
    return this.store.scenesByQuest.get(this) ?? [];
  }
}

export function isQuest(value: unknown): value is Quest {
  return value instanceof LazyQuest;
}
