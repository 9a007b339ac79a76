import type { LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { LoadOrder, WinnerColumns, Winners } from "../../../bindings/load-order/index.js";
import type { RecordOf } from "../../../bindings/records/index.js";
import type { LineColumns } from "./line-columns.js";
import type { LineVersionIndex } from "./line-version-index.js";
import type { SceneColumns } from "./scene-columns.js";
import type { TopicColumns } from "./topic-columns.js";
import type { Branch, Line, Quest, Scene, Topic } from "./types.js";

/** The tables and lookups that forms and indexes read. `DialogueModel` implements and documents them. */
export interface FormStore {
  readonly order: LoadOrder;
  readonly versionIndex: LineVersionIndex;
  readonly lineWinners: Winners<RecordOf<"INFO">>;
  readonly topicWinners: Winners<RecordOf<"DIAL">>;
  readonly lineColumns: LineColumns;
  readonly topicColumns: TopicColumns;
  readonly sceneColumns: SceneColumns;
  readonly lineTexts: WinnerColumns<"INFO", "responses.text" | "prompt" | "sharedInfo">;
  readonly topicTexts: WinnerColumns<"DIAL", "prompt">;
  readonly branches: readonly Branch[];
  readonly topicsByQuest: ReadonlyMap<Quest | undefined, Topic[]>;
  readonly topicsByBranch: ReadonlyMap<LoadOrderFormId, Topic[]>;
  readonly branchesByQuest: ReadonlyMap<Quest | undefined, Branch[]>;
  readonly scenesByQuest: ReadonlyMap<Quest | undefined, Scene[]>;
  readonly storyQuests: ReadonlySet<LoadOrderFormId>;
  findLine(id: LoadOrderFormId): Line | undefined;
  findTopic(id: LoadOrderFormId): Topic | undefined;
  findBranch(id: LoadOrderFormId): Branch | undefined;
  getQuest(id: LoadOrderFormId): Quest;
  getLineByIndex(index: number): Line | undefined;
  getTopicByIndex(index: number): Topic;
  getSceneByIndex(winnerIndex: number): Scene;
}
