import type { Evaluator, ListId } from "../../conditions/index.js";
import { NO, type Target } from "../../../bindings/conditions/index.js";
import type { FormKey, LoadOrderFormId } from "../../../bindings/formid/index.js";
import type { RecordOf } from "../../../bindings/records/index.js";
import { NONE, VersionField } from "../model/line-version-index.js";
import type { DialogueModel } from "../model/model.js";
import { getTopicKind } from "../model/topic.js";
import type { Line, Scene, Topic } from "../model/types.js";

const PLAYER_TARGETED_BARKS = new Set(["HELO", "GBYE", "RUMO"]);

/** The target of other barks and of scene lines is unknown: it can be any actor, or none. */
const getTarget = (subtypeCode: string): Target =>
  getTopicKind(subtypeCode) === "conversation" || PLAYER_TARGETED_BARKS.has(subtypeCode) ? "player" : "unknown";

/** Maps lines, quests and scene actions to the evaluator's condition lists. Each list is compiled on first use. */
export class ConditionLists {
  readonly #model: DialogueModel;
  readonly #evaluator: Evaluator;
  readonly #lineLists = new Map<Line, ListId>();
  readonly #questLists = { player: new Map<LoadOrderFormId, ListId>(), unknown: new Map<LoadOrderFormId, ListId>() };
  readonly #sceneLists = new Map<Scene, { phaseLists: ListId[]; sceneList: ListId }>();
  readonly #packageLists = new Map<FormKey, ListId>();
  #firstLineListId: ListId | undefined;

  /** @internal */
  constructor(model: DialogueModel, evaluator: Evaluator) {
    this.#model = model;
    this.#evaluator = evaluator;
  }

  /** Compiles the conditions of all lines and quests in one batch. Call it before evaluating many lines. */
  addAll(): void {
    if (this.#firstLineListId !== undefined) return;
    const { lineWinners, versionIndex, topicColumns } = this.#model;
    const topicTargets = topicColumns.subtypeCodes.map(getTarget);
    const quests = new Uint32Array(lineWinners.count);
    const targets = new Array<Target>(lineWinners.count).fill("unknown");
    for (let line = 0; line < lineWinners.count; line++) {
      const topic = versionIndex.topicByLine[line];
      if (topic === NONE) continue;
      quests[line] = topicColumns.questIds[topic];
      targets[line] = topicTargets[topic];
    }
    this.#firstLineListId = this.#evaluator.addLists(lineWinners, { quests, target: (line) => targets[line] });

    topicColumns.questIds.forEach((quest, topic) => this.#findQuestList(quest, topicTargets[topic]));
  }

  /**
   * @internal Returns whether any line of `topic` is not `NO` in `verdicts`, which is indexed by list ID. Requires
   * `addAll`.
   */
  mayAnyLinePass(topic: Topic, verdicts: Uint8Array): boolean {
    return this.#model.versionIndex.hasTopicVersion(
      topic.index,
      VersionField.Line,
      (line) => verdicts[this.#firstLineListId! + line] !== NO,
    );
  }

  getLineList(line: Line): ListId {
    if (this.#firstLineListId !== undefined) return this.#firstLineListId + line.index;
    const { topic } = line;
    return this.#lineLists.getOrInsertComputed(line, () =>
      this.#evaluator.addList(line.record, { quest: topic.questId, target: getTarget(topic.subtypeCode) }),
    );
  }

  /** Returns the dialogue conditions of the quest of `topic`, or undefined if it has no quest. */
  getQuestList(topic: Topic): ListId | undefined {
    return this.#findQuestList(topic.questId, getTarget(topic.subtypeCode));
  }

  /** Returns the quest's dialogue conditions, if there is a quest, followed by the conditions of `line`. */
  getQuestAndLineLists(line: Line): ListId[] {
    const quest = this.getQuestList(line.topic);
    return quest === undefined ? [this.getLineList(line)] : [quest, this.getLineList(line)];
  }

  /** Returns the lists that pass if `line` is valid: that its quest runs, and those of `getQuestAndLineLists`. */
  getValidityLists(line: Line): ListId[] {
    const { questId } = line.topic;
    const lists = this.getQuestAndLineLists(line);
    return questId === 0 ? lists : [this.#evaluator.runningList(questId), ...lists];
  }

  /** Returns a list that passes if the speaker fills the alias of a scene's action. */
  getActorList({ scene, alias }: { scene: Scene; alias: number }): ListId {
    return this.#evaluator.aliasList(scene.quest?.id ?? 0, alias);
  }

  /** Returns the start conditions of the zero-based `phase`, and the scene's own conditions. */
  getScenePhaseLists(scene: Scene, phase: number): ListId[] {
    const { phaseLists, sceneList } = this.#sceneLists.getOrInsertComputed(scene, ({ record, quest }) => {
      const questId = quest?.id ?? 0;
      return {
        phaseLists: this.#evaluator.addListsAtPath(record, "phases.startConditions", questId),
        sceneList: this.#evaluator.addList(record, { quest: questId }),
      };
    });
    return [phaseLists.at(phase), sceneList].filter((list) => list !== undefined);
  }

  /** Returns the conditions of the AI package `record`, which run on the actor that has it. */
  getPackageList(record: RecordOf<"PACK">): ListId {
    return this.#packageLists.getOrInsertComputed(record.key, () => this.#evaluator.addList(record));
  }

  #findQuestList(questId: LoadOrderFormId, target: Target): ListId | undefined {
    if (questId === 0) return undefined;
    return this.#questLists[target].getOrInsertComputed(questId, () => this.#evaluator.questList(questId, target));
  }
}
