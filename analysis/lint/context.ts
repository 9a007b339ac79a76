import type { Comparison, Evaluator, ListId } from "../conditions/index.js";
import type { Quest as QuestData } from "../game-data/index.js";
import type { LoadOrderFormId } from "../../bindings/formid/index.js";
import type { LoadedPlugin, LoadOrder } from "../../bindings/load-order/index.js";
import type { Condition } from "../../bindings/records/index.js";
import {
  type Branch,
  type Dialogue,
  type DialogueForm,
  type DialogueModel,
  isLine,
  type Line,
  type Quest,
  type Scene,
  type Topic,
} from "../dialogue/index.js";
import { isSpokenByScript, type Scope } from "../voices/index.js";

/** The conditions of a line, or the dialogue conditions of a quest. */
interface ConditionList {
  readonly form: Line | Quest;
  readonly quest: Quest | undefined;
  readonly conditions: readonly Comparison[];
}

/** The input of every rule: the forms in scope, without deleted ones, and cached lookups on them. */
export class LintContext {
  readonly order: LoadOrder;
  readonly model: DialogueModel;
  /** Evaluates in the dialogue's default game state. */
  readonly evaluator: Evaluator;
  readonly lines: readonly Line[];
  /** Includes topics of other plugins to which the plugin in scope only adds lines. */
  readonly topics: readonly Topic[];
  readonly branches: readonly Branch[];
  readonly scenes: readonly Scene[];
  /** The loaded quests that must run for a line or a scene to play. */
  readonly quests: readonly Quest[];
  /** The forms with a violation that `explainsUnsaidLines`, from the rules that have run so far. */
  readonly explainedForms = new Set<DialogueForm>();
  /** The results of `getListIds`, indexed by `line.index`. */
  readonly #listIdsByLine: (readonly ListId[] | undefined)[];
  #lastTopic: { topic?: Topic; list?: ListId } = {};
  readonly #deletingPlugins = new Map<LoadOrderFormId, string | undefined>();
  #conditionLists: ConditionList[] | undefined;

  /** `focus` has the records of the plugins that the report is about, and `subject` is the plugin if there is one. */
  constructor(
    readonly dialogue: Dialogue,
    readonly scope: Scope,
    readonly focus = scope,
    readonly subject?: LoadedPlugin,
  ) {
    const { order, model } = dialogue;
    const isNotDeleted = ({ record }: Topic | Quest): boolean => !record?.isDeleted;
    this.order = order;
    this.model = model;
    this.evaluator = dialogue.evaluator.withState(dialogue.defaultState);
    this.lines = scope.lines;
    this.#listIdsByLine = new Array(model.lineWinners.count).fill(undefined);
    this.topics = model.topics.filter(
      (topic) => isNotDeleted(topic) && (scope.has(topic) || topic.versions.some(({ line }) => scope.has(line))),
    );
    if (this.lines.length > model.lines.length / 2) dialogue.lists.addAll();
    this.branches = model.branches.filter((branch) => scope.has(branch));
    this.scenes = model.scenes.filter((scene) => scope.has(scene));
    const quests = new Set<Quest | undefined>();
    const needsRunningQuest = (topic: Topic): boolean => topic.hasLines && this.usesConditions(topic);
    for (const topic of this.topics) if (needsRunningQuest(topic)) quests.add(topic.quest);
    for (const scene of this.scenes) quests.add(scene.quest);
    for (const quest of scope.ids ? model.quests : [])
      if (scope.has(quest) && (quest.scenes.length > 0 || quest.topics.some(needsRunningQuest))) quests.add(quest);
    this.quests = [...quests].filter((quest): quest is Quest => quest?.record !== undefined && isNotDeleted(quest));
  }

  /** The lines in focus, and those of the topics and quests in focus. The slowest rules check only these. */
  get focusLines(): readonly Line[] {
    const { focus } = this;
    if (focus === this.scope) return this.lines;
    return this.lines.filter(
      (line) => focus.has(line) || focus.has(line.topic) || focus.has({ id: line.topic.questId }),
    );
  }

  /** Whether the game evaluates the quest and conditions of the lines of `topic`. A shared info only supplies responses. */
  usesConditions(topic: Topic): boolean {
    return topic.kind !== "shared" || isSpokenByScript(this.model, topic);
  }

  /** Returns the IDs of the condition lists for `line`: its quest's list, if it has a quest, then its own. */
  getListIds(line: Line): readonly ListId[] {
    const cached = this.#listIdsByLine[line.index];
    if (cached) return cached;
    const { lists } = this.dialogue;
    if (line.topic !== this.#lastTopic.topic)
      this.#lastTopic = { topic: line.topic, list: lists.getQuestList(line.topic) };
    const { list } = this.#lastTopic;
    return (this.#listIdsByLine[line.index] =
      list === undefined ? [lists.getLineList(line)] : [list, lists.getLineList(line)]);
  }

  /** Every non-empty condition list in scope. Building it decodes no record. */
  get conditionLists(): readonly ConditionList[] {
    if (this.#conditionLists) return this.#conditionLists;
    const conditionLists: ConditionList[] = [];
    const addList = (form: Line | Quest, quest: Quest | undefined, list: ListId): void => {
      const conditions = this.evaluator.getComparisons(list);
      if (conditions.length > 0) conditionLists.push({ form, quest, conditions });
    };
    for (const quest of this.quests)
      if (this.scope.has(quest)) addList(quest, quest, this.evaluator.questList(quest.id, "player"));
    for (const line of this.lines) addList(line, line.quest, this.getListIds(line).at(-1)!);
    return (this.#conditionLists = conditionLists);
  }

  /** Returns the stages, aliases and start flags of `quest` without decoding it, or undefined if it is not loaded. */
  getQuestData(quest: Quest | undefined): QuestData | undefined {
    return quest && this.evaluator.gameData.quests.get(quest.id);
  }

  /**
   * Returns why a reference to `id` is invalid, as a predicate such as "does not exist". Returns undefined if the
   * reference is valid, or if a missing master may define the record.
   */
  describeInvalidReference(id: LoadOrderFormId, expectedType?: string): string | undefined {
    const type = this.order.typeOf(id);
    if (!type) return this.evaluator.gameData.forms.isAbsent(id) ? "does not exist" : undefined;
    if (expectedType !== undefined && type !== expectedType) return `is a ${type} record`;
    const deletingPlugin = this.#deletingPlugins.getOrInsertComputed(id, this.#findDeletingPlugin);
    return deletingPlugin === undefined ? undefined : `is deleted by ${deletingPlugin}`;
  }

  readonly #findDeletingPlugin = (id: LoadOrderFormId): string | undefined => {
    const { isDeleted, plugin } = this.order.get(id)!;
    return isDeleted ? plugin.name : undefined;
  };

  /** Returns the editor ID of the record `id`, or its form key if it has none. */
  getLabel(id: LoadOrderFormId): string {
    return this.evaluator.gameData.forms.getLabel(id);
  }
}

export const hasResponse = (line: Line): boolean => line.responseNumbers.length > 0 || line.sharedInfoId !== 0;

/** Returns the lines of `topic` that are not deleted. */
export const getActiveLines = (topic: Topic): Line[] => topic.lines.filter((line) => !line.isDeleted);

/** Decodes the condition at `index` from the record of `form`, for use in a message. */
export function getRecordCondition(form: Line | Quest, index: number): Condition | undefined {
  return (isLine(form) ? form.record.conditions : form.record!.dialogueConditions).at(index);
}
